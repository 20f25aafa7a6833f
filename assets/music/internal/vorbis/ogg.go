package vorbis

import (
	"bytes"
	"encoding/binary"
	"errors"
)

// packets splits an Ogg file's first stream into packets. length is the last
// granule position: the recording's length in frames.
func packets(file []byte) (all [][]byte, length int64, err error) {
	const headerSize, granuleAt, serialAt, fullSegment = 27, 6, 14, 255
	var serial, packet []byte
	for len(file) > 0 {
		if !bytes.HasPrefix(file, []byte("OggS")) {
			if serial == nil {
				return nil, 0, errors.New("it is not an Ogg file")
			}
			break // a tag that some editor has appended
		}
		if len(file) < headerSize || len(file) < headerSize+int(file[headerSize-1]) {
			return nil, 0, errCutShort
		}
		header, sizes := file[:headerSize], file[headerSize:headerSize+int(file[headerSize-1])]
		if serial == nil {
			serial = header[serialAt : serialAt+4]
		}
		ours := bytes.Equal(serial, header[serialAt:serialAt+4])
		file = file[headerSize+len(sizes):]
		for _, size := range sizes {
			if int(size) > len(file) {
				return nil, 0, errCutShort
			}
			if ours {
				if packet = append(packet, file[:size]...); size < fullSegment {
					all, packet = append(all, packet), nil
				}
			}
			file = file[size:]
		}
		if ours {
			length = max(length, int64(binary.LittleEndian.Uint64(header[granuleAt:])))
		}
	}
	return all, length, nil
}

var errCutShort = errors.New("the Ogg file is cut short")

// A bitReader reads a packet from each byte's lowest bit. Past the end it gives zeros.
type bitReader struct {
	data []byte
	at   int
}

func (r *bitReader) ended() bool { return r.at > 8*len(r.data) }
func (r *bitReader) flag() bool  { return r.read(1) == 1 }

func (r *bitReader) read(bits int) (value int) {
	for i := range bits {
		if r.at < 8*len(r.data) {
			value |= int(r.data[r.at/8]>>(r.at%8)&1) << i
		}
		r.at++
	}
	return value
}
