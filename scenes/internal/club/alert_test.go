package club

import (
	"testing"

	"linklings/scenes/internal/drive"
)

func TestWhoeverIsWaitedForIsAlerted(t *testing.T) {
	dawn, port := edition(t, "dawn"), freePort(t)
	ann, bo := arrive(t, "Ann", dawn, port, []string{"kindlet"}), arrive(t, "Bo", dawn, port, []string{"sploop"})
	drive.Together(ann.Player, bo.Player)
	ann.Press("Host a link")
	ann.AlertedBy("a knock", func() { bo.Press("Ann") })
	ann.Press("Accept")
	ann.Press("Battle")
	ann.Press("Teams")
	ann.Press("Challenge")
	bo.AlertedBy("a challenge", func() { ann.Press("My party") })
	bo.Press("Accept")
	ann.AlertedBy("the battle", func() { bo.Press("My party") })
}
