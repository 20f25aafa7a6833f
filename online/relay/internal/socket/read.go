package socket

import (
	"crypto/tls"
	"errors"
	"net"

	"linklings/link/wire"
)

// Read calls each with one line after another, and pace for every unit of bytes
// that brings no line, until either returns false or the connection ends. Those
// bytes may be part of a long line, blank lines, or TLS padding, and a short read
// counts as a full one. A line is only lent.
//
// The caller's goroutine only waits for bytes; workers decrypt them and run each.
func (s *Socket) Read(each func(line []byte) bool, unit int, pace func() bool) {
	open := make(chan bool, 1)
	lines, unpaid := wire.NewReader(s.in), 0
	takeLines := func() {
		line, err := lines.Borrow()
		for ; err == nil && each(line); unpaid = 0 {
			line, err = lines.Borrow()
		}
		open <- errors.Is(err, drained{})
	}
	s.pool.workers.run(func() {
		// A handshake cannot be left half done, so it keeps its worker.
		if secure, ok := s.conn.(*tls.Conn); ok && secure.Handshake() != nil {
			open <- false
			return
		}
		s.raw.metered = true
		takeLines()
	})
	for <-open {
		if unpaid >= unit {
			if unpaid -= unit; !pace() {
				return
			}
		}
		s.raw.await()
		unpaid += len(s.raw.buffer) // a few bytes wake a worker just as many do
		s.pool.workers.run(takeLines)
	}
}

// pollingConn is a connection whose Read can be made not to wait.
type pollingConn struct {
	net.Conn
	// metered means that Read gives only what await has taken in.
	metered bool
	// unchecked means that it should open with TLS, and has not yet been read.
	unchecked bool
	unread    []byte
	err       error
	buffer    [512]byte
}

func (in *pollingConn) await() {
	var n int
	n, in.err = in.Conn.Read(in.buffer[:])
	in.unread = in.buffer[:n]
}

func (in *pollingConn) Read(into []byte) (int, error) {
	if in.unchecked {
		if err := in.checkOpening(); err != nil {
			return 0, err
		}
	}
	switch {
	case len(in.unread) > 0:
		n := copy(into, in.unread)
		in.unread = in.unread[n:]
		return n, nil
	case in.err != nil:
		return 0, in.err
	case !in.metered:
		return in.Conn.Read(into)
	}
	return 0, drained{}
}

// drained passes for a timeout, after which crypto/tls can go on reading.
type drained struct{}

func (drained) Error() string   { return "nothing more has arrived" }
func (drained) Timeout() bool   { return true }
func (drained) Temporary() bool { return true }
