package discovery

import (
	"crypto/hpke"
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
	searchEvery = time.Second
	forgetAfter = 4 * time.Second
	maxFound    = 32
	// maxPerAddress keeps one computer from filling the list.
	maxPerAddress = 4
)

// Found is a beacon that has answered. Nothing proves what it says.
type Found struct {
	Name, Edition string
	Address       netip.AddrPort

	id   string
	seen time.Time
}

// Search keeps a list of those that offer a service.
type Search struct {
	socket *net.UDPConn
	key    hpke.PrivateKey
	mu     sync.Mutex
	found  []Found
}

// StartSearch asks once a second until it is closed. A bind address other than
// the unspecified one confines it to that network: on loopback nothing is broadcast.
func StartSearch(service Service, bind netip.Addr) (*Search, error) {
	key, err := searchKEM().GenerateKey()
	if err != nil {
		return nil, err
	}
	socket, err := listen(bind, 0)
	if err != nil {
		return nil, err
	}
	s := &Search{socket: socket, key: key}
	go service.read(socket, s.note)
	go s.keepAsking(service, bind)
	return s, nil
}

func (s *Search) keepAsking(service Service, bind netip.Addr) {
	question := wire.MustEncode(query{s.key.PublicKey().Bytes(), strings.Repeat(" ", querySize)})
	for ; ; time.Sleep(searchEvery) {
		for _, target := range service.targets(Networks(), bind) {
			for i := range service.ports {
				_, err := s.socket.WriteToUDPAddrPort(question, netip.AddrPortFrom(target, service.firstPort+i))
				if errors.Is(err, net.ErrClosed) {
					return
				}
			}
		}
	}
}

func (s *Search) note(message wire.Message, _ int, from netip.AddrPort) {
	host, ok := message.(advert)
	if !ok {
		return
	}
	name, err := s.nameIn(host)
	if err != nil {
		return
	}
	s.add(Found{
		Name: wire.Printable(name, maxNameBytes), Edition: wire.Printable(host.Edition, maxNameBytes),
		Address: netip.AddrPortFrom(from.Addr().Unmap(), host.Port), id: host.ID, seen: time.Now(),
	})
}

func (s *Search) nameIn(a advert) (string, error) {
	if a.EncryptedName == nil {
		return a.Name, nil
	}
	name, err := hpke.Open(s.key, hpke.HKDFSHA256(), hpke.AES128GCM(), []byte(a.ID), a.EncryptedName)
	return string(name), err
}

func (s *Search) add(heard Found) {
	s.mu.Lock()
	defer s.mu.Unlock()
	atAddress := 0
	for i, listed := range s.found {
		if listed.id == heard.id {
			s.found[i].seen = heard.seen
			return
		}
		if listed.Address.Addr() == heard.Address.Addr() {
			atAddress++
		}
	}
	if len(s.found) < maxFound && atAddress < maxPerAddress {
		s.found = append(s.found, heard)
	}
}

// Found lists those that have answered lately, in the order first heard.
func (s *Search) Found() []Found {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.found = slices.DeleteFunc(s.found, func(f Found) bool { return time.Since(f.seen) > forgetAfter })
	return slices.Clone(s.found)
}

// Close ends the search.
func (s *Search) Close() { s.socket.Close() }
