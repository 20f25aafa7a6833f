package vorbis

import (
	"bytes"
	"errors"
	"fmt"
)

const (
	maxChannels      = 2
	minRate, maxRate = 8000, 192000

	identificationTag, setupTag = "\x01vorbis", "\x05vorbis"
)

var errHeaders = errors.New("the Vorbis headers are damaged")

// A link is one Vorbis stream. A file may chain several.
type link struct {
	setup
	rate, channels int
	blockSizes     [2]int       // short and long
	audio          packetReader // at the first packet after the headers
	// start is the position of the first frame. Frames before position 0 are trimmed.
	start int64

	packets    packetReader
	position   int64
	transforms [2]transform
	state      [maxChannels]channel
	woven      []float32
	frames     [][maxChannels]float32
}

func openLink(packets packetReader) (*link, error) {
	identification, _ := packets.next()
	packets.next() // comments
	setupHeader, _ := packets.next()
	if !bytes.HasPrefix(setupHeader, []byte(setupTag)) {
		return nil, errHeaders
	}
	l := &link{audio: packets}
	r := &bitReader{data: bytes.TrimPrefix(identification, []byte(identificationTag))}
	l.require(r.read(32) == 0)
	l.channels, l.rate = r.read(8), r.read(32)
	if l.channels < 1 || l.channels > maxChannels || l.rate < minRate || l.rate > maxRate {
		return nil, fmt.Errorf("it has %d channels at %d Hz: use mono or stereo, from %d to %d Hz", l.channels, l.rate, minRate, maxRate)
	}
	r.at += 3 * 32 // bit rates
	short, long := r.read(4), r.read(4)
	l.blockSizes = [2]int{1 << short, 1 << long}
	if l.require(short >= 6 && short <= long && long <= 13) {
		l.read(&bitReader{data: setupHeader[len(setupTag):]}, l.channels)
	}
	switch {
	case l.tooLarge:
		return nil, fmt.Errorf("its codebooks are past the limit of %d entries, %d for each byte of header, or %d values: export it again",
			maxEntries, entriesPerByte, maxValues)
	case l.damaged:
		return nil, errHeaders
	}
	l.start = l.findStart()
	l.rewind()
	return l, nil
}

// findStart counts back from the first page that gives a position. If that is
// also the last page, a shortfall trims the end instead.
func (l *link) findStart() int64 {
	frames, before := 0, 0
	for packets := l.audio; ; {
		packet, ok := packets.next()
		if !ok {
			return 0
		}
		if m, ok := l.readMode(&bitReader{data: packet}); ok {
			size := l.blockSizes[0]
			if m.long {
				size = l.blockSizes[1]
			}
			if before > 0 {
				frames += (before + size) / 4
			}
			before = size
		}
		switch start := packets.page.granule - int64(frames); {
		case packets.endedPage() && packets.page.last:
			return max(start, 0)
		case packets.endedPage():
			return start
		}
	}
}

// readMode gives false for a packet that holds no sound.
func (l *link) readMode(r *bitReader) (mode, bool) {
	isHeader, index := r.flag(), r.read(width(len(l.modes)-1))
	if isHeader || index >= len(l.modes) || r.ended() {
		return mode{}, false
	}
	return l.modes[index], true
}

func (l *link) rewind() {
	l.packets, l.position = l.audio, l.start
	for c := range l.state {
		l.state[c].tail = l.state[c].tail[:0]
	}
}

// prepare makes the tables that playing needs, and checking a file does not.
func (l *link) prepare() {
	short, long := l.blockSizes[0], l.blockSizes[1]
	l.transforms, l.woven = [2]transform{newTransform(short), newTransform(long)}, make([]float32, long)
	for c := range l.state {
		l.state[c].block = make([]float32, long)
	}
	for i := range l.books {
		l.books[i].expand()
	}
}

// next gives some frames, or none at the link's end.
func (l *link) next() [][maxChannels]float32 {
	if l.woven == nil {
		l.prepare()
	}
	for {
		packet, ok := l.packets.next()
		if !ok {
			return nil
		}
		l.frames = l.frames[:0]
		l.decode(&bitReader{data: packet})
		if frames := l.trim(); len(frames) > 0 {
			return frames
		}
	}
}

// trim takes off what lies before position 0 or past the last page's position.
func (l *link) trim() [][maxChannels]float32 {
	page, count := l.packets.page, int64(len(l.frames))
	from, to := min(max(-l.position, 0), count), count
	if page.last && page.granule >= 0 {
		to = max(min(page.granule-l.position, count), from)
	}
	l.position += count
	if l.packets.endedPage() {
		l.position = page.granule
	}
	return l.frames[from:to]
}
