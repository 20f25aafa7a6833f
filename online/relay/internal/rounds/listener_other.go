//go:build !linux

package rounds

import "net"

// Listener gives l itself. Relays that are full enough to gain run on Linux.
func Listener(l net.Listener) net.Listener { return l }
