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
	next int // the note that is sounding or to come
}

// start plays the score from its beginning.
func (s *score) start() Stream {
	stepFrames := int(SampleRate * 60 / (4 * s.tempo))
	return &synth{score: s, stepFrames: stepFrames, playing: make([]playing, len(s.voices)), echo: make([]float32, 2*echoSteps*stepFrames)}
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
		clear(echo)
		for v := range s.playing {
			voice := &s.score.voices[v]
			sample := s.sample(voice, &s.playing[v])
			l, r := sample*min(1, 1-voice.pan/100), sample*min(1, 1+voice.pan/100)
			left, right = left+l, right+r
			echo[0], echo[1] = echo[0]+float32(r*voice.echo/100), echo[1]+float32(l*voice.echo/100)
		}
		samples[i], samples[i+1] = float32(left), float32(right)
		s.frame, s.echoAt = s.frame+1, (s.echoAt+2)%len(s.echo)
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
