// Package enet binds the ENet C library at run time, without cgo. It offers
// reliable packets on one channel, which is all that link play uses.
//
// A Host and its Peers belong to one goroutine.
package enet

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"sync"
	"syscall"

	"github.com/ebitengine/purego"
)

// ErrAbsent means that this computer has no usable ENet library.
var ErrAbsent = errors.New("the ENet library is not installed")

// The versions that layout.go describes, as ENet numbers them.
const (
	firstVersion = 1<<16 | 3<<8 | 12
	lastVersion  = 1<<16 | 3<<8 | 255
)

type library struct {
	linkedVersion       func() uint32
	initialize          func() int32
	hostCreate          func(address *cAddress, peers, channels uintptr, in, out uint32) *cHost
	hostDestroy         func(*cHost)
	hostConnect         func(host *cHost, address *cAddress, channels uintptr, data uint32) *cPeer
	hostService         func(host *cHost, event *cEvent, milliseconds uint32) int32
	packetCreate        func(data *byte, length uintptr, flags uint32) *cPacket
	packetDestroy       func(*cPacket)
	peerSend            func(peer *cPeer, channel uint8, packet *cPacket) int32
	peerTimeout         func(peer *cPeer, limit, minimum, maximum uint32)
	peerDisconnectNow   func(peer *cPeer, data uint32)
	peerDisconnectLater func(peer *cPeer, data uint32)
	peerReset           func(*cPeer)

	peerSize uintptr
	screen   uintptr // the function of that name, as C calls it
}

// loaded opens the library once for the life of the process.
var loaded = sync.OnceValues(func() (*library, error) {
	var places []string
	if program, err := os.Executable(); err == nil {
		for _, name := range libraryNames() {
			places = append(places, filepath.Join(filepath.Dir(program), filepath.Base(name)))
		}
	}
	for _, place := range append(places, libraryNames()...) {
		if handle, err := open(place); err == nil {
			return bind(handle)
		}
	}
	return nil, ErrAbsent
})

func bind(handle uintptr) (*library, error) {
	var l library
	for name, function := range map[string]any{
		"enet_linked_version": &l.linkedVersion, "enet_initialize": &l.initialize,
		"enet_host_create": &l.hostCreate, "enet_host_destroy": &l.hostDestroy,
		"enet_host_connect": &l.hostConnect, "enet_host_service": &l.hostService,
		"enet_packet_create": &l.packetCreate, "enet_packet_destroy": &l.packetDestroy,
		"enet_peer_send": &l.peerSend, "enet_peer_timeout": &l.peerTimeout,
		"enet_peer_disconnect_now": &l.peerDisconnectNow, "enet_peer_disconnect_later": &l.peerDisconnectLater,
		"enet_peer_reset": &l.peerReset,
	} {
		address, err := lookUp(handle, name)
		if err != nil {
			return nil, fmt.Errorf("%w: %w", ErrAbsent, err)
		}
		purego.RegisterFunc(function, address)
	}
	version := l.linkedVersion()
	if version < firstVersion || version > lastVersion || l.initialize() != 0 || !l.measure() {
		return nil, fmt.Errorf("%w: the one found is not a working version 1.3, from 1.3.12 on", ErrAbsent)
	}
	l.screen = purego.NewCallback(screen)
	return &l, nil
}

// createHost keeps the host's socket from child processes, as Go does with its
// own sockets and ENet does not. None can start while the lock is held.
func (l *library) createHost(address *cAddress, peers int) *cHost {
	syscall.ForkLock.RLock()
	defer syscall.ForkLock.RUnlock()
	host := l.hostCreate(address, uintptr(peers), 1, 0, 0)
	if host != nil {
		closeOnExec(host.socket)
	}
	return host
}

// Available reports whether the library is beside the program or on the system.
func Available() bool {
	_, err := loaded()
	return err == nil
}
