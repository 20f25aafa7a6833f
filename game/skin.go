package game

import (
	"image"

	"linklings/assets/music"
)

// Content is the art, words and sound that scenes are made of.
type Content interface {
	Picture(name string) (*image.RGBA, bool)
	// Text words a catalogue key; args are names and values in turn.
	Text(key string, args ...string) string
	// Explain words an error for the player.
	Explain(err error) string
	// Audio opens a piece or an effect, or returns nil. It is called on another goroutine.
	Audio(name string) music.Stream
}

// A Skin is content made ready to draw with.
type Skin struct {
	content Content
	glyphs  map[rune]*image.RGBA
}

// NewSkin makes a skin.
func NewSkin(content Content) *Skin {
	return &Skin{content, map[rune]*image.RGBA{}}
}

// Set changes the content under every scene that wears the skin, as after a
// change of language or mods.
func (s *Skin) Set(content Content) { *s = *NewSkin(content) }

// Skin returns the scene's skin.
func (f *Frame) Skin() *Skin { return f.layer.skin }

// T words a catalogue key; args are names and values in turn.
func (f *Frame) T(key string, args ...string) string {
	text := f.layer.skin.content.Text(key, args...)
	if text == key {
		f.shell.noteMissing("text " + key)
	}
	return text
}

// Explain words an error for the player.
func (f *Frame) Explain(err error) string { return f.layer.skin.content.Explain(err) }
