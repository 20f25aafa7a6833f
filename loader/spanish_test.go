package loader

import (
	"maps"
	"regexp"
	"slices"
	"strings"
	"testing"

	"linklings/assets"
)

// isInterface tells the interface and battle text from the story, from names
// that are the same in every language, and from entries with no words in them.
func isInterface(key, english string) bool {
	for _, prefix := range []string{"talk.", "person.", "trainer.", "map.", "goal.", "credits.", "crest.", "ability.", "species.", "about.species.", "game.title", "shell.title"} {
		if strings.HasPrefix(key, prefix) {
			return false
		}
	}
	words := regexp.MustCompile(`\pL+`).FindAllString(placeholder.ReplaceAllString(english, ""), -1)
	return slices.ContainsFunc(words, func(word string) bool { return !slices.Contains([]string{"PP", "s", "ms", "min", "cm", "kg"}, word) })
}

func placeholders(text string) []string {
	return slices.Compact(slices.Sorted(slices.Values(placeholder.FindAllString(text, -1))))
}

// After changing the English, change mods/examples/spanish to match.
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
	for _, key := range slices.Sorted(maps.Keys(english)) {
		if _, translated := spanish[key]; !translated && isInterface(key, english[key]) {
			t.Errorf("untranslated: %s = %q", key, english[key])
		}
	}
	for _, key := range slices.Sorted(maps.Keys(spanish)) {
		if original, known := english[key]; !known {
			t.Errorf("%s is not in the English", key)
		} else if !slices.Equal(placeholders(original), placeholders(spanish[key])) {
			t.Errorf("%s has other placeholders than %q", key, original)
		}
	}
}
