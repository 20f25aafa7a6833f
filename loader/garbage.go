//go:build !js

package loader

import (
	"runtime/debug"
	"sync"

	"linklings/mods"
)

// largeLoad is the memory from which the garbage of loading matters. Left to
// itself, the runtime lets the heap grow to twice what is in use.
const largeLoad mods.Memory = 24 << 20

// largeLoads is shared by all boots, as the collector's setting is.
var largeLoads struct {
	sync.Mutex
	count        int
	usualPercent int
}

// A collector has garbage collected often from when a boot proves large until it ends.
type collector struct{ hurried bool }

func (c *collector) expect(memory mods.Memory) {
	const percent = 15
	if c.hurried || memory < largeLoad {
		return
	}
	c.hurried = true
	debug.FreeOSMemory()
	largeLoads.Lock()
	defer largeLoads.Unlock()
	if largeLoads.count == 0 {
		largeLoads.usualPercent = debug.SetGCPercent(percent)
	}
	largeLoads.count++
}

// collect frees at once what a large boot has dropped, such as a whole archive.
func (c *collector) collect() {
	if c.hurried {
		debug.FreeOSMemory()
	}
}

func (c *collector) finish() {
	if !c.hurried {
		return
	}
	debug.FreeOSMemory()
	largeLoads.Lock()
	defer largeLoads.Unlock()
	largeLoads.count--
	if largeLoads.count == 0 {
		debug.SetGCPercent(largeLoads.usualPercent)
	}
}
