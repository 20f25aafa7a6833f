package script

import (
	"cmp"
	"errors"
	"fmt"
	"iter"
	"log/slog"
	"maps"
	"slices"
	"strings"
	"unicode/utf8"

	lua "github.com/yuin/gopher-lua"

	"linklings/mods"
	"linklings/mods/document"
	"linklings/mods/script/internal/sandbox"
)

const (
	maxNote     = 256 // bytes, of a name and of a value
	maxHandlers = 64  // for one event or hook
	// What the dearer calls cost, in steps.
	printSteps, gameSteps, suggestByteSteps = 25_000, 100, 20
)

// offerAPI sets the globals that docs/modding.md describes.
func (m *mod) offerAPI() {
	s := m.state
	self := s.Library(m.ownCalls())
	options := Fields{}
	for name, value := range m.Values {
		options[name] = string(value)
	}
	self.SetField(s, "id", s.NewString(m.ID))
	self.SetField(s, "version", s.NewString(m.Version))
	self.SetField(s, "options", options.table(s))
	s.Globals.SetField(s, "mod", self.Value())
	s.Globals.SetField(s, "game", s.Library(m.gameCalls()).Value())
	s.Globals.SetBuiltins(s, map[string]sandbox.Builtin{"print": m.print, "require": m.require})
}

func (m *mod) ownCalls() map[string]sandbox.Builtin {
	return map[string]sandbox.Builtin{
		"on": m.on, "hook": m.hook, "command": m.command, "export": m.export,
		"emit": m.emit, "call": m.callOther, "get": m.get, "set": m.set,
	}
}

func (m *mod) gameCalls() map[string]sandbox.Builtin {
	return map[string]sandbox.Builtin{
		"player": func(s *sandbox.State) int { return s.Return(m.game().Player().table(s)) },
		"flag":   func(s *sandbox.State) int { return s.Return(lua.LNumber(m.game().Flag(m.name(1)))) },
		"count":  func(s *sandbox.State) int { return s.Return(lua.LNumber(m.game().Count(m.name(1)))) },
		"party":  m.party,
	}
}

func (m *mod) game() Adventure {
	if m.host.game == nil {
		m.state.Raise("there is no game yet: do this in a listener, a hook or a command")
	}
	m.state.Charge(gameSteps)
	return m.host.game
}

func (m *mod) party(s *sandbox.State) int {
	party := s.NewTable()
	for i, creature := range m.game().Party() {
		party.SetItem(s, i+1, creature.table(s))
	}
	return s.Return(party.Value())
}

// name reads an argument, and charges for copying it and looking it up.
func (m *mod) name(n int) string {
	name := m.state.StringArg(n)
	m.state.Charge(len(name))
	return name
}

// suggest names the nearest to a wrong name.
func (m *mod) suggest(name string, names iter.Seq[string]) string {
	for known := range names {
		m.state.Charge(len(known) * suggestByteSteps)
	}
	return document.Suggest(name, names)
}

// registration reads the name and function of mod.on and its like.
func (m *mod) registration() (string, *lua.LFunction) {
	if m.started {
		m.state.Raise("this can be done only while the mod loads")
	}
	m.state.Charge(gameSteps)
	return m.name(1), m.state.FunctionArg(2)
}

func (m *mod) demand(permission mods.Permission) {
	if !slices.Contains(m.Permissions, permission) {
		m.state.Raise("this needs permissions = [%q] in mod.toml", permission)
	}
}

func (m *mod) on(s *sandbox.State) int {
	event, listener := m.registration()
	events := []string{"enter", "step", "talk", "catch", "heal", "battle", "battle_end", "link_message", "upgrade"}
	if !slices.Contains(events, event) && !strings.HasPrefix(event, "mod.") {
		s.Raise("there is no event %.40q%s", event, m.suggest(event, slices.Values(events)))
	}
	if len(m.listeners[event]) == maxHandlers {
		s.Raise("a mod may have %d listeners for an event", maxHandlers)
	}
	m.listeners[event] = append(m.listeners[event], listener)
	return 0
}

