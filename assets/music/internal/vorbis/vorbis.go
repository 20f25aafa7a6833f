// Package vorbis decodes mono and stereo Ogg Vorbis, following the Vorbis I
// specification. It is here because the game is built without cgo and no
// decoder in Go can be depended on.
package vorbis

import "slices"

// A Decoder gives a file's sound block by block.
type Decoder struct {
	chain   []packetReader
	at      int
	playing *link
}

// Open reads a file's headers.
func Open(file []byte) (*Decoder, error) {
	chain, err := findLinks(file)
	if err != nil {
		return nil, err
	}
	d := &Decoder{chain: chain}
	// Backwards, so that the first is the one that stays open.
	for _, packets := range slices.Backward(chain) {
		if d.playing, err = openLink(packets); err != nil {
			return nil, err
		}
	}
	return d, nil
}

// Rate is in frames a second, for the frames last given.
func (d *Decoder) Rate() int { return d.playing.rate }

// Rewind goes back to the start.
func (d *Decoder) Rewind() { d.moveTo(0) }

func (d *Decoder) moveTo(at int) {
	if at != d.at {
		d.at = at
		d.playing, _ = openLink(d.chain[at]) // Open has checked each
	}
	d.playing.rewind()
}

// Next returns some frames, each left then right, which are good until the
// next call. At the end it returns none.
func (d *Decoder) Next() [][maxChannels]float32 {
	frames := d.playing.next()
	for len(frames) == 0 && d.at+1 < len(d.chain) {
		d.moveTo(d.at + 1)
		frames = d.playing.next()
	}
	return frames
}
