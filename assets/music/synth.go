package music

import "slices"

const (
	rampFrames = SampleRate / 250 // every note fades in and out, so that none clicks
	tuneFrames = 32
	echoSteps  = 3
)

// A synth plays a score.
type synth struct {
	score      *score
	stepFrames int
	frame      int
	playing    []playing
	echo       []float32 // a ring, heard on the other side from the voice
	echoAt     int
}

type playing struct {
	oscillator
	next              int     // the note that is sounding or to come
	left, right, echo float64 // the voice's gains
}

// start plays the score from its beginning.
func (s *score) start() Stream {
	stepFrames := int(SampleRate * 60 / (4 * s.tempo))
	voices := make([]playing, len(s.voices))
	for i := range voices {
		v := &s.voices[i]
		voices[i] = playing{left: min(1, 1-v.pan/100), right: min(1, 1+v.pan/100), echo: v.echo / 100}
	}
	return &synth{score: s, stepFrames: stepFrames, playing: voices, echo: make([]float32, 2*echoSteps*stepFrames)}
}

func (s *synth) Read(samples []float32) int {
	end := s.score.steps * s.stepFrames
	for i := 0; i < len(samples); i += 2 {
		if s.frame == end && s.score.loopFrom >= 0 {
			s.rewind()
		} else if s.frame == end+len(s.echo)/2 {
			return i
		}
		echo := s.echo[s.echoAt : s.echoAt+2]
		left, right := float64(echo[0]), float64(echo[1])
		var echoLeft, echoRight float64
		for v := range s.playing {
			p := &s.playing[v]
			sample := s.sample(&s.score.voices[v], p)
			l, r := sample*p.left, sample*p.right
			left, right = left+l, right+r
			echoLeft, echoRight = echoLeft+r*p.echo, echoRight+l*p.echo
		}
		samples[i], samples[i+1], echo[0], echo[1] = float32(left), float32(right), float32(echoLeft), float32(echoRight)
		if s.frame, s.echoAt = s.frame+1, s.echoAt+2; s.echoAt == len(s.echo) {
			s.echoAt = 0
		}
	}
	return len(samples)
}

func (s *synth) rewind() {
	s.frame = s.score.loopFrom * s.stepFrames
	for v := range s.playing {
		s.playing[v].next, _ = slices.BinarySearchFunc(s.score.voices[v].notes, s.score.loopFrom, func(n note, step int) int { return n.start - step })
	}
}

func (s *synth) sample(v *voice, p *playing) float64 {
	if p.next == len(v.notes) {
		return 0
	}
	n := &v.notes[p.next]
	age, length := s.frame-n.start*s.stepFrames, n.steps*s.stepFrames
	if age < 0 {
		return 0
	}
	if age%tuneFrames == 0 {
		v.tune(&p.oscillator, n, float64(age)/SampleRate, float64(length)/SampleRate)
	}
	if age == length-1 {
		p.next++
	}
	return v.next(&p.oscillator, n.drum) * float64(min(age*4, length-1-age, rampFrames)) / rampFrames
}
