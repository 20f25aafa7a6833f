package script

import (
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"log/slog"
	"maps"
	"slices"
	"strings"
	"unicode/utf8"

	lua "github.com/yuin/gopher-lua"

	"linklings/mods"
	"linklings/mods/document"
)

const (
	maxNote     = 256 // bytes, of a name and of a value
	maxHandlers = 64  // for one event or hook
	// What the dearer calls cost, in steps.
	printSteps, sourceByteSteps = 5_000, 4
)

// offerAPI sets the globals that docs/modding.md describes.
func (m *mod) offerAPI() {
	l := m.l
	self := l.SetFuncs(l.NewTable(), map[string]lua.LGFunction{
		"on": m.on, "hook": m.hook, "command": m.command, "export": m.export,
		"emit": m.emit, "call": m.callOther, "get": m.get, "set": m.set,
	})
	options := Fields{}
	for name, value := range m.Values {
		options[name] = string(value)
	}
	self.RawSetString("id", lua.LString(m.ID))
	self.RawSetString("version", lua.LString(m.Version))
	self.RawSetString("options", options.table(l))
	l.SetGlobal("mod", self)
	l.SetGlobal("game", l.SetFuncs(l.NewTable(), map[string]lua.LGFunction{
		"player": gives(func() lua.LValue { return m.game().Player().table(l) }),
		"flag":   gives(func() lua.LValue { return lua.LNumber(m.game().Flag(l.CheckString(1))) }),
		"count":  gives(func() lua.LValue { return lua.LNumber(m.game().Count(l.CheckString(1))) }),
		"party":  gives(m.party),
	}))
	l.SetFuncs(l.G.Global, map[string]lua.LGFunction{"print": m.print, "require": gives(m.require)})
}

func gives(result func() lua.LValue) lua.LGFunction {
	return func(l *lua.LState) int {
		l.Push(result())
		return 1
	}
}

func (m *mod) game() Game {
	if m.host.game == nil {
		m.l.RaiseError("there is no game yet: do this in a listener, a hook or a command")
	}
	m.meter.charge(m.l, 20, errEndless)
	return m.host.game
}

func (m *mod) party() lua.LValue {
	party := m.l.NewTable()
	for _, creature := range m.game().Party() {
		party.Append(creature.table(m.l))
	}
	return party
}

// registration reads the name and function of mod.on and its like.
func (m *mod) registration() (string, *lua.LFunction) {
	if m.started {
		m.l.RaiseError("this can be done only while the mod loads")
	}
	return m.l.CheckString(1), m.l.CheckFunction(2)
}

func (m *mod) demand(permission mods.Permission) {
	if !slices.Contains(m.Permissions, permission) {
		m.l.RaiseError("this needs permissions = [%q] in mod.toml", permission)
	}
}

func (m *mod) on(l *lua.LState) int {
	event, listener := m.registration()
	events := []string{"enter", "step", "talk", "catch", "heal", "battle", "battle_end", "link_message", "upgrade"}
	if !slices.Contains(events, event) && !strings.HasPrefix(event, "mod.") {
		l.RaiseError("there is no event %.40q%s", event, document.Suggest(event, slices.Values(events)))
	}
	if m.listeners[event] = append(m.listeners[event], listener); len(m.listeners[event]) > maxHandlers {
		l.RaiseError("too many listeners")
	}
	return 0
}

func (m *mod) hook(l *lua.LState) int {
	hook, function := m.registration()
	needs := map[string]mods.Permission{Encounter: mods.MayChangeEncounters, Dialogue: mods.MayChangeDialogue}
	if needs[hook] == "" {
		l.RaiseError("there is no hook %.40q%s", hook, document.Suggest(hook, maps.Keys(needs)))
	}
	m.demand(needs[hook])
	if m.wraps++; m.wraps > maxHandlers {
		l.RaiseError("too many hooks")
	}
	if m.host.wrappers == nil {
		m.host.wrappers = map[string][]wrapper{}
	}
	wrappers := slices.Insert(m.host.wrappers[hook], 0, wrapper{m, function, l.OptInt(3, 0)})
	slices.SortStableFunc(wrappers, func(a, b wrapper) int { return cmp.Compare(b.priority, a.priority) })
	m.host.wrappers[hook] = wrappers
	return 0
}

