package onlinetab_test

import (
	"slices"
	"testing"

	"linklings/battle"
	"linklings/game/world"
	"linklings/link"
	"linklings/online/bot"
	"linklings/online/client"
	"linklings/online/protocol"
	"linklings/saves"
	"linklings/scenes/internal/drive"
)

// club is that of the player's first save, as the next launch would find it.
func (p player) club() world.Club {
	return must(p.App.Store.Slots(saves.Shelf{Edition: "dawn"}))[0].Save.State.Club
}

// challenge begins a battle in the stranger's room, and gives their end of it.
func (s stranger) challenge(p player, card link.Card) *client.Source {
	past := s.Client.State().Match
	s.do(protocol.RoomReady{Party: protocol.PackParty(bot.Team(s.Rules, s.Rentals, s.Profile.Rule, 0))})
	if past == nil {
		p.do("Ready!")
	} else {
		p.do("Rematch!")
	}
	p.Until("the match starts", func() bool { return s.Client.State().Match != past })
	match := s.Client.State().Match
	match.Introduce(card)
	source := must(match.Source(s.Rules))
	must(source.Next(s.t.Context())).Order([]int{0, 1, 2})
	p.Until("a choice", p.mayChoose)
	return source
}

func TestAnOnlineBattleCountsAndKeepsOnlyWhatWasShown(t *testing.T) {
	invite := startRelay(t)
	ann := launch(t, "Ann", drive.Dir(withSave(t, map[string]string{"Annie": "kindlet"})))
	bob := connect(t, invite, "Bob", edition("dawn"))
	bob.Profile.Rule = battle.Rule{PartySize: 3, ForceLevel: 50}
	bob.do(protocol.RoomCreate{Intent: protocol.Battle, Profile: bob.Profile, Settings: protocol.Settings{Sheets: battle.SheetsClosed}})
	ann.enter(invite, bob.Client.State().Room.Code)
	ann.Press("Play")

	source := bob.challenge(ann, link.Card{Program: true})
	ann.Until("her card has come", func() bool { _, card := bob.Client.State().Match.Peer(); return card.ID != "" })
	source.Forfeit()
	finish(ann)

	source = bob.challenge(ann, link.Card{ID: "bob", Look: "rook", Worn: []string{"boater"}})
	ann.Until("it counts before its end", func() bool { return len(ann.club().Friends) > 0 })
	source.Forfeit()
	finish(ann)
	club, lead := ann.club(), bot.Team(bob.Rules, bob.Rentals, bob.Profile.Rule, 0)[0]
	if club.Count("battles") != 1 || len(club.Friends) != 1 {
		t.Fatalf("the club has %+v", club)
	}
	got := club.Friends[0]
	if got.ID != "bob" || got.Name != "Bob" || got.Look != "rook" || !slices.Equal(got.Worn, []string{"boater"}) {
		t.Errorf("the friend is %+v", got)
	}
	if len(got.Team) != 1 || got.Team[0].Species != lead.Species || got.Team[0].Moves != nil || !got.Team[0].Hidden {
		t.Errorf("of a closed team she keeps %+v", got.Team)
	}
}
