// Package loader turns an edition, a mode and mods into frozen content.
package loader

import (
	"image"
	"maps"

	"linklings/assets"
)

// Content is all that a game is played with. It never changes once loaded, may
// be shared between goroutines, and must not be written to.
type Content struct {
	Edition string
	text    map[string]wording
}

// Picture returns the named picture, which the caller must not change.
func (c *Content) Picture(name string) (*image.RGBA, bool) { return assets.Picture(name) }

// Edition loads an edition with no mods at all.
func Edition(edition string) (*Content, error) {
	folders, err := assets.Layers(edition)
	if err != nil {
		return nil, err
	}
	content := &Content{Edition: edition, text: map[string]wording{}}
	for _, folder := range folders {
		l, err := readLayer(folder)
		if err != nil {
			return nil, err
		}
		for language, entries := range l.text {
			if content.text[language] == nil {
				content.text[language] = wording{}
			}
			maps.Copy(content.text[language], entries)
		}
	}
	return content, nil
}
