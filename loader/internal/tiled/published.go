package tiled

import (
	_ "embed"
	"path"
	"strconv"
	"strings"
)

// publishedNumbers numbers the editions' tiles in the tilesets that the game
// writes, so that a map loads even if those have not come along with it. Maps
// rely on it, so lines are only ever added at the end of a tileset's. Each is
// "TILESET CLASS COUNT [PROPERTY=VALUE...]".
//
//go:embed published.txt
var publishedNumbers string

// published gives one of the game's tilesets by the name of its file, without
// pictures, or nil for any other file.
func published(file string) *tileset {
	var set *tileset
	for line := range strings.Lines(publishedNumbers) {
		words := strings.Fields(line)
		if path.Base(sheetFile(words[0])) != path.Base(file) {
			continue
		}
		if set == nil {
			set = &tileset{Name: words[0]}
			if set.Name != scenerySheet { // whose pictures vary
				set.TileWidth, set.TileHeight = cellSize, cellSize
			}
		}
		t := tile{classed: classed{Type: words[1]}}
		for _, word := range words[3:] {
			name, value, _ := strings.Cut(word, "=")
			t.Properties = append(t.Properties, textProperty(name, value))
		}
		count, _ := strconv.Atoi(words[2]) // a test reads the file back
		for range count {
			t.ID = len(set.Tiles)
			set.Tiles = append(set.Tiles, t)
		}
	}
	return set
}
