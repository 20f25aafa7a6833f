package transport

import (
	"bytes"
	"errors"
	"net"
	"net/netip"
	"sync"
	"time"

	"linklings/link/internal/enet"
)

// enetStream is the bytes of one peer's packets, as a stream. ENet's goroutine
// serves every peer, so it never waits here.
type enetStream struct {
	remote netip.AddrPort

	mu                              sync.Mutex
	readable                        sync.Cond
	input                           bytes.Buffer
	output                          []byte
	inputEnded, outputEnded, closed bool
}

func newENetStream(remote netip.AddrPort) *enetStream {
	s := &enetStream{remote: remote}
	s.readable.L = &s.mu
	return s
}

// receive closes a stream whose peer is too far ahead of its reader, since ENet
// cannot tell one peer to wait.
func (s *enetStream) receive(packet []byte) {
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.input.Len()+len(packet) > enet.MaxWaiting {
		s.closed = true
	} else {
		s.input.Write(packet)
	}
	s.readable.Broadcast()
}

func (s *enetStream) endInput() {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.inputEnded, s.outputEnded = true, true
	s.readable.Broadcast()
}

func (s *enetStream) takeOutput() (written []byte, ended, closed bool) {
	s.mu.Lock()
	defer s.mu.Unlock()
	written, s.output = s.output, nil
	return written, s.outputEnded, s.closed
}

func (s *enetStream) Read(into []byte) (int, error) {
	s.mu.Lock()
	defer s.mu.Unlock()
	for s.input.Len() == 0 && !s.inputEnded && !s.closed {
		s.readable.Wait()
	}
	if s.closed {
		return 0, net.ErrClosed
	}
	return s.input.Read(into)
}

func (s *enetStream) Write(data []byte) (int, error) {
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.outputEnded || s.closed {
		return 0, net.ErrClosed
	}
	s.output = append(s.output, data...)
	return len(data), nil
}

func (s *enetStream) CloseWrite() error {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.outputEnded = true
	return nil
}

func (s *enetStream) Close() error {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.closed = true
	s.readable.Broadcast()
	return nil
}

// The rest complete a net.Conn, which crypto/tls asks for.

func (s *enetStream) RemoteAddr() net.Addr           { return net.UDPAddrFromAddrPort(s.remote) }
func (*enetStream) LocalAddr() net.Addr              { return &net.UDPAddr{} }
func (*enetStream) SetDeadline(time.Time) error      { return errors.ErrUnsupported }
func (*enetStream) SetReadDeadline(time.Time) error  { return errors.ErrUnsupported }
func (*enetStream) SetWriteDeadline(time.Time) error { return errors.ErrUnsupported }
