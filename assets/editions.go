// Package assets embeds the editions, which are laid out like mods, and the
// pictures baked from their art.
package assets

import (
	"embed"
	"fmt"
	"io/fs"
	"slices"
	"strings"
)

//go:embed editions
var editions embed.FS

// Editions lists the ids of the editions.
func Editions() []string { return []string{"dawn", "dusk"} }

// Layers returns the folders that make up an edition, in load order: what the
// editions share, then its own.
func Layers(edition string) ([]fs.FS, error) {
	if !slices.Contains(Editions(), edition) {
		return nil, fmt.Errorf("there is no edition %q: choose %s", edition, strings.Join(Editions(), " or "))
	}
	var layers []fs.FS
	for _, folder := range []string{"common", edition} {
		layer, err := fs.Sub(editions, "editions/"+folder)
		if err != nil {
			return nil, err
		}
		layers = append(layers, layer)
	}
	return layers, nil
}
