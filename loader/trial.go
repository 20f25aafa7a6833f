package loader

import (
	"fmt"
	"image"
	"maps"
	"regexp"
	"slices"
	"strings"

	"linklings/assets"
	"linklings/assets/art"
	"linklings/game/world"
	"linklings/mods"
	"linklings/mods/document"
)

// Trial is one mod loaded for its author: on each edition that it is for, with
// only the installed mods that it depends on.
type Trial struct{ boots []*Content }

// Try loads a mod that need not be installed.
func Try(dataDir string, archive *mods.Archive) (*Trial, error) {
	for _, edition := range archive.Manifest.Games {
		if !slices.Contains(assets.Editions(), edition) {
			return nil, refuse("mods.no_edition", "edition", edition, "editions", strings.Join(assets.Editions(), ", "))
		}
	}
	installed, err := mods.Library{Dir: dataDir}.Mods()
	if err != nil {
		return nil, err
	}
	trial := &Trial{}
	for _, edition := range assets.Editions() {
		if !archive.Manifest.For(edition) {
			continue
		}
		entries := withDependencies(archive.Mod(), installed)
		content, err := boot{dataDir: dataDir, edition: edition, entries: entries}.run()
		if err != nil {
			return nil, err
		}
		if failed := content.Failed(); len(failed) > 0 {
			if len(trial.boots) > 0 {
				return nil, &mods.Within{Name: edition, Err: failed[0]}
			}
			return nil, failed[0]
		}
		trial.boots = append(trial.boots, content)
	}
	return trial, nil
}

func withDependencies(mod *mods.Mod, installed []*mods.Mod) []*mods.Entry {
	wanted := []*mods.Mod{mod}
	var entries []*mods.Entry
	for i := 0; i < len(wanted); i++ {
		entries = append(entries, &mods.Entry{Mod: wanted[i], On: true, Values: wanted[i].Settle()})
		for _, need := range wanted[i].Dependencies {
			meets := func(m *mods.Mod) bool { return m.ID == need.ID }
			if at := slices.IndexFunc(installed, meets); at >= 0 && !slices.ContainsFunc(wanted, meets) {
				wanted = append(wanted, installed[at])
			}
		}
	}
	return entries
}

// tried is the layer of the mod on trial, which loads after all that it needs.
func (c *Content) tried() *layer { return c.layers[len(c.layers)-1] }

// Problems lists what the mod gets wrong without failing to load, and the
// editions do not get wrong already.
func (t *Trial) Problems() []error {
	var problems []error
	seen := map[string]bool{}
	for _, content := range t.boots {
		if plain, err := Edition(content.Edition); err == nil {
			for _, old := range plain.Problems() {
				seen[old.Error()] = true
			}
		}
		for _, problem := range slices.Concat(content.Problems(), content.Warnings) {
			if !seen[problem.Error()] {
				seen[problem.Error()], problems = true, append(problems, locate(problem, content.tried()))
			}
		}
	}
	first := t.boots[0]
	if mod := first.Loaded[len(first.Loaded)-1]; mod.ClaimsTranslation() {
		if err := checkTranslation(mod, first.tried()); err != nil {
			problems = append(problems, err)
		}
	}
	return append(problems, t.mistranslations()...)
}

// Problems lists the faults of the content that do not stop it from loading:
// missing pictures and text, lines that overflow in any language, places that
// cannot be reached and species that cannot be had.
func (c *Content) Problems() []error {
	var problems []error
	hasMusic := func(name string) bool { return c.fold.music[name].Path != "" }
	for _, language := range c.Languages() {
		resources := world.Resources{Picture: c.Picture, Text: c.Catalogue(language.Code).entry, Music: hasMusic, Scripted: c.Hooks != nil}
		for _, problem := range c.World.Check(resources) {
			problems = append(problems, asRecordFault(problem))
		}
	}
	for _, kind := range []struct{ records, prefix string }{{"moves", "move."}, {"types", "type."}, {"rentals", "rental."}, {"rulesets", "ruleset."}} {
		for _, id := range slices.Sorted(maps.Keys(c.fold.records[kind.records])) {
			if !c.Catalogue(English).Has(kind.prefix + id) {
				problems = append(problems, &recordFault{kind.records, id, nil, fmt.Sprintf("there is no text %q", kind.prefix+id)})
			}
		}
	}
	return problems
}

// mistranslations finds entries that translate nothing, or that ask for an
// argument which the game does not give.
func (t *Trial) mistranslations() []error {
	english := wording{}
	for _, content := range t.boots {
		maps.Copy(english, content.fold.text[English])
	}
	var problems []error
	for _, file := range t.boots[0].tried().textFiles {
		if languageOf(file) == English {
			continue
		}
		// The file has been read once already, so this walk cannot fail.
		_ = eachEntry(file, nil, file.Root, func(at document.Path, text string) error {
			original, known := english[at.String()]
			if !known && len(problems) < maxMistranslations {
				problems = append(problems, file.Faultf(at, "%s: unknown key%s", at, document.Suggest(at.String(), maps.Keys(english))))
			}
			for _, name := range arguments(text) {
				if known && !slices.Contains(arguments(original), name) && len(problems) < maxMistranslations {
					problems = append(problems, file.Faultf(at, "%s: the English entry has no {%s}", at, name))
				}
			}
			return nil
		})
	}
	return problems
}

const maxMistranslations = 50

var placeholder = regexp.MustCompile(`\{(?:[^:}]*:)?([^}]*)\}`)

// arguments lists the names of the arguments that an entry uses.
func arguments(text string) []string {
	var names []string
	for _, match := range placeholder.FindAllStringSubmatch(text, -1) {
		names = append(names, match[1])
	}
	return names
}

// Preview lays out the mod's pictures, and the maps that it adds or changes. It
// returns nil if there are none.
func (t *Trial) Preview(zoom int) *image.RGBA {
	const rowWidth = 480
	content := t.boots[0]
	var rows [][]*image.RGBA
	width := rowWidth
	add := func(picture *image.RGBA) {
		if width += picture.Rect.Dx(); width > rowWidth {
			rows, width = append(rows, nil), picture.Rect.Dx()
		}
		rows[len(rows)-1] = append(rows[len(rows)-1], picture)
	}
	for _, name := range slices.Sorted(maps.Keys(content.tried().pictures)) {
		add(content.tried().pictures[name])
	}
	drawn := map[string]bool{}
	for _, w := range content.tried().writes {
		if picture, ok := content.Picture(w.id); ok && w.kind == kindPictures && w.verb == patch {
			add(picture)
		}
		if w.kind == "maps" && w.verb != remove && !drawn[w.id] {
			drawn[w.id], width = true, rowWidth
			add(content.World.Draw(w.id, world.Art{Picture: content.Picture, PaintTile: art.PaintTile}))
		}
	}
	if rows == nil {
		return nil
	}
	return art.Preview(rows, zoom)
}
