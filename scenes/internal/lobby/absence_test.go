package lobby_test

import (
	"flag"
	"testing"
	"time"

	"linklings/online/bracket"
	"linklings/online/client"
	"linklings/online/protocol"
	"linklings/scenes/internal/drive"
)

var vanish = flag.Bool("vanish", false, "have an organiser vanish and not leave, which takes the relay two minutes to accept")

// idle ticks slowly until the relay's own clock has done something.
func (p player) idle(most time.Duration, done func() bool) {
	for end := time.Now().Add(most); !done() && time.Now().Before(end); p.Tick(1) {
		time.Sleep(50 * time.Millisecond)
	}
}

func TestLatecomerEntersASwissAndWinsByNoShow(t *testing.T) {
	invite, dawn := startRelay(t), edition("dawn")
	organiser := connect(t, invite, "Olive", dawn)
	code := organiser.organise(protocol.Settings{Format: bracket.Swiss, NoShow: 5})
	p := launch(t, "Wren")
	for _, name := range []string{"Bea", "Cyril", "Dot"} { // none is ever ready
		connect(t, invite, name, dawn).join(code)
	}
	organiser.do(protocol.TourStart{})
	organiser.do(protocol.TourPause{Paused: true})
	p.enter(invite, code)
	p.Press("Enter")
	p.See("Round 1 of 2")
	if p.Offers("My match") {
		p.Fatalf("a latecomer with no match can jump to it")
	}
	p.look("latecomer")
	p.idle(time.Minute, func() bool { return p.Sees("Paused by the organiser") })
	p.See("no-show")
	organiser.do(protocol.TourPause{})
	p.Press("Ready!")
	p.See("They forfeit if they are late")
	p.idle(time.Minute, func() bool { return p.Sees("CHAMPION") })

	state := organiser.await(func(s client.State) bool { return s.Tour.Stage == protocol.Finished })
	b, wren := state.Tour.Bracket, state.Tour.Players[3].ID
	for _, m := range b.Matches {
		if m.Has(wren) && m.Round == 2 && m.Winner == wren && m.How == protocol.HowNoShow {
			return
		}
	}
	t.Errorf("%s did not win round 2 by a no-show: %+v", wren, b.Matches)
}

func TestEntrantRelaunchesTakesOverAndCloses(t *testing.T) {
	invite, dawn := startRelay(t), edition("dawn")
	organiser := connect(t, invite, "Olive", dawn)
	code := organiser.organise(protocol.Settings{})
	p := launch(t, "Wren")
	p.enter(invite, code)
	p.Press("Enter")
	p.See("Your team")
	bea := connect(t, invite, "Bea", dawn).join(code)
	p.Close()

	p = launch(t, "Wren", drive.Dir(p.App.Store.Dir()))
	p.See("Waiting for Olive")
	if !p.Sees("Your team") || !p.Sees(code) {
		p.Fatalf("the team or the code was forgotten")
	}
	if *vanish {
		organiser.Client.Close()
		p.idle(3*time.Minute, func() bool { return !p.Sees("Waiting for Olive") })
	} else {
		organiser.do(protocol.TourLeave{})
	}
	p.See("You are now the tournament's organiser")
	p.See("2 have entered")
	p.do("Organise")
	p.Press("Close tournament")
	p.Press("Close tournament")
	p.See("Nothing is on yet")
	bea.await(func(s client.State) bool { return !s.Inside() })
}
