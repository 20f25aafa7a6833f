package enet

import "unsafe"

// These mirror enet.h from 1.3.12 on, as far as the last field that is used.
type (
	cAddress struct {
		host [4]byte // network order
		port uint16
		_    uint16
	}
	cHost struct {
		socket             cSocket
		_                  cAddress
		_                  [6]uint32 // bandwidths to recalculateBandwidthLimits
		peers              *cPeer
		peerCount          uintptr
		_                  uintptr        // channelLimit
		_                  uint32         // serviceTime
		_                  [2]uintptr     // dispatchQueue
		_                  uint32         // totalQueued
		_                  uintptr        // packetSize
		_                  uint16         // headerFlags
		_                  [32][48]byte   // commands
		_                  uintptr        // commandCount
		_                  [65][2]uintptr // buffers
		_                  [6]uintptr     // bufferCount, checksum, compressor
		_                  [2][4096]byte  // packetData
		_                  cAddress       // receivedAddress
		receivedData       *byte
		receivedDataLength uintptr
		_                  [4]uint32 // totals
		intercept          uintptr
		_                  [3]uintptr // connectedPeers to duplicatePeers
		maximumPacketSize  uintptr
		maximumWaitingData uintptr
	}
	cPeer struct {
		_       [3]uintptr // dispatchList, host
		_       [3]uint32  // peer, connection and session ids
		address cAddress
		_       uintptr // data
		state   int32
	}
	cPacket struct {
		_      uintptr // referenceCount
		_      uint32  // flags
		data   *byte
		length uintptr
	}
	cEvent struct {
		kind   int32
		peer   *cPeer
		_      uint8  // channelID
		_      uint32 // data
		packet *cPacket
	}
)

const (
	packetReliable         = 1
	stateAcknowledgingCall = 2
	// defaultLimit is ENet's own for both a packet and a peer's waiting data.
	defaultLimit = 32 << 20
)

// measure checks cHost against a real host and finds the size of a peer, which
// differs between releases. The host is never serviced, so it sends nothing.
func (l *library) measure() (ok bool) {
	host := l.createHost(nil, 2)
	if host == nil {
		return false
	}
	defer l.hostDestroy(host)
	first, second := l.hostConnect(host, &cAddress{}, 1, 0), l.hostConnect(host, &cAddress{}, 1, 0)
	l.peerSize = uintptr(unsafe.Pointer(second)) - uintptr(unsafe.Pointer(first))
	return second != nil && host.peers == first && host.maximumPacketSize == defaultLimit && host.maximumWaitingData == defaultLimit
}
