package drive

import (
	"fmt"
	"maps"
	"runtime"
	"slices"
	"strings"
)

// Garbage names the places where some play allocates, when it has been played
// once before. It goes by each allocation's stack, since the runtime and other
// goroutines allocate too, whenever they like.
func (p *Player) Garbage(play func()) []string {
	if p.allocated == nil {
		p.allocated = allocationsInPlay()
	}
	play()
	defer func(rate int) { runtime.MemProfileRate = rate }(runtime.MemProfileRate)
	runtime.MemProfileRate = 1
	var before, after runtime.MemStats
	runtime.ReadMemStats(&before)
	profiledPlay(play)
	runtime.ReadMemStats(&after)
	if after.Mallocs == before.Mallocs {
		return nil // which spares two collections
	}
	earlier := p.allocated
	p.allocated = allocationsInPlay()
	return slices.DeleteFunc(slices.Sorted(maps.Keys(p.allocated)), func(place string) bool { return p.allocated[place] == earlier[place] })
}

// profiledPlay marks the stacks that count.
func profiledPlay(play func()) { play() }

// allocationsInPlay counts all those made under profiledPlay so far, by the line of ours that made them.
func allocationsInPlay() map[string]int64 {
	// A profile is up to two collections behind.
	runtime.GC()
	runtime.GC()
	var records []runtime.MemProfileRecord
	count, whole := runtime.MemProfile(nil, true)
	for !whole {
		records = make([]runtime.MemProfileRecord, 2*count)
		count, whole = runtime.MemProfile(records, true)
	}
	counts := map[string]int64{}
	for _, record := range records[:count] {
		if place, inPlay := placeInPlay(record.Stack()); inPlay {
			counts[place] += record.AllocObjects
		}
	}
	return counts
}

func placeInPlay(stack []uintptr) (place string, inPlay bool) {
	frames := runtime.CallersFrames(stack)
	for more := true; more; {
		var frame runtime.Frame
		frame, more = frames.Next()
		if frame.Function == "runtime.acquireSudog" { // its own record of a wait, which it drops at any collection
			return "", false
		}
		if place == "" && strings.HasPrefix(frame.Function, "linklings/") {
			place = fmt.Sprintf("%s:%d", frame.File, frame.Line)
		}
		if strings.HasSuffix(frame.Function, "drive.profiledPlay") {
			return place, true
		}
	}
	return "", false
}
