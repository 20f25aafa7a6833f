package discovery

import (
	"crypto/hpke"
	"crypto/rand"
	"net"
	"net/netip"

	"golang.org/x/time/rate"

	"linklings/link/wire"
)

// answersPerSecond serves a hall full of searchers, and bounds what a flood can cost.
const answersPerSecond = 500

// A Listing is all that a beacon tells those who search.
type Listing struct {
	Name    string
	Edition string // "" for a relay
	Port    uint16
	// Open, if set, says whether to answer now. Any goroutine may call it.
	Open func() bool
}

// A Beacon answers searches.
type Beacon struct {
	id      string
	listing Listing
	sockets []*net.UDPConn // answers leave by the first
	answers *rate.Limiter
}

// Announce answers searches for a service, at one IPv4 address or at the unspecified one.
func Announce(service Service, bind netip.Addr, listing Listing) (*Beacon, error) {
	socket, err := listen(bind, service.firstPort)
	for next := uint16(1); err != nil && next < service.ports; next++ {
		socket, err = listen(bind, service.firstPort+next)
	}
	if err != nil {
		return nil, err
	}
	listing.Name = wire.Printable(listing.Name, maxNameBytes)
	b := &Beacon{id: rand.Text(), listing: listing, sockets: []*net.UDPConn{socket}, answers: rate.NewLimiter(answersPerSecond, answersPerSecond)}
	if !bind.IsUnspecified() {
		// Except on Windows, a socket bound to one address hears no broadcast.
		for _, broadcast := range service.broadcasts(Networks(), bind) {
			extra, err := listen(broadcast, b.port())
			if err == nil {
				b.sockets = append(b.sockets, extra)
			}
		}
	}
	for _, listening := range b.sockets {
		go service.read(listening, b.answer)
	}
	return b, nil
}

func (b *Beacon) port() uint16 { return b.sockets[0].LocalAddr().(*net.UDPAddr).AddrPort().Port() }

func (b *Beacon) answer(message wire.Message, size int, from netip.AddrPort) {
	question, asked := message.(query)
	closed := b.listing.Open != nil && !b.listing.Open()
	if !asked || size < querySize || closed || !b.answers.Allow() {
		return
	}
	answer, err := b.advertFor(question)
	if err == nil {
		_, _ = b.sockets[0].WriteToUDPAddrPort(wire.MustEncode(answer), from) // the searcher asks again
	}
}

func (b *Beacon) advertFor(q query) (advert, error) {
	answer := advert{ID: b.id, Edition: b.listing.Edition, Port: b.listing.Port}
	if q.Key == nil {
		answer.Name = "Update your game to link"
		return answer, nil
	}
	key, err := searchKEM().NewPublicKey(q.Key)
	if err != nil {
		return answer, err
	}
	answer.EncryptedName, err = hpke.Seal(key, hpke.HKDFSHA256(), hpke.AES128GCM(), []byte(b.id), []byte(b.listing.Name))
	return answer, err
}

// Close stops answering. A nil beacon has nothing to stop.
func (b *Beacon) Close() {
	if b == nil {
		return
	}
	for _, socket := range b.sockets {
		socket.Close()
	}
}
