// Package music makes sound from the scores and recordings of docs/music.md.
package music

import (
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"
)

// SampleRate is that of every stream, in frames a second.
const SampleRate = 44100

// A Stream gives sound as left and right samples in turn, from -1 to 1.
type Stream interface {
	// Read fills samples, whose length is even, and returns how many it wrote:
	// fewer only at the end, which a piece that loops never reaches.
	Read(samples []float32) int
}

const (
	maxVoices = 8
	usualDuty = 50
	maxSteps  = 1 << 14 // of a piece: over half an hour at a walking tempo
)

// ErrTooLong is wrapped by the error of a score that has too many steps.
var ErrTooLong = fmt.Errorf("a piece may have %d steps at most", maxSteps)

// A score is a parsed piece or effect.
type score struct {
	tempo    float64 // beats a minute; a beat is four steps
	bar      int     // steps
	voices   []voice
	steps    int
	loopFrom int      // the step that the end returns to, or -1
	unplayed []string // sections, where the unnamed one is ""
}

// A section is bars for each voice, which repeat until the longest has ended.
type section struct {
	chords []chord
	parts  [maxVoices][]token
	played bool
}

type parser struct {
	score
	sections map[string]*section
	open     *section
}

// parse reads a score. An error starts with its line's number.
func parse(text string) (*score, error) {
	p := parser{score: score{tempo: 120, bar: 16, loopFrom: -1}, sections: map[string]*section{}, open: &section{}}
	unnamed, n := p.open, 0
	for line := range strings.Lines(strings.TrimPrefix(text, "\ufeff")) {
		n++
		line, _, _ = strings.Cut(line, "//")
		if words := strings.Fields(line); len(words) > 0 {
			if err := p.line(words[0], words[1:]); err != nil {
				return nil, fmt.Errorf("line %d: %w", n, err)
			}
		}
	}
	if len(p.sections) == 0 { // an effect needs no sections
		if err := p.play(unnamed); err != nil {
			return nil, err
		}
	}
	if p.steps == 0 || p.loopFrom == p.steps {
		return nil, errors.New("the score plays nothing")
	}
	if !unnamed.played && slices.ContainsFunc(unnamed.parts[:], func(part []token) bool { return len(part) > 0 }) {
		p.unplayed = append(p.unplayed, "")
	}
	for name, s := range p.sections {
		if !s.played {
			p.unplayed = append(p.unplayed, name)
		}
	}
	return &p.score, nil
}

func (p *parser) line(verb string, args []string) (err error) {
	if len(args) == 0 {
		return fmt.Errorf("%q needs something after it", verb)
	}
	switch verb {
	case "tempo":
		p.tempo, err = number(args[0], 20, 2000)
	case "bar":
		var steps float64
		steps, err = number(args[0], 1, 64)
		p.bar = int(steps)
	case "voice":
		err = p.addVoice(args)
	case "section":
		p.open = &section{}
		p.sections[args[0]] = p.open
	case "chords":
		for _, name := range args {
			c, err := parseChord(name)
			if err != nil {
				return err
			}
			p.open.chords = append(p.open.chords, c)
		}
	case "play", "loop":
		err = p.arrange(verb == "loop", args)
	default:
		v := slices.IndexFunc(p.voices, func(v voice) bool { return v.name == verb })
		if v < 0 {
			return fmt.Errorf("%q is neither a command nor a voice", verb)
		}
		p.open.parts[v], err = parsePart(p.open.parts[v], args, p.bar, p.voices[v].wave == drums)
	}
	return err
}

func (p *parser) arrange(loop bool, names []string) error {
	if loop {
		p.loopFrom = p.steps
	}
	for _, name := range names {
		if p.sections[name] == nil {
			return fmt.Errorf("there is no section %q above", name)
		}
		if err := p.play(p.sections[name]); err != nil {
			return err
		}
	}
	return nil
}

// play appends a section to each voice's notes.
func (p *parser) play(s *section) error {
	s.played = true
	length := len(s.chords) * p.bar
	for _, part := range s.parts {
		length = max(length, stepsOf(part))
	}
	if p.steps+length > maxSteps {
		return ErrTooLong
	}
	for v := range p.voices {
		part, voice := s.parts[v], &p.voices[v]
		for i, at := 0, 0; at < length && len(part) > 0 && (i < len(part) || len(p.sections) > 0); i++ {
			t := part[i%len(part)]
			if t.degrees != nil && len(s.chords) == 0 {
				return fmt.Errorf("voice %s follows chords, but its section has none", voice.name)
			}
			n := note{start: p.steps + at, steps: min(t.steps, length-at), pitches: t.pitches, slide: t.slide, drum: t.drum}
			if t.degrees != nil {
				n.pitches = s.chords[at/p.bar%len(s.chords)].pitches(t.degrees, voice.octave)
			}
			if n.pitches != nil || n.drum != 0 {
				voice.notes = append(voice.notes, n)
			}
			at += t.steps
		}
	}
	p.steps += length
	return nil
}

func number(word string, low, high float64) (float64, error) {
	v, err := strconv.ParseFloat(word, 64)
	if err != nil || !(v >= low && v <= high) {
		return 0, fmt.Errorf("%q must be a number from %g to %g", word, low, high)
	}
	return v, nil
}
