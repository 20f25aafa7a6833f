package onlinetab_test

import (
	"testing"

	"linklings/link"
	"linklings/link/wire"
	"linklings/online/bracket"
	"linklings/online/client"
	"linklings/online/protocol"
	"linklings/scenes/internal/drive"
)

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

// The relay's own tests time a no-show, on a fake clock.
func TestANoShowIsShownAsOne(t *testing.T) {
	invite, say := lyingRelay(t)
	p := launch(t, "Ann")
	p.enter(invite, "")
	p.See("Nothing is on yet")
	b := must(bracket.New(bracket.RoundRobin, 1, []string{"a", "b"}))
	if err := b.Award(b.NextRound()[0].ID, "a", link.NoShow); err != nil {
		t.Fatal(err)
	}
	say(string(must(wire.Encode(protocol.TourState{
		TourHeader: protocol.TourHeader{Code: "TTTTTT", Stage: protocol.Finished, Organiser: "b", ChampionID: "a"},
		Players:    []protocol.Entrant{{Person: protocol.Person{ID: "a", Name: "Ann"}}, {Person: protocol.Person{ID: "b", Name: "Bob"}}},
		Profile:    edition("dawn").Profile(), Bracket: b,
	}))))
	p.See("CHAMPION")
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
	organiser.do(protocol.TourLeave{})
	p.See("You are now the tournament's organiser")
	p.See("2 have entered")
	p.do("Organise")
	p.Press("Close tournament")
	p.Press("Close tournament")
	p.See("Nothing is on yet")
	bea.await(func(s client.State) bool { return !s.Inside() })
}
