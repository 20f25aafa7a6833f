package script

import (
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"regexp"
	"strconv"
	"strings"

	lua "github.com/yuin/gopher-lua"

	"linklings/mods"
	"linklings/mods/document"
)

// versionNote is where a mod's notes say which version of it last wrote them.
const versionNote = "(version)"

// A mod is one mod's Lua state, and what it has registered.
type mod struct {
	*mods.Entry
	host  *Host
	files fs.FS
	l     *lua.LState // nil without a script
	meter *meter

	listeners         map[string][]*lua.LFunction
	commands, exports map[string]*lua.LFunction
	required          *lua.LTable
	wraps             int

	started bool
	stopped error
	calls   int            // that are under way
	last    *lua.LFunction // called; blamed for a bad result
	draft   Fields         // notes changed in this call, stored only if it succeeds
}

func (m *mod) meets(need mods.Requirement) bool { return need.ID == m.ID }

func (m *mod) start() error {
	proto, err := compile(m.files, m.Script)
	if err != nil {
		return err
	}
	m.meter = newMeter()
	m.l = newSandbox(m.meter)
	m.listeners, m.commands, m.exports = map[string][]*lua.LFunction{}, map[string]*lua.LFunction{}, map[string]*lua.LFunction{}
	m.required = m.l.NewTable()
	m.offerAPI()
	err = m.protect(func() { m.call(m.l.NewFunctionFromProto(proto)) })
	m.started = true
	return cmp.Or(m.stopped, err)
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
	if m.calls == 0 && m.draft != nil {
		if m.stopped == nil {
			m.draft[versionNote] = m.Version
			m.host.game.SetNotes(m.ID, m.draft)
		}
		m.draft = nil
	}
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
			event := m.l.NewTable()
			event.RawSetString("from", lua.LString(from))
			m.call(listener, event)
		}
	}
}

func (m *mod) protect(work func()) error {
	if m.calls++; m.calls == 1 {
		m.meter.begin()
	}
	err := m.l.GPCall(func(*lua.LState) int {
		work()
		return 0
	}, lua.LNil)
	if m.calls--; m.calls == 0 && err == nil {
		if m.meter.check(errEndless); m.meter.unweighed > maxKept/4 {
			m.meter.unweighed = 0
			if weigh(append(m.host.functions(m), m.l.G.Global, m.required, m.l.GetMetatable(lua.LString("")))) > maxKept {
				m.meter.spent = errMemory
			}
		}
	}
	if err = cmp.Or(err, m.meter.spent); err != nil {
		return m.fault(err)
	}
	return nil
}

func (m *mod) call(function *lua.LFunction, args ...lua.LValue) lua.LValue {
	m.l.Push(function)
	for _, arg := range args {
		m.l.Push(arg)
	}
	m.l.Call(len(args), 1)
	result := m.l.Get(-1)
	m.l.Pop(1)
	m.last = function
	return result
}

// await runs other mods' code. Their time counts against this mod too, so that
// it cannot loop on their allowances, but their memory does not.
func (m *mod) await(others func()) {
	m.meter.check(errEndless)
	others()
	m.meter.readHeap()
	m.meter.charge(m.l, stepsPerCheck, errEndless)
}

var (
	placed = regexp.MustCompile(`(?s)^([^\n:]+\.lua):(\d+): *(.*)`)
	traced = regexp.MustCompile(`\t([^\n:]+\.lua):(\d+):`)
)

// fault gives an error the file and line at which Lua raised it.
func (m *mod) fault(err error) error {
	fault := &document.Fault{File: m.Script, Reason: err.Error()}
	if m.last != nil && m.last.Proto != nil {
		fault.File, fault.Line = m.last.Proto.SourceName, m.last.Proto.LineDefined
	}
	if raised, ok := errors.AsType[*lua.ApiError](err); ok {
		fault.Reason = raised.Object.String()
		place := placed.FindStringSubmatch(fault.Reason)
		if place != nil {
			fault.Reason = place[3]
		} else {
			place = traced.FindStringSubmatch(raised.StackTrace)
		}
		if place != nil {
			fault.File = place[1]
			fault.Line, _ = strconv.Atoi(place[2])
		}
	}
	fault.Reason = strings.TrimSpace(fmt.Sprintf("%.300s", fault.Reason))
	return fault
}
