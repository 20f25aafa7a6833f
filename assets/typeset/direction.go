package typeset

import (
	"slices"
	"unicode"

	"github.com/go-text/typesetting/bidi"
	classes "golang.org/x/text/unicode/bidi"
)

// A level is how deep a character lies in changes of direction, by Unicode's
// bidirectional algorithm: 0 in a line that reads from the left, 1 for what
// reads from the right, and 2 for a number or a Latin word within that.
type level uint8

func (l level) reversed() bool { return l == 1 }

func classOf(r rune) classes.Class {
	properties, _ := classes.LookupRune(r)
	return properties.Class()
}

func isRightToLeft(r rune) bool { return classOf(r) == classes.R || classOf(r) == classes.AL }

// readsFromRight goes by the language where a line has both directions, so that
// an English sentence is not turned around by the Arabic name that begins it.
func readsFromRight(runes []rune, languageDoes bool) bool {
	return slices.ContainsFunc(runes, isRightToLeft) &&
		(languageDoes || !slices.ContainsFunc(runes, func(r rune) bool { return classOf(r) == classes.L }))
}

func levelsOf(runes []rune, fromRight bool) []level {
	direction := bidi.LeftToRight
	if fromRight {
		direction = bidi.RightToLeft
	}
	levels := make([]level, len(runes))
	runs := new(bidi.Paragraph).Segment(runes, direction)
	for i := range runs.NumRuns() {
		run := runs.Run(i)
		if !fromRight && run.Level == 2 {
			// The library does not end a number's run where level 0 takes over.
			run.End = run.Start + numberLength(runes[run.Start:run.End])
		}
		for at := run.Start; at < run.End; at++ {
			levels[at] = level(run.Level)
		}
	}
	return levels
}

// numberLength measures the number that runes start with, such as 1.5.
func numberLength(runes []rune) (length int) {
	for i, r := range runes {
		if unicode.IsSpace(r) || unicode.IsLetter(r) {
			break
		}
		if unicode.IsNumber(r) || classOf(r) == classes.ET {
			length = i + 1
		}
	}
	return length
}

// leftToRight puts runs in the order in which they stand on the screen.
func leftToRight(runs [][]cluster) [][]cluster {
	for _, depth := range []level{2, 1} {
		start := 0
		for i := 0; i <= len(runs); i++ {
			if i == len(runs) || runs[i][0].level < depth {
				slices.Reverse(runs[start:i])
				start = i + 1
			}
		}
	}
	return runs
}

// mirrored gives the pixel font's sign that faces the other way. Shaping turns those of other fonts.
func mirrored(r rune) rune {
	pairs := []rune("()<>[]{}«»‹›")
	if i := slices.Index(pairs, r); i >= 0 {
		return pairs[i^1]
	}
	return r
}
