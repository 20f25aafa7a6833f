package transport

import (
	"bytes"
	"crypto/ed25519"
	"crypto/tls"
	"encoding/binary"
	"errors"
	"io"
	"net"
	"net/netip"
	"slices"
	"testing"
	"testing/synctest"
	"time"

	"linklings/link/internal/enet"
	"linklings/link/internal/linktest"
	"linklings/link/wire"
)

const patience = 2 * time.Minute

func loopback() netip.Addr { return netip.AddrFrom4([4]byte{127, 0, 0, 1}) }

func network(t *testing.T, kind string) *Network {
	if kind == ENet && !enet.Available() {
		t.Skip("the ENet library is not installed")
	}
	_, key, err := ed25519.GenerateKey(nil)
	linktest.Must(t, err)
	n, err := New(loopback(), kind == ENet, key)
	linktest.Must(t, err)
	t.Cleanup(n.Close)
	return n
}

func listener(t *testing.T, kind string) (*Network, netip.AddrPort) {
	n := network(t, kind)
	port, err := n.Listen(0)
	linktest.Must(t, err)
	return n, netip.AddrPortFrom(loopback(), port)
}

func onEachKind(t *testing.T, test func(t *testing.T, kind string)) {
	for _, kind := range []string{ENet, TCP} {
		t.Run(kind, func(t *testing.T) {
			t.Parallel()
			test(t, kind)
		})
	}
}

func next(t *testing.T, n *Network) Event {
	t.Helper()
	select {
	case event := <-n.Events:
		return event
	case <-time.After(patience):
		t.Fatal("no event came")
		return Event{}
	}
}

// dialOver is Dial with no falling back from ENet, which a busy machine could cause.
func dialOver(t *testing.T, n *Network, address netip.AddrPort, hostKey ed25519.PublicKey) {
	if !n.useENet {
		n.Dial(address, hostKey)
		return
	}
	a := &attempt{Context: t.Context(), address: address, hostKey: hostKey, stop: func() {}}
	n.running.Go(func() { n.dialENet(a) })
}

func connect(t *testing.T, guest, host *Network, address netip.AddrPort) (guests, hosts *Conn) {
	t.Helper()
	dialOver(t, guest, address, nil)
	opened := next(t, guest)
	linktest.Must(t, opened.Err)
	return opened.Conn, next(t, host).Conn
}

func TestEachConnectionHasOneCodeOfItsOwn(t *testing.T) {
	onEachKind(t, func(t *testing.T, kind string) {
		host, address := listener(t, kind)
		guest := network(t, kind)
		guests, hosts := connect(t, guest, host, address)
		again, _ := connect(t, guest, host, address)
		if guests.Code != hosts.Code || guests.Code == again.Code || !guests.PeerKey.Equal(again.PeerKey) || guests.Kind != kind {
			t.Errorf("%x, %x and %x over %s", guests.Code, hosts.Code, again.Code, guests.Kind)
		}
	})
}

func TestLongestLineArrivesBeforeTheEnd(t *testing.T) {
	onEachKind(t, func(t *testing.T, kind string) {
		host, address := listener(t, kind)
		guests, _ := connect(t, network(t, kind), host, address)
		line := bytes.Repeat([]byte("a"), wire.MaxMessage)
		guests.Send(line)
		if got := next(t, host); !bytes.Equal(got.Line, line) {
			t.Fatalf("%d bytes, %v", len(got.Line), got.Err)
		}
		guests.Send([]byte("last"))
		guests.Close()
		if last, end := next(t, host), next(t, host); string(last.Line) != "last" || end.Err == nil {
			t.Errorf("%+v, then %+v", last, end)
		}
	})
}

func TestGuestRefusesAHostWithAnotherKey(t *testing.T) {
	onEachKind(t, func(t *testing.T, kind string) {
		_, address := listener(t, kind)
		guest := network(t, kind)
		dialOver(t, guest, address, make(ed25519.PublicKey, ed25519.PublicKeySize))
		if got := next(t, guest); !errors.Is(got.Err, ErrOtherHost) {
			t.Errorf("%+v", got)
		}
	})
}

// shakeByHand plays a guest up to the host's share, and then reveals one. It gives the host's answer.
func shakeByHand(t *testing.T, host, guest *Network, committed, revealed share) error {
	hosts, guests := net.Pipe()
	defer guests.Close()
	answer := make(chan error, 1)
	go func() {
		_, err := host.shakeAsHost(NewConn(TCP, netip.AddrPort{}), hosts)
		answer <- err
	}()
	linktest.Must(t, sendOpening(guests))
	_, err := readOpening(guests)
	linktest.Must(t, err)
	private := tls.Client(guests, guest.tls)
	_, err = exchange(private, committed.commitment())
	linktest.Must(t, err)
	_, err = private.Write(revealed[:])
	linktest.Must(t, err)
	return <-answer
}

func TestCallerCannotChooseTheCode(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		host, guest := network(t, TCP), network(t, TCP)
		if shakeByHand(t, host, guest, share{1}, share{2}) == nil {
			t.Error("a share was changed after the host's had been seen")
		}
		tries := 0
		for start := time.Now(); time.Since(start) < time.Second; tries++ {
			linktest.Must(t, shakeByHand(t, host, guest, share{1}, share{1}))
		}
		if tries > maxCallers+codesPerSecond {
			t.Errorf("%d codes were drawn in a second", tries)
		}
	})
}

// enetCall is ENet's first datagram, from a caller that will never send a second.
func enetCall(id uint32) []byte {
	call := []byte{0x8f, 0xff, 0, 0, 0x82, 0xff, 0, 1, 0, 0, 0xff, 0xff}
	for _, field := range []uint32{1400, 65536, 1, 0, 0, 5000, 2, 2, id, 0} {
		call = binary.BigEndian.AppendUint32(call, field)
	}
	return call
}

