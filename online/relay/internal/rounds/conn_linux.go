package rounds

import (
	"errors"
	"io"
	"net"
	"net/netip"
	"os"
	"sync"
	"sync/atomic"
	"time"

	"golang.org/x/sys/unix"
)

// conn is a net.Conn that waits on the poller.
type conn struct {
	fd            int
	poller        *poller
	local, remote netip.AddrPort
	in, out       direction
	// emptied is set when the last read took all that there was. It belongs to in.
	emptied bool
	// ended means that the peer has hung up, of which the poller tells only once.
	ended atomic.Bool

	// use is held for each system call, so that fd is not closed and reused under one.
	use    sync.RWMutex
	closed bool
}

// direction is a connection's reading or its writing.
type direction struct {
	turn     sync.Mutex // of the one call in hand
	changed  chan struct{}
	deadline atomic.Int64 // as a time.Duration after start, or 0 for none

	mu     sync.Mutex
	notify func() // of the next change
}

var start = time.Now()

func newConn(fd int, p *poller, local, remote netip.AddrPort) *conn {
	c := &conn{fd: fd, poller: p, local: local, remote: remote}
	c.in.changed, c.out.changed = make(chan struct{}, 1), make(chan struct{}, 1)
	return c
}

func (c *conn) Read(into []byte) (int, error) {
	if len(into) == 0 {
		return 0, nil
	}
	c.in.turn.Lock()
	defer c.in.turn.Unlock()
	if c.emptied && !c.ended.Load() {
		c.in.wait()
	}
	n, err := c.transfer(&c.in, "read", unix.Read, into)
	c.emptied = err == nil && 0 < n && n < len(into)
	if n == 0 && err == nil {
		return 0, io.EOF
	}
	return n, err
}

// WhenReadable calls ready once, when Read is unlikely to wait. ready must not
// block. So a silent connection needs no goroutine, for the collector to scan.
func (c *conn) WhenReadable(ready func()) {
	d := &c.in
	d.mu.Lock()
	now := !c.emptied || c.ended.Load() || len(d.changed) > 0 || d.deadline.Load() != 0
	if !now {
		d.notify = ready
	}
	d.mu.Unlock()
	if now {
		ready()
	}
}

func (c *conn) Write(data []byte) (sent int, err error) {
	c.out.turn.Lock()
	defer c.out.turn.Unlock()
	for n := 0; sent < len(data) && err == nil; sent += n {
		n, err = c.transfer(&c.out, "write", unix.Write, data[sent:])
	}
	return sent, err
}

// transfer makes a system call, once that has something to do.
func (c *conn) transfer(d *direction, name string, call func(int, []byte) (int, error), data []byte) (int, error) {
	for {
		n, err := c.try(d, call, data)
		switch {
		case err == nil:
			return n, nil
		case errors.Is(err, unix.EAGAIN):
			d.wait()
		case !errors.Is(err, unix.EINTR):
			return 0, &net.OpError{Op: name, Net: "tcp", Source: c.LocalAddr(), Addr: c.RemoteAddr(), Err: err}
		}
	}
}

func (c *conn) try(d *direction, call func(int, []byte) (int, error), data []byte) (int, error) {
	c.use.RLock()
	defer c.use.RUnlock()
	if c.closed {
		return 0, net.ErrClosed
	}
	if left, limited := d.timeLeft(); limited && left <= 0 {
		return 0, os.ErrDeadlineExceeded
	}
	return call(c.fd, data)
}

func (c *conn) Close() error {
	c.use.Lock()
	defer c.use.Unlock()
	if c.closed {
		return net.ErrClosed
	}
	c.closed = true
	c.poller.remove(c)
	c.in.wake()
	c.out.wake()
	return os.NewSyscallError("close", unix.Close(c.fd))
}

func (c *conn) LocalAddr() net.Addr                { return net.TCPAddrFromAddrPort(c.local) }
func (c *conn) RemoteAddr() net.Addr               { return net.TCPAddrFromAddrPort(c.remote) }
func (c *conn) SetReadDeadline(t time.Time) error  { c.in.setDeadline(t); return nil }
func (c *conn) SetWriteDeadline(t time.Time) error { c.out.setDeadline(t); return nil }

func (c *conn) SetDeadline(t time.Time) error {
	c.in.setDeadline(t)
	c.out.setDeadline(t)
	return nil
}

func (d *direction) setDeadline(t time.Time) {
	var after time.Duration
	if !t.IsZero() {
		after = max(t.Sub(start), 1)
	}
	d.deadline.Store(int64(after))
	d.wake()
}

func (d *direction) timeLeft() (left time.Duration, limited bool) {
	deadline := time.Duration(d.deadline.Load())
	if deadline == 0 {
		return 0, false
	}
	return deadline - time.Since(start), true
}

func (d *direction) wake() {
	select {
	case d.changed <- struct{}{}:
	default:
	}
	d.mu.Lock()
	notify := d.notify
	d.notify = nil
	d.mu.Unlock()
	if notify != nil {
		notify()
	}
}

// wait returns when it is worth trying again.
func (d *direction) wait() {
	left, limited := d.timeLeft()
	if !limited {
		<-d.changed
		return
	}
	timer := time.NewTimer(left)
	defer timer.Stop()
	select {
	case <-d.changed:
	case <-timer.C:
	}
}
