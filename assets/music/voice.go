package music

import (
	"fmt"
	"math"
	"slices"
	"strings"
)

type wave int

const (
	pulse wave = iota
	triangle
	sine
	noise
	drums
)

var waveNames = []string{"pulse", "triangle", "sine", "noise", "drums"}

// A voice is an instrument and all that it plays.
type voice struct {
	name    string
	wave    wave
	level   float64 // percent of full scale
	duty    float64 // percent, of a pulse
	decay   float64 // seconds to fall to a third; 0 holds
	vibrato float64 // semitones
	echo    float64 // percent
	pan     float64 // -100 is left
	octave  int     // of the chords that it follows
	notes   []note
}

func (p *parser) addVoice(args []string) error {
	if len(p.voices) == maxVoices {
		return fmt.Errorf("a score may have %d voices at most", maxVoices)
	}
	if len(args) < 2 || !slices.Contains(waveNames, args[1]) {
		return fmt.Errorf("a voice needs a name and one of the waves %s", strings.Join(waveNames, ", "))
	}
	v, octave := voice{name: args[0], wave: wave(slices.Index(waveNames, args[1])), level: 20, duty: usualDuty}, 4.0
	for _, setting := range args[2:] {
		var err error
		switch name, value, _ := strings.Cut(setting, "="); name {
		case "level":
			v.level, err = number(value, 0, 100)
		case "duty":
			v.duty, err = number(value, 5, 95)
		case "decay":
			v.decay, err = number(value, 0, 10)
		case "vibrato":
			v.vibrato, err = number(value, 0, 12)
		case "echo":
			v.echo, err = number(value, 0, 60)
		case "pan":
			v.pan, err = number(value, -100, 100)
		case "octave":
			octave, err = number(value, 1, 7)
		default:
			err = fmt.Errorf("%q is not one of level, duty, decay, vibrato, echo, pan and octave", name)
		}
		if err != nil {
			return err
		}
	}
	v.octave = int(octave)
	p.voices = append(p.voices, v)
	return nil
}

// An oscillator is a voice's running state.
type oscillator struct {
	phase, step float64 // turns, and turns a frame
	gain        float64
	hiss        uint32
	held        float64 // noise keeps each value for a period
}

// tune sets the pitch and loudness at t seconds into a note of some length.
func (v *voice) tune(o *oscillator, n *note, t, length float64) {
	if o.gain = v.level / 100; v.wave == drums {
		strike(o, n.drum, t)
		return
	}
	const arpeggioRate, vibratoRate, vibratoDelay = 36, 6, 0.16
	pitch := float64(n.pitches[int(t*arpeggioRate)%len(n.pitches)])
	if n.slide {
		leg, part := math.Modf(min(t/length, 0.9999) * float64(len(n.pitches)-1))
		from, to := n.pitches[int(leg)], n.pitches[int(leg)+1]
		pitch = float64(from) + float64(to-from)*part
	}
	if v.vibrato >= 1 { // a wide one is a creature's trill
		pitch += v.vibrato * math.Sin(t*4*vibratoRate*2*math.Pi)
	} else {
		pitch += v.vibrato * min(t/vibratoDelay, 1) * math.Sin(t*vibratoRate*2*math.Pi)
	}
	o.step = min(440*math.Exp2((pitch-69)/12)/SampleRate, 0.45)
	if v.decay > 0 {
		o.gain *= math.Exp(-t / v.decay)
	}
}

func strike(o *oscillator, drum byte, t float64) {
	var hertz, decay, gain float64
	switch drum {
	case 'k':
		hertz, decay, gain = 48+130*math.Exp(-t*38), 0.09, 1.2
	case 't':
		hertz, decay, gain = 110+110*math.Exp(-t*16), 0.11, 0.9
	case 's':
		hertz, decay, gain = 900, 0.06, 0.62
	case 'h':
		hertz, decay, gain = 5000, 0.018, 0.26
	default:
		hertz, decay, gain = 5000, 0.11, 0.22
	}
	o.step, o.gain = hertz/SampleRate, o.gain*gain*math.Exp(-t/decay)
}

// next returns the voice's next sample.
func (v *voice) next(o *oscillator, drum byte) float64 {
	shape := v.wave
	if shape == drums {
		if shape = noise; drum == 'k' || drum == 't' {
			shape = sine
		}
	}
	if shape == noise {
		const grain = 8 // new values a turn
		if o.phase += o.step * grain; o.phase >= 1 {
			o.phase -= math.Floor(o.phase)
			o.hiss = o.hiss*1664525 + 1013904223
			o.held = float64(int32(o.hiss)) / math.MaxInt32
		}
		return o.held * o.gain
	}
	if o.phase += o.step; o.phase >= 1 {
		o.phase--
	}
	switch shape {
	case triangle:
		return (4*math.Abs(o.phase-0.5) - 1) * o.gain
	case sine:
		return math.Sin(o.phase*2*math.Pi) * o.gain
	}
	duty := v.duty / 100
	sample, sinceFall := -duty, o.phase-duty // centred, so that a narrow pulse has no offset
	if sinceFall < 0 {
		sample, sinceFall = 1-duty, sinceFall+1
	}
	return (sample + (smoothEdge(o.phase, o.step)-smoothEdge(sinceFall, o.step))/2) * 1.3 * o.gain
}

// smoothEdge rounds a step at phase 0 over two frames, which keeps high notes from aliasing.
func smoothEdge(phase, step float64) float64 {
	switch {
	case phase < step:
		return -(1 - phase/step) * (1 - phase/step)
	case phase > 1-step:
		return (1 + (phase-1)/step) * (1 + (phase-1)/step)
	}
	return 0
}
