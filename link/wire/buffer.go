package wire

import "sync"

// largestSpare keeps one long line from being held for ever, in bytes.
const largestSpare = 64 << 10

// Buffer is memory for one line after another.
type Buffer struct{ Bytes []byte }

var spareBuffers = sync.Pool{New: func() any { return new(Buffer) }}

func newBuffer() *Buffer { return spareBuffers.Get().(*Buffer) }

// Release gives the buffer up for another line.
func (b *Buffer) Release() {
	if cap(b.Bytes) <= largestSpare {
		b.Bytes = b.Bytes[:0]
		spareBuffers.Put(b)
	}
}
