package sandbox

import (
	"maps"
	"math"
	"math/bits"
	"slices"

	lua "github.com/yuin/gopher-lua"
)

// A table with no more entries than this is searched without an index.
const smallTable = 8

// A Table is a Lua table. gopher-lua's own never forgets a key, fills memory up
// to a far index, and hides its size, so the machine sees these as userdata.
//
// Keys move between the list and the entries at the moments when Lua 5.1 moves
// them, since the length of a list with holes depends on it.
type Table struct {
	userdata lua.LUserData
	meta     *Table
	list     []lua.LValue // at keys from 1; Go's nil for none
	entries  []entry      // in the order of their coming
	index    map[lua.LValue]int32
	cleared  int32 // entries with no value, kept so that a traversal can go on
	mark     int32
}

type entry struct{ key, value lua.LValue }

// NewTable makes an empty table.
func (s *State) NewTable() *Table {
	s.allocate(tableBytes)
	t := &Table{}
	t.userdata = lua.LUserData{Value: t, Metatable: s.operators}
	return t
}

// AsTable tells whether a value is a table.
func AsTable(value lua.LValue) (*Table, bool) {
	if userdata, ok := value.(*lua.LUserData); ok {
		return userdata.Value.(*Table), true
	}
	return nil, false
}

// Value is the table as scripts hold it.
func (t *Table) Value() lua.LValue { return &t.userdata }

func entriesBytes(room int) int {
	if room <= smallTable {
		return room * entryBytes
	}
	return room * (entryBytes + indexBytes)
}

// listKey gives a key as a whole number from 1, or else 0.
func listKey(key lua.LValue) int {
	if n, ok := key.(lua.LNumber); ok && n >= 1 && n <= 1<<26 && lua.LNumber(int(n)) == n {
		return int(n)
	}
	return 0
}

func (t *Table) find(key lua.LValue) int {
	if t.index == nil {
		return slices.IndexFunc(t.entries, func(e entry) bool { return e.key == key })
	}
	return int(t.index[key]) - 1
}

func orNil(value lua.LValue) lua.LValue {
	if value == nil {
		return lua.LNil
	}
	return value
}

// detached copies a number out of the block of 32 that gopher-lua made it in.
func detached(value lua.LValue) lua.LValue {
	if n, ok := value.(lua.LNumber); ok {
		return lua.LNumber(math.Float64frombits(math.Float64bits(float64(n))))
	}
	return value
}

// Get reads a key, with no metamethod.
func (t *Table) Get(key lua.LValue) lua.LValue {
	if n := listKey(key); n > 0 && n <= len(t.list) {
		return orNil(t.list[n-1])
	}
	if at := t.find(key); at >= 0 {
		return orNil(t.entries[at].value)
	}
	return lua.LNil
}

func (t *Table) item(n int) lua.LValue {
	if n > 0 && n <= len(t.list) {
		return orNil(t.list[n-1])
	}
	return t.Get(lua.LNumber(n))
}

// SetItem writes at a whole number, with no metamethod.
func (t *Table) SetItem(s *State, n int, value lua.LValue) {
	if n > 0 && n <= len(t.list) {
		t.list[n-1] = stored(value)
		return
	}
	s.Charge(callSteps)
	t.set(s, lua.LNumber(n), value)
}

// SetField writes at a name, with no metamethod.
func (t *Table) SetField(s *State, name string, value lua.LValue) {
	t.set(s, s.NewString(name), value)
}

// SetBuiltins adds functions, in an order that is the same each time.
func (t *Table) SetBuiltins(s *State, builtins map[string]Builtin) {
	for _, name := range slices.Sorted(maps.Keys(builtins)) {
		t.SetField(s, name, s.NewFunction(builtins[name]))
	}
}

func stored(value lua.LValue) lua.LValue {
	if value == lua.LNil {
		return nil
	}
	return detached(value)
}

func (s *State) checkKey(key lua.LValue) {
	if key == lua.LNil {
		s.raiseRuntime("table index is nil")
	}
	if n, ok := key.(lua.LNumber); ok && math.IsNaN(float64(n)) {
		s.raiseRuntime("table index is NaN")
	}
	s.chargeCompared(key)
}

