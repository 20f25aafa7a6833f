package fight

import (
	"fmt"
	"image"
	"image/draw"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"testing/fstest"

	"linklings/battle"
	"linklings/game"
	"linklings/game/world"
	"linklings/saves"
	"linklings/scenes/internal/app"
	"linklings/scenes/internal/drive"
)

// encounter starts a new adventure whose first script leads to a battle, and shows that.
func encounter(t *testing.T, script string) *drive.Player {
	p, _ := adventureIn(t, script)
	return p
}

// adventureIn takes more of the mod's data after the script.
func adventureIn(t *testing.T, script string, data ...string) (*drive.Player, *world.Adventure) {
	return adventureWith(t, func(*saves.Options) {}, script, data...)
}

func adventureWith(t *testing.T, choose func(*saves.Options), script string, data ...string) (p *drive.Player, adventure *world.Adventure) {
	dir := t.TempDir()
	mod := fstest.MapFS{
		"mod.toml": {Data: []byte("api = 1\nid = 'bout'\nname = 'Bout'\nversion = '1.0.0'")},
		"data/start.toml": {Data: []byte("[patch.start]\nscript = 'gift kindlet 5; " + script + "'\n" +
			"[trainers.bout]\nlook = 'girl'\nteam = ['sploop 5']\n" + strings.Join(data, "\n"))},
		"text/en/bout.toml": {Data: []byte("trainer.bout = { name = 'Ivy', before = 'Hello.', lost = 'Oh.', after = 'Bye.' }")},
	}
	if err := os.CopyFS(filepath.Join(dir, "mods", "bout"), mod); err != nil {
		t.Fatal(err)
	}
	p = onEdition(t, "dawn", func(f *game.Frame, a *app.App) game.Scene {
		choose(&a.Options)
		adventure = must(a.Content.World().Play(&world.State{Name: "Wren"}, world.Setup{}))
		for range 1000 {
			switch prompt := adventure.Prompt(); {
			case prompt == nil:
				adventure.Tick(world.Input{})
			case prompt.Kind == world.Battle:
				return Adventure(f, a, prompt.Encounter, a.Options.GameSpeed)
			default:
				adventure.Answer(world.Cancel)
			}
		}
		t.Fatal("the script led to no battle:", a.Content.Failed())
		return nil
	}, drive.Dir(dir), drive.Pad(), drive.Window(640, 480))
	return p, adventure
}

func TestATrainerIsSeenFirstAndCannotBeLeft(t *testing.T) {
	p := encounter(t, "fight bout")
	p.See("Ivy calls you to a bout!")
	p.Shot("fight-challenge")
	p.Press("LEAVE")
	p.See("A challenge has to be seen through.")
}

func TestTheBagHasPocketsAndARingEndsTheBattle(t *testing.T) {
	p := encounter(t, "give twine_ring 8; give star_ring; give wake_mint; give golden_tonic; give pepper_puff; wild sploop 3")
	p.Press("BAG")
	p.Shot("fight-bag")
	for _, want := range []string{"Twine Ring", "Pepper Puff", "Golden Tonic"} {
		for _, item := range []string{"Twine Ring", "Pepper Puff", "Golden Tonic"} {
			if p.Offers(item) != (item == want) {
				p.Fatalf("the pocket of %s is wrong about %s", want, item)
			}
		}
		p.Tap(game.Right)
		p.Tick(2)
	}
	p.Press("Star Ring")
	p.See("links with you!")
	p.See("done")
}

func TestTheLastRingIsOnePressAwayButNoRunOfPressesThrowsIt(t *testing.T) {
	// A foe that hardly any ring holds, and that does no harm.
	p, adventure := adventureIn(t, "give twine_ring 8; give copper_ring 8; wild hengeist 60 tease")
	bag := adventure.State().Bag
	p.Press("BAG")
	if p.Sees("Throw another") {
		p.Fatalf("no ring has been thrown yet")
	}
	p.Press("Copper Ring")
	p.Press("BAG")
	for range 20 {
		p.Tap(game.Confirm)
		p.Tick(3)
	}
	p.Shot("fight-bag-again")
	if !p.Sees("Throw another Copper Ring") || bag["copper_ring"] != 7 {
		p.Fatalf("after a run of presses the bag holds %v", bag)
	}
	p.Tick(calmTicks)
	p.Tap(game.Confirm)
	p.Focus("BAG")
	if bag["copper_ring"] != 6 || bag["twine_ring"] != 8 {
		p.Fatalf("after one press the bag holds %v", bag)
	}
}

