package fight

import (
	"os"
	"path/filepath"
	"slices"
	"testing"
	"testing/fstest"

	"linklings/game"
	"linklings/game/world"
	"linklings/scenes/internal/app"
	"linklings/scenes/internal/drive"
)

// encounter starts a new adventure whose first script leads to a battle, and shows that.
func encounter(t *testing.T, script string) *drive.Player {
	dir := t.TempDir()
	mod := fstest.MapFS{
		"mod.toml": {Data: []byte("api = 1\nid = 'bout'\nname = 'Bout'\nversion = '1.0.0'")},
		"data/start.toml": {Data: []byte("[patch.start]\nscript = 'gift kindlet 5; " + script + "'\n" +
			"[trainers.bout]\nlook = 'girl'\nteam = ['sploop 5']")},
		"text/en/bout.toml": {Data: []byte("trainer.bout = { name = 'Ivy', before = 'Hello.', lost = 'Oh.', after = 'Bye.' }")},
	}
	if err := os.CopyFS(filepath.Join(dir, "mods", "bout"), mod); err != nil {
		t.Fatal(err)
	}
	return onEdition(t, "dawn", func(f *game.Frame, a *app.App) game.Scene {
		adventure := must(a.Content.World.Play(&world.State{Name: "Wren"}, world.Setup{}))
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
}

func TestATrainerIsSeenFirstAndCannotBeLeft(t *testing.T) {
	p := encounter(t, "fight bout")
	p.See("Ivy calls you to a bout!")
	p.Shot("fight-challenge")
	p.Press("LEAVE")
	p.See("A challenge has to be seen through.")
}

func TestTheBagDescribesItsItemsAndARingEndsTheBattle(t *testing.T) {
	p := encounter(t, "give twine_ring 8; give star_ring; give wake_mint; give golden_tonic; wild sploop 3")
	p.Press("BAG")
	p.Shot("fight-bag")
	controls := p.Screen().Controls
	height := func(label string) int {
		return controls[slices.IndexFunc(controls, func(c game.ShownControl) bool { return c.Label == label })].Rect.Dy()
	}
	if more := height("Twine Ring") - height("Star Ring"); more != game.LineHeight {
		t.Errorf("a description of two lines gets %d pixels more than one of one", more)
	}
	p.Press("Star Ring")
	p.See("links with you!")
	p.See("done")
}

func TestTheBagHasTheItemLastUsedOneStepAway(t *testing.T) {
	p := encounter(t, "give tonic; give twine_ring 8; fight bout")
	p.Press("BAG")
	p.Press("Twine Ring")
	p.Press("BAG")
	p.Tick(2)
	p.Tap(game.Down)
	if controls := p.Screen().Controls; !controls[1].Focused || controls[1].Label != "Twine Ring" {
		p.Fatalf("the ring does not have the focus")
	}
}
