package socket

import (
	"crypto/tls"
	"errors"
	"io"
	"net"
)

// tlsHandshake is the first byte of every TLS connection.
const tlsHandshake = 0x16

var errNotTLS = errors.New("the connection does not open with TLS")

// Web is a connection that turned out to speak HTTP.
type Web struct {
	net.Conn
	// TLS is nil for one in clear.
	TLS *tls.ConnectionState
	in  io.Reader
}

func (w *Web) Read(into []byte) (int, error) { return w.in.Read(into) }

// Sniff waits until a socket that was wrapped with TLS shows what it speaks. If
// that is HTTP, the socket is done, and its connection is the caller's. Otherwise
// Sniff gives nil, and Read finds all that was sent.
func (s *Socket) Sniff() *Web {
	secure, ok := s.conn.(*tls.Conn)
	if !ok {
		return nil
	}
	web := s.sniff(secure)

	s.mu.Lock()
	defer s.mu.Unlock()
	if web == nil || s.closing || s.writing {
		return nil
	}
	s.closing = true
	close(s.done)
	return web
}

func (s *Socket) sniff(secure *tls.Conn) *Web {
	err := secure.Handshake()
	if errors.Is(err, errNotTLS) {
		return &Web{Conn: &s.raw, in: &s.raw}
	}
	if err != nil {
		return nil
	}
	state := secure.ConnectionState()
	if state.NegotiatedProtocol == "http/1.1" {
		return &Web{secure, &state, secure}
	}
	// Many HTTP clients name no protocol. A method is in capitals, and no line of JSON starts with one.
	first, ok := s.in.peek() // Read meets any error again
	if !ok || first < 'A' || first > 'Z' {
		return nil
	}
	return &Web{secure, &state, &s.in}
}

// opened is a stream whose first byte may have been looked at.
type opened struct {
	first  [1]byte
	unread int
	rest   io.Reader
}

func (o *opened) peek() (first byte, ok bool) {
	o.unread, _ = o.rest.Read(o.first[:])
	return o.first[0], o.unread > 0
}

func (o *opened) Read(into []byte) (int, error) {
	if o.unread == 0 {
		return o.rest.Read(into)
	}
	n := copy(into, o.first[:])
	o.unread -= n
	return n, nil
}

// checkOpening waits for the first bytes, and keeps them to be read.
func (in *pollingConn) checkOpening() error {
	in.unchecked = false
	in.await()
	if len(in.unread) > 0 && in.unread[0] != tlsHandshake {
		return errNotTLS
	}
	return nil
}
