// Package script runs mods' Lua. Each mod has a state of its own with no files,
// processes or network, and an allowance for each call. A mod that throws or
// overspends is stopped, with the mods that depend on it; the game goes on.
package script

import (
	"io/fs"
	"slices"

	lua "github.com/yuin/gopher-lua"

	"linklings/mods"
	"linklings/mods/script/internal/sandbox"
)

// Adventure is the adventure as scripts see it.
type Adventure interface {
	Player() Fields
	Party() []Fields
	Flag(name string) int
	Count(item string) int
	// Notes are what a mod keeps in the save.
	Notes(mod string) Fields
	SetNotes(mod string, notes Fields)
}

// The hooks that a script may wrap.
const (
	Encounter = "encounter"
	Dialogue  = "dialogue"
)

// Host runs the scripts of one boot. Only one goroutine may use it at a time.
type Host struct {
	// Stopped is told of each mod that is stopped after it has started.
	Stopped func(*mods.Entry, error)
	// Beside is what the mods take apart from their scripts, which share the limit with it.
	Beside mods.Memory

	mods     []*mod // in load order
	wrappers map[string][]wrapper
	game     Adventure // during a call
	steps    int64     // that all scripts have taken
}

// A wrapper is one mod's function round a hook.
type wrapper struct {
	mod      *mod
	function *lua.LFunction
	priority int
}

// Start runs a mod's entry script, if it has one, after those of the mods that it
// depends on. If it fails the host is of no further use.
func (h *Host) Start(entry *mods.Entry, files fs.FS) error {
	m := &mod{Entry: entry, host: h, files: files}
	h.mods = append(h.mods, m)
	if entry.Script == "" {
		return nil
	}
	return m.start()
}

// Memory is what the mods take, with all that their scripts keep.
func (h *Host) Memory() mods.Memory {
	return h.total(func(m *mod) int { return m.state.Kept(m.held) })
}

// total passes over a script that is in a call, since it cannot be weighed there.
func (h *Host) total(kept func(*mod) int) mods.Memory {
	total := h.Beside
	for _, m := range h.mods {
		if m.idle() {
			total += mods.Memory(kept(m))
		}
	}
	return total
}

// limitMemory stops the script that keeps most, until the mods are within their limit.
func (h *Host) limitMemory() {
	mostKept := func(m *mod) int {
		if !m.idle() {
			return 0
		}
		return m.state.MostKept()
	}
	for h.total(mostKept) > mods.MaxMemory {
		err := h.Memory().Check()
		largest := slices.MaxFunc(h.mods, func(a, b *mod) int { return mostKept(a) - mostKept(b) })
		if err == nil || !largest.idle() {
			return
		}
		h.stop(largest, err)
	}
}

// Running tells whether any script still listens, wraps or serves a command.
func (h *Host) Running() bool {
	return slices.ContainsFunc(h.mods, func(m *mod) bool { return m.state != nil && m.stopped == nil })
}

// Listens tells whether an event would be heard.
func (h *Host) Listens(event string) bool {
	return slices.ContainsFunc(h.mods, func(m *mod) bool { return m.stopped == nil && m.listeners[event] != nil })
}

// Notify tells an event to its listeners, in load order.
func (h *Host) Notify(game Adventure, event string, fields Fields) {
	h.game = game
	for _, m := range h.mods {
		for _, listener := range m.listeners[event] {
			m.run(func() { m.call(listener, fields.table(m.state)) })
		}
	}
}

// Filter passes a value through a hook's wrappers, highest priority outermost,
// and among equals the mod that loaded last. nil is a value too. A wrapper that
// throws, or gives a value that check refuses, is skipped.
func (h *Host) Filter(game Adventure, hook string, value Fields, check func(Fields) error) Fields {
	h.game = game
	return filter(h.wrappers[hook], value, check)
}

func filter(wrappers []wrapper, value Fields, check func(Fields) error) Fields {
	if len(wrappers) == 0 || value == nil {
		return value
	}
	m, inner := wrappers[0].mod, wrappers[1:]
	checked := func(given lua.LValue) Fields {
		fields := readFields(m.state, given)
		if err := check(fields); err != nil {
			m.state.Raise("%v", err)
		}
		return fields
	}
	// The inner wrappers run once at most, and what they gave then stands.
	var result, fromInner Fields
	passedOn := false
	next := func(s *sandbox.State) int {
		if !passedOn {
			given := value
			if s.Args() > 0 {
				given = checked(s.Arg(1))
			}
			m.await(func() { fromInner, passedOn = filter(inner, given, check), true })
		}
		return s.Return(fromInner.table(s))
	}
	// A script may keep next, which must not keep these tables alive unweighed.
	defer func() { value, fromInner, passedOn = nil, nil, true }()
	switch {
	case m.run(func() {
		result = checked(m.call(wrappers[0].function, m.state.NewFunction(next), value.table(m.state)))
	}):
		return result
	case passedOn:
		return fromInner
	}
	return filter(inner, value, check)
}

func (h *Host) server(command string) *mod {
	for _, m := range slices.Backward(h.mods) {
		if m.commands[command] != nil && m.stopped == nil {
			return m
		}
	}
	return nil
}

// Server gives the id of the mod that serves a command, if any does.
func (h *Host) Server(command string) string {
	if m := h.server(command); m != nil {
		return m.ID
	}
	return ""
}

// Command runs the last-loaded command of a name, and returns the event script
// that it gives, once check has accepted it.
func (h *Host) Command(game Adventure, name string, args []string, check func(string) error) (script string) {
	h.game = game
	m := h.server(name)
	if m == nil {
		return ""
	}
	m.run(func() {
		var values []lua.LValue
		for _, arg := range args {
			values = append(values, toLua(m.state, arg))
		}
		given := m.call(m.commands[name], values...)
		if given == lua.LNil {
			return
		}
		text := fromLua(m.state, given)
		if err := check(text); err != nil {
			m.state.Raise("the command %s gave a bad script: %v", name, err)
		}
		script = text
	})
	return script
}

// stop withdraws a mod and those that depend on it.
func (h *Host) stop(m *mod, reason error) {
	if m.stopped != nil {
		return
	}
	m.stopped = reason
	if h.Stopped != nil {
		h.Stopped(m.Entry, reason)
	}
	for hook, wrappers := range h.wrappers {
		// A copy, since a filter may be going through them.
		h.wrappers[hook] = slices.DeleteFunc(slices.Clone(wrappers), func(w wrapper) bool { return w.mod == m })
	}
	m.release()
	for _, other := range h.mods {
		if other.state != nil && slices.ContainsFunc(other.Dependencies, m.meets) {
			h.stop(other, &mods.Refusal{Key: "mods.needs_stopped", Args: []string{"need", m.ID}})
		}
	}
}
