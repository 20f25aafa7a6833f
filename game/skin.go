package game

import (
	"image"
	"strconv"
	"strings"

	"linklings/assets/animation"
	"linklings/assets/manner"
	"linklings/assets/music"
	"linklings/assets/typeset"
)

// Content is the art, words and sound that scenes are made of.
type Content interface {
	Picture(name string) (*image.RGBA, bool)
	// Fonts draw what the pixel font lacks.
	Fonts() []*typeset.Font
	// Text words a catalogue key; args are names and values in turn.
	Text(key string, args ...string) string
	// Explain words an error for the player.
	Explain(err error) string
	// Audio opens a piece or an effect, or returns nil. It is called on another goroutine.
	Audio(name string) music.Stream
	// Animation finds a battle animation, or returns nil.
	Animation(id string) *animation.Animation
	// Manner is how a species carries itself in battle.
	Manner(species string) manner.Manner
}

// A Skin is content made ready to draw with. It remembers what it has looked
// up, and keeps only copies of the strings that it is given, so that a steady
// frame allocates nothing.
type Skin struct {
	content  Content
	setter   *typeset.Setter // once text has been drawn
	pictures map[string]*image.RGBA
	texts    map[string]string // by key and arguments
	language string            // of texts and setter
	kept     map[string]string
	scratch  []byte
}

// NewSkin makes a skin.
func NewSkin(content Content) *Skin {
	return &Skin{
		content: content, pictures: map[string]*image.RGBA{},
		texts: map[string]string{}, kept: map[string]string{},
	}
}

// Set changes the content under every scene that wears the skin, as after a
// change of edition or mods.
func (s *Skin) Set(content Content) { *s = *NewSkin(content) }

// remember stores a value. Other players' text must not grow a cache for ever.
func remember[K comparable, V any](cache map[K]V, key K, value V) V {
	const most = 4096
	if len(cache) >= most {
		clear(cache)
	}
	cache[key] = value
	return value
}

// picture returns nil for one that does not exist.
func (s *Skin) picture(name string) *image.RGBA {
	if img, ok := s.pictures[name]; ok {
		return img
	}
	kept := strings.Clone(name)
	img, _ := s.content.Picture(kept)
	return remember(s.pictures, kept, img)
}

// keep returns a lasting copy of text.
func (s *Skin) keep(text string) string {
	if kept, ok := s.kept[text]; ok {
		return kept
	}
	kept := strings.Clone(text)
	return remember(s.kept, kept, kept)
}

func (s *Skin) useLanguage(language string) {
	if language != s.language {
		s.language, s.setter = language, nil
		clear(s.texts)
	}
}

// Skin returns the scene's skin.
func (f *Frame) Skin() *Skin { return f.layer.skin }

// T words a catalogue key; args are names and values in turn.
func (f *Frame) T(key string, args ...string) string {
	s := f.layer.skin
	s.useLanguage(f.shell.settings.Language)
	s.scratch = append(s.scratch[:0], key...)
	for _, arg := range args {
		s.scratch = append(append(s.scratch, 0xff), arg...) // never a byte of UTF-8
	}
	if text, ok := s.texts[string(s.scratch)]; ok {
		return text
	}
	kept := make([]string, len(args))
	for i, arg := range args {
		kept[i] = strings.Clone(arg)
	}
	text := s.content.Text(strings.Clone(key), kept...)
	if text == key {
		f.shell.noteMissing("text " + key)
	}
	return remember(s.texts, string(s.scratch), text)
}

// HasText reports whether a key is in the catalogue. It is too slow for every tick.
func (f *Frame) HasText(key string) bool { return f.layer.skin.content.Text(key) != key }

// Worded gives a text that takes work to put together. It calls word only when
// the name is new to the skin and the language.
func (f *Frame) Worded(name string, word func() string) string {
	s := f.layer.skin
	s.useLanguage(f.shell.settings.Language)
	s.scratch = append(append(s.scratch[:0], 0xff), name...) // as no key begins
	if text, ok := s.texts[string(s.scratch)]; ok {
		return text
	}
	kept := string(s.scratch)
	return remember(s.texts, kept, word())
}

// Digits writes a number, without allocating once it has been seen.
func (f *Frame) Digits(n int) string {
	var digits [20]byte
	return f.layer.skin.keep(string(strconv.AppendInt(digits[:0], int64(n), 10)))
}

// Join puts texts together, without allocating once the result has been seen.
func (f *Frame) Join(parts ...string) string {
	s := f.layer.skin
	s.scratch = s.scratch[:0]
	for _, part := range parts {
		s.scratch = append(s.scratch, part...)
	}
	if kept, ok := s.kept[string(s.scratch)]; ok {
		return kept
	}
	return s.keep(string(s.scratch))
}

// Animation finds a battle animation, or returns nil.
func (f *Frame) Animation(id string) *animation.Animation { return f.layer.skin.content.Animation(id) }

// Manner is how a species carries itself in battle.
func (f *Frame) Manner(species string) manner.Manner { return f.layer.skin.content.Manner(species) }

// Explain words an error for the player.
func (f *Frame) Explain(err error) string { return f.layer.skin.content.Explain(err) }
