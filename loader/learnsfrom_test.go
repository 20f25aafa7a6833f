package loader

import (
	"slices"
	"strings"
	"testing"
)

func TestASpeciesLearnsWhatAnotherDoesWhenItsModHasLoaded(t *testing.T) {
	dir := t.TempDir()
	install(t, dir, "m", "", "data/a.toml", `
		species.heir = {`+anySpecies+`, learns_from = "kindlet", learnset = [{level = 2, move = "boo"}]}
		species.grandheir = {`+anySpecies+`, learns_from = "heir", teachable = ["clang"]}
		patch.species.kindlet.learnset.append = [{level = 3, move = "fizz"}]`)
	content := normal(dir)
	if failures(content) != "" {
		t.Fatal(failures(content))
	}
	known := content.Rules.LegalMoves("grandheir", 3)
	for _, move := range []string{"nudge", "smoulder", "boo", "fizz", "clang"} {
		if !slices.Contains(known, move) {
			t.Errorf("%v lacks %s", known, move)
		}
	}
	if slices.Contains(content.Rules.MovesAt("cindercoil", 3), "fizz") {
		t.Error("a mod's patch of kindlet has reached the edition's cindercoil")
	}
}

func TestABadLearnsFromNamesItsPlace(t *testing.T) {
	for fields, want := range map[string]string{
		`learns_from = "kindlit"`: `learns_from: there is no such species (the nearest is "kindlet")`,
		`learns_from = 4`:         "learns_from: there is no such species",
		`learns_from = "heir"`:    "learns_from: leads back to heir",
		`learns_from = "kindlet", learnset = [{level = 1, mvoe = "boo"}]`: "learnset.1.mvoe: unknown key",
		`learns_from = "kindlet", teachable = "boo"`:                      "teachable: expected a list",
	} {
		dir := t.TempDir()
		install(t, dir, "m", "", "data/a.toml", "species.heir = {"+anySpecies+", "+fields+"}")
		if got := failures(normal(dir)); !strings.Contains(got, "data/a.toml:1: species.heir."+want) {
			t.Errorf("%s: got %q", fields, got)
		}
	}
}
