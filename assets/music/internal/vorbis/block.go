package vorbis

import "slices"

type channel struct {
	ys    []int
	block []float32
	tail  []float32 // the last block's second half
}

// decode adds a packet's frames.
func (l *link) decode(r *bitReader) {
	m, ok := l.readMode(r)
	if !ok {
		return
	}
	own, left, right := &l.transforms[0], 0, 0
	if m.long {
		own, left, right = &l.transforms[1], r.read(1), r.read(1)
	}
	half := len(own.slope)
	l.readSpectra(r, m.mapping, half)
	for c := range l.channels {
		block := l.state[c].block[:2*half]
		own.invert(block)
		fade(block[:half], l.transforms[left].slope, true)
		fade(block[half:], l.transforms[right].slope, false)
	}
	l.overlap(half)
}

func (l *link) readSpectra(r *bitReader, m *mapping, size int) {
	var coded [maxChannels]bool
	for c := range l.channels {
		ch := &l.state[c]
		ch.ys = m.submaps[m.submapOf[c]].floor.read(r, ch.ys[:0])
		coded[c] = len(ch.ys) > 0
		clear(ch.block[:size])
	}
	if len(m.couplings) > 0 && coded[0] != coded[1] {
		coded = [maxChannels]bool{true, true}
	}
	for i, sub := range m.submaps {
		var members, vectors [][]float32
		for c := range l.channels {
			if m.submapOf[c] == i {
				if members = append(members, l.state[c].block[:size]); coded[c] {
					vectors = append(vectors, l.state[c].block[:size])
				}
			}
		}
		if sub.residue.layout != woven || len(vectors) == 0 {
			sub.residue.read(r, vectors)
			continue
		}
		whole := l.woven[:size*len(members)]
		clear(whole)
		sub.residue.read(r, [][]float32{whole})
		for j, value := range whole {
			members[j%len(members)][j/len(members)] = value
		}
	}
	for _, pair := range slices.Backward(m.couplings) {
		uncouple(l.state[pair[0]].block[:size], l.state[pair[1]].block[:size])
	}
	for c := range l.channels {
		if ch := &l.state[c]; len(ch.ys) > 0 {
			m.submaps[m.submapOf[c]].floor.shape(ch.block[:size], ch.ys)
		} else {
			clear(ch.block[:size])
		}
	}
}

func uncouple(magnitudes, angles []float32) {
	for i, magnitude := range magnitudes {
		turn := angles[i]
		if magnitude <= 0 {
			turn = -turn
		}
		if angles[i] > 0 {
			angles[i] = magnitude - turn
		} else {
			magnitudes[i], angles[i] = magnitude+turn, magnitude
		}
	}
}

// overlap adds the new block's first half to the last one's second, their
// middles aligned, and gives the frames from one block's centre to the next's.
func (l *link) overlap(half int) {
	tailSize := len(l.state[0].tail)
	for i := 0; tailSize > 0 && i < (tailSize+half)/2; i++ {
		var frame [maxChannels]float32
		for side := range frame {
			ch := &l.state[side%l.channels]
			if i < tailSize {
				frame[side] = ch.tail[i]
			}
			if j := i + (half-tailSize)/2; j >= 0 {
				frame[side] += ch.block[j]
			}
		}
		l.frames = append(l.frames, frame)
	}
	for c := range l.channels {
		l.state[c].tail = append(l.state[c].tail[:0], l.state[c].block[half:2*half]...)
	}
}
