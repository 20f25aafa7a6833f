package wire

import (
	"bufio"
	"bytes"
	"errors"
	"io"
)

// Reader splits a stream into newline-ended messages.
type Reader struct {
	in *bufio.Reader
}

// NewReader frames r. It holds 512 bytes while idle, whatever came before: a
// relay has one for every connection, and a battle's lines all fit.
func NewReader(r io.Reader) *Reader {
	return &Reader{in: bufio.NewReaderSize(r, 512)}
}

// Next gives the next line that is not blank, as the caller's own copy. Any
// error, ErrTooLong among them, ends the stream.
func (r *Reader) Next() ([]byte, error) {
	var line []byte
	for {
		part, err := r.in.ReadSlice('\n')
		line = append(line, bytes.TrimSuffix(part, []byte{'\n'})...)
		switch {
		case len(line) > MaxMessage:
			return nil, ErrTooLong
		case errors.Is(err, bufio.ErrBufferFull):
		case err != nil:
			return nil, err
		case len(bytes.TrimSpace(line)) > 0:
			return line, nil
		default:
			line = line[:0]
		}
	}
}
