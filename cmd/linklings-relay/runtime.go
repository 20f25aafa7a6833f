package main

import (
	"os"
	"runtime"
	"runtime/debug"
)

// tuneRuntime leaves alone what the operator has set.
func tuneRuntime() {
	// With one thread, the collector has the core for 10 ms at a time. With two,
	// the system shares it out more finely.
	if os.Getenv("GOMAXPROCS") == "" && runtime.GOMAXPROCS(0) == 1 {
		runtime.GOMAXPROCS(2)
	}
	// The heap is mostly connections and logs that stay, and doubling it between
	// collections would take a full relay to 1 GiB.
	if os.Getenv("GOGC") == "" {
		debug.SetGCPercent(75)
	}
}
