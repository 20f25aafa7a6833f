// Package transport carries lines between two games on a LAN, inside TLS: over
// ENet when both have the library, and otherwise over TCP on the same port.
package transport

import (
	"context"
	"crypto/ed25519"
	"crypto/tls"
	"errors"
	"net/netip"
	"sync"
	"time"

	"golang.org/x/time/rate"
)

const (
	// LongestOutage is how long the network may fail without the link being lost.
	LongestOutage = 12 * time.Second
	// SilenceLimit is how long a link may say nothing before it counts as lost.
	// ENet and TCP double the wait before each resend, so the silence can last
	// twice as long as the outage.
	SilenceLimit = 2*LongestOutage + 6*time.Second
	// lingerLimit is how long a closing link waits for its last lines to arrive.
	lingerLimit = 2 * time.Second
)

// The kinds of Conn, as the link screen names them.
const (
	ENet = "ENet"
	TCP  = "TCP"
)

// These are the Err of an Event with no Conn. A listener is told only of the first two.
var (
	ErrOlderGame = errors.New("the other game has an older protocol")
	ErrNewerGame = errors.New("the other game has a newer protocol")
	ErrOtherHost = errors.New("the host has another key")
	errNoAnswer  = errors.New("no game answered")
)

// errClosed is a link that the other side closed or that went silent.
var errClosed = errors.New("the connection ended")

// Event is a Conn's opening, one of its lines, or its end, in that order.
type Event struct {
	Conn *Conn
	Line []byte
	// Err is set on the last event, and Silence is how long nothing had come by then.
	Err     error
	Silence time.Duration
}

// Network is a game's sockets. Reading stops while nobody takes its Events.
type Network struct {
	Events chan Event

	bind    netip.Addr
	useENet bool
	tls     *tls.Config
	places  places
	codes   *rate.Limiter
	open    context.Context
	quit    context.CancelFunc
	running sync.WaitGroup
}

// New makes a Network confined to one local address, or to none if that is
// 0.0.0.0. Its peers know it by the public half of key.
func New(bind netip.Addr, useENet bool, key ed25519.PrivateKey) (*Network, error) {
	config, err := tlsConfig(key)
	if err != nil {
		return nil, err
	}
	n := &Network{Events: make(chan Event), bind: bind, useENet: useENet, tls: config, codes: rate.NewLimiter(codesPerSecond, maxCallers)}
	n.open, n.quit = context.WithCancel(context.Background())
	return n, nil
}

// Close ends every connection, and returns once their last lines have gone.
func (n *Network) Close() {
	n.quit()
	n.running.Wait()
}

func (n *Network) deliver(event Event) {
	select {
	case n.Events <- event:
	case <-n.open.Done():
	}
}

func (n *Network) quitting() bool { return n.open.Err() != nil }
