package loader

import (
	"maps"
	"regexp"
	"slices"
	"testing"

	"linklings/assets"
)

var lookUp = regexp.MustCompile(`\{[\w.]+:\w+\}`)

func placeholders(text string) []string {
	return slices.Compact(slices.Sorted(slices.Values(append(arguments(text), lookUp.FindAllString(text, -1)...))))
}

// The Spanish may lack a line, which is then read in English, but those it has must be right.
func TestSpanishMatchesTheEnglishAndEntersArenas(t *testing.T) {
	dir := t.TempDir()
	installExamples(t, dir)
	english, spanish := wording{}, wording{}
	for _, edition := range assets.Editions() {
		arena := must(DisableAll(dir, edition))
		if loadedIDs(arena) != "spanish" || arena.Profile() != must(Edition(edition)).Profile() || arena.Languages()[1] != (Language{"es", "Español"}) {
			t.Fatalf("%s loaded %q: %s", edition, loadedIDs(arena), failures(arena))
		}
		maps.Copy(english, arena.fold.text[English])
		spanish = arena.fold.text["es"]
	}
	for _, key := range slices.Sorted(maps.Keys(spanish)) {
		if original, known := english[key]; !known {
			t.Errorf("%s is not in the English", key)
		} else if !slices.Equal(placeholders(original), placeholders(spanish[key])) {
			t.Errorf("%s has other placeholders than %q", key, original)
		}
	}
}
