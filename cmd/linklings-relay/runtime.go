package main

import (
	"os"
	"runtime"
	"runtime/debug"
	"runtime/metrics"
	"time"
)

const (
	// heapBudget is what heap and stacks may grow to, for a full relay in 1 GiB.
	heapBudget = 830 << 20
	// The heap may grow by this many percent between collections.
	leastGrowth, mostGrowth = 40, 200
)

// tuneRuntime leaves alone what the operator has set.
func tuneRuntime() {
	// With one thread, the collector has the core for 10 ms at a time. With two,
	// the system shares it out more finely.
	if os.Getenv("GOMAXPROCS") == "" && runtime.GOMAXPROCS(0) == 1 {
		runtime.GOMAXPROCS(2)
	}
	if os.Getenv("GOGC") == "" {
		go paceCollections()
	}
}

// paceCollections makes them as rare as the budget allows, since each delays the
// messages that meet it. A memory limit would do that too, but would have a relay
// that has outgrown it collect without pause.
func paceCollections() {
	samples := []metrics.Sample{{Name: "/gc/heap/live:bytes"}, {Name: "/memory/classes/heap/stacks:bytes"}}
	percent := 0
	for range time.Tick(time.Second / 4) {
		metrics.Read(samples)
		// Setting it stops the world, so it goes by tens.
		if growth := allowedGrowth(int64(samples[0].Value.Uint64()), int64(samples[1].Value.Uint64())) / 10 * 10; growth != percent {
			percent = growth
			debug.SetGCPercent(percent)
		}
	}
}

func allowedGrowth(live, stacks int64) (percent int) {
	return int(min(max(100*(heapBudget-live-stacks)/max(live, 1), leastGrowth), mostGrowth))
}
