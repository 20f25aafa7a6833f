//go:build !linux && !darwin && !windows

package adapter

import "net"

func systemDetails([]net.Interface) map[int]details { return nil }
