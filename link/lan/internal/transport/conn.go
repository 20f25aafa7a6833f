package transport

import (
	"context"
	"crypto/ed25519"
	"errors"
	"io"
	"net"
	"net/netip"
	"slices"
	"sync"
	"sync/atomic"
	"time"

	"linklings/link/wire"
)

const (
	// heartbeat is how often a link sends a blank line, to show that it is alive.
	heartbeat = time.Second
	// queuedLines holds the longest battle's whole log, which a rejoin sends at once.
	queuedLines = 4096
)

// stream is a TCP connection, or an ENet one that behaves like it.
type stream interface {
	net.Conn
	// CloseWrite has the peer read the end of the stream, after all that was written.
	CloseWrite() error
}

// Conn is one connection. What it receives goes to its Network's Events.
type Conn struct {
	Kind   string
	Remote netip.AddrPort
	// PeerKey is the key that the other end has proved that it holds.
	PeerKey ed25519.PublicKey
	Code    Code

	stream          stream
	spoke, admitted atomic.Bool
	out             chan []byte
	closed          chan struct{}
	closing         sync.Once
}

// NewConn makes a Conn that nothing serves yet.
func NewConn(kind string, remote netip.AddrPort) *Conn {
	return &Conn{Kind: kind, Remote: remote, out: make(chan []byte, queuedLines), closed: make(chan struct{})}
}

// Send queues a line. A peer too slow to take it is dropped, never waited for.
func (c *Conn) Send(line []byte) {
	select {
	case c.out <- line:
	default:
		c.Close()
	}
}

// Admit keeps a caller from ever being dropped to make room for another.
func (c *Conn) Admit() { c.admitted.Store(true) }

// Close ends the connection after what is queued has been sent.
func (c *Conn) Close() { c.closing.Do(func() { close(c.closed) }) }

// handshake makes a stream private, and fills in its Conn's PeerKey and Code.
type handshake func(conn *Conn, plain net.Conn) (private io.ReadWriter, err error)

// serve runs a connection to its end. It fails, with no Event, if the handshake does.
func (n *Network) serve(conn *Conn, shake handshake) error {
	defer conn.stream.Close()
	plain := &watched{Conn: conn.stream, heard: time.Now()}
	limit, endLimit := context.WithTimeout(n.open, SilenceLimit)
	defer endLimit()
	spare := context.AfterFunc(limit, func() { conn.stream.Close() })
	private, err := shake(conn, plain)
	if err != nil {
		hangUp(conn.stream)
		return err
	}
	spare()
	n.deliver(Event{Conn: conn})

	defer context.AfterFunc(n.open, conn.Close)()
	n.running.Go(func() { conn.write(private) })
	lines := wire.NewReader(private)
	line, err := lines.Next()
	for ; err == nil; line, err = lines.Next() {
		conn.spoke.Store(true)
		n.deliver(Event{Conn: conn, Line: line})
	}
	conn.Close()
	if !errors.Is(err, wire.ErrTooLong) {
		err = errClosed
	}
	n.deliver(Event{Conn: conn, Err: err, Silence: min(time.Since(plain.heard), SilenceLimit)})
	return nil
}

// hangUp lets the last that was written arrive. Closing a TCP connection with
// bytes unread would reset it.
func hangUp(s stream) {
	_ = s.CloseWrite() // it may be closed already
	defer time.AfterFunc(lingerLimit, func() { s.Close() }).Stop()
	_, _ = io.Copy(io.Discard, s)
}

// write sends the queued lines until the Conn is closed, and then ends the stream.
func (c *Conn) write(private io.Writer) {
	go func() {
		// A peer that neither reads nor hangs up is not waited for.
		<-c.closed
		time.AfterFunc(lingerLimit, func() { c.stream.Close() })
	}()
	defer c.Close()
	beat := time.NewTicker(heartbeat)
	defer beat.Stop()
	for {
		var line []byte
		select {
		case line = <-c.out:
		case <-beat.C:
		case <-c.closed:
			if len(c.out) == 0 {
				_ = c.stream.CloseWrite() // the reader reports a broken stream
				return
			}
			line = <-c.out
		}
		if _, err := private.Write(append(slices.Clip(line), '\n')); err != nil {
			return
		}
	}
}

// watched closes a connection that has been silent for too long.
type watched struct {
	net.Conn
	heard time.Time
}

func (w *watched) Read(into []byte) (int, error) {
	defer time.AfterFunc(SilenceLimit, func() { w.Close() }).Stop()
	size, err := w.Conn.Read(into)
	if size > 0 {
		w.heard = time.Now()
	}
	return size, err
}
