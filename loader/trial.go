package loader

import (
	"image"
	"maps"
	"slices"
	"strings"

	"linklings/assets"
	"linklings/assets/art"
	"linklings/game/world"
	"linklings/mods"
)

// Trial is one mod loaded for its author: on each edition that it is for, with
// only the installed mods that it depends on.
type Trial struct{ boots []*Content }

// Try loads a mod that need not be installed.
func Try(dataDir string, archive *mods.Archive) (*Trial, error) {
	trial := &Trial{}
	err := bootOnEachEdition(dataDir, archive, func(content *Content) { trial.boots = append(trial.boots, content) })
	if err != nil {
		return nil, err
	}
	return trial, nil
}

func bootOnEachEdition(dataDir string, archive *mods.Archive, booted func(*Content)) error {
	for _, edition := range archive.Manifest.Games {
		if !slices.Contains(assets.Editions(), edition) {
			return refuse("mods.no_edition", "edition", edition, "editions", strings.Join(assets.Editions(), ", "))
		}
	}
	installed, err := mods.Library{Dir: dataDir}.Mods()
	if err != nil {
		return err
	}
	first := true
	for _, edition := range assets.Editions() {
		if !archive.Manifest.For(edition) {
			continue
		}
		entries := withDependencies(archive.Mod(), installed)
		content, err := boot{dataDir: dataDir, edition: edition, entries: entries}.run()
		if err != nil {
			return err
		}
		if failed := content.Failed(); len(failed) > 0 {
			if !first {
				return &mods.Within{Name: edition, Err: failed[0]}
			}
			return failed[0]
		}
		first = false
		booted(content)
	}
	return nil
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
