package script

import (
	"maps"
	"slices"
	"strconv"

	lua "github.com/yuin/gopher-lua"

	"linklings/mods/script/internal/sandbox"
)

const (
	maxFields  = 256
	fieldSteps = 30 // to pass one in or out
	// maxNumberText is longer than any number is written.
	maxNumberText = 32
)

// Fields is all that passes between the game and a script, or between scripts:
// a flat table. Lua sees text that spells a number or a truth value as one.
type Fields map[string]string

func toLua(s *sandbox.State, text string) lua.LValue {
	s.Charge(fieldSteps)
	if text == "true" || text == "false" {
		return lua.LBool(text == "true")
	}
	if len(text) > maxNumberText {
		return s.NewString(text)
	}
	if n, err := strconv.ParseFloat(text, 64); err == nil && n-n == 0 && lua.LNumber(n).String() == text {
		return lua.LNumber(n)
	}
	return s.NewString(text)
}

// fromLua writes a number with all its digits, so that it comes back the same.
func fromLua(s *sandbox.State, value lua.LValue) string {
	s.Charge(fieldSteps)
	if value.Type() != lua.LTBool && !lua.LVCanConvToString(value) {
		s.Raise("expected text, a number or a truth value, found a %s", sandbox.TypeName(value))
	}
	return value.String()
}

// table makes Lua's copy of the fields, or nil of nil.
func (f Fields) table(s *sandbox.State) lua.LValue {
	if f == nil {
		return lua.LNil
	}
	table := s.NewTable()
	for _, name := range slices.Sorted(maps.Keys(f)) { // so that pairs is repeatable
		table.SetField(s, name, toLua(s, f[name]))
	}
	return table.Value()
}

func readFields(s *sandbox.State, value lua.LValue) Fields {
	if lua.LVIsFalse(value) {
		return nil
	}
	table, ok := sandbox.AsTable(value)
	if !ok {
		s.Raise("expected a table, found a %s", sandbox.TypeName(value))
	}
	fields := Fields{}
	for name, value := table.Next(s, lua.LNil); name != lua.LNil; name, value = table.Next(s, name) {
		fields[fromLua(s, name)] = fromLua(s, value)
		if len(fields) > maxFields {
			s.Raise("a table may pass at most %d fields", maxFields)
		}
	}
	return fields
}