func (m *mod) hook(s *sandbox.State) int {
	hook, function := m.registration()
	needs := map[string]mods.Permission{Encounter: mods.MayChangeEncounters, Dialogue: mods.MayChangeDialogue}
	if needs[hook] == "" {
		s.Raise("there is no hook %.40q%s", hook, m.suggest(hook, maps.Keys(needs)))
	}
	m.demand(needs[hook])
	if m.wraps == maxHandlers {
		s.Raise("a mod may have %d hooks", maxHandlers)
	}
	m.wraps++
	if m.host.wrappers == nil {
		m.host.wrappers = map[string][]wrapper{}
	}
	wrappers := slices.Insert(m.host.wrappers[hook], 0, wrapper{m, function, s.OptionalInt(3, 0)})
	slices.SortStableFunc(wrappers, func(a, b wrapper) int { return cmp.Compare(b.priority, a.priority) })
	m.host.wrappers[hook] = wrappers
	return 0
}

func (m *mod) command(*sandbox.State) int {
	name, function := m.registration()
	m.demand(mods.MayAddCommands)
	m.commands[name] = function
	return 0
}

func (m *mod) export(*sandbox.State) int {
	name, function := m.registration()
	m.exports[name] = function
	return 0
}

func (m *mod) emit(s *sandbox.State) int {
	event, fields := "mod."+m.ID+"."+m.name(1), readFields(s, s.Arg(2))
	m.await(func() { m.host.Notify(m.host.game, event, fields) })
	return 0
}

// callOther calls a dependency's export, and gives nil if it is not running.
func (m *mod) callOther(s *sandbox.State) int {
	id, name, fields := m.name(1), m.name(2), readFields(s, s.Arg(3))
	if !slices.ContainsFunc(slices.Concat(m.Dependencies, m.Optional), func(need mods.Requirement) bool { return need.ID == id }) {
		s.Raise("%.64s is not among the dependencies in mod.toml", id)
	}
	var result Fields
	for _, other := range m.host.mods {
		if other.ID != id || other.stopped != nil {
			continue
		}
		if other.exports[name] == nil {
			s.Raise("%s exports no %.40q%s", id, name, m.suggest(name, maps.Keys(other.exports)))
		}
		m.await(func() {
			other.run(func() { result = readFields(other.state, other.call(other.exports[name], fields.table(other.state))) })
		})
	}
	return s.Return(result.table(s))
}

func (m *mod) notes() Fields {
	if m.draft != nil {
		return m.draft
	}
	return m.game().Notes(m.ID)
}

func (m *mod) get(s *sandbox.State) int {
	value := s.Arg(2)
	if note, ok := m.notes()[m.name(1)]; ok {
		value = toLua(s, note)
	}
	return s.Return(value)
}

func (m *mod) set(s *sandbox.State) int {
	name := m.name(1)
	if m.draft == nil {
		notes := m.notes()
		m.draft = Fields{}
		maps.Copy(m.draft, notes)
	}
	if s.Arg(2) == lua.LNil {
		delete(m.draft, name)
		return 0
	}
	value := fromLua(s, s.Arg(2))
	_, known := m.draft[name]
	if max(len(name), len(value)) > maxNote || !utf8.ValidString(name) || !utf8.ValidString(value) || !known && len(m.draft) >= maxFields {
		s.Raise("a mod may keep %d notes, each up to %d bytes of text", maxFields, maxNote)
	}
	m.draft[name] = value
	return 0
}

func (m *mod) print(s *sandbox.State) int {
	s.Charge(printSteps)
	var words []string
	for i := range min(s.Args(), 16) {
		words = append(words, fmt.Sprintf("%.200s", sandbox.Describe(s.ToString(s.Arg(i+1)))))
	}
	slog.Info(strings.Join(words, " "), "mod", m.ID)
	return 0
}

// require runs another of the mod's scripts, once: "a.b" is a/b.lua.
func (m *mod) require(s *sandbox.State) int {
	file := strings.ReplaceAll(m.name(1), ".", "/") + ".lua"
	if result := m.required[file]; result != nil {
		return s.Return(result)
	}
	chunk, err := m.load(file)
	if fault, ok := errors.AsType[*document.Fault](err); ok && fault.Line > 0 {
		s.Throw(s.NewString(fault.Error()))
	} else if err != nil {
		s.Raise("%v", err)
	}
	result := m.call(chunk, s.Arg(1))
	if result == lua.LNil {
		result = lua.LTrue
	}
	m.required[file] = result
	return s.Return(result)
}
