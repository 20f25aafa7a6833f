// Package vorbis decodes mono and stereo Ogg Vorbis, following the Vorbis I
// specification. It is here because the game is built without cgo and no
// decoder in Go can be depended on.
package vorbis

import (
	"bytes"
	"errors"
	"fmt"
	"slices"
)

const (
	maxChannels      = 2
	minRate, maxRate = 8000, 192000
)

// A Decoder gives a recording block by block.
type Decoder struct {
	// Rate is in frames a second.
	Rate int

	setup
	channels   int
	transforms [2]transform // short and long
	packets    [][]byte
	length     int64

	next   int
	played int64
	state  [maxChannels]channel
	woven  []float32
	frames [][maxChannels]float32
}

type channel struct {
	ys    []int
	block []float32
	tail  []float32 // the last block's second half
}

// Open reads a file's headers.
func Open(file []byte) (*Decoder, error) {
	all, length, err := packets(file)
	if err != nil {
		return nil, err
	}
	const headers, tagSize = 3, 7
	if len(all) < headers || !bytes.HasPrefix(all[0], []byte("\x01vorbis")) || !bytes.HasPrefix(all[2], []byte("\x05vorbis")) {
		return nil, errors.New("the Ogg file does not hold Vorbis sound: export it as Ogg Vorbis")
	}
	r := &bitReader{data: all[0][tagSize:]}
	d := &Decoder{packets: all[headers:], length: length}
	d.require(r.read(32) == 0)
	d.channels, d.Rate = r.read(8), r.read(32)
	if d.channels < 1 || d.channels > maxChannels || d.Rate < minRate || d.Rate > maxRate {
		return nil, fmt.Errorf("it has %d channels at %d Hz: use mono or stereo, from %d to %d Hz", d.channels, d.Rate, minRate, maxRate)
	}
	r.at += 3 * 32 // bit rates
	short, long := r.read(4), r.read(4)
	if d.require(short >= 6 && short <= long && long <= 13) {
		d.transforms = [2]transform{newTransform(1 << short), newTransform(1 << long)}
		d.read(&bitReader{data: all[2][tagSize:]}, d.channels)
	}
	if d.damaged {
		return nil, errors.New("the Vorbis headers are damaged")
	}
	d.woven = make([]float32, 1<<long)
	for c := range d.state {
		d.state[c].block = make([]float32, 1<<long)
	}
	return d, nil
}

// Rewind goes back to the start.
func (d *Decoder) Rewind() {
	d.next, d.played = 0, 0
	for c := range d.state {
		d.state[c].tail = d.state[c].tail[:0]
	}
}

// Next returns some frames, each left then right, which are good until the
// next call. At the end it returns none.
func (d *Decoder) Next() [][maxChannels]float32 {
	d.frames = d.frames[:0]
	for ; len(d.frames) == 0 && d.next < len(d.packets); d.next++ {
		d.decode(&bitReader{data: d.packets[d.next]})
	}
	d.frames = d.frames[:min(int64(len(d.frames)), d.length-d.played)]
	d.played += int64(len(d.frames))
	return d.frames
}

func (d *Decoder) decode(r *bitReader) {
	isHeader, index := r.flag(), r.read(width(len(d.modes)-1))
	if isHeader || index >= len(d.modes) || r.ended() {
		return
	}
	m := d.modes[index]
	own, left, right := &d.transforms[0], 0, 0
	if m.long {
		own, left, right = &d.transforms[1], r.read(1), r.read(1)
	}
	half := len(own.slope)
	d.readSpectra(r, m.mapping, half)
	for c := range d.channels {
		block := d.state[c].block[:2*half]
		own.invert(block)
		fade(block[:half], d.transforms[left].slope, true)
		fade(block[half:], d.transforms[right].slope, false)
	}
	d.overlap(half)
}

func (d *Decoder) readSpectra(r *bitReader, m *mapping, size int) {
	var coded [maxChannels]bool
	for c := range d.channels {
		ch := &d.state[c]
		ch.ys = m.submaps[m.submapOf[c]].floor.read(r, ch.ys[:0])
		coded[c] = len(ch.ys) > 0
		clear(ch.block[:size])
	}
	if len(m.couplings) > 0 && coded[0] != coded[1] {
		coded = [maxChannels]bool{true, true}
	}
	for i, sub := range m.submaps {
		var members, vectors [][]float32
		for c := range d.channels {
			if m.submapOf[c] == i {
				if members = append(members, d.state[c].block[:size]); coded[c] {
					vectors = append(vectors, d.state[c].block[:size])
				}
			}
		}
		if sub.residue.layout != woven || len(vectors) == 0 {
			sub.residue.read(r, vectors)
			continue
		}
		whole := d.woven[:size*len(members)]
		clear(whole)
		sub.residue.read(r, [][]float32{whole})
		for j, value := range whole {
			members[j%len(members)][j/len(members)] = value
		}
	}
	for _, pair := range slices.Backward(m.couplings) {
		uncouple(d.state[pair[0]].block[:size], d.state[pair[1]].block[:size])
	}
	for c := range d.channels {
		if ch := &d.state[c]; len(ch.ys) > 0 {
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
func (d *Decoder) overlap(half int) {
	tailSize := len(d.state[0].tail)
	for i := 0; tailSize > 0 && i < (tailSize+half)/2; i++ {
		var frame [maxChannels]float32
		for side := range frame {
			ch := &d.state[side%d.channels]
			if i < tailSize {
				frame[side] = ch.tail[i]
			}
			if j := i + (half-tailSize)/2; j >= 0 {
				frame[side] += ch.block[j]
			}
		}
		d.frames = append(d.frames, frame)
	}
	for c := range d.channels {
		d.state[c].tail = append(d.state[c].tail[:0], d.state[c].block[half:2*half]...)
	}
}
