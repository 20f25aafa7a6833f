// Package likeness tells which names could be taken for each other.
//
// The database holds the keys of claimed names, so a change to what [Of] gives
// needs a step in the store that works them out again.
package likeness

import (
	"slices"
	"strings"
	"unicode"

	"github.com/mtibben/confusables"
	"golang.org/x/text/cases"
	"golang.org/x/text/unicode/norm"

	"linklings/battle/names"
)

// Keys are a name with look-alikes folded together. Names that share a key are
// alike. One key cannot do: Greek Ν looks like N, and its small form ν like v.
type Keys []string

// Of gives a name's keys: one for how it looks, and one for how it reads in
// either case. A name with no letter or digit has none.
func Of(name string) Keys {
	name = norm.NFKC.String(name)
	asSeen := shapes.Replace(confusables.Skeleton(name))
	keys := slices.Compact(Keys{key(asSeen), key(name)})
	return slices.DeleteFunc(keys, func(key string) bool { return key == "" })
}

// Alike reports whether two names could be taken for each other.
func (k Keys) Alike(other Keys) bool {
	return slices.ContainsFunc(k, func(key string) bool { return slices.Contains(other, key) })
}

// shapes are signs and pairs that pass for a letter.
var shapes = strings.NewReplacer("cl", "d", "!", "l", "$", "s", "@", "a")

// twins adds to Unicode's list what looks the same in small pixel letters. That
// list turns м, н, т and others into small capitals, which are met here.
var twins = strings.NewReplacer(
	"i", "l", "w", "vv", "2", "z", "5", "s", "8", "b",
	"ʙ", "b", "ƅ", "b", "ꞓ", "e", "ʜ", "h", "ĸ", "k", "ʍ", "rn", "π", "n", "ᴛ", "t", "μ", "u", "χ", "x", "ω", "vv", "ш", "vv",
	"ᴀ", "a", "ᴅ", "d", "ᴇ", "e", "ꜰ", "f", "ɢ", "g", "ᴊ", "j", "ᴋ", "k", "ʟ", "l", "ᴍ", "rn", "ɴ", "n", "ᴘ", "p", "ʀ", "r",
)

func key(name string) string {
	var out strings.Builder
	var base rune
	for _, r := range twins.Replace(strings.ToLower(confusables.Skeleton(cases.Fold().String(name)))) {
		switch {
		case unicode.IsMark(r):
			if changesLetter(base, r) {
				out.WriteRune(r)
			}
		case unicode.Is(unicode.Latin, r):
			out.WriteString(latin(r))
			base = r
		case isLetterOrDigit(r):
			out.WriteRune(r)
			base = r
		}
	}
	return out.String()
}

// isLetterOrDigit leaves out the letters that look like punctuation, and the
// stroke that only stretches an Arabic word.
func isLetterOrDigit(r rune) bool {
	return unicode.IsDigit(r) || unicode.IsLetter(r) && !unicode.Is(unicode.Lm, r) || r == 'ー'
}

// latin spells a letter as a classic client would see it, if it has such a spelling.
func latin(r rune) string {
	if r > unicode.MaxASCII {
		if spelling := names.ASCII(string(r)); spelling != "?" {
			return twins.Replace(spelling)
		}
	}
	return string(r)
}

// changesLetter tells a vowel sign or a kana's voicing from an accent, which a
// reader may overlook.
func changesLetter(base, mark rune) bool {
	if unicode.In(base, unicode.Latin, unicode.Cyrillic, unicode.Greek, unicode.Hebrew, unicode.Arabic, unicode.Digit) {
		return false
	}
	return base != 0 && !unicode.Is(unicode.Variation_Selector, mark)
}
