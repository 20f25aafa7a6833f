package lan

import (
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
	Padding string `json:"padding"`
}

type advert struct {
	// ID is the same through each of a host's adapters.
	ID      string `json:"id" wire:"required,max=32"`
	Name    string `json:"name" wire:"max=80"`
	Edition string `json:"edition" wire:"max=40"`
	Port    uint16 `json:"port" wire:"required,min=1"`
}

func (query) Type() string  { return "linklings_query" }
func (advert) Type() string { return "linklings_host" }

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

func startBeacon(bind netip.Addr, port uint16, host advert, open func() bool) (beacon, error) {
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
	answer := encode(host)
	for _, listening := range sockets {
		go datagrams(listening, func(message wire.Message, size int, from netip.AddrPort) {
			if _, asked := message.(query); asked && size >= len(answer) && open() {
				_, _ = socket.WriteToUDPAddrPort(answer, from) // the guest asks again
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
	socket, err := net.ListenUDP("udp4", net.UDPAddrFromAddrPort(netip.AddrPortFrom(ip, 0)))
	if err != nil {
		return nil, explainPort(err, ip, port)
	}
	s := &Search{socket: socket}
	go datagrams(socket, s.note)
	go func() {
		for question := encode(query{strings.Repeat(" ", querySize)}); ; time.Sleep(searchEvery) {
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
	s.mu.Lock()
	defer s.mu.Unlock()
	if i := slices.IndexFunc(s.found, func(f Found) bool { return f.id == host.ID }); i >= 0 {
		s.found[i].seen = time.Now()
	} else if len(s.found) < maxFound {
		s.found = append(s.found, Found{
			Name: wire.Printable(host.Name, maxNameBytes), Edition: wire.Printable(host.Edition, maxNameBytes),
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
