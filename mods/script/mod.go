package script

import (
	"cmp"
	"io/fs"
	"maps"
	"slices"
	"strings"

	lua "github.com/yuin/gopher-lua"

	"linklings/mods"
	"linklings/mods/document"
	"linklings/mods/script/internal/sandbox"
)

const (
	// versionNote is where a mod's notes say which version of it last wrote them.
	versionNote = "(version)"
	maxSource   = 64 << 10
	// What it costs to look for a file, and to wait for other mods, in steps.
	fileSteps, awaitSteps = 5_000, 500
)

// A mod is one mod's Lua state, and what it has registered.
type mod struct {
	*mods.Entry
	host  *Host
	files fs.FS
	state *sandbox.State // nil without a script, and once it has stopped

	listeners         map[string][]*lua.LFunction
	commands, exports map[string]*lua.LFunction
	required          map[string]lua.LValue
	wraps             int

	started bool
	stopped error
	calls   int            // that are under way
	last    *lua.LFunction // called; blamed for a bad result
	draft   Fields         // notes changed in this call, stored only if it succeeds
}

func (m *mod) meets(need mods.Requirement) bool { return need.ID == m.ID }

// idle reports a script that is running, but is not in a call.
func (m *mod) idle() bool { return m.state != nil && m.stopped == nil && m.calls == 0 }

func (m *mod) start() error {
	m.state = sandbox.New()
	m.listeners, m.commands, m.exports = map[string][]*lua.LFunction{}, map[string]*lua.LFunction{}, map[string]*lua.LFunction{}
	m.required = map[string]lua.LValue{}
	var main *lua.LFunction
	var mistake error
	// Compiling the entry script has an allowance of its own.
	err := m.protect(func() {
		m.offerAPI()
		main, mistake = m.load(m.Script)
	})
	if err != nil || mistake != nil {
		return cmp.Or(mistake, err)
	}
	err = m.protect(func() { m.call(main) })
	m.started = true
	return cmp.Or(m.stopped, err)
}

func (m *mod) load(file string) (*lua.LFunction, error) {
	return m.state.Load(file, func() (string, error) {
		m.state.Charge(fileSteps)
		info, err := fs.Stat(m.files, file)
		if err != nil || !strings.HasSuffix(file, ".lua") {
			return "", &document.Fault{File: file, Reason: "the mod has no such .lua file"}
		}
		if info.Size() > maxSource {
			return "", &document.Fault{File: file, Reason: "a script may be 64 KiB long"}
		}
		data, err := fs.ReadFile(m.files, file)
		if err != nil {
			return "", &document.Fault{File: file, Reason: err.Error()}
		}
		text, err := document.Text(data)
		if err != nil {
			return "", &document.Fault{File: file, Reason: err.Error()}
		}
		return text, nil
	})
}

// run does work in the mod's state, and reports whether the mod survived it.
func (m *mod) run(work func()) bool {
	if m.stopped != nil {
		return false
	}
	err := m.protect(func() {
		if m.calls == 1 {
			m.upgrade()
		}
		work()
	})
	if err != nil {
		m.host.stop(m, err)
	}
	m.host.limitMemory()
	if m.calls == 0 && m.draft != nil {
		if m.stopped == nil {
			m.draft[versionNote] = m.Version
			m.host.game.SetNotes(m.ID, m.draft)
		}
		m.draft = nil
	}
	m.release()
	return m.stopped == nil
}

// upgrade lets the mod convert notes that another version of it wrote.
func (m *mod) upgrade() {
	if m.host.game == nil {
		return
	}
	notes := m.host.game.Notes(m.ID)
	if from := notes[versionNote]; from != "" && from != m.Version {
		m.draft = maps.Clone(notes)
		for _, listener := range m.listeners["upgrade"] {
			event := m.state.NewTable()
			event.SetField(m.state, "from", m.state.NewString(from))
			m.call(listener, event.Value())
		}
	}
}

// release lets go of a stopped mod's memory, once none of its code is running.
func (m *mod) release() {
	if m.stopped != nil && m.calls == 0 {
		m.state, m.listeners, m.commands, m.exports, m.required, m.last = nil, nil, nil, nil, nil, nil
	}
}

func (m *mod) protect(work func()) error {
	if m.calls == 0 {
		m.state.Begin()
	}
	m.calls++
	fault := m.state.Protect(work)
	m.calls--
	if m.calls == 0 {
		m.host.steps += int64(m.state.Steps())
	}
	if m.calls == 0 && fault == nil {
		if err := m.state.CheckKept(m.held); err != nil {
			fault = &document.Fault{Reason: err.Error(), OverLimit: true}
		}
	}
	if fault == nil {
		return nil
	}
	if fault.File == "" && m.last != nil {
		fault.File, fault.Line = m.state.Locate(m.last)
	}
	fault.File = cmp.Or(fault.File, m.Script)
	return fault
}

// held lists all that the mod has handed to the host.
func (m *mod) held() []lua.LValue {
	var held []lua.LValue
	for _, functions := range []map[string]*lua.LFunction{m.commands, m.exports} {
		for name, function := range functions {
			held = append(held, lua.LString(name), function)
		}
	}
	for event, listeners := range m.listeners {
		for _, listener := range listeners {
			held = append(held, lua.LString(event), listener)
		}
	}
	for _, wrappers := range m.host.wrappers {
		for _, w := range wrappers {
			if w.mod == m {
				held = append(held, w.function)
			}
		}
	}
	return slices.AppendSeq(held, maps.Values(m.required))
}

func (m *mod) call(function *lua.LFunction, args ...lua.LValue) lua.LValue {
	result := m.state.Call(function, args...)
	m.last = function
	return result
}

// await runs other mods' code. Their steps count against this mod too, so that it
// cannot loop on their allowances, but not so many that their runaway stops it.
func (m *mod) await(others func()) {
	m.state.CheckStack() // since they may call back
	before := m.host.steps
	others()
	m.state.Charge(awaitSteps + int(min(m.host.steps-before, sandbox.MaxSteps/4)))
}
