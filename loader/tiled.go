//go:build !js

package loader

import (
	"maps"
	"slices"

	"linklings/loader/internal/tiled"
)

// WriteTiled writes every map into dir as ID.tmx, with the tilesets that they
// share and a project for Tiled.
func (c *Content) WriteTiled(dir string) error {
	folder, err := c.prepareTiled(dir)
	if err != nil {
		return err
	}
	for _, id := range slices.Sorted(maps.Keys(c.World.Data().Maps)) {
		if err := folder.Export(id); err != nil {
			return err
		}
	}
	return nil
}

func (c *Content) prepareTiled(dir string) (*tiled.Folder, error) {
	return tiled.Prepare(dir, tiled.Source{Region: c.World, Picture: c.Picture, OwnPictures: slices.Collect(maps.Keys(c.fold.pictures))})
}