// ringInFlight is the part of the screen round a ring, as it draws a creature in.
func ringInFlight(t *testing.T, ring, label string) string {
	p := encounter(t, "give "+ring+"; wild sploop 3")
	p.Resize(stageAtTwice.X, stageAtTwice.Y)
	s := battleOf(p)
	p.Press("BAG")
	p.Press(label)
	p.Until("the ring has landed", func() bool { return s.show.beat.Kind == battle.EventThrow && s.show.beat.age > throwTicks-6 })
	p.Tick(4)
	shot := p.Shot("fight-" + ring)
	around := image.NewRGBA(image.Rect(440, 110, 504, 174))
	draw.Draw(around, around.Rect, shot, around.Rect.Min, draw.Src)
	return string(around.Pix)
}

func battleOf(p *drive.Player) *scene {
	p.Focus("FIGHT")
	s, _ := p.Screen().Top.(*scene)
	return s
}

func TestEachRingIsThrownAsItself(t *testing.T) {
	if ringInFlight(t, "twine_ring", "Twine Ring") == ringInFlight(t, "star_ring", "Star Ring") {
		t.Error("two rings look alike")
	}
	p, adventure := adventureIn(t, "wild sploop 3")
	for id, item := range adventure.Data().Items {
		if _, drawn := p.App.Content.Picture("thrown." + id); strings.HasPrefix(item.Use, "catch") && !drawn {
			t.Errorf("%s has no picture for its flight", id)
		}
	}
}

func TestOnlyAWildCreatureOfAKindThatWasCaughtIsMarked(t *testing.T) {
	for script, want := range map[string]bool{"wild kindlet 3": true, "wild sploop 3": false, "gift sploop 3; fight bout": false} {
		p := encounter(t, script)
		if s := battleOf(p); s.Owned != want {
			t.Errorf("%s: marked %v", script, s.Owned)
		}
		if want {
			p.Shot("fight-owned")
		}
	}
}

func TestALevelShowsItsStatsUntilAPress(t *testing.T) {
	p, adventure := adventureIn(t, "wild frondle 9 tease")
	s := battleOf(p)
	rules, before := p.App.Content.Rules, adventure.State().Party[0]
	p.Until("a level's stats are shown", func() bool {
		if !p.Sees("is now level 6") {
			p.Fight()
		}
		return p.Sees(" → ")
	})
	p.Tick(600)
	p.Shot("fight-level")
	now := s.show.tableau.Sides[0].Party[0]
	was := rules.Stats(before)
	if !p.Sees(fmt.Sprintf("%d → %d", was.HP, now.MaxHP)) || !p.Sees(fmt.Sprintf("+%d", now.MaxHP-was.HP)) || !p.Sees(fmt.Sprintf("%d → ", was.Spe)) {
		p.Fatalf("from %v to %d HP", was, now.MaxHP)
	}
	p.Until("the battle goes on to its end", func() bool { p.Fight(); return p.Sees("done") })
}

func TestARingIsThrownInItsOwnTurn(t *testing.T) {
	p := encounter(t, "give twine_ring; give star_ring; wild hengeist 60 tease")
	s := battleOf(p)
	for i, ring := range []string{"Twine Ring", "Star Ring"} {
		p.Press("BAG")
		p.Press(ring)
		p.Until("the ring is thrown", func() bool { return s.show.playing && s.show.beat.Kind == battle.EventThrow })
		if turn := s.turn(); turn != i+1 {
			t.Errorf("ring %d is thrown in turn %d", i+1, turn)
		}
	}
}
