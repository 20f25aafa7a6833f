package script

import (
	"maps"
	"slices"
	"strconv"

	lua "github.com/yuin/gopher-lua"
)

const maxFields = 256

// Fields is all that passes between the game and a script, or between scripts:
// a flat table. Lua sees text that spells a number or a truth value as one.
type Fields map[string]string

func toLua(text string) lua.LValue {
	if text == "true" || text == "false" {
		return lua.LBool(text == "true")
	}
	if n, err := strconv.ParseFloat(text, 64); err == nil && n-n == 0 && lua.LNumber(n).String() == text {
		return lua.LNumber(n)
	}
	return lua.LString(text)
}

func fromLua(l *lua.LState, value lua.LValue) string {
	if value.Type() != lua.LTBool && !lua.LVCanConvToString(value) {
		l.RaiseError("expected text, a number or a truth value, found a %s", value.Type())
	}
	return value.String()
}

// table makes Lua's copy of the fields, or nil of nil.
func (f Fields) table(l *lua.LState) lua.LValue {
	if f == nil {
		return lua.LNil
	}
	table := l.CreateTable(0, len(f))
	for _, name := range slices.Sorted(maps.Keys(f)) { // so that pairs is repeatable
		table.RawSetString(name, toLua(f[name]))
	}
	return table
}

func readFields(l *lua.LState, value lua.LValue) Fields {
	if lua.LVIsFalse(value) {
		return nil
	}
	table, ok := value.(*lua.LTable)
	if !ok {
		l.RaiseError("expected a table, found a %s", value.Type())
	}
	fields := Fields{}
	table.ForEach(func(name, value lua.LValue) {
		if fields[name.String()] = fromLua(l, value); len(fields) > maxFields {
			l.RaiseError("a table may pass at most %d fields", maxFields)
		}
	})
	return fields
}
