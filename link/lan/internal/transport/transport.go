// Package transport carries lines between two games on a LAN: as ENet packets
// when both have the library, and otherwise over TCP on the same port.
package transport

import (
	"errors"
	"net/netip"
	"sync"
	"time"
)

const (
	// silenceLimit is how long a link may say nothing before it counts as lost.
	silenceLimit = 12 * time.Second
	// lingerLimit is how long a closing link waits for its last lines to arrive.
	lingerLimit = 2 * time.Second
	// queuedLines holds the longest battle's whole log, which a rejoin sends at once.
	queuedLines = 4096
	// maxConns bounds the guests connected to a host at once, accepted or not.
	maxConns = 8
)

// The kinds of Conn, as the link screen names them.
const (
	ENet = "ENet"
	TCP  = "TCP"
)

// errClosed is a link that the other side closed or that went silent.
var errClosed = errors.New("the connection ended")

// Event is a Conn's opening, one of its lines, or its end, in that order.
type Event struct {
	Conn *Conn
	Line []byte
	// Err is set on the last event.
	Err error
}

// Conn is one connection. What it receives goes to its Network's Events.
type Conn struct {
	Kind   string
	Remote netip.AddrPort

	out     chan []byte
	closed  chan struct{}
	closing sync.Once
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

// Close ends the connection after what is queued has been sent.
func (c *Conn) Close() { c.closing.Do(func() { close(c.closed) }) }

func (c *Conn) isClosed() bool {
	select {
	case <-c.closed:
		return true
	default:
		return false
	}
}

// Network is a game's sockets. Reading stops while nobody takes its Events, so
// a flood waits in the sender's buffers and not in ours.
type Network struct {
	Events chan Event

	bind    netip.Addr
	useENet bool
	quit    chan struct{}
	running sync.WaitGroup
}

// New makes a Network confined to one local address, or to none if that is 0.0.0.0.
func New(bind netip.Addr, useENet bool) *Network {
	return &Network{Events: make(chan Event), bind: bind, useENet: useENet, quit: make(chan struct{})}
}

// Close ends every connection, and returns once their last lines have gone.
func (n *Network) Close() {
	close(n.quit)
	n.running.Wait()
}

func (n *Network) deliver(event Event) {
	select {
	case n.Events <- event:
	case <-n.quit:
	}
}

func (n *Network) quitting() bool {
	select {
	case <-n.quit:
		return true
	default:
		return false
	}
}
