package loader

import (
	"errors"
	"strings"

	"linklings/mods"
)

// English is the language that the editions are written in, and that fills the
// gaps of any other.
const English = "en"

// Catalogue words messages in one language.
type Catalogue struct {
	language         string
	entries, english wording
	underlay         *underlay
}

// An underlay has the words and letters that a cart leaves to its edition.
type underlay struct {
	translated *Content // the edition with the player's translations
	english    wording  // the edition's own
}

// Has tells whether key has an entry.
func (c *Catalogue) Has(key string) bool {
	_, ok := c.entry(key)
	return ok
}

func (c *Catalogue) entry(key string) (string, bool) {
	text, _, ok := c.find(key)
	return text, ok
}

// find also tells which language the entry is in.
func (c *Catalogue) find(key string) (text, language string, ok bool) {
	if text, ok := c.entries[key]; ok {
		return text, c.language, true
	}
	text, ok = c.english[key]
	// What a cart has reworded, the player's translation would get wrong.
	if c.underlay != nil && text == c.underlay.english[key] {
		return c.underlay.translated.Catalogue(c.language).find(key)
	}
	return text, English, ok
}

// Text words a message; args are names and values in turn. In an entry, {name}
// stands for that value as plain text, and {prefix:name} for the entry
// prefix.VALUE, or the bare value if there is none. {name, plural, one {# turn}
// other {# turns}} chooses words by the value. An unknown key stands for itself.
func (c *Catalogue) Text(key string, args ...string) string {
	text, language, ok := c.find(key)
	if !ok {
		return strings.Clone(key)
	}
	words, whole := c.fill(text, language, args)
	if whole || language == English {
		return words
	}
	// A translation of an older release may ask for an argument that is no longer given.
	if plain, whole := c.fill(c.english[key], English, args); whole && plain != "" {
		return plain
	}
	return words
}

// fill also tells whether there was an argument for each that the text asks for.
func (c *Catalogue) fill(text, language string, args []string) (words string, whole bool) {
	if len(args) == 0 {
		return text, !strings.Contains(text, "{")
	}
	var out strings.Builder
	out.Grow(len(text) + 32)
	whole = filler{catalogue: c, language: language, args: args}.write(&out, text)
	return out.String(), whole
}

// A refusal is an error that a player may see.
type refusal interface {
	error
	Message() (key string, args []string)
}

// Explain words an error: by its Message method if it or an error that it wraps
// has one, and else by its own text.
func (c *Catalogue) Explain(err error) string {
	if within, ok := errors.AsType[*mods.Within](err); ok {
		return c.Text("mods.within", "name", within.Name, "reason", c.Explain(within.Err))
	}
	if worded, ok := errors.AsType[refusal](err); ok {
		if key, args := worded.Message(); c.Has(key) {
			return c.Text(key, args...)
		}
	}
	return err.Error()
}
