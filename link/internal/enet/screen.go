package enet

import (
	"encoding/binary"
	"unsafe"
)

// ENet's wire format, from protocol.h.
const (
	headerHasTime = 0x80 // in a datagram's first byte
	commandMask   = 0x0f

	sendReliable           = 6
	sendUnreliable         = 7
	sendFragment           = 8
	sendUnsequenced        = 9
	sendUnreliableFragment = 12

	// maxFragments is enough for MaxPacket at ENet's smallest MTU, 576 bytes.
	maxFragments = 64
)

// screen is ENet's intercept callback: it gives 1 to have a datagram ignored.
func screen(host *cHost, _ uintptr) uintptr {
	if evadesLimits(unsafe.Slice(host.receivedData, host.receivedDataLength)) {
		return 1
	}
	return 0
}

// evadesLimits reports a datagram for which ENet would allocate memory that its
// limit on waiting data does not count. It keeps a bit for each fragment that a
// packet claims to have, up to 128 KiB for 25 bytes sent, and it queues
// unreliable packets, empty ones too, without number.
func evadesLimits(datagram []byte) bool {
	commandSizes := [sendUnreliableFragment]int{0, 8, 48, 44, 8, 4, 6, 8, 24, 8, 12, 16}
	at := 2
	if len(datagram) > 0 && datagram[0]&headerHasTime != 0 {
		at = 4
	}
	for at < len(datagram) {
		command := datagram[at:]
		kind := command[0] & commandMask
		if kind >= sendUnreliableFragment || kind == sendUnreliable || kind == sendUnsequenced {
			return true
		}
		size := commandSizes[kind]
		if size == 0 || size > len(command) {
			return false // ENet reads no further either
		}
		switch kind {
		case sendReliable:
			size += int(binary.BigEndian.Uint16(command[4:]))
		case sendFragment:
			if binary.BigEndian.Uint32(command[8:]) > maxFragments {
				return true
			}
			size += int(binary.BigEndian.Uint16(command[6:]))
		}
		at += size
	}
	return false
}
