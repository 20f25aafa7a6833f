// Package discovery finds link hosts and relays on the local network. A [Search]
// asks by broadcast, and a [Beacon] only ever answers the one who asked.
package discovery

import (
	"crypto/ecdh"
	"crypto/hpke"
	"errors"
	"net"
	"net/netip"

	"linklings/link/wire"
)

// The usual UDP ports. Relays take up to four, from RelayPort on.
const (
	LinkPort  = 7776
	RelayPort = 7772
)

const (
	// querySize is more than any answer, so a beacon cannot be used to amplify traffic.
	querySize    = 400
	maxNameBytes = 80
)

// A Service is a kind of thing to find, and where it is asked for.
type Service struct {
	firstPort, ports uint16
	// privateOnly is for what may run on a server, whose neighbours on a public network are strangers.
	privateOnly bool
}

// Links are games that wait for a guest.
func Links(port uint16) Service { return Service{firstPort: port, ports: 1} }

// Relays have several ports, so that one computer can list more than one.
func Relays(firstPort uint16) Service {
	return Service{firstPort: firstPort, ports: 4, privateOnly: true}
}

type query struct {
	// Key is the X25519 key to which a host encrypts its name.
	Key     []byte `json:"key,omitempty" wire:"max=64"`
	Padding string `json:"padding"`
}

type advert struct {
	// ID is the same through each of a host's adapters.
	ID string `json:"id" wire:"required,max=32"`
	// Name is all that a game from before encryption sends or shows.
	Name          string `json:"name,omitempty" wire:"max=80"`
	EncryptedName []byte `json:"encryptedName,omitempty" wire:"max=176"` // the longest name, sealed and in base64
	Edition       string `json:"edition" wire:"max=40"`
	Port          uint16 `json:"port" wire:"required,min=1"`
}

func (query) Type() string  { return "linklings_query" }
func (advert) Type() string { return "linklings_host" }

func searchKEM() hpke.KEM { return hpke.DHKEM(ecdh.X25519()) }

func listen(address netip.Addr, port uint16) (*net.UDPConn, error) {
	return net.ListenUDP("udp4", net.UDPAddrFromAddrPort(netip.AddrPortFrom(address, port)))
}

// read gives a socket's messages from the local network, until it is closed.
func (s Service) read(socket *net.UDPConn, each func(message wire.Message, size int, from netip.AddrPort)) {
	messages, buffer := wire.NewSet(query{}, advert{}), make([]byte, 2*querySize)
	var networks recentNetworks
	for {
		size, from, err := socket.ReadFromUDPAddrPort(buffer)
		if errors.Is(err, net.ErrClosed) {
			return
		}
		if err != nil || !s.isNeighbour(networks.get(), from.Addr().Unmap()) {
			continue
		}
		message, err := messages.Decode(buffer[:size])
		if err == nil {
			each(message, size, from)
		}
	}
}
