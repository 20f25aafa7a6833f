package transport

import (
	"crypto/ed25519"
	"crypto/rand"
	"crypto/sha256"
	"crypto/tls"
	"crypto/x509"
	"errors"
	"fmt"
	"io"
	"net"
	"slices"
	"time"

	"linklings/link/wire"
)

const (
	// protocol numbers the LAN protocol. Up to 100 it was not encrypted.
	protocol = 101
	// maxOpening is room for the whole hello of an unencrypted protocol.
	maxOpening = 64 << 10
	// codesPerSecond bounds how often someone in the middle can call a host
	// again in the hope of the Code that its guest is looking at.
	codesPerSecond = 10
)

// Code is the same at both ends of a connection, unless someone stands between
// them with a connection to each. Neither end can choose it.
type Code [8]byte

// opening is the one line that each side sends in clear. It has the form of
// the hello of protocol 100, whose games then tell their player to update.
type opening struct {
	Protocol int `json:"protocol"`
	// Name is what those games call the sender.
	Name string `json:"name" wire:"max=256"`
}

func (opening) Type() string { return "hello" }

func sendOpening(plain io.Writer) error {
	line, err := wire.Encode(opening{protocol, "A newer player"})
	if err == nil {
		_, err = plain.Write(append(line, '\n'))
	}
	return err
}

// readOpening may buffer what follows the line, but an honest peer sends no
// more until it is answered.
func readOpening(plain io.Reader) (opening, error) {
	line, err := wire.NewReader(io.LimitReader(plain, maxOpening)).Next()
	if err != nil {
		return opening{}, err
	}
	message, err := wire.NewSet(opening{}).Decode(line)
	theirs, ok := message.(opening)
	if !ok {
		return theirs, errors.Join(errors.New("the first line is no hello"), err)
	}
	return theirs, nil
}

func (o opening) mismatch() error {
	switch {
	case o.Protocol < protocol:
		return ErrOlderGame
	case o.Protocol > protocol:
		return ErrNewerGame
	}
	return nil
}

// tlsConfig serves both ends. No authority vouches for a game, so any
// certificate is taken: the players compare the Code, and a rejoin the key.
func tlsConfig(key ed25519.PrivateKey) (*tls.Config, error) {
	blank := &x509.Certificate{}
	certificate, err := x509.CreateCertificate(rand.Reader, blank, blank, key.Public(), key)
	if err != nil {
		return nil, fmt.Errorf("make the link's certificate: %w", err)
	}
	return &tls.Config{
		Certificates: []tls.Certificate{{Certificate: [][]byte{certificate}, PrivateKey: key}},
		MinVersion:   tls.VersionTLS13, SessionTicketsDisabled: true, DynamicRecordSizingDisabled: true,
		ClientAuth: tls.RequireAnyClientCert, InsecureSkipVerify: true,
	}, nil
}

func (c *Conn) learnKey(private *tls.Conn) error {
	if err := private.Handshake(); err != nil {
		return err
	}
	key, ok := private.ConnectionState().PeerCertificates[0].PublicKey.(ed25519.PublicKey)
	if !ok {
		return errors.New("the peer's key is not Ed25519")
	}
	c.PeerKey = key
	return nil
}

// A share is one side's random part of the Code. The guest commits to its own
// before it sees the host's, so neither can try shares until the Code suits it.
type share [sha256.Size]byte

func newShare() share {
	var s share
	_, _ = rand.Read(s[:]) // documented never to fail
	return s
}

func (s share) commitment() share { return sha256.Sum256(s[:]) }

// exchange sends one share and reads the answer.
func exchange(private io.ReadWriter, ours share) (theirs share, err error) {
	if _, err := private.Write(ours[:]); err != nil {
		return theirs, err
	}
	_, err = io.ReadFull(private, theirs[:])
	return theirs, err
}

func (c *Conn) drawCode(private *tls.Conn, hosts, guests share) error {
	state := private.ConnectionState()
	code, err := state.ExportKeyingMaterial("EXPERIMENTAL linklings code", slices.Concat(hosts[:], guests[:]), len(c.Code))
	copy(c.Code[:], code)
	return err
}

// shakeAsGuest takes any host if hostKey is nil.
func (n *Network) shakeAsGuest(conn *Conn, plain net.Conn, hostKey ed25519.PublicKey) (io.ReadWriter, error) {
	if err := sendOpening(plain); err != nil {
		return nil, err
	}
	theirs, err := readOpening(plain)
	if err != nil {
		return nil, err
	}
	if err := theirs.mismatch(); err != nil {
		return nil, err
	}
	private := tls.Client(plain, n.tls)
	if err := conn.learnKey(private); err != nil {
		return nil, err
	}
	if hostKey != nil && !hostKey.Equal(conn.PeerKey) {
		return nil, ErrOtherHost
	}
	guests := newShare()
	hosts, err := exchange(private, guests.commitment())
	if err != nil {
		return nil, err
	}
	if _, err := private.Write(guests[:]); err != nil {
		return nil, err
	}
	return private, conn.drawCode(private, hosts, guests)
}

func (n *Network) shakeAsHost(conn *Conn, plain net.Conn) (io.ReadWriter, error) {
	theirs, err := readOpening(plain)
	if err != nil {
		return nil, err
	}
	if err := errors.Join(sendOpening(plain), theirs.mismatch()); err != nil {
		return nil, err
	}
	private := tls.Server(plain, n.tls)
	if err := conn.learnKey(private); err != nil {
		return nil, err
	}
	var commitment share
	if _, err := io.ReadFull(private, commitment[:]); err != nil {
		return nil, err
	}
	if err := n.awaitCode(conn); err != nil {
		return nil, err
	}
	hosts := newShare()
	guests, err := exchange(private, hosts)
	if err != nil {
		return nil, err
	}
	if guests.commitment() != commitment {
		return nil, errors.New("the guest's share is not the one that it committed to")
	}
	return private, conn.drawCode(private, hosts, guests)
}

// awaitCode waits for a caller's turn at a Code. It reserves none, so callers
// that have been dropped leave no queue behind them.
func (n *Network) awaitCode(conn *Conn) error {
	for !n.codes.Allow() {
		select {
		case <-time.After(time.Second / codesPerSecond):
		case <-conn.closed:
			return errClosed
		case <-n.open.Done():
			return errClosed
		}
	}
	return nil
}
