package sandbox

import (
	"unsafe"

	lua "github.com/yuin/gopher-lua"
)

// What things take on a 64-bit machine, at most.
const (
	tableBytes       = 112
	slotBytes        = 16 + 8 // with a number
	entryBytes       = 2 * slotBytes
	indexBytes       = 64 // for each entry of a large table
	functionBytes    = 64
	builtinBytes     = 320
	upvalueBytes     = 56
	environmentBytes = 1024
	// gopher-lua makes numbers 32 at a time, and one keeps them all alive.
	cellBytes = 96 + 32*8

	// A script near the limit is weighed once for this much that it makes.
	weighingGap = 2 << 20
	// Shorter strings count wherever they are held, which is quicker than telling them apart.
	sharedLength = 32
)

func stringBytes(length int) int { return 24 + length + length/4 }

// CheckKept is for between calls. It fails if the state, with the values that
// the game holds for it, has grown past the limit.
func (s *State) CheckKept(held func() []lua.LValue) error {
	if s.unweighed <= max(maxKept-s.kept, weighingGap) {
		return nil
	}
	s.weigh(held)
	if s.kept > maxKept {
		return errKept
	}
	return nil
}

// Kept is for between calls too. It gives about how many bytes the state keeps, and no fewer.
func (s *State) Kept(held func() []lua.LValue) int {
	if s.unweighed > weighingGap/16 {
		s.weigh(held)
	}
	return s.MostKept()
}

// MostKept is Kept without the weighing, so it may count much garbage.
func (s *State) MostKept() int { return s.kept + s.unweighed }

func (s *State) weigh(held func() []lua.LValue) {
	// Values that are left on the old stacks cannot be seen, so they are let go.
	s.l = s.newMachine()
	s.weighings++
	w := scale{mark: s.weighings, bytes: s.code, seen: map[unsafe.Pointer]bool{}}
	for _, root := range append(held(), s.Globals.Value(), s.stringMeta.Value()) {
		w.add(root)
	}
	for len(w.unopened) > 0 && w.bytes <= maxKept {
		last := w.unopened[len(w.unopened)-1]
		w.unopened = w.unopened[:len(w.unopened)-1]
		w.open(last)
	}
	s.kept, s.unweighed = w.bytes, 0
}

// A scale adds up the bytes that can be reached from some values.
type scale struct {
	bytes    int
	mark     int32 // of the tables that are counted
	seen     map[unsafe.Pointer]bool
	unopened []lua.LValue // counted, but for what they hold
}

func (w *scale) firstSight(address unsafe.Pointer) bool {
	seen := w.seen[address]
	w.seen[address] = true
	return !seen
}

func (w *scale) add(value lua.LValue) {
	switch value := value.(type) {
	case lua.LString:
		// Equal strings are not always one string.
		if len(value) < sharedLength || w.firstSight(unsafe.Pointer(unsafe.StringData(string(value)))) {
			w.bytes += stringBytes(len(value))
		}
	case *lua.LUserData:
		if table := value.Value.(*Table); table.mark != w.mark {
			table.mark = w.mark
			w.bytes += tableBytes + len(table.list)*slotBytes + entriesBytes(cap(table.entries))
			w.unopened = append(w.unopened, value)
		}
	case *lua.LFunction:
		if w.firstSight(unsafe.Pointer(value)) {
			w.bytes += functionBytes + len(value.Upvalues)*upvalueBytes
			w.unopened = append(w.unopened, value)
		}
	case *lua.LTable:
		if w.firstSight(unsafe.Pointer(value)) {
			w.bytes += cellBytes
			w.add(current(value))
		}
	}
}

func (w *scale) open(value lua.LValue) {
	if table, ok := AsTable(value); ok {
		for _, item := range table.list {
			w.add(item)
		}
		for _, e := range table.entries {
			w.add(e.key)
			w.add(e.value)
		}
		if table.meta != nil {
			w.add(table.meta.Value())
		}
		return
	}
	function := value.(*lua.LFunction)
	if function.IsG {
		w.bytes += builtinBytes - functionBytes
	}
	for _, upvalue := range function.Upvalues {
		w.add(upvalue.Value())
	}
	if w.firstSight(unsafe.Pointer(function.Env)) {
		w.bytes += environmentBytes
		w.add(globalsOf(function))
	}
}
