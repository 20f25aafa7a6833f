package loader

import (
	"errors"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"linklings/battle"
	"linklings/game/world"
	"linklings/mods"
	"linklings/mods/examples"
)

const examplesFolder = "../mods/examples"

func exampleMods(t testing.TB) []*mods.Archive {
	t.Helper()
	var archives []*mods.Archive
	for _, manifest := range must(filepath.Glob(examplesFolder + "/*/mod.toml")) {
		archives = append(archives, must(mods.Open(mods.Split(filepath.Dir(manifest)))))
	}
	return archives
}

func installExamples(t testing.TB, dir string) {
	t.Helper()
	library := mods.Library{Dir: dir}
	err := library.InstallCart(must(mods.BuildCart(examplesFolder + "/pond-cup/cart.toml")))
	for _, archive := range exampleMods(t) {
		err = errors.Join(err, library.Install(archive))
	}
	if err != nil {
		t.Fatal(err)
	}
}

func TestExamplesAndScaffoldsAreSoundAloneAndTogether(t *testing.T) {
	dir := t.TempDir()
	installExamples(t, dir)
	archives := exampleMods(t)
	for _, name := range []string{"Moss Cub", "wwwwwwwwwwwwww"} {
		folder := filepath.Join(dir, "mods", name)
		if err := examples.Scaffold(folder); err != nil || examples.Scaffold(folder) == nil {
			t.Fatalf("scaffolding once, and only once: %v", err)
		}
		archives = append(archives, must(mods.Open(mods.Split(folder))))
	}
	for _, archive := range archives {
		if problems := must(Check(dir, archive)); len(problems) > 0 {
			t.Errorf("%s: %v", archive.Manifest.ID, problems)
		}
	}
	c := normal(dir)
	if len(c.Loaded) != len(archives) || power(c, "singe") != 50 || !slices.Equal(c.World().Habitats("moss_cub"), []string{"moss_cub_glade"}) {
		t.Errorf("loaded %s: %s", loadedIDs(c), failures(c))
	}
}

func TestExampleCartBringsItsTeam(t *testing.T) {
	dir := t.TempDir()
	installExamples(t, dir)
	c := must(CartOnly(dir, "dusk", "pond-cup", false))
	i := slices.IndexFunc(c.Rentals, func(r battle.Rental) bool { return r.ID == "pond_life" })
	team := must(c.Rules.Rent(c.Rentals[i]))
	vanilla := must(DisableAll(dir, "dusk"))
	err := vanilla.Rules.CheckTeam(team, battle.Rule{})
	if err == nil || !strings.Contains(vanilla.Catalogue(English).Explain(err), "quoit") {
		t.Errorf("a vanilla arena does not refuse the mod's species by name: %v", err)
	}
}

func TestWayfarerHooksTheOverworld(t *testing.T) {
	dir := t.TempDir()
	installExamples(t, dir)
	c := normal(dir)
	state := &world.State{Party: []battle.Creature{{Species: "kindlet", Level: 20}}}
	if species, level := c.Hooks.Encounter(state, "clover_way", "zipwit", 3); species != "zipwit" || level != 17 {
		t.Errorf("met %s at level %d", species, level)
	}
	for range 1001 {
		c.Hooks.Notify(state, "step", "map", "hearthwick")
	}
	lines := c.Hooks.Command(state, "", "wayfarer_pay", nil)
	if len(lines) != 1 || !strings.HasSuffix(lines[0], "give tonic 2") || state.ModData["wayfarer"]["steps"] != "1" || c.Stopped != nil {
		t.Errorf("paid %q, noted %v, stopped %v", lines, state.ModData, c.Stopped)
	}
}

func TestScriptsCannotHandTheGameNonsense(t *testing.T) {
	for _, code := range []string{
		`mod.hook("encounter", function() return {species = "nobody", level = 5} end)`,
		`mod.hook("encounter", function(_, wild) wild.level = 2.5 return wild end)`,
		`mod.hook("dialogue", function() return {key = "no.such.line"} end)`,
		`mod.hook("dialogue", function() end)`,
		`mod.command("c", function() return "give nothing_at_all" end)`,
	} {
		dir := t.TempDir()
		install(t, dir, "m", "entry = \"main.lua\"\npermissions = [\"encounters\", \"dialogue\", \"commands\"]", "main.lua", "\n"+code)
		c, state := normal(dir), &world.State{}
		species, level := c.Hooks.Encounter(state, "clover_way", "zipwit", 3)
		if species != "zipwit" || level != 3 || c.Hooks.Say(state, "move.singe") != "move.singe" || c.Hooks.Command(state, "", "c", nil) != nil ||
			len(c.Stopped) != 1 || !strings.HasPrefix(c.Stopped[0].Err.Error(), "main.lua:2: ") {
			t.Errorf("%s: met %s %d, stopped %v", code, species, level, c.Stopped)
		}
	}
}

func TestCheckFindsWhatLoadingLetsPass(t *testing.T) {
	dir := t.TempDir()
	install(t, dir, "m", "", "data/a.toml", "\n"+newMove+"[patch.maps.hearthwick.things]\nsign.picture = \"nope\"",
		"text/fr/a.toml", "move.sing = \"x\"\nmods.gone = \"{nmae}\"\nabout.move.mend = \"Flavour that English lacks.\"")
	got := errors.Join(must(Check(dir, must(mods.Open(os.DirFS(dir), "mods/m"))))...).Error()
	const want = `data/a.toml:7: maps.hearthwick.things.sign: there is no picture "nope"
data/a.toml:2: moves.zap: there is no text "move.zap"
text/fr/a.toml:2: mods.gone: the English entry has no {nmae}
text/fr/a.toml:1: move.sing: unknown key (the nearest is "move.singe")
data/a.toml:2: moves.zap: no species has this move in its learnset or teachable`
	if got != want {
		t.Error(got)
	}
}

func TestCheckWarnsOfATranslationThatArenasWouldLeaveOut(t *testing.T) {
	dir := t.TempDir()
	install(t, dir, "m", "language = true", "data/a.toml", "patch.moves.singe.power = 1", "text/fr/a.toml", `language.name = "Français"`)
	problems := must(Check(dir, must(mods.Open(mods.Split(filepath.Join(dir, "mods", "m"))))))
	if want := refuse("mods.not_translation", "what", "moves.singe"); len(problems) != 1 || problems[0].Error() != want.Error() {
		t.Errorf("got %v, want %v", problems, want)
	}
}

func TestFlavourCanBeRemovedWhetherOrNotThereIsAny(t *testing.T) {
	dir := t.TempDir()
	install(t, dir, "m", "", "data/a.toml", `remove.text = ["about.move.nudge", "about.move.mend", "about.item.tonic"]`)
	if c := normal(dir); failures(c) != "" || c.Catalogue(English).Has("about.move.nudge") {
		t.Errorf("the flavour stayed: %s", failures(c))
	}
}
