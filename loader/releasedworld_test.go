package loader

import (
	"fmt"
	"maps"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"linklings/assets"
	"linklings/mods"
)

func TestAModThatTakesTheReleasedRegionApartLoadsOnIt(t *testing.T) {
	old := must(releasedWorlds["dawn"]()).World().Data()
	quoted := func(ids []string) string { return `["` + strings.Join(ids, `", "`) + `"]` }
	isle := "\n[maps.isle]\ntileset = 'outdoors'\nrows = 'a'\nthings.a.at = 'a'"
	for name, data := range map[string]string{
		"a map redrawn":    fmt.Sprintf("patch.maps.long_acre.rows = '''\n%s'''", strings.Replace(old.Maps["long_acre"].Rows, ".", ",", 1)),
		"a newer id taken": strings.ReplaceAll(isle, "isle", "top_field"),
		"a total conversion": "patch.start = {at = 'isle.a', script = ''}\nremove.maps = " + quoted(slices.Collect(maps.Keys(old.Maps))) +
			"\nremove.goals = " + quoted(slices.Collect(maps.Keys(old.Goals))) + "\nremove.scripts = " + quoted(slices.Collect(maps.Keys(old.Scripts))) + isle,
	} {
		dir := t.TempDir()
		install(t, dir, "m", "", "data/a.toml", data)
		c := normal(dir)
		if failures(c) != "" || len(c.Warnings) != 1 || !strings.Contains(c.Catalogue(English).Explain(c.Warnings[0]), "m was made for") {
			t.Errorf("%s: %s, with %v", name, failures(c), c.Warnings)
		}
		if _, err := Check(dir, must(mods.Open(mods.Split(filepath.Join(dir, "mods", "m"))))); err != nil {
			t.Errorf("%s: %v", name, err)
		}
	}
}

func TestTheReleasedRegionHasAllItsPicturesAndWordsAndTodaysRules(t *testing.T) {
	for _, edition := range assets.Editions() {
		c := must(releasedWorlds[edition]())
		if c.Rules.Fingerprint() != must(Edition(edition)).Rules.Fingerprint() {
			t.Errorf("%s has another fingerprint", edition)
		}
		for _, problem := range c.Problems() {
			t.Errorf("%s: %v", edition, problem)
		}
	}
}
