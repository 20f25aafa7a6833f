package tiled

import (
	"fmt"
	"strings"
	"testing"
)

// numbering spells a folder's tilesets as published.txt does.
func (f *Folder) numbering() string {
	var text strings.Builder
	for _, s := range f.sheets() {
		spell := func(number int) (class, properties string) {
			for _, p := range s.tiles[number].Properties {
				properties += " " + p.Name + "=" + p.text()
			}
			return s.tiles[number].Type, properties
		}
		count := 0
		for number := range s.TileCount {
			count++
			class, properties := spell(number)
			if nextClass, nextProperties := spell(number + 1); nextClass != class || nextProperties != properties {
				fmt.Fprintf(&text, "%s %s %d%s\n", s.Name, class, count, properties)
				count = 0
			}
		}
	}
	return text.String()
}

// CheckPublished fails if a folder has tiles that are not published.
func (f *Folder) CheckPublished(t *testing.T) {
	t.Helper()
	if got := f.numbering(); got != publishedNumbers {
		t.Errorf("the editions' tiles have changed, and published.txt must become:\n%s", got)
	}
}
