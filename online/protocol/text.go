package protocol

import (
	"strings"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/unicode/norm"

	"linklings/battle/names"
)

// The caps on text, in characters as [names.Cut] counts them.
const (
	MaxName = 16
	MaxNote = 40
)

// minNameBytes is three Latin letters, two Cyrillic ones or one Chinese character.
const minNameBytes = 3

// markup is left out of all text, since a client may put that in a page.
const markup = `<>&"'`

// CleanName gives a refereed client's name as the relay shows it.
func CleanName(name string) string { return clean(name, MaxName, barredFromNames) }

// CleanNote gives a refereed client's note as the relay shows it.
func CleanNote(note string) string { return clean(note, MaxNote, isMarkup) }

// ValidName reports whether a name is long enough to claim, and loses nothing to [CleanName].
func ValidName(name string) bool {
	cleaned := CleanName(name)
	return cleaned == normalise(name) && len(cleaned) >= minNameBytes
}

// ValidNote reports whether a note loses nothing to [CleanNote].
func ValidNote(note string) bool { return CleanNote(note) == normalise(note) }

// CleanASCII spells text in at most limit bytes of printable ASCII without
// <>&"', which is what a classic client can show.
func CleanASCII(text string, limit int) string {
	text = strings.TrimSpace(without(names.ASCII(names.Visible(start(text))), isMarkup))
	return strings.TrimSpace(text[:min(len(text), limit)])
}

func isMarkup(r rune) bool { return strings.ContainsRune(markup, r) }

// barredFromNames includes symbols, as a tick after a name means that it is verified.
func barredFromNames(r rune) bool { return isMarkup(r) || r >= utf8.RuneSelf && unicode.IsSymbol(r) }

func clean(text string, limit int, barred func(rune) bool) string {
	text = normalise(names.Visible(without(normalise(start(text)), barred)))
	// The cut may leave a joiner with nothing to join.
	return strings.TrimSpace(names.Visible(names.Cut(text, limit)))
}

// start bounds the work done on a text that fills a whole message.
func start(text string) string { return text[:min(len(text), 1024)] }

func without(text string, barred func(rune) bool) string {
	return strings.Join(strings.FieldsFunc(text, barred), "")
}

// normalise changes only how a text is encoded: accents are composed, spaces
// are plain, and an apostrophe between letters is ’.
func normalise(text string) string {
	runes := []rune(norm.NFC.String(strings.TrimSpace(text)))
	for i, r := range runes {
		switch {
		case unicode.Is(unicode.Zs, r):
			runes[i] = ' '
		case r == '\'' && i > 0 && i+1 < len(runes) && unicode.IsLetter(runes[i-1]) && unicode.IsLetter(runes[i+1]):
			runes[i] = '’'
		}
	}
	return string(runes)
}
