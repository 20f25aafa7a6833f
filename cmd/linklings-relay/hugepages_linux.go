package main

import (
	"fmt"
	"os"
	"runtime/metrics"
	"strings"
	"time"

	"golang.org/x/sys/unix"
)

const (
	// hugeGrowth is how much the relay's memory grows between two requests for
	// huge pages. A club's relay never makes one, and so stays small.
	hugeGrowth = 96 << 20
	hugePage   = 2 << 20
)

// keepPagesHuge runs for ever. A busy relay touches a different connection's memory
// for each line, and with small pages much of its time goes on finding the page.
func keepPagesHuge() {
	mapped := []metrics.Sample{{Name: "/memory/classes/total:bytes"}}
	var asked uint64
	for range time.Tick(time.Second) {
		metrics.Read(mapped)
		if now := mapped[0].Value.Uint64(); now >= asked+hugeGrowth {
			asked = now
			askForHugePages()
		}
	}
}

// askForHugePages ignores errors: a system that refuses is only slower.
func askForHugePages() {
	regions, _ := os.ReadFile("/proc/self/maps")
	for region := range strings.Lines(string(regions)) {
		var start, end uintptr
		// Private memory that is no file's.
		if _, err := fmt.Sscanf(region, "%x-%x rw-p 00000000 00:00 0", &start, &end); err != nil || end-start < hugePage {
			continue
		}
		_, _, _ = unix.Syscall(unix.SYS_MADVISE, start, end-start, unix.MADV_HUGEPAGE)
		_, _, _ = unix.Syscall(unix.SYS_MADVISE, start, end-start, unix.MADV_COLLAPSE)
	}
}
