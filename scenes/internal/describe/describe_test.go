package describe_test

import (
	"os"
	"path/filepath"
	"strings"
	"testing"
	"testing/fstest"

	"linklings/battle"
	"linklings/game"
	"linklings/saves"
	"linklings/scenes/internal/app"
	"linklings/scenes/internal/describe"
	"linklings/scenes/internal/drive"
)

func TestMain(m *testing.M) { drive.Main(m) }

type sceneFunc func(*game.Frame)

func (sceneFunc) Surface() game.Surface { return game.Desk }
func (run sceneFunc) Run(f *game.Frame) { run(f) }

func start(t *testing.T, edition string, run func(*game.Frame, *battle.Rules), options ...drive.Option) *drive.Player {
	options = append(options, drive.Options(func(o *saves.Options) { o.Edition = edition }))
	return drive.Start(t, func(a *app.App) game.Scene { return sceneFunc(func(f *game.Frame) { run(f, a.Content.Rules) }) }, options...)
}

func TestAllOfEachEditionIsWorded(t *testing.T) {
	for _, edition := range []string{"dawn", "dusk"} {
		texts := map[string]string{}
		start(t, edition, func(f *game.Frame, rules *battle.Rules) {
			for _, move := range rules.Dataset().Moves {
				texts[move.ID] = describe.Move(f, rules, describe.AnyRuleset, move.ID)
				texts["brief "+move.ID] = describe.MoveInBrief(f, rules, rules.DefaultRuleset(), move.ID)
			}
			for _, item := range rules.Dataset().Items {
				texts["item "+item.ID] = describe.Item(f, rules, item.ID)
			}
			for _, condition := range rules.Conditions() {
				texts[condition.Key] = describe.Condition(f, rules, describe.AnyRuleset, condition.Key)
			}
		}).Tick(1)
		for name, text := range texts {
			t.Logf("%s %s: %s", edition, name, text)
			if !strings.HasSuffix(text, ".") || strings.ContainsAny(text, "{_") {
				t.Errorf("%s %s: %q", edition, name, text)
			}
		}
		if texts["brief singe"] != "Burns 1 time in 10." || texts["mend"] != "Restores half of the user's max HP." {
			t.Errorf("%s: Singe %q, Mend %q", edition, texts["brief singe"], texts["mend"])
		}
	}
}

func TestAModKeepsItsFlavourAndGetsItsNumbers(t *testing.T) {
	dir := t.TempDir()
	err := os.CopyFS(filepath.Join(dir, "mods", "m"), fstest.MapFS{
		"mod.toml":       {Data: []byte("api = 1\nid = \"m\"\nname = \"M\"\nversion = \"1.0.0\"")},
		"data/a.toml":    {Data: []byte("patch.moves.singe.effect_chance = 128\npatch.items.snack_pouch.params.divisor = 5")},
		"text/en/a.toml": {Data: []byte("about.move.singe = \"Hot {stuff}.\"\nabout.item.snack_pouch = \"Crumbs.\"")},
	})
	if err != nil {
		t.Fatal(err)
	}
	p := start(t, "dusk", func(f *game.Frame, rules *battle.Rules) {
		f.Text(0, 0, game.Ink0, describe.Move(f, rules, rules.DefaultRuleset(), "singe"))
		f.Text(0, 20, game.Ink0, describe.Item(f, rules, "snack_pouch"))
	}, drive.Dir(dir))
	p.See("Hot {stuff}. Burns 1 time in 2.")
	p.See("Crumbs. Its holder regains 1/5 of its max HP each turn.")
	if places := p.Garbage(func() { p.Run(3) }); len(places) > 0 {
		t.Errorf("allocates at %v", places)
	}
}

func TestABoxTurnsThePagesOfALongText(t *testing.T) {
	var box describe.Box
	p := start(t, "dawn", func(f *game.Frame, _ *battle.Rules) {
		box.Draw(f, game.Rect(0, 0, 100, 2*describe.TightLine), game.Ink0, "first\nsecond\nthird")
	})
	p.See("second")
	if p.Sees("third") {
		t.Error("the text runs out of its box")
	}
	p.See("third")
	p.See("first")
}
