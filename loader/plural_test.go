package loader

import (
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"linklings/assets"
	"linklings/mods"
)

func TestPluralsFollowTheirLanguage(t *testing.T) {
	const entry = "{n, plural, zero {zero} one {one} two {two} few {few} many {many} other {other}}"
	for code, forms := range map[string]map[string]string{
		"en":     {"one": "1 -1", "other": "0 2 11 21 1.0 1.5 lots"},
		"ru":     {"one": "1 21 101 999991", "few": "2 4 22", "many": "0 5 11 12 111", "other": "1.5"},
		"pl":     {"one": "1", "few": "2 24", "many": "0 5 12 21", "other": "0.5"},
		"ar":     {"zero": "0", "one": "1", "two": "2", "few": "3 10 103", "many": "11 99", "other": "100 102"},
		"ja":     {"other": "0 1 2 5"},
		"fr-CA":  {"one": "0 1 1.5", "other": "2"},
		"pt_BR":  {"one": "0 1", "other": "2"},
		"pirate": {"other": "0 1 2"},
	} {
		c := &Catalogue{language: code, entries: wording{"key": entry}}
		for want, numbers := range forms {
			for number := range strings.FieldsSeq(numbers) {
				if got := c.Text("key", "n", number); got != want {
					t.Errorf("%s in %s is %s, not %s", number, code, got, want)
				}
			}
		}
	}
}

func TestPluralsAmongOtherArguments(t *testing.T) {
	c := &Catalogue{
		language: "ru",
		entries: wording{
			"both":     "#{n}: {n, plural, =0 {ничего} one {# ход {who}} other {# и {m,plural,few{#!}other{#?}}}}.",
			"term":     "{n} {unit:unit}",
			"unit.day": "{n, plural, one {день} few {дня} other {дней}}",
			"unit.own": "{unit:unit}",
		},
		english: wording{
			"coins": "{n, plural, one {# coin} other {# coins}}", "unit.hour": "{n, plural, one {hour} other {hours}}",
			"open": "{n} {n, plural, one {#", "bare": "{n, plural, one {#}}",
		},
	}
	for _, got := range [][2]string{
		{c.Text("both", "n", "0"), "#0: ничего."},
		{c.Text("both", "n", "21", "who", "#{n}"), "#21: 21 ход #{n}."},
		{c.Text("both", "n", "5", "m", "3"), "#5: 5 и 3!."},
		{c.Text("term", "n", "21", "unit", "day"), "21 день"},
		{c.Text("term", "n", "1", "unit", "own"), "1 own"},
		// Russian would take these for one.
		{c.Text("coins", "n", "21"), "21 coins"},
		{c.Text("term", "n", "21", "unit", "hour"), "21 hours"},
		{c.Text("coins", "m", "1"), c.english["coins"]},
		{c.Text("open", "n", "1"), "1 {n, plural, one {#"},
		{c.Text("bare", "n", "2"), c.english["bare"]},
	} {
		if got[0] != got[1] {
			t.Errorf("got %q, want %q", got[0], got[1])
		}
	}
}

func TestTheEditionsCountRightly(t *testing.T) {
	for _, edition := range assets.Editions() {
		content := must(Edition(edition))
		for key, text := range content.fold.text[English] {
			if reason := pluralFault(text, formsOf(English), 0); reason != "" {
				t.Errorf("%s: %s", key, reason)
			}
		}
		words := content.Catalogue(English)
		if one, two := words.Text("world.money", "money", "1"), words.Text("world.money", "money", "2"); one != "1 coin" || two != "2 coins" {
			t.Errorf("%s and %s", one, two)
		}
	}
}

func TestCheckFindsWrongPlurals(t *testing.T) {
	for entry, want := range map[string]string{
		"{money, plural, one {#} few {#} many {#} =0 {-} other {#}}":           "",
		"{money, plural, one {#} two {#} other {#}}":                           `"two" is never chosen: this language has one, few, many, other`,
		"{money, plural, one {#} one {#} other {#}}":                           "written twice",
		"{money, plural, one {#}}":                                             "needs the form other",
		"{money, plural, other {#}":                                            "lacks a closing }",
		"{money, plural, one {#} other #}":                                     "is not a form",
		"{money plural one {#} other {#}}":                                     "a plural is written",
		strings.Repeat("{money, plural, other {", 9) + strings.Repeat("}}", 9): "4 deep at most",
	} {
		if got := pluralFault(entry, formsOf("ru"), 0); !strings.Contains(got, want) || (got == "") != (want == "") {
			t.Errorf("%s gave %q", entry, got)
		}
	}
	dir := t.TempDir()
	install(t, dir, "ru", "language = true\ngames = [\"dawn\"]", "text/ru/a.toml",
		"language.name = \"Русский\"\nworld.money = \"{n, plural, two {{cost}} other {#}}\"\nworld.back = \"\"")
	problems := must(Check(dir, must(mods.Open(mods.Split(filepath.Join(dir, "mods", "ru"))))))
	for _, want := range []string{"has no {n}", "has no {cost}", `"two" is never chosen`} {
		if !slices.ContainsFunc(problems, func(p error) bool {
			return strings.Contains(p.Error(), "a.toml:2") && strings.Contains(p.Error(), want)
		}) {
			t.Errorf("%v lacks %q", problems, want)
		}
	}
}

func TestTheReleasedSpanishReadsAsItDid(t *testing.T) {
	dir := t.TempDir()
	writeFiles(t, dir, "mods/spanish.zip", string(must(os.ReadFile("testdata/spanish-1.0.0.zip"))))
	arena := must(DisableAll(dir, "dusk"))
	words := arena.Catalogue("es")
	if got := words.Text("world.prize", "player", "Ana", "money", "20"); got != "Ana ganó 20 monedas." {
		t.Errorf("got %q: %s", got, failures(arena))
	}
	for key := range arena.fold.text["es"] {
		var args []string
		for _, name := range arguments(arena.fold.text["es"][key]) {
			args = append(args, name, "1")
		}
		if got := words.Text(key, args...); strings.ContainsAny(got, "{}") {
			t.Errorf("%s is %q", key, got)
		}
	}
}

func TestAnUnfilledEntryIsReadInEnglishAndHidesNoOther(t *testing.T) {
	dir := t.TempDir()
	install(t, dir, "a", "language = true", "text/fr/a.toml", `move.puff = "Souffle"`)
	install(t, dir, "b", "language = true", "text/fr/a.toml", `move = {nip = "", puff = ""}`)
	c := normal(dir)
	if nip, puff := c.Catalogue("fr").Text("move.nip"), c.Catalogue("fr").Text("move.puff"); nip != "Nip" || puff != "Souffle" || len(c.Contests) > 0 {
		t.Errorf("%q and %q, with %v", nip, puff, c.Contests)
	}
}
