package main

import (
	"os"
	"path/filepath"
	"strings"
	"testing"
)

func TestATranslationFromNothing(t *testing.T) {
	dir := t.TempDir()
	expect(t, dir, "mod translate polski ../pl", "!is not the code of a language")
	if said := expect(t, dir, "mod translate polski pl", "pl: 0% translated (0 of "); strings.Contains(said, "-2.toml") {
		t.Error(said)
	}
	const name = "polski/text/pl/world.toml"
	sheet := string(readFile(t, dir, name))
	for _, want := range []string{"\n# {money, plural, one {# coin} other {# coins}}\nmoney = \"\"\n", "#   few    as for 2, 3, 4, 22\n"} {
		if !strings.Contains(sheet, want) {
			t.Errorf("%s lacks %q", name, want)
		}
	}

	// One entry is filled in, one is deleted, and one is written in a file of the translator's own.
	sheet = strings.Replace(sheet, "\nmoney = \"\"", "\nmoney = \"{money, plural, one {# moneta} few {# monety} other {# monet}}\"", 1)
	sheet = strings.Replace(sheet, "\nmenu.bag = \"\"", "", 1)
	writeFile(t, dir, name, sheet)
	writeFile(t, dir, "polski/text/pl/mine.toml", `language.name = "Polski"`)
	said := expect(t, dir, "mod translate polski", "Polski: 0% translated (2 of ")
	if strings.Count(said, "to do") != 1 || !strings.Contains(said, "still empty in "+filepath.FromSlash(name)) {
		t.Error(said)
	}
	if added := string(readFile(t, dir, "polski/text/pl/world-2.toml")); !strings.HasSuffix(added, "\n[world]\n\n# BAG\nmenu.bag = \"\"\n") {
		t.Error(added)
	}
	if string(readFile(t, dir, name)) != sheet {
		t.Error("the translator's work was changed")
	}
	if said := expect(t, dir, "mod check polski", "Polski: 0% translated (2 of "); !strings.Contains(said, "is sound") {
		t.Error(said)
	}

	// With the English copied into every entry, nothing is left to do.
	files, _ := filepath.Glob(filepath.Join(dir, "polski/text/pl/*"))
	for _, file := range files {
		lines := strings.Split(string(readFile(t, file)), "\n")
		for i, line := range lines {
			if key, empty := strings.CutSuffix(line, ` = ""`); empty && !strings.HasPrefix(lines[i-1], "# English") {
				lines[i] = key + ` = "` + strings.TrimPrefix(lines[i-1], "# ") + `"`
			}
		}
		if err := os.WriteFile(file, []byte(strings.Join(lines, "\n")), 0o600); err != nil {
			t.Fatal(err)
		}
	}
	if said := expect(t, dir, "mod translate polski", "Polski: 100% translated"); strings.Count(said, "\n") != 1 {
		t.Error(said)
	}
}

func TestAModTranslatesOnlyItsOwnText(t *testing.T) {
	dir := t.TempDir()
	writeFile(t, dir, "own/mod.toml", "id = \"own\"\nname = \"Own\"\nversion = \"1.0.0\"")
	writeFile(t, dir, "own/text/en/a.toml", "a.b = \"Say \\\"hi\\\"\\nagain\"\n\"odd key\" = \"Top\"\nc.d = \"D\"\na.e = \"E\"")
	expect(t, dir, "mod translate own", "!name a language")
	expect(t, dir, "mod translate own ja", "ja: 0% translated (0 of 4 entries).")
	const want = "\n# Top\n\"odd key\" = \"\"\n\n[a]\n\n# Say \\\"hi\\\"\\nagain\nb = \"\"\n\n# E\ne = \"\"\n\n[c]\n\n# D\nd = \"\"\n"
	if got := string(readFile(t, dir, "own/text/ja/a.toml")); !strings.HasSuffix(got, want) {
		t.Error(got)
	}
}

func TestNamesInOtherScriptsDoNotShareAnID(t *testing.T) {
	dir := t.TempDir()
	expect(t, dir, "mod new ドラゴン", "!a letter from a to z")
	expect(t, dir, "mod translate русский ru", "ru: 0% translated")
	if manifest := string(readFile(t, dir, "русский/mod.toml")); !strings.Contains(manifest, `id = "translation-ru"`) {
		t.Error(manifest)
	}
}
