package music

import "linklings/assets/music/internal/vorbis"

// A Recording is an Ogg Vorbis file brought to [SampleRate].
type Recording struct {
	// Loop starts it again at its end. A score says for itself whether it loops.
	Loop bool

	decoder *vorbis.Decoder
	pending [][2]float32
	from    [2]float32
	to      [2]float32
	between float64 // how far the next sample lies from the one frame to the other
}

func (r *Recording) Read(samples []float32) int {
	for i := 0; i < len(samples); i += 2 {
		for ; r.between >= 1; r.between-- {
			if !r.advance() {
				return i
			}
		}
		for side := range 2 {
			sample := r.from[side] + (r.to[side]-r.from[side])*float32(r.between)
			if !(sample >= -2 && sample <= 2) { // a damaged file can give anything, NaN included
				sample = 0
			}
			samples[i+side] = sample
		}
		r.between += float64(r.decoder.Rate()) / SampleRate
	}
	return len(samples)
}

func (r *Recording) advance() bool {
	if len(r.pending) == 0 {
		if r.pending = r.decoder.Next(); len(r.pending) == 0 && r.Loop {
			r.decoder.Rewind()
			r.pending = r.decoder.Next()
		}
		if len(r.pending) == 0 {
			return false
		}
	}
	r.from, r.to, r.pending = r.to, r.pending[0], r.pending[1:]
	return true
}
