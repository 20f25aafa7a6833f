package main

import (
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"unicode"

	"linklings/loader"
	"linklings/mods"
)

type modTranslateCommand struct {
	Dir      string `arg:"" help:"The mod's folder. A new one becomes a translation of the game."`
	Language string `arg:"" optional:"" help:"A language's code, such as fr or pt-BR (default: each that the mod has)."`
}

var languageCode = regexp.MustCompile(`^[A-Za-z][A-Za-z0-9_-]{0,39}$`)

func (c modTranslateCommand) Run(g *globals) error {
	if c.Language != "" && (!languageCode.MatchString(c.Language) || c.Language == loader.English) {
		return fmt.Errorf("%q is not the code of a language to translate into, such as fr or pt-BR", c.Language)
	}
	if err := c.startMod(); err != nil {
		return err
	}
	dataDir, archive, err := modFolder{c.Dir}.open(g)
	if err != nil {
		return err
	}
	translation, err := loader.ReadTranslation(dataDir, archive)
	if err != nil {
		return err
	}
	coverages := translation.Coverages()
	if c.Language != "" {
		coverages = []loader.Coverage{translation.Coverage(c.Language)}
	}
	switch {
	case len(coverages) == 0:
		return fmt.Errorf("the mod has no translation yet; name a language, as in: linklings mod translate %s fr", c.Dir)
	case coverages[0].Total == 0:
		return errors.New("the mod has no English of its own; to translate the game, put language = true in its mod.toml")
	}
	for _, coverage := range coverages {
		if err := c.writeEntries(translation, coverage.Code); err != nil {
			return err
		}
		printCoverage(archive, coverage)
	}
	return nil
}

// startMod makes a translation's manifest in a folder that is new or empty.
func (c modTranslateCommand) startMod() error {
	info, err := os.Stat(c.Dir)
	if err == nil && !info.IsDir() {
		return fmt.Errorf("%s is not a folder; unpack it first", c.Dir)
	}
	if taken, _ := os.ReadDir(c.Dir); len(taken) > 0 || c.Language == "" {
		return nil
	}
	_, name := mods.Split(c.Dir)
	// A slug has no other letters than English's, so many languages' own names would give the same id.
	if strings.ContainsFunc(name, func(r rune) bool { return r > unicode.MaxASCII }) {
		name = "translation " + c.Language
	}
	manifest := fmt.Sprintf("api = 1\nid = %q\nname = %[1]q\nversion = \"1.0.0\"\nlanguage = true\n", mods.Slug(name))
	if err := os.MkdirAll(c.Dir, 0o755); err != nil {
		return err
	}
	return writeResult(filepath.Join(c.Dir, "mod.toml"), []byte(manifest))
}

func (c modTranslateCommand) writeEntries(translation *loader.Translation, code string) error {
	unfilled := translation.Unfilled(code)
	for _, file := range slices.Sorted(maps.Keys(unfilled)) {
		fmt.Printf("%5d still empty in %s\n", unfilled[file], filepath.Join(c.Dir, file))
	}
	sheets, err := translation.Worksheets(code)
	for _, sheet := range sheets {
		file, err := writeAnew(filepath.Join(c.Dir, "text", code), sheet)
		if err != nil {
			return err
		}
		fmt.Printf("%5d to do, written to %s\n", sheet.Entries, file)
	}
	return err
}

// writeAnew takes the first free name of NAME.toml, NAME-2.toml and so on, so no work is overwritten.
func writeAnew(folder string, sheet loader.Worksheet) (string, error) {
	if err := os.MkdirAll(folder, 0o755); err != nil {
		return "", err
	}
	name := filepath.Join(folder, sheet.Name+".toml")
	for n := 2; ; n++ {
		file, err := os.OpenFile(name, os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o644)
		if errors.Is(err, fs.ErrExist) {
			name = filepath.Join(folder, fmt.Sprintf("%s-%d.toml", sheet.Name, n))
			continue
		}
		if err != nil {
			return "", err
		}
		_, err = file.WriteString(sheet.Text)
		return name, cmp.Or(err, file.Close())
	}
}

// printCoverages says how far each of a mod's translations has got.
func printCoverages(dataDir string, archive *mods.Archive) error {
	translation, err := loader.ReadTranslation(dataDir, archive)
	if err != nil {
		return err
	}
	for _, coverage := range translation.Coverages() {
		printCoverage(archive, coverage)
	}
	return nil
}

func printCoverage(archive *mods.Archive, c loader.Coverage) {
	fmt.Printf("%s: %d%% translated (%d of %d entries).\n", cmp.Or(c.Name, c.Code), c.Percent(), c.Done, c.Total)
	if c.Name == "" && archive.Manifest.Language {
		fmt.Printf("Fill in name under [language] in text/%s, and OPTIONS will offer it.\n", c.Code)
	}
}
