package overworld_test

import (
	"fmt"
	"slices"
	"testing"

	"linklings/game"
	"linklings/game/world"
	"linklings/scenes/internal/drive"
	"linklings/scenes/internal/pilot"
)

// atLodge has played some battles, the last against a friend with an awkward name.
func atLodge(t *testing.T, battles int, options ...drive.Option) (*hands, *pilot.Pilot) {
	h, p := newGame(t, "dusk", append(options, drive.Options(hurried))...)
	state := world.State{Name: "Wren", Trainer: 4207, Look: "lark", Flags: map[string]int{"club_member": 1}}
	state.Party = p.Rules.RandomTeam(1, 2, 12)
	state.Place = world.Place{Map: "barleycross_lodge", X: 6, Y: 6, Facing: world.Up}
	team := world.OpenTeam(p.Rules.RandomTeam(2, 6, 30))
	var links world.Links
	links.Meet(world.Friend{Name: "Marguerite-Annie", Team: team})
	links.Meet(world.Friend{ID: "r", Name: "{player}", Look: "rook", Worn: []string{"star_hat", "night_cape", "old_hand"}, Team: team[:2]})
	for i := range battles {
		links.Battles = append(links.Battles, fmt.Sprint(i))
	}
	must(t, h.scene.Resume(state, 1))
	h.App.Adventure.Links = &links
	h.Player.Tick(20)
	return h, p
}

func TestTheClubDressesThePlayer(t *testing.T) {
	h, p := atLodge(t, 10, drive.Pad())
	approach(t, h, p, "barleycross_lodge.patron")
	h.See("And so you have!")
	must(t, p.Settle())
	h.Shot("club-lodge")
	h.menu("club.card.menu")
	h.See("Partners")
	h.Shot("club-card")
	h.Press("Dress")
	h.Press("Straw Boater")
	h.Press("Club Scarf")
	h.Shot("club-wardrobe")
	h.closeMenus()
	var drawn []string
	for _, sprite := range h.Adventure().Stage().Sprites {
		drawn = append(drawn, sprite.Picture)
	}
	for picture, want := range map[string]bool{"wear.club_cap": true, "wear.duel_cape": true, "rook": true, "wear.star_hat": true, "wear.club_scarf": false, "wear.boater": false} {
		if slices.Contains(drawn, picture+".sheet") != want {
			t.Errorf("%s: want %t among %v", picture, want, drawn)
		}
	}
}

func TestAFriendIsMetInTheLodge(t *testing.T) {
	h, p := atLodge(t, 1)
	approach(t, h, p, "barleycross_lodge.guest")
	h.See("{player}, Old Hand")
	h.Answer(0)
	h.Press("Ask for another")
	h.Shot("club-guests")
	h.Press("2. Marguerite")
	h.Press("Ask for them")
	h.Press("1. {player}")
	h.Press("Send away")
	h.Press("Send away")
	h.closeMenus()
	must(t, p.Settle())
	h.Tap(game.Confirm)
	h.See("Marguerite-Annie")
	h.Press("Battle")
	h.See("2 a side")
	h.Shot("club-guest")
	h.Press("Same number")
	h.Until("the battle", h.InBattle)
	h.See("Marguerite-Annie")
	if guests := h.Adventure().Guests(); len(guests) != 1 {
		t.Errorf("the guests are %+v", guests)
	}
}
