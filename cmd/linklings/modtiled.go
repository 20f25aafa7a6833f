package main

import (
	"cmp"
	"fmt"
	"os"
	"path/filepath"

	"linklings/assets"
	"linklings/loader"
)

type modTiledCommand struct {
	Dir     string   `arg:"" help:"A mod's folder, or any other. The files go in its maps folder."`
	Maps    []string `arg:"" optional:"" help:"The maps to write, the edition's or the mod's. With none, only the tilesets are written."`
	All     bool     `help:"Write every map that is not there yet."`
	New     string   `placeholder:"ID" help:"Start a new map."`
	Tileset string   `default:"outdoors" placeholder:"ID" help:"The new map's tileset, such as outdoors, room or cave."`
	Game    string   `placeholder:"E" help:"Edition: dawn or dusk. By default, the first that the mod is for."`
	From    string   `placeholder:"MOD" help:"Take the maps and tiles from this mod's folder or zip instead."`
}

func (c modTiledCommand) Run(g *globals) error {
	content, err := c.load(g)
	if err != nil {
		return err
	}
	folder, err := content.TiledFolder(filepath.Join(c.Dir, "maps"))
	if err != nil {
		return err
	}
	for _, id := range content.MapIDs() {
		if c.All && folder.Holding(id) == "" {
			c.Maps = append(c.Maps, id)
		}
	}
	for _, id := range c.Maps {
		if err := folder.Export(id); err != nil {
			return err
		}
		fmt.Println("Wrote", folder.Holding(id))
	}
	if c.New != "" {
		if err := folder.Start(c.New, c.Tileset); err != nil {
			return err
		}
		fmt.Println("Wrote", folder.Holding(c.New))
	}
	fmt.Println("The tilesets are up to date. In Tiled, open", folder.Project())
	return nil
}

func (c modTiledCommand) load(g *globals) (*loader.Content, error) {
	_, noMod := os.Stat(filepath.Join(c.Dir, "mod.toml"))
	if c.From == "" && noMod != nil {
		return loader.Edition(cmp.Or(c.Game, assets.Editions()[0]))
	}
	dataDir, archive, err := modFolder{cmp.Or(c.From, c.Dir)}.open(g)
	if err != nil {
		return nil, err
	}
	return loader.Alone(dataDir, archive, c.Game)
}