func (t *Table) set(s *State, key, value lua.LValue) {
	if n := listKey(key); n > 0 && n <= len(t.list) {
		t.list[n-1] = stored(value)
		return
	}
	s.checkKey(key)
	at := t.find(key)
	switch {
	case at >= 0:
		e := &t.entries[at]
		if e.value == nil {
			t.cleared--
		}
		e.value = stored(value)
		if e.value == nil {
			t.cleared++
		}
	case value == lua.LNil:
	case len(t.entries) < cap(t.entries):
		t.place(detached(key), detached(value))
	default:
		t.makeRoom(s, key)
		t.place(detached(key), detached(value))
	}
}

// place adds a new key, for which there is room.
func (t *Table) place(key, value lua.LValue) {
	if n := listKey(key); n > 0 && n <= len(t.list) {
		t.list[n-1] = value
		return
	}
	t.entries = append(t.entries, entry{key, value})
	if t.index != nil {
		t.index[key] = int32(len(t.entries))
	}
}

// makeRoom gives the list the greatest power of two that would be over half full.
func (t *Table) makeRoom(s *State, newKey lua.LValue) {
	if t.cleared > 0 && int(t.cleared) >= len(t.entries)/4 {
		t.resize(s, len(t.list), cap(t.entries))
		return
	}
	s.Charge(callSteps + len(t.list)/valuesPerStep)
	var byPower [27]int // how many keys need a list of each power of two
	keys := 0
	count := func(n int) {
		keys++
		if n > 0 {
			byPower[bits.Len(uint(n-1))]++
		}
	}
	count(listKey(newKey))
	for i, value := range t.list {
		if value != nil {
			count(i + 1)
		}
	}
	for _, e := range t.entries {
		if e.value != nil {
			count(listKey(e.key))
		}
	}
	length, listed, within := 0, 0, 0
	for power, more := range byPower {
		within += more
		if more > 0 && within > 1<<power/2 {
			length, listed = 1<<power, within
		}
	}
	// Counting the cleared ones keeps a table that is just full from being rebuilt for every key.
	t.resize(s, length, keys-listed+int(t.cleared))
}

func (t *Table) resize(s *State, length, room int) {
	if room > 0 {
		room = 1 << bits.Len(uint(room-1))
	}
	s.allocate(entriesBytes(room))
	list, entries := t.list, t.entries
	if length != len(list) {
		s.allocate(length * slotBytes)
		t.list = make([]lua.LValue, length)
		copy(t.list, list)
	}
	t.entries, t.index, t.cleared = make([]entry, 0, room), nil, 0
	if room > smallTable {
		t.index = make(map[lua.LValue]int32, room)
	}
	for i := length; i < len(list); i++ {
		if list[i] != nil {
			t.place(lua.LNumber(i+1), list[i])
		}
	}
	for _, e := range entries {
		if e.value != nil {
			s.chargeCompared(e.key)
			t.place(e.key, e.value)
		}
	}
}

// length finds a key that has a value while the next has none.
func (t *Table) length(s *State) int {
	present, absent := 0, len(t.list)
	if absent == 0 || t.list[absent-1] != nil {
		present, absent = absent, absent+1
		for t.item(absent) != lua.LNil && absent < 1<<30 {
			s.Charge(2 * callSteps)
			present, absent = absent, 2*absent
		}
	}
	for absent-present > 1 {
		middle := present + (absent-present)/2
		if t.item(middle) == lua.LNil {
			absent = middle
		} else {
			present = middle
		}
	}
	s.Charge(helperSteps)
	return present
}

// Next gives the key after another, and its value. Before the first and after the last comes nil.
func (t *Table) Next(s *State, key lua.LValue) (next, value lua.LValue) {
	from := listKey(key)
	if key != lua.LNil && (from == 0 || from > len(t.list)) {
		s.chargeCompared(key)
		at := t.find(key)
		if at < 0 {
			s.raiseRuntime("invalid key to 'next'")
		}
		from = len(t.list) + at + 1
	}
	at := from
	for at < len(t.list) && t.list[at] == nil {
		at++
	}
	for at >= len(t.list) && at < len(t.list)+len(t.entries) && t.entries[at-len(t.list)].value == nil {
		at++
	}
	s.Charge(1 + (at-from)/bytesPerStep)
	switch {
	case at < len(t.list):
		return lua.LNumber(at + 1), t.list[at]
	case at < len(t.list)+len(t.entries):
		e := t.entries[at-len(t.list)]
		return e.key, e.value
	}
	return lua.LNil, lua.LNil
}
