package main

import (
	"os"
	"runtime"
)

// tuneRuntime leaves alone what the operator has set.
func tuneRuntime() {
	// With one thread, the collector has the core for 10 ms at a time. With two,
	// the system shares it out more finely.
	if os.Getenv("GOMAXPROCS") == "" && runtime.GOMAXPROCS(0) == 1 {
		runtime.GOMAXPROCS(2)
	}
	go keepPagesHuge()
}
