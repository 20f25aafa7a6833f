package handbook_test

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"testing/fstest"

	"linklings/battle"
	"linklings/game"
	"linklings/loader"
	"linklings/saves"
	"linklings/scenes/internal/app"
	"linklings/scenes/internal/drive"
	"linklings/scenes/internal/launcher"
)

func TestMain(m *testing.M) { drive.Main(m) }

func edition(name string) drive.Option {
	return drive.Options(func(o *saves.Options) { o.Edition = name })
}

// readDownTo scrolls by the pad or the keys until a text is in sight.
func readDownTo(p *drive.Player, text string) {
	for range 200 {
		if p.Sees(text) {
			return
		}
		p.Tap(game.Down)
	}
	p.Fatalf("never came to %q", text)
}

func TestAPadReadsEveryChapterToItsEnd(t *testing.T) {
	p := drive.Start(t, launcher.New, drive.Pad(), drive.Window(640, 480), edition("dusk"))
	p.Shot("handbook-launcher-small")
	p.Press("Handbook")
	for _, chapter := range []struct{ name, first, last string }{
		{"basics", "Each side has a team", "A lucky hit, 1 time in 15, deals double."},
		{"types", "Brawn", "Deals double to"},
		{"conditions", "Its Attack is halved, and it loses 1/8", "Does not affect Metal and Stone creatures."},
		{"stats", "How much damage it can take.", "400%"},
		{"editions", "151 species", "Only one of a team can be frozen"},
	} {
		p.See(chapter.first)
		p.Shot("handbook-" + chapter.name + "-small")
		p.OnPhones("handbook-" + chapter.name)
		readDownTo(p, chapter.last)
		if places := p.Garbage(func() { p.Run(3) }); len(places) > 0 {
			t.Errorf("%s allocates at %v", chapter.name, places)
		}
		p.Tap(game.NextTab)
	}
	p.Tap(game.Left)
	for presses := 0; !p.Screen().Controls[6].Focused && presses < 100; presses++ {
		p.Tap(game.Down) // to the button under the text
	}
	p.Tap(game.Confirm)
	p.See("Handbook · Linklings Dawn")
	p.Resize(1280, 720)
	p.Tap(game.Right)
	p.Shot("handbook-types-large")
	p.Tap(game.Right)
	p.See("Its Attack is halved, and it loses 1/16")
	p.Tap(game.Back)
	p.See("New game")
}

func TestAFingerReadsItInABrowser(t *testing.T) {
	p := drive.Start(t, launcher.InBrowser, drive.Phone(390, 844), drive.Flags(app.Flags{Browser: true}))
	p.Shot("handbook-launcher-phone")
	p.Press("Handbook")
	p.Press("Conditions")
	p.See("Its Attack is halved")
	text := p.Screen().Controls[0].ColumnPlace
	p.Until("the finger has scrolled far down", func() bool {
		p.Drag(text.Max.Sub(text.Size().Div(8)), text.Min.Add(text.Size().Div(8)))
		return p.Sees("Reshaped")
	})
	p.Press("Editions")
	p.Press("Read the handbook for Dusk")
	p.See("Handbook · Linklings Dusk")
}

func TestAModsTypesAreInTheChart(t *testing.T) {
	var types, names strings.Builder
	for i := range 20 {
		fmt.Fprintf(&types, "[types.t%d]\ncategory = \"special\"\nagainst = [{defend = \"fire\", tenths = 20}, {defend = \"t0\", tenths = 0}]\n", i)
		fmt.Fprintf(&names, "type.t%d = \"%cether\"\n", i, 'A'+i)
	}
	dir := t.TempDir()
	err := os.CopyFS(filepath.Join(dir, "mods", "ether"), fstest.MapFS{
		"mod.toml":           {Data: []byte("api = 1\nid = \"ether\"\nname = \"Ether\"\nversion = \"1.0.0\"")},
		"data/types.toml":    {Data: []byte(types.String())},
		"text/en/types.toml": {Data: []byte(names.String())},
	})
	if err != nil {
		t.Fatal(err)
	}
	p := drive.Start(t, launcher.New, drive.Dir(dir), drive.Window(640, 480))
	p.Click("Handbook")
	p.Click("Types")
	readDownTo(p, "Tether")
	p.Shot("handbook-modded")
	readDownTo(p, "Deals double to Fire. Deals nothing to Aether.")
}

func TestItFitsInSpanish(t *testing.T) {
	dir := t.TempDir()
	if err := os.CopyFS(filepath.Join(dir, "mods", "spanish"), os.DirFS("../../../mods/examples/spanish")); err != nil {
		t.Fatal(err)
	}
	p := drive.Start(t, launcher.New, drive.Dir(dir), drive.Window(640, 480), drive.Options(func(o *saves.Options) { o.Language = "es" }))
	p.Press("Manual")
	p.Tap(game.Right)
	p.Shot("handbook-spanish")
	p.Tap(game.Right)
	p.See("Su Ataque baja a la mitad, y pierde 1/16")
}

// The rows about the rules are held to the engines in battle/differences_test.go.
func TestTheDifferencesInContentAreThoseOfTheEditions(t *testing.T) {
	moves := map[string]int{}
	for engine, name := range map[int]string{1: "dawn", 2: "dusk"} {
		content, err := loader.Edition(name)
		if err != nil {
			t.Fatal(err)
		}
		words, data := content.Catalogue(loader.English).Text, content.Rules.Dataset()
		if row := words("handbook.differs.world." + name); !strings.HasPrefix(row, fmt.Sprintf("%d species of %d types", len(data.Species), len(data.Types))) {
			t.Errorf("%s has %d species and %d types, not %q", name, len(data.Species), len(data.Types), row)
		}
		if row := words("handbook.differs.extras." + name); strings.Contains(row, "Held items") != (len(data.Items) > 0) {
			t.Errorf("%s has %d held items, and the table says %q", name, len(data.Items), row)
		}
		usual, _ := content.Rules.Ruleset(data.DefaultRuleset)
		if content.Rules.Engine() != engine || usual != (battle.Ruleset{ID: usual.ID}) {
			t.Errorf("%s is not played by the plain rules of engine %d, which the table gives", name, engine)
		}
		moves[name] = len(data.Moves)
	}
	if moves["dusk"] <= moves["dawn"] {
		t.Errorf("Dusk does not have more moves: %v", moves)
	}
}
