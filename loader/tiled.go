//go:build !js

package loader

import (
	"cmp"
	"io/fs"
	"maps"
	"slices"

	"linklings/loader/internal/tiled"
	"linklings/mods"
)

// addTiledMaps adds a mod's Tiled maps to its records, and to its memory.
func (l *layer) addTiledMaps(files fs.FS, taken mods.Memory) error {
	found, memory, err := tiled.Read(files, taken+l.memory)
	for _, m := range found {
		w := &write{verb: register, kind: "maps", id: m.ID, fields: m.Fields, owner: l.owner, file: m.File}
		if m.Replaces {
			w.verb = override
		}
		l.writes, l.mapNotes = append(l.writes, w), append(l.mapNotes, m.Notes...)
	}
	slices.SortStableFunc(l.writes, func(a, b *write) int { return cmp.Compare(a.verb, b.verb) })
	l.memory += memory
	return err
}

// MapIDs lists the maps in order.
func (c *Content) MapIDs() []string { return slices.Sorted(maps.Keys(c.World().Data().Maps)) }

// WriteTiled writes every map into dir as ID.tmx, with the tilesets that they
// share and a project for Tiled.
func (c *Content) WriteTiled(dir string) error {
	folder, err := c.TiledFolder(dir)
	if err != nil {
		return err
	}
	for _, id := range c.MapIDs() {
		if err := folder.Export(id); err != nil {
			return err
		}
	}
	return nil
}

// TiledFolder writes the tilesets and a project into dir, which is then ready for maps.
func (c *Content) TiledFolder(dir string) (*tiled.Folder, error) {
	return tiled.Prepare(dir, tiled.Source{Region: c.World(), Picture: c.Picture, OwnPictures: slices.Collect(maps.Keys(c.fold.pictures))})
}

// Alone loads a mod with only those that it depends on. The edition is its first, unless given.
func Alone(dataDir string, archive *mods.Archive, edition string) (*Content, error) {
	t, err := newTrial(dataDir, archive)
	if err != nil {
		return nil, err
	}
	return t.boot(cmp.Or(edition, t.editions[0]))
}
