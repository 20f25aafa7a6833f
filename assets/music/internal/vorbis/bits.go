package vorbis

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
