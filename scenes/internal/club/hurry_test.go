package club

import (
	"testing"

	"linklings/game"
	"linklings/link/lan"
)

func TestARunOfConfirmAfterABattleStartsNoOther(t *testing.T) {
	dawn, port := edition(t, "dawn"), freePort(t)
	ann, bo := arrive(t, "Ann", dawn, port, []string{"kindlet"}), arrive(t, "Bo", dawn, port, []string{"sploop"})
	hurry := func(m member, want lan.Stage) {
		t.Helper()
		for range 8 {
			m.Tap(game.Confirm)
		}
		if got := m.visit().status.Stage; got != want || m.Offers("Challenge") {
			m.Fatalf("the stage is %v, want %v", got, want)
		}
	}
	meet(ann, bo)
	ann.Press("Battle")
	ann.Press("Teams")
	ann.Press("Set all levels to")
	ann.Press("Challenge")
	ann.Press("My party")
	bo.Press("Accept")
	bo.Press("My party")
	fightOut(ann, bo)
	ann.See("the last battle")
	hurry(ann, lan.Linked)
	ann.Press("Rematch")
	bo.See("Ann challenges you")
	hurry(bo, lan.Proposed)
}
