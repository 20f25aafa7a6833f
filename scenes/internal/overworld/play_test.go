package overworld_test

import (
	"flag"
	"math/rand/v2"
	"reflect"
	"slices"
	"testing"

	"linklings/game"
	"linklings/game/world"
	"linklings/saves"
	"linklings/scenes/internal/drive"
	"linklings/scenes/internal/launcher"
)

// A first sitting: name, starter, talk, wild battles, a catch, healing, save,
// quit and continue.
func TestFirstSitting(t *testing.T) {
	for name, device := range map[string][]drive.Option{"keys": nil, "pad": {drive.Pad()}} {
		t.Run(name, func(t *testing.T) {
			options := append(device, drive.Dir(t.TempDir()))
			h, p := newGame(t, "dawn", options...)
			state := h.Adventure().State()
			h.shots = map[world.PromptKind]string{world.Say: "play-home", world.Choose: "play-starter", world.Battle: "play-battle"}
			for len(state.Party) == 0 {
				must(t, p.Next())
			}
			if state.Name != "Wren" || state.Party[0].Species != "kindlet" || state.Party[0].Trainer != "Wren" {
				t.Fatalf("%s began with %+v", state.Name, state.Party)
			}

			h.shots[world.Say] = "play-talk"
			approach(t, h, p, "hearthwick.gardener")
			must(t, p.Settle())
			h.Shot("play-village")

			for steps := 0; len(state.Party) < 2; steps++ {
				if steps == 2000 {
					h.Fatalf("caught nothing in %d battles", p.Battles)
				}
				if state.Bag["twine_ring"] == 0 {
					approach(t, h, p, "shop")
				} else {
					approach(t, h, p, "wild")
				}
				must(t, p.Settle())
			}
			h.Shot("play-route")
			if caught := state.Party[1]; !state.Caught[caught.Species] || caught.ID == "" {
				t.Errorf("caught %+v", caught)
			}

			state.Party[0].HP = 1
			approach(t, h, p, "heal")
			must(t, p.Settle())
			h.Shot("play-lodge")
			for _, c := range state.Party {
				if most := p.Rules.Stats(c).HP; c.HP != most {
					t.Errorf("%s has %d of %d HP after resting", c.Species, c.HP, most)
				}
			}

			h.menu("world.menu.save")
			h.See(h.T("world.saved"))
			h.menu("world.menu.quit")
			h.See(h.T("play.new_game"))
			h.Close()

			again := drive.Start(t, launcher.New, options...)
			again.Press("1. Wren")
			h, _ = takeOver(again)
			resumed := h.Adventure().State()
			if resumed.Ticks = state.Ticks; !reflect.DeepEqual(resumed, state) {
				t.Errorf("continued as\n%+v\nbut saved as\n%+v", resumed, state)
			}
		})
	}
}

func TestLeavingUnsavedAsksFirst(t *testing.T) {
	h, _, _ := inYard(t, "dawn")
	h.CloseWindow()
	h.See(h.T("world.unsaved"))
	h.Tap(game.Back)
	h.menu("world.menu.quit")
	h.Press(h.T("world.menu.save_quit"))
	h.Press("1. Wren")
	if h, _ = takeOver(h.Player); len(h.Adventure().State().Party) != 1 {
		t.Errorf("continued with %+v", h.Adventure().State())
	}
}

// Whatever is pressed in whichever menu, nothing panics or asks for a missing
// picture or text, and the player can walk on afterwards.
func TestRandomButtonsOnEveryScreen(t *testing.T) {
	h, p, _ := inYard(t, "dusk")
	random := rand.New(rand.NewPCG(1, 1))
	buttons := []game.Action{game.Up, game.Down, game.Left, game.Right, game.Confirm, game.Confirm, game.Confirm, game.NextTab, game.Back}
	leaves := func(c game.ShownControl) bool {
		return c.Focused && slices.Contains([]string{"LINK", "OPTIONS", "QUIT", "SAVE"}, c.Label)
	}
	for _, place := range []string{"giver", "boxes", "clerk", "tutor", "boxes", "PARTY", "BAG", "CATALOGUE", "MAP", "BAG", "PARTY"} {
		if place[0] >= 'a' {
			approach(t, h, p, "yard."+place)
		} else {
			h.Tap(game.Menu)
			h.Press(place)
		}
		for range 250 {
			if button := buttons[random.IntN(len(buttons))]; button != game.Confirm || !slices.ContainsFunc(h.Screen().Controls, leaves) {
				h.Tap(button)
			}
		}
		h.closeMenus()
		must(t, p.Settle())
	}
	if _, ok := h.Adventure().Route("yard.parcel"); !ok || len(h.Adventure().State().Party) == 0 {
		t.Errorf("left at %v with %v", h.Adventure().State().Place, h.Adventure().State().Party)
	}
}

var unhurried = flag.Bool("unhurried", false, "play through the screens at the usual options, to measure the game's length")

func TestScriptedPlayerFinishesThroughTheScreens(t *testing.T) {
	options := drive.Options(hurried)
	if *unhurried {
		options = drive.Options(func(*saves.Options) {})
	}
	h, p := newGame(t, "dawn", options)
	h.patient = *unhurried
	state := h.Adventure().State()
	for id, _ := h.Adventure().Goal(); id != ""; id, _ = h.Adventure().Goal() {
		must(t, p.Next())
		t.Logf("%-12s %v, %d battles, %d blackouts", id, state.PlayTime(), p.Battles, p.Blackouts)
		if len(state.Badges) > 0 && !*wholeStory && !*unhurried {
			return
		}
	}
	if want := h.Adventure().Data().Start.Badges; len(state.Badges) != len(want) || state.Flags["champion"] == 0 {
		t.Errorf("won %v, want %v and the title", state.Badges, want)
	}
}

var wholeStory = flag.Bool("whole-story", false, "play through the screens to the end, and not only to the first crest")
