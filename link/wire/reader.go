package wire

import (
	"bufio"
	"bytes"
	"errors"
	"io"
)

// Reader splits a stream into newline-ended messages.
type Reader struct {
	in   *bufio.Reader
	line []byte // as much of the next as has come
}

// NewReader frames r. It holds 512 bytes while idle, whatever came before: a
// relay has one for every connection, and a battle's lines all fit.
func NewReader(r io.Reader) *Reader {
	return &Reader{in: bufio.NewReaderSize(r, 512)}
}

// Next gives the next line that is not blank, as the caller's own copy. After a
// timeout it can go on. Any other error, ErrTooLong among them, ends the stream.
func (r *Reader) Next() ([]byte, error) {
	for {
		part, err := r.in.ReadSlice('\n')
		r.line = append(r.line, bytes.TrimSuffix(part, []byte{'\n'})...)
		switch line := r.line; {
		case len(line) > MaxMessage:
			return nil, ErrTooLong
		case errors.Is(err, bufio.ErrBufferFull):
		case err != nil:
			return nil, err
		case len(bytes.TrimSpace(line)) > 0:
			r.line = nil
			return line, nil
		default:
			r.line = line[:0]
		}
	}
}
