// Package frames makes a stream of a WebSocket, for a relay and its clients
// alike. A text frame is a line, and binary frames are bytes.
package frames

import (
	"bytes"
	"errors"
	"io"
	"net"
	"time"
)

// Socket is an open WebSocket. Its Close does not wait.
type Socket interface {
	// Receive waits for the next frame.
	Receive() (text bool, frame io.Reader, err error)
	Send(text bool, frame []byte) error

	Close() error
	LocalAddr() net.Addr
	RemoteAddr() net.Addr
	SetDeadline(time.Time) error
	SetReadDeadline(time.Time) error
	SetWriteDeadline(time.Time) error
}

var errMixed = errors.New("text and binary frames on one WebSocket")

// Stream is a net.Conn over frames of one kind.
type Stream struct {
	Socket
	Text bool
	// frame is what is left of the one being read, or nil.
	frame io.Reader
}

// Await waits for a socket's first frame, and gives a stream of that kind.
func Await(socket Socket) (*Stream, error) {
	text, frame, err := socket.Receive()
	return &Stream{socket, text, frame}, err
}

func (s *Stream) Read(into []byte) (int, error) {
	for len(into) > 0 {
		if s.frame == nil {
			text, frame, err := s.Receive()
			if err != nil {
				return 0, err
			}
			if text != s.Text {
				return 0, errMixed
			}
			s.frame = frame
		}
		n, err := s.frame.Read(into)
		switch {
		case n > 0 && errors.Is(err, io.EOF):
			s.frame = ended{}
			return n, nil
		case errors.Is(err, io.EOF):
			s.frame = nil
			if s.Text {
				return copy(into, "\n"), nil
			}
		case n > 0 || err != nil:
			return n, err
		}
	}
	return 0, nil
}

// ended stands in for a frame whose end has yet to be passed on.
type ended struct{}

func (ended) Read([]byte) (int, error) { return 0, io.EOF }

// Write takes whole lines if the stream is of text.
func (s *Stream) Write(data []byte) (int, error) {
	if !s.Text {
		return len(data), s.Send(false, data)
	}
	for line := range bytes.Lines(data) {
		if err := s.Send(true, bytes.TrimSuffix(line, []byte("\n"))); err != nil {
			return 0, err
		}
	}
	return len(data), nil
}
