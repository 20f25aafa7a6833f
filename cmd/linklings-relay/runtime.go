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
	// The heap is mostly connections and logs that stay, so doubling it between
	// collections would buy little.
	if os.Getenv("GOGC") == "" {
		debug.SetGCPercent(50)
	}
}
