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

func TestLatecomerEntersASwissAndWins(t *testing.T) {
	invite, dawn := startRelay(t), edition("dawn")
	organiser := connect(t, invite, "Olive", dawn)
	code := organiser.organise(protocol.Settings{Format: bracket.Swiss, NoShow: 3600})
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
	liveIn := func(round int) bracket.Match {
		state := organiser.await(func(s client.State) bool { return s.Tour.Bracket != nil && s.Tour.Bracket.Round == round })
		return state.Tour.Bracket.Live()[0]
	}
	first := liveIn(1)
	organiser.do(protocol.TourKick{ID: first.A})
	organiser.do(protocol.TourKick{ID: first.B})
	p.See("Paused by the organiser")
	organiser.do(protocol.TourPause{})
	p.Press("Ready!")
	p.See("They forfeit if they are late")
	last := liveIn(2)
	players := organiser.Client.State().Tour.Players
	organiser.do(protocol.TourKick{ID: last.Opponent(players[len(players)-1].ID)})
	p.See(p.T("online.tour.you_won"))
}

func TestANoShowIsShownAsOne(t *testing.T) {
	invite, dawn := startRelay(t), edition("dawn")
	organiser := connect(t, invite, "Olive", dawn)
	code := organiser.organise(protocol.Settings{Format: bracket.RoundRobin, NoShow: 5})
	connect(t, invite, "Bea", dawn).join(code)
	p := launch(t, "Wren")
	p.enter(invite, code)
	p.Press("Enter")
	p.See("Waiting for Olive")
	organiser.do(protocol.TourStart{})
	p.idle(time.Minute, func() bool { return p.Sees("CHAMPION") })
	p.do("Matches")
	p.See("no-show")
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
