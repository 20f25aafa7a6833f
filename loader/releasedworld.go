//go:build !js

package loader

import (
	"archive/zip"
	"bytes"
	_ "embed"
	"io/fs"
	"maps"
	"slices"
	"strings"
)

// releasedWorldZip holds the editions' maps, story and their English as release 1.0.0 had them. Never edit it.
//
//go:embed releasedworld.zip
var releasedWorldZip []byte

// worldKinds are the records that make up a region and its story.
var worldKinds = []string{"start", "tiles", "tilesets", "maps", "scripts", "trainers", "shops", "abilities", "goals", "towers", "rewards"}

// releasedWorlds gives each edition with today's creatures and rules, in the region of release 1.0.0.
var releasedWorlds = oncePerEdition(readReleasedWorld)

func readReleasedWorld(edition string) (*Content, error) {
	content, err := Edition(edition)
	if err != nil {
		return nil, err
	}
	files, err := zip.NewReader(bytes.NewReader(releasedWorldZip), int64(len(releasedWorldZip)))
	if err != nil {
		return nil, err
	}
	f := content.fold.branch()
	for _, kind := range worldKinds {
		clear(f.records[kind])
	}
	for id, item := range content.World().Data().Items {
		if strings.HasPrefix(item.Use, "run ") && f.isNewer(edition, "items", id) { // its script has gone
			delete(f.records["items"], id)
		}
	}
	for id, species := range f.records["species"] {
		fields := maps.Clone(species.fields)
		fields["elsewhere"] = f.isNewer(edition, "species", id)
		f.records["species"][id] = &record{fields, species.writes}
	}
	for _, name := range []string{"common", edition} {
		folder, _ := fs.Sub(files, name) // the name is sound
		l, err := readLayer("", folder, readOwnFiles)
		if err != nil {
			return nil, err
		}
		if err := f.add(l); err != nil {
			return nil, err
		}
	}
	content.fold = f
	return content, content.compile()
}

// withInEitherWorld is with, but falls back on the region of release 1.0.0 for a mod
// that takes it apart. Such a mod, and the saves made with it, would otherwise be lost.
func (c *Content) withInEitherWorld(layers []*layer) (*Content, error) {
	content, err := c.with(layers)
	at := slices.IndexFunc(layers, c.isTakenApartBy)
	if err == nil || at < 0 {
		return content, err
	}
	released, unread := releasedWorlds[c.Edition]()
	if unread != nil {
		return nil, unread
	}
	if c.world == nil {
		released = released.withoutWorld()
	}
	content, olderErr := released.with(layers)
	if olderErr != nil {
		content, olderErr = c.withOnReleased(layers)
	}
	switch {
	case olderErr == nil:
		content.Warnings = append(content.Warnings, refuse("mods.released_world", "mod", layers[at].owner))
		return content, nil
	case at == len(layers)-1: // its author needs to hear what is wrong today
		return nil, err
	}
	return nil, olderErr
}

// isTakenApartBy tells whether a layer removes, replaces or redraws some of the edition's region, takes one
// of its ids, or removes a creature or the like that it may name.
func (c *Content) isTakenApartBy(l *layer) bool {
	return slices.ContainsFunc(l.writes, func(w *write) bool {
		redraws := w.verb != patch || w.fields["rows"] != nil || w.fields["legend"] != nil || w.fields["things"] != nil
		takesApart := redraws && slices.Contains(worldKinds, w.kind) || w.verb == remove && slices.Contains(followedKinds, w.kind)
		return takesApart && c.fold.records[w.kind][w.id] != nil
	})
}
