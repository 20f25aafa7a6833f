package socket

import (
	"crypto/tls"
	"errors"
	"net"

	"linklings/link/wire"
)

// Reader is what takes a socket's lines.
type Reader struct {
	// Take is lent one line after another, until it returns false.
	Take func(line []byte) bool
	// Pace is called for every Unit of bytes that brings no line, until it returns
	// false. Those bytes may be part of a long line, blank lines, or TLS padding,
	// and a short read counts as a full one.
	Pace func() bool
	Unit int
	// End is called when either has returned false, or the connection has ended.
	End func()
}

// Read returns at once. Workers decrypt what arrives, and call the reader.
func (s *Socket) Read(reader Reader) {
	r := &reading{Reader: reader, socket: s, lines: wire.NewReader(&s.in)}
	r.arrived = r.hire
	s.pool.workers.run(beginning{r})
}

// notifier is a connection that needs no goroutine to wait for it.
type notifier interface {
	// WhenReadable calls ready once, when Read is unlikely to wait. ready must not block.
	WhenReadable(ready func())
}

// reading is a Read under way. It is on one goroutine at a time.
type reading struct {
	Reader
	socket *Socket
	lines  *wire.Reader
	unpaid int // bytes
	// arrived is hire, bound once.
	arrived func()
}

// beginning is a reading's first job.
type beginning struct{ *reading }

func (r beginning) work() {
	s := r.socket
	// A handshake cannot be left half done, so it keeps its worker.
	if secure, ok := s.conn.(*tls.Conn); ok && secure.Handshake() != nil {
		r.End()
		return
	}
	s.raw.metered = true
	r.takeLines()
}

func (r *reading) hire() { r.socket.pool.workers.run(r) }

func (r *reading) work() {
	raw := &r.socket.raw
	raw.await()
	r.unpaid += len(raw.buffer) // a few bytes wake a worker just as many do
	r.takeLines()
}

func (r *reading) takeLines() {
	line, err := r.lines.Borrow()
	for ; err == nil && r.Take(line); r.unpaid = 0 {
		line, err = r.lines.Borrow()
	}
	if !errors.Is(err, drained{}) || !r.pay() {
		r.End()
		return
	}
	if conn, ok := r.socket.raw.Conn.(notifier); ok {
		conn.WhenReadable(r.arrived)
	} else {
		go r.work() // which waits on a new stack, since this one has grown
	}
}

func (r *reading) pay() bool {
	if r.unpaid < r.Unit {
		return true
	}
	r.unpaid -= r.Unit
	return r.Pace()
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
