//go:build !js

package loader

import (
	"fmt"
	"io/fs"
	"sync"

	"linklings/assets"
	"linklings/mods/document"
)

var editions = oncePerEdition(readEdition)

// oncePerEdition reads each when it is first asked for. They are embedded, so this cannot go stale.
func oncePerEdition(read func(edition string) (*Content, error)) map[string]func() (*Content, error) {
	all := map[string]func() (*Content, error){}
	for _, edition := range assets.Editions() {
		all[edition] = sync.OnceValues(func() (*Content, error) { return read(edition) })
	}
	return all
}

// Edition loads an edition with no mods at all.
func Edition(edition string) (*Content, error) {
	load, ok := editions[edition]
	if !ok {
		return readEdition(edition) // which says what editions there are
	}
	shared, err := load()
	if err != nil {
		return nil, fmt.Errorf("edition %s: %w", edition, err)
	}
	content := *shared
	return &content, nil
}

func readEdition(edition string) (*Content, error) {
	folders, err := assets.Layers(edition)
	if err != nil {
		return nil, err
	}
	content := &Content{Edition: edition, fold: new(fold).branch()}
	var layers []*layer
	for _, folder := range folders {
		l, err := readLayer("", folder, readOwnFiles)
		if err != nil {
			return nil, err
		}
		layers = append(layers, l)
		if err := content.fold.add(l); err != nil {
			return nil, err
		}
	}
	if err := content.fold.passMovesOn(); err != nil {
		return nil, err
	}
	if err := content.compile(); err != nil {
		return nil, locate(err, layers...)
	}
	// The launcher does not wait for the region. Only a broken build can fail to link it.
	content.world = sync.OnceValue(func() *region {
		linked, err := content.linkWorld()
		if err != nil {
			panic(fmt.Errorf("edition %s: %w", edition, locate(err, layers...)))
		}
		return linked
	})
	return content, nil
}

// readOwnFiles keeps to one core, which leaves another to the window that is opening meanwhile.
func readOwnFiles(files fs.FS, names []string) (parsed []*document.File, _ error) {
	for _, name := range names {
		file, err := document.ReadOwn(files, name)
		if err != nil {
			return nil, err
		}
		parsed = append(parsed, file)
	}
	return parsed, nil
}

// withoutWorld gives content that is only for battles, as is all that is laid over it.
func (c *Content) withoutWorld() *Content {
	content := *c
	content.world = nil
	return &content
}

// with returns an edition's content with more layers laid over it.
func (c *Content) with(layers []*layer) (*Content, error) {
	content := *c
	if len(layers) == 0 {
		return &content, nil
	}
	content.layers, content.fold = layers, c.fold.branch()
	for _, l := range layers {
		if err := content.fold.addMod(c.Edition, l); err != nil {
			return nil, err
		}
	}
	if writesRecords(layers) {
		if err := content.compile(); err != nil {
			return nil, err
		}
	}
	return &content, nil
}