func (m *mod) command(*lua.LState) int {
	name, function := m.registration()
	m.demand(mods.MayAddCommands)
	m.commands[name] = function
	return 0
}

func (m *mod) export(*lua.LState) int {
	name, function := m.registration()
	m.exports[name] = function
	return 0
}

func (m *mod) emit(l *lua.LState) int {
	event, fields := "mod."+m.ID+"."+l.CheckString(1), readFields(l, l.Get(2))
	m.await(func() { m.host.Notify(m.host.game, event, fields) })
	return 0
}

// callOther calls a dependency's export, and gives nil if it is not running.
func (m *mod) callOther(l *lua.LState) int {
	id, name, fields := l.CheckString(1), l.CheckString(2), readFields(l, l.Get(3))
	if !slices.ContainsFunc(slices.Concat(m.Dependencies, m.Optional), func(need mods.Requirement) bool { return need.ID == id }) {
		l.RaiseError("%.64s is not among the dependencies in mod.toml", id)
	}
	var result Fields
	for _, other := range m.host.mods {
		if other.ID != id {
			continue
		}
		if other.exports[name] == nil {
			l.RaiseError("%s exports no %.40q%s", id, name, document.Suggest(name, maps.Keys(other.exports)))
		}
		m.await(func() {
			other.run(func() { result = readFields(other.l, other.call(other.exports[name], fields.table(other.l))) })
		})
	}
	l.Push(result.table(l))
	return 1
}

func (m *mod) notes() Fields {
	if m.draft != nil {
		return m.draft
	}
	return m.game().Notes(m.ID)
}

func (m *mod) get(l *lua.LState) int {
	value := l.Get(2)
	if note, ok := m.notes()[l.CheckString(1)]; ok {
		value = toLua(note)
	}
	l.Push(value)
	return 1
}

func (m *mod) set(l *lua.LState) int {
	name := l.CheckString(1)
	if m.draft == nil {
		notes := m.notes()
		m.draft = Fields{}
		maps.Copy(m.draft, notes)
	}
	if l.Get(2) == lua.LNil {
		delete(m.draft, name)
		return 0
	}
	value := fromLua(l, l.Get(2))
	_, known := m.draft[name]
	if max(len(name), len(value)) > maxNote || !utf8.ValidString(name) || !utf8.ValidString(value) || !known && len(m.draft) >= maxFields {
		l.RaiseError("a mod may keep %d notes, each up to %d bytes of text", maxFields, maxNote)
	}
	m.draft[name] = value
	return 0
}

func (m *mod) print(l *lua.LState) int {
	m.meter.charge(l, printSteps, errEndless)
	var words []string
	for i := range min(l.GetTop(), 16) {
		words = append(words, fmt.Sprintf("%.200s", l.Get(i+1).String()))
	}
	slog.Info(strings.Join(words, " "), "mod", m.ID)
	return 0
}

// require runs another of the mod's scripts, once: "a.b" is a/b.lua.
func (m *mod) require() lua.LValue {
	file := strings.ReplaceAll(m.l.CheckString(1), ".", "/") + ".lua"
	if result := m.required.RawGetString(file); result != lua.LNil {
		return result
	}
	if info, err := fs.Stat(m.files, file); err == nil {
		m.meter.charge(m.l, int(info.Size())*sourceByteSteps, errEndless)
	}
	proto, err := compile(m.files, file)
	if fault, ok := errors.AsType[*document.Fault](err); ok && fault.Line > 0 {
		m.l.Error(lua.LString(fault.Error()), 0)
	} else if err != nil {
		m.l.RaiseError("%v", err)
	}
	result := m.call(m.l.NewFunctionFromProto(proto))
	if result == lua.LNil {
		result = lua.LTrue
	}
	m.required.RawSetString(file, result)
	return result
}
