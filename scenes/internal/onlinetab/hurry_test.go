package onlinetab_test

import (
	"testing"

	"linklings/game"
)

// hurry taps Confirm for a while, and fails if that ever starts something.
func (p player) hurry(started func() bool) {
	for range 25 {
		p.Tap(game.Confirm)
		p.Tick(2)
		if started() {
			p.Fatalf("a run of Confirm started it")
		}
	}
}

func TestARunOfConfirmStartsNoTournament(t *testing.T) {
	p := launch(t, "Wren")
	p.hostNearby()
	p.do("Tournament")
	p.Press("Create")
	p.do("Add bots")
	p.Press("Fill up to 4")
	p.See("4 have entered")
	p.Until("it can be started", func() bool { return p.has("Start") })
	p.hurry(func() bool { return p.Sees("is called") })
	for _, c := range p.Screen().Controls {
		if c.Label == "Start" && c.Focused {
			p.Fatalf("Start has the focus")
		}
	}
}

func TestARunOfConfirmAfterABattleAsksForNoRematch(t *testing.T) {
	p := launch(t, "Wren")
	p.hostNearby()
	p.do("Battle")
	p.Press("Team size")
	p.Press("Create")
	p.do("Add a bot")
	p.Press("One bot")
	p.do("Ready!")
	finish(p)
	p.Until("a rematch is on offer", func() bool { return p.has("Rematch!") })
	p.hurry(func() bool { return p.InBattle() || p.Offers(p.T("online.room.unready")) })
}
