// Package names measures and cleans the short texts that players type for
// others to read: names, nicknames and notes.
package names

import (
	"strings"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/secure/precis"
)

// Cut gives the longest start of text that has at most limit characters.
// Accents and vowel signs are not counted, or a Hindi or Thai name would have
// half the room of an English one. With them there are at most twice limit code
// points, and so eight times limit bytes.
func Cut(text string, limit int) string {
	characters, codePoints, start := 0, 0, 0
	for i, r := range text {
		if !unicode.IsMark(r) && !IsJoiner(r) {
			characters, start = characters+1, i
		}
		codePoints++
		if characters > limit || codePoints > 2*limit {
			return text[:start]
		}
	}
	return text
}

// IsJoiner reports the two invisible codes that Persian and the scripts of
// India need to spell some words.
func IsJoiner(r rune) bool { return r == '\u200c' || r == '\u200d' }

// mostMarks on one letter is enough for Burmese and Tibetan.
const mostMarks = 5

// Visible leaves out what cannot be seen, what changes the direction of text,
// and marks that have no letter or are piled up on one. Every kind of space
// becomes a plain one.
func Visible(text string) string {
	var out strings.Builder
	last, marks := ' ', 0
	for _, r := range text {
		switch {
		case unicode.Is(unicode.Zs, r):
			r, marks = ' ', 0
		case IsJoiner(r):
			if IsJoiner(last) {
				continue
			}
		case isBlank(r):
			continue
		case unicode.IsMark(r):
			if last == ' ' || last == r || marks == mostMarks {
				continue
			}
			marks++
		default:
			marks = 0
		}
		out.WriteRune(r)
		last = r
	}
	return withoutIdleJoiners(out.String())
}

func isBlank(r rune) bool {
	const emptyBraille, emptyNote, object = '\u2800', '\U0001d159', '\ufffc'
	return !unicode.IsPrint(r) || r == utf8.RuneError || r == emptyBraille || r == emptyNote || r == object ||
		unicode.In(r, unicode.Other_Default_Ignorable_Code_Point, unicode.Variation_Selector)
}

// withoutIdleJoiners keeps joiners only if each stands where it changes the
// shape of a word, by the rules of RFC 8264.
func withoutIdleJoiners(text string) string {
	if !strings.ContainsFunc(text, IsJoiner) {
		return text
	}
	if _, err := precis.OpaqueString.String(text); err == nil {
		return text
	}
	// Marks that a joiner kept apart may now be piled up.
	return Visible(strings.Join(strings.FieldsFunc(text, IsJoiner), ""))
}
