package enet

import (
	"encoding/binary"
	"net"
	"net/netip"
	"os/exec"
	"runtime"
	"slices"
	"testing"
	"time"

	"linklings/link/internal/linktest"
)

// freeAddress gives a UDP port on loopback that nothing holds.
func freeAddress(t *testing.T) netip.AddrPort {
	socket, err := net.ListenUDP("udp4", &net.UDPAddr{IP: net.IPv4(127, 0, 0, 1)})
	linktest.Must(t, err)
	defer socket.Close()
	return socket.LocalAddr().(*net.UDPAddr).AddrPort()
}

func listening(t *testing.T) (*Host, netip.AddrPort) {
	if !Available() {
		t.Skip("the ENet library is not installed")
	}
	address := freeAddress(t)
	host, err := NewHost(address, 2)
	linktest.Must(t, err)
	return host, address
}

// A library that is there but does not fit layout.go would have every other test skip.
func TestInstalledLibraryIsUsable(t *testing.T) {
	if _, err := open(libraryNames()[0]); err != nil {
		t.Skip("the ENet library is not installed")
	}
	_, err := loaded()
	linktest.Must(t, err)
}

func TestChildProcessDoesNotKeepThePort(t *testing.T) {
	if runtime.GOOS == "windows" {
		t.Skip("there is no cat")
	}
	host, address := listening(t)
	child := exec.Command("cat")
	input, err := child.StdinPipe()
	linktest.Must(t, err)
	output, err := child.StdoutPipe()
	linktest.Must(t, err)
	linktest.Must(t, child.Start())
	defer func() {
		input.Close()
		linktest.Must(t, child.Wait())
	}()
	// Its echo shows that the program has started.
	_, err = input.Write([]byte{1})
	linktest.Must(t, err)
	_, err = output.Read(make([]byte, 1))
	linktest.Must(t, err)

	host.Close()
	again, err := NewHost(address, 1)
	linktest.Must(t, err)
	again.Close()
}

func TestPacketOverTheLimitIsNeverGathered(t *testing.T) {
	host, address := listening(t)
	defer host.Close()
	guest, _ := listening(t)
	defer guest.Close()
	guest.host.maximumPacketSize = defaultLimit
	peer, err := guest.Connect(address)
	linktest.Must(t, err)
	var taken []int
	// Each round gives both ends time for a resend.
	for quietRounds := 0; quietRounds < 100; {
		if event, _ := guest.Service(time.Millisecond); event.Kind == Connect {
			linktest.Must(t, peer.Send(make([]byte, MaxPacket)))
			linktest.Must(t, peer.Send(make([]byte, MaxPacket+1)))
		} else if event.Kind == Disconnect {
			break
		}
		if event, _ := host.Service(time.Millisecond); event.Kind == Receive {
			taken = append(taken, len(event.Data))
		}
		quietRounds += len(taken)
	}
	if !slices.Equal(taken, []int{MaxPacket}) || host.host.maximumWaitingData != MaxWaiting {
		t.Errorf("took packets of %v bytes, and lets %d wait", taken, host.host.maximumWaitingData)
	}
}

func TestDatagramsThatEvadeTheLimitsAreFound(t *testing.T) {
	fragment := func(count uint32) []byte {
		command := make([]byte, 25)
		command[0], command[7] = 0x80|sendFragment, 1
		binary.BigEndian.PutUint32(command[8:], count)
		return command
	}
	header, timed := []byte{0, 0}, []byte{headerHasTime, 0, 0, 0}
	reliable := []byte{0x80 | sendReliable, 0, 0, 1, 0, 1, sendUnreliable}
	for name, c := range map[string]struct {
		datagram []byte
		evades   bool
	}{
		"empty":               {nil, false},
		"honest":              {slices.Concat(timed, reliable, fragment(maxFragments), reliable), false},
		"cut short":           {slices.Concat(timed, fragment(1 << 20)[:20]), false},
		"a million fragments": {slices.Concat(header, fragment(1<<20)), true},
		"behind others":       {slices.Concat(timed, reliable, fragment(2), fragment(maxFragments+1)), true},
		"unreliable":          {slices.Concat(header, []byte{sendUnreliable, 0, 0, 1, 0, 1, 0, 0}), true},
	} {
		if got := evadesLimits(c.datagram); got != c.evades {
			t.Errorf("%s: %t", name, got)
		}
	}
}
