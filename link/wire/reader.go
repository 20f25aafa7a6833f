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
	// long has a line that came in parts: the last one lent, or as much of the next as has come.
	long *Buffer
	lent bool
}

// NewReader frames r. It holds 512 bytes while idle, whatever came before: a
// relay has one for every connection, and a battle's lines all fit.
func NewReader(r io.Reader) *Reader {
	return &Reader{in: bufio.NewReaderSize(r, 512)}
}

// Next gives the next line that is not blank, as the caller's own copy. After a
// timeout it can go on. Any other error, ErrTooLong among them, ends the stream.
func (r *Reader) Next() ([]byte, error) {
	line, err := r.Borrow()
	return bytes.Clone(line), err
}

// Borrow is Next without the copy: the line is good until the next call.
func (r *Reader) Borrow() ([]byte, error) {
	for {
		if r.lent && r.long != nil {
			r.long.Release()
			r.long = nil
		}
		r.lent = false
		line, err := r.in.ReadSlice('\n')
		line = bytes.TrimSuffix(line, []byte{'\n'})
		if err != nil && len(line) > 0 && r.long == nil {
			r.long = newBuffer()
		}
		if r.long != nil {
			r.long.Bytes = append(r.long.Bytes, line...)
			line = r.long.Bytes
		}
		switch {
		case len(line) > MaxMessage:
			return nil, ErrTooLong
		case errors.Is(err, bufio.ErrBufferFull):
		case err != nil:
			return nil, err
		default:
			r.lent = true
			if len(bytes.TrimSpace(line)) > 0 {
				return line, nil
			}
		}
	}
}
