package onlinetab_test

import (
	"testing"

	"linklings/online/protocol"
	"linklings/scenes/internal/drive"
)

func TestARoomAlertsItsPlayers(t *testing.T) {
	invite := startRelay(t)
	ann, bob := launch(t, "Ann"), launch(t, "Bob")
	drive.Together(ann.Player, bob.Player)
	ann.enter(invite, "")
	ann.do("Battle")
	ann.Press("Create")
	ann.See("Waiting for a second player")
	bob.enter(invite, "")
	bob.Press("Ann")
	if ann.Screen().Alerts > 0 {
		t.Error("an empty room alerts its maker")
	}
	ann.AlertedBy("a partner", func() { bob.Press("Play") })
	bob.AlertedBy("a partner who is ready", func() { ann.do("Ready!") })
	ann.AlertedBy("the battle", func() { bob.do("Ready!") })
}

func TestATournamentAlertsAPlayerWhoseMatchIsCalled(t *testing.T) {
	invite, dawn := startRelay(t), edition("dawn")
	organiser := connect(t, invite, "Olive", dawn)
	code := organiser.organise(protocol.Settings{})
	p := launch(t, "Wren")
	p.enter(invite, code)
	p.Press("Enter")
	p.See("Waiting for Olive")
	connect(t, invite, "Bea", dawn).join(code)
	p.AlertedBy("the call", func() { organiser.do(protocol.TourStart{}) })
}
