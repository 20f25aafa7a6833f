package modtab_test

import (
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"testing"
)

func TestATranslationShowsHowMuchIsDone(t *testing.T) {
	dir := t.TempDir()
	must(t, os.CopyFS(filepath.Join(dir, "mods", "spanish"), os.DirFS(filepath.Join(examples, "spanish"))))
	install(t, dir, "fr", "language = true", "text/fr/a.toml", "language.name = \"Français\"\nmove.nip = \"Morsure\"\nmove.puff = \"\"")
	p := open(t, dir)
	p.See("1.0.0 · 0% translated")
	p.Shot("mods-coverage")
	p.Press("[fr]")
	p.See("Français: 0% translated (2 of ")
	p.Press("Close")
	p.Press("[spanish]")
	figure := regexp.MustCompile(`^Español: [1-9]\d% translated \(\d{4} of \d{4} entries\)`)
	p.Until("its figure shows", func() bool { return slices.ContainsFunc(p.Screen().Texts, figure.MatchString) })
	p.Shot("mods-coverage-details")
}
