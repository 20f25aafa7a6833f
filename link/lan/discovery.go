package lan

import (
	"crypto/ecdh"
	"crypto/hpke"
	"encoding/binary"
	"errors"
	"net"
	"net/netip"
	"slices"
	"strings"
	"sync"
	"time"

	"linklings/link/wire"
)

const (
	// DiscoveryPort is the UDP port on which hosts answer a search.
	DiscoveryPort = 7776

	// querySize is more than any answer, so a host cannot be used to amplify traffic.
	querySize   = 400
	searchEvery = time.Second
	forgetAfter = 4 * time.Second
	maxFound    = 32
)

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

// listing is what a host tells those who search.
type listing struct {
	id, name, edition string
	port              uint16
}

func searchKEM() hpke.KEM { return hpke.DHKEM(ecdh.X25519()) }

func (l listing) answer(q query) (advert, error) {
	answer := advert{ID: l.id, Edition: l.edition, Port: l.port}
	if q.Key == nil {
		answer.Name = "Update your game to link"
		return answer, nil
	}
	key, err := searchKEM().NewPublicKey(q.Key)
	if err != nil {
		return answer, err
	}
	answer.EncryptedName, err = hpke.Seal(key, hpke.HKDFSHA256(), hpke.AES128GCM(), []byte(l.id), []byte(l.name))
	return answer, err
}

func (a advert) hostName(key hpke.PrivateKey) (string, error) {
	if a.EncryptedName == nil {
		return a.Name, nil
	}
	name, err := hpke.Open(key, hpke.HKDFSHA256(), hpke.AES128GCM(), []byte(a.ID), a.EncryptedName)
	return string(name), err
}

func broadcastOf(network netip.Prefix) netip.Addr {
	ip := network.Addr().As4()
	binary.BigEndian.PutUint32(ip[:], binary.BigEndian.Uint32(ip[:])|uint32(1<<(32-uint64(network.Bits()))-1))
	return netip.AddrFrom4(ip)
}

// targets lists where a search goes: the networks that bind is on, and this computer.
func targets(networks []netip.Prefix, bind netip.Addr) []netip.Addr {
	found := []netip.Addr{bind}
	if bind.IsUnspecified() {
		found[0] = netip.AddrFrom4([4]byte{127, 0, 0, 1})
	}
	for _, network := range networks {
		if !network.Addr().IsLoopback() && (bind.IsUnspecified() || network.Addr() == bind) {
			found = append(found, broadcastOf(network))
		}
	}
	return found
}

// datagrams reads a socket's messages until it is closed.
func datagrams(socket *net.UDPConn, each func(message wire.Message, size int, from netip.AddrPort)) {
	messages, buffer := wire.NewSet(query{}, advert{}), make([]byte, 2*querySize)
	for {
		size, from, err := socket.ReadFromUDPAddrPort(buffer)
		if errors.Is(err, net.ErrClosed) {
			return
		}
		if message, err := messages.Decode(buffer[:max(size, 0)]); err == nil {
			each(message, size, from)
		}
	}
}

// beacon answers searches while open says that the host would take a guest.
type beacon []*net.UDPConn

func startBeacon(bind netip.Addr, port uint16, host listing, open func() bool) (beacon, error) {
	socket, err := net.ListenUDP("udp4", net.UDPAddrFromAddrPort(netip.AddrPortFrom(bind, port)))
	if err != nil {
		return nil, err
	}
	sockets := beacon{socket}
	if !bind.IsUnspecified() {
		// Except on Windows, a socket bound to one address hears no broadcast.
		for _, broadcast := range targets(networks(), bind)[1:] {
			if extra, err := net.ListenUDP("udp4", net.UDPAddrFromAddrPort(netip.AddrPortFrom(broadcast, port))); err == nil {
				sockets = append(sockets, extra)
			}
		}
	}
	for _, listening := range sockets {
		go datagrams(listening, func(message wire.Message, size int, from netip.AddrPort) {
			question, asked := message.(query)
			if !asked || size < querySize || !open() {
				return
			}
			if answer, err := host.answer(question); err == nil {
				_, _ = socket.WriteToUDPAddrPort(encode(answer), from) // the guest asks again
			}
		})
	}
	return sockets, nil
}

func (b beacon) close() {
	for _, socket := range b {
		socket.Close()
	}
}

// Found is a host that is waiting for a guest.
type Found struct {
	Name, Edition string
	Address       netip.AddrPort

	id   string
	seen time.Time
}

// Search keeps a list of the hosts on the LAN.
type Search struct {
	socket *net.UDPConn
	key    hpke.PrivateKey
	mu     sync.Mutex
	found  []Found
}

// StartSearch asks for hosts once a second until it is closed. A bind address
// confines it to that network: on loopback nothing is broadcast.
func StartSearch(bind string, port uint16) (*Search, error) {
	ip, err := parseBind(bind)
	if err != nil {
		return nil, err
	}
	key, err := searchKEM().GenerateKey()
	if err != nil {
		return nil, err
	}
	socket, err := net.ListenUDP("udp4", net.UDPAddrFromAddrPort(netip.AddrPortFrom(ip, 0)))
	if err != nil {
		return nil, explainPort(err, ip, port)
	}
	s := &Search{socket: socket, key: key}
	go datagrams(socket, s.note)
	go func() {
		for question := encode(query{key.PublicKey().Bytes(), strings.Repeat(" ", querySize)}); ; time.Sleep(searchEvery) {
			for _, target := range targets(networks(), ip) {
				if _, err := socket.WriteToUDPAddrPort(question, netip.AddrPortFrom(target, port)); errors.Is(err, net.ErrClosed) {
					return
				}
			}
		}
	}()
	return s, nil
}

func (s *Search) note(message wire.Message, _ int, from netip.AddrPort) {
	host, ok := message.(advert)
	if !ok {
		return
	}
	name, err := host.hostName(s.key)
	if err != nil {
		return
	}
	s.mu.Lock()
	defer s.mu.Unlock()
	if i := slices.IndexFunc(s.found, func(f Found) bool { return f.id == host.ID }); i >= 0 {
		s.found[i].seen = time.Now()
	} else if len(s.found) < maxFound {
		s.found = append(s.found, Found{
			Name: wire.Printable(name, maxNameBytes), Edition: wire.Printable(host.Edition, maxNameBytes),
			Address: netip.AddrPortFrom(from.Addr().Unmap(), host.Port), id: host.ID, seen: time.Now(),
		})
	}
}

// Hosts lists those that have answered lately, in the order first heard.
func (s *Search) Hosts() []Found {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.found = slices.DeleteFunc(s.found, func(f Found) bool { return time.Since(f.seen) > forgetAfter })
	return slices.Clone(s.found)
}

// Close ends the search.
func (s *Search) Close() { s.socket.Close() }
