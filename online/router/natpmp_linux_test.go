package router

import (
	"errors"
	"net"
	"net/netip"
	"os"
	"testing"

	natpmp "github.com/jackpal/go-nat-pmp"
)

// The library tells a result code only in words, which a new version may change.
func TestNATPMPRefusalIsToldFromSilence(t *testing.T) {
	const port, notAuthorised, answerBit = 5351, 2, 0x80
	gateway := netip.AddrFrom4([4]byte{127, 53, byte(os.Getpid() >> 8), byte(os.Getpid())}) // the port is fixed, so each run has an address
	socket, err := net.ListenUDP("udp4", net.UDPAddrFromAddrPort(netip.AddrPortFrom(gateway, port)))
	if err != nil {
		t.Fatal(err)
	}
	defer socket.Close()
	go func() {
		for request := make([]byte, 12); ; {
			_, from, err := socket.ReadFromUDP(request)
			if err != nil {
				return
			}
			answer := [16]byte{1: answerBit | request[1], 3: notAuthorised}
			_, _ = socket.WriteToUDP(answer[:], from) // the client asks again
		}
	}()
	const longEnough = 30 * patience
	router := natPMP{natpmp.NewClientWithTimeout(gateway.AsSlice(), longEnough)}
	_, _, err = router.open(netip.MustParseAddrPort("127.0.0.1:7779"), 7779)
	if !errors.Is(err, errRefused) {
		t.Errorf("the error is %v", err)
	}
}