// crowd fills more than all of a host's places with callers that say nothing.
func crowd(t *testing.T, address netip.AddrPort, kind string) {
	const strangers = 3 * maxCallers
	if kind == TCP {
		var sockets []net.Conn
		for range strangers {
			socket, err := net.Dial("tcp4", address.String())
			linktest.Must(t, err)
			t.Cleanup(func() { socket.Close() })
			sockets = append(sockets, socket)
		}
		_, _ = io.Copy(io.Discard, sockets[strangers-maxCallers-1]) // until the last has taken its place
		return
	}
	callers, err := enet.NewHost(netip.AddrPortFrom(loopback(), 0), strangers)
	linktest.Must(t, err)
	t.Cleanup(callers.Close)
	for range strangers {
		_, err := callers.Connect(address)
		linktest.Must(t, err)
	}
	for dropped := 0; dropped < strangers-maxCallers; {
		if event, _ := callers.Service(serviceWait); event.Kind == enet.Disconnect {
			dropped++
		}
	}
	socket, err := net.Dial("udp4", address.String())
	linktest.Must(t, err)
	defer socket.Close()
	linktest.Must(t, socket.SetDeadline(time.Now().Add(patience)))
	for id := range uint32(2 * enetPeers) {
		_, err := socket.Write(enetCall(id + 1))
		linktest.Must(t, err)
		_, err = socket.Read(make([]byte, 1500))
		linktest.Must(t, err)
	}
}

func TestSilentStrangersKeepNobodyOut(t *testing.T) {
	onEachKind(t, func(t *testing.T, kind string) {
		host, address := listener(t, kind)
		knocker, _ := connect(t, network(t, kind), host, address)
		knocker.Send([]byte("knock"))
		next(t, host)
		crowd(t, address, kind)
		late, _ := connect(t, network(t, kind), host, address)
		for _, conn := range []*Conn{knocker, late} {
			conn.Send([]byte("here"))
			if got := next(t, host); string(got.Line) != "here" {
				t.Fatalf("%+v", got)
			}
		}
	})
}

func TestOneAddressCannotPushOutAnother(t *testing.T) {
	var p places
	arrive := func(last byte) *Conn {
		conn := NewConn(ENet, netip.AddrPortFrom(netip.AddrFrom4([4]byte{127, 0, 0, last}), 1))
		conn.stream = newENetStream(conn.Remote)
		p.take(conn)
		return conn
	}
	neighbour, admitted := arrive(1), arrive(2)
	admitted.Admit()
	for range 3 * maxCallers {
		arrive(2).spoke.Store(true)
	}
	select {
	case <-admitted.closed:
		t.Error("an admitted guest was dropped")
	default:
	}
	if len(p.callers) != maxCallers || !slices.Contains(p.callers, neighbour) {
		t.Errorf("%d callers, and the neighbour is at %d", len(p.callers), slices.Index(p.callers, neighbour))
	}
}

func TestENetPeerFarAheadOfItsReaderIsDropped(t *testing.T) {
	s := newENetStream(netip.AddrPort{})
	for range 2 * enet.MaxWaiting / enet.MaxPacket {
		s.receive(make([]byte, enet.MaxPacket))
	}
	if _, _, closed := s.takeOutput(); !closed || s.input.Len() > enet.MaxWaiting {
		t.Errorf("it holds %d bytes", s.input.Len())
	}
}

// oldHello is how release 1.0.0 calls, and how it answers a call of another protocol.
const oldHello = `{"type":"hello","protocol":100,"name":"Old","edition":"dawn","nonce":"00000000000000000000000000000000"}`

// oldGame sends oldHello as that release frames it, and gives the line that it is sent.
// It calls peer, or if there is none it listens at own.
func oldGame(t *testing.T, kind string, own, peer netip.AddrPort, listening func()) []byte {
	if kind == TCP {
		var socket net.Conn
		var err error
		if peer.IsValid() {
			socket, err = net.Dial("tcp4", peer.String())
		} else {
			door, opening := net.Listen("tcp4", own.String())
			linktest.Must(t, opening)
			defer door.Close()
			listening()
			socket, err = door.Accept()
		}
		linktest.Must(t, err)
		defer socket.Close()
		_, err = io.WriteString(socket, "\n"+oldHello+"\n")
		linktest.Must(t, err)
		said, _ := io.ReadAll(socket)
		return said
	}
	host, err := enet.NewHost(own, 1)
	linktest.Must(t, err)
	defer host.Close()
	if peer.IsValid() {
		_, err = host.Connect(peer)
		linktest.Must(t, err)
	} else {
		listening()
	}
	var said []byte
	for {
		switch event, _ := host.Service(serviceWait); event.Kind {
		case enet.Connect:
			linktest.Must(t, event.Peer.Send([]byte(oldHello)))
		case enet.Receive:
			said = append(said, event.Data...)
		case enet.Disconnect:
			return said
		}
	}
}

func TestUnencryptedGameIsToldToUpdate(t *testing.T) {
	onEachKind(t, func(t *testing.T, kind string) {
		check := func(said []byte, told Event) {
			if string(said) != `{"type":"hello","protocol":101,"name":"A newer player"}`+"\n" || !errors.Is(told.Err, ErrOlderGame) {
				t.Errorf("it was sent %q, and this game has %+v", said, told)
			}
		}
		host, address := listener(t, kind)
		said := oldGame(t, kind, netip.AddrPortFrom(loopback(), 0), address, nil)
		check(said, next(t, host))

		host.Close()
		guest := network(t, kind)
		said = oldGame(t, kind, address, netip.AddrPort{}, func() { dialOver(t, guest, address, nil) })
		check(said, next(t, guest))
	})
}
