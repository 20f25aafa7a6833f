package music

import (
	"fmt"
	"regexp"
	"strconv"
	"strings"
)

// A token is one word of a part: a note, a rest or a drum.
type token struct {
	steps   int
	end     int   // in steps from the start of its part
	pitches []int // MIDI numbers; several make a quick arpeggio, or a slide
	slide   bool
	degrees []int // of the bar's chord, in place of pitches
	drum    byte
}

// A note is a token placed in the piece.
type note struct {
	start, steps int
	pitches      []int
	slide        bool
	drum         byte
}

func stepsOf(part []token) int {
	if len(part) == 0 {
		return 0
	}
	return part[len(part)-1].end
}

// parsePart appends a line of tokens to a part. A length holds until the next is given.
func parsePart(part []token, words []string, bar int, percussion bool) ([]token, error) {
	steps := 1
	if len(part) > 0 {
		steps = part[len(part)-1].steps
	}
	total := stepsOf(part)
	for _, word := range words {
		if word == "|" {
			if total%bar != 0 {
				return nil, fmt.Errorf("bar %d has %d steps, not %d", total/bar+1, total%bar, bar)
			}
			continue
		}
		name, length, hasLength := strings.Cut(word, ":")
		if hasLength {
			n, err := number(length, 1, 256)
			if err != nil {
				return nil, err
			}
			steps = int(n)
		}
		t, err := parseToken(name, percussion)
		if err != nil {
			return nil, err
		}
		total += steps
		if total > maxSteps {
			return nil, ErrTooLong
		}
		t.steps, t.end = steps, total
		part = append(part, t)
	}
	return part, nil
}

func parseToken(name string, percussion bool) (t token, err error) {
	if name == "r" {
		return t, nil
	}
	if percussion {
		if len(name) != 1 || !strings.Contains("kshot", name) {
			return t, fmt.Errorf("%q is not a drum: use k, s, h, o or t", name)
		}
		return token{drum: name[0]}, nil
	}
	if name == "*" {
		return token{degrees: []int{1, 3, 5}}, nil
	}
	if degree, err := strconv.Atoi(name); err == nil && degree >= 1 && degree <= 15 {
		return token{degrees: []int{degree}}, nil
	}
	joint := "+"
	if t.slide = strings.Contains(name, ">"); t.slide {
		joint = ">"
	}
	for word := range strings.SplitSeq(name, joint) {
		m := pitchForm.FindStringSubmatch(word)
		if m == nil {
			return t, fmt.Errorf("%q is not a note such as c4, f#5 or bb3", word)
		}
		t.pitches = append(t.pitches, pitchClass(m[1], m[2])+12*int(m[3][0]-'0'+1))
	}
	return t, nil
}

var (
	pitchForm = regexp.MustCompile(`^([a-g])([#b]?)([0-8])$`)
	chordForm = regexp.MustCompile(`^([A-G])([#b]?)(m?)$`)
)

func pitchClass(letter, accidental string) int {
	return strings.Index("c.d.ef.g.a.b", strings.ToLower(letter)) + strings.Count(accidental, "#") - strings.Count(accidental, "b")
}

type chord struct {
	root  int
	minor bool
}

func parseChord(name string) (chord, error) {
	m := chordForm.FindStringSubmatch(name)
	if m == nil {
		return chord{}, fmt.Errorf("%q is not a chord such as C, F#m or Bb", name)
	}
	return chord{pitchClass(m[1], m[2]), m[3] == "m"}, nil
}

// pitches finds degrees of the chord's own scale. Roots from G up are taken an
// octave down, to keep an accompaniment in one register.
func (c chord) pitches(degrees []int, octave int) []int {
	scale := [...]int{0, 2, 4, 5, 7, 9, 11}
	if c.minor {
		scale = [...]int{0, 2, 3, 5, 7, 8, 10}
	}
	root := c.root + 12*(octave+1)
	if c.root >= 7 {
		root -= 12
	}
	pitches := make([]int, len(degrees))
	for i, degree := range degrees {
		pitches[i] = root + scale[(degree-1)%7] + (degree-1)/7*12
	}
	return pitches
}
