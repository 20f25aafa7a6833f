package vorbis

import (
	"bytes"
	"encoding/binary"
	"errors"
	"fmt"
)

const (
	// maxLinks bounds the recordings that are chained in one file.
	maxLinks = 256
	// fullSegment is the size of a segment whose packet goes on.
	fullSegment = 255
)

var (
	errCutShort  = errors.New("the Ogg file is cut short")
	errNotVorbis = errors.New("the Ogg file does not hold Vorbis sound: export it as Ogg Vorbis")
)

// A page is Ogg's unit of framing. It carries parts of one stream's packets.
type page struct {
	serial      uint32
	first, last bool // of its stream
	// granule is the stream's position, in frames, after the last packet that ends here.
	granule     int64
	sizes, body []byte
}

// cutPage gives the next page and what follows it. It passes over whatever is
// no page, such as a tag that an editor has added. At the end, rest is nil.
func cutPage(file []byte) (p page, rest []byte, err error) {
	const headerSize, flagsAt, granuleAt, serialAt, firstFlag, lastFlag = 27, 5, 6, 14, 2, 4
	start := bytes.Index(file, []byte("OggS\x00"))
	if start < 0 {
		return p, nil, nil
	}
	file = file[start:]
	if len(file) < headerSize || len(file) < headerSize+int(file[headerSize-1]) {
		return p, nil, errCutShort
	}
	p = page{
		serial: binary.LittleEndian.Uint32(file[serialAt:]), granule: int64(binary.LittleEndian.Uint64(file[granuleAt:])),
		first: file[flagsAt]&firstFlag != 0, last: file[flagsAt]&lastFlag != 0,
		sizes: file[headerSize : headerSize+int(file[headerSize-1])],
	}
	file = file[headerSize+len(p.sizes):]
	size := 0
	for _, segment := range p.sizes {
		size += int(segment)
	}
	if size > len(file) {
		return p, nil, errCutShort
	}
	p.body = file[:size]
	return p, file[size:], nil
}

// findLinks gives the Vorbis streams that follow each other in a file. Of streams
// that begin together, such as a cover picture and its song, it takes the first Vorbis one.
func findLinks(file []byte) ([]packetReader, error) {
	var links []packetReader
	var anyPage, groupHasLink bool
	for {
		p, rest, err := cutPage(file)
		switch {
		case err != nil:
			return nil, err
		case rest == nil && !anyPage:
			return nil, errors.New("it is not an Ogg file")
		case rest == nil && len(links) == 0:
			return nil, errNotVorbis
		case rest == nil:
			return links, nil
		case !p.first:
			groupHasLink = false
		case !groupHasLink && bytes.HasPrefix(p.body, []byte(identificationTag)):
			if len(links) == maxLinks {
				return nil, fmt.Errorf("it chains more than %d recordings", maxLinks)
			}
			links, groupHasLink = append(links, packetReader{page: p, rest: rest}), true
		}
		file, anyPage = rest, true
	}
}

// A packetReader gives one stream's packets. A copy reads on from the same place.
type packetReader struct {
	page page // what is left of it
	rest []byte
}

// next gives a packet, or false at the stream's end.
func (r *packetReader) next() (packet []byte, ok bool) {
	for len(r.page.sizes) > 0 || r.turnPage() {
		size := int(r.page.sizes[0])
		packet = append(packet, r.page.body[:size]...)
		r.page.sizes, r.page.body = r.page.sizes[1:], r.page.body[size:]
		if size < fullSegment {
			return packet, true
		}
	}
	return nil, false
}

// turnPage moves to the stream's next page that holds anything.
func (r *packetReader) turnPage() bool {
	for !r.page.last {
		p, rest, _ := cutPage(r.rest) // findLinks has been through them all
		if rest == nil || p.first && p.serial == r.page.serial {
			return false
		}
		r.rest = rest
		if p.serial != r.page.serial {
			continue
		}
		r.page = p
		if len(p.sizes) > 0 {
			return true
		}
	}
	return false
}

// endedPage reports that the packet just read is the one that its page's granule is for.
func (r *packetReader) endedPage() bool {
	return r.page.granule != -1 && bytes.Count(r.page.sizes, []byte{fullSegment}) == len(r.page.sizes)
}
