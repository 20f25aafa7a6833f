package sandbox

import (
	"errors"
	"strconv"
	"strings"

	lua "github.com/yuin/gopher-lua"
)

func openBase(s *State) {
	s.Globals.SetField(s, "_G", s.Globals.Value())
	s.Globals.SetField(s, "_VERSION", lua.LString("Lua 5.1"))
	next, nextItem := s.NewFunction(baseNext), s.NewFunction(baseNextItem)
	s.Globals.SetBuiltins(s, map[string]Builtin{
		"assert": baseAssert, "error": baseError, "pcall": basePcall, "xpcall": baseXpcall,
		"getfenv": baseGetfenv, "setfenv": baseSetfenv, "getmetatable": baseGetmetatable, "setmetatable": baseSetmetatable,
		"next": baseNext, "rawequal": baseRawequal, "rawget": baseRawget, "rawset": baseRawset,
		"select": baseSelect, "unpack": baseUnpack, "tonumber": baseTonumber,
		"ipairs":   func(s *State) int { return s.Return(nextItem, s.tableArg(1).Value(), lua.LNumber(0)) },
		"pairs":    func(s *State) int { return s.Return(next, s.tableArg(1).Value(), lua.LNil) },
		"tostring": func(s *State) int { return s.Return(s.ToString(s.anyArg(1))) },
		"type":     func(s *State) int { return s.Return(s.NewString(TypeName(s.anyArg(1)))) },
	})
}

func baseAssert(s *State) int {
	switch {
	case lua.LVAsBool(s.anyArg(1)):
	case s.Arg(2) == lua.LNil:
		s.Raise("assertion failed!")
	default:
		s.Raise("%s", s.StringArg(2))
	}
	return s.Args()
}

func baseError(s *State) int {
	level := s.OptionalInt(2, 1)
	if message, ok := s.toText(s.Arg(1)); ok && level > 0 {
		s.raiseAt(level, message)
	}
	s.Throw(s.Arg(1))
	return 0
}

// protectedResults puts true before all that is on the stack.
func protectedResults(s *State) int {
	s.Charge(s.Args())
	s.l.Insert(lua.LTrue, 1)
	return s.Args()
}

func basePcall(s *State) int {
	s.anyArg(1)
	if failed := s.catch(s.Args() - 1); failed != nil {
		return s.Return(lua.LFalse, failed.value)
	}
	return protectedResults(s)
}

func baseXpcall(s *State) int {
	const maxHandlings = 200 // an error in the handler goes to the handler
	handler := s.anyArg(2)
	s.l.SetTop(1)
	failed := s.catch(0)
	if failed == nil {
		return protectedResults(s)
	}
	for i := 0; i < maxHandlings && handler.Type() == lua.LTFunction; i++ {
		s.Return(handler, failed.value)
		failed = s.catch(1)
		if failed == nil {
			return s.Return(lua.LFalse, s.Arg(1))
		}
	}
	return s.Return(lua.LFalse, s.NewString("error in error handling"))
}

// functionAt reads an argument that is a function, or the level of one that is running.
func functionAt(s *State, level func() int) *lua.LFunction {
	if function, ok := s.Arg(1).(*lua.LFunction); ok {
		return function
	}
	if level() < 0 {
		s.raiseArgument(1, "level must be non-negative")
	}
	f, found := s.frame(level())
	if !found {
		s.raiseArgument(1, "invalid level")
	}
	if f.function == nil {
		s.Raise("no function environment for tail call at level %d", level())
	}
	return f.function
}

func baseGetfenv(s *State) int {
	return s.Return(globalsOf(functionAt(s, func() int { return s.OptionalInt(1, 1) })))
}

func baseSetfenv(s *State) int {
	globals := s.tableArg(2)
	function := functionAt(s, func() int { return s.intArg(1) })
	if function.IsG {
		s.Raise("'setfenv' cannot change environment of given object")
	}
	function.Env = s.environment(globals)
	return s.Return(function)
}

func baseGetmetatable(s *State) int {
	meta := s.metatable(s.anyArg(1))
	if meta == nil {
		return s.Return(lua.LNil)
	}
	if shown := s.metamethod(s.Arg(1), "__metatable"); shown != lua.LNil {
		return s.Return(shown)
	}
	return s.Return(meta.Value())
}

func baseSetmetatable(s *State) int {
	table := s.tableArg(1)
	meta, isTable := AsTable(s.Arg(2))
	if s.Args() < 2 || !isTable && s.Arg(2) != lua.LNil {
		s.raiseArgument(2, "nil or table expected")
	}
	if s.metamethod(table.Value(), "__metatable") != lua.LNil {
		s.Raise("cannot change a protected metatable")
	}
	table.meta = meta
	return s.Return(table.Value())
}

func baseNext(s *State) int {
	key, value := s.tableArg(1).Next(s, s.Arg(2))
	if key == lua.LNil {
		return s.Return(key)
	}
	return s.Return(key, value)
}

func baseNextItem(s *State) int {
	n := s.intArg(2) + 1
	value := s.tableArg(1).item(n)
	if value == lua.LNil {
		return 0
	}
	return s.Return(lua.LNumber(n), value)
}

func baseRawequal(s *State) int {
	s.chargeCompared(s.anyArg(1))
	return s.Return(lua.LBool(s.Arg(1) == s.anyArg(2)))
}

func baseRawget(s *State) int {
	s.chargeCompared(s.Arg(2))
	return s.Return(s.tableArg(1).Get(s.anyArg(2)))
}

func baseRawset(s *State) int {
	s.tableArg(1).set(s, s.anyArg(2), s.anyArg(3))
	return s.Return(s.Arg(1))
}

func baseSelect(s *State) int {
	if text, ok := s.Arg(1).(lua.LString); ok && strings.HasPrefix(string(text), "#") {
		return s.Return(lua.LNumber(s.Args() - 1))
	}
	from := s.intArg(1)
	if from < 0 {
		from += s.Args()
	}
	if from < 1 {
		s.raiseArgument(1, "index out of range")
	}
	return max(s.Args()-from, 0)
}

func baseUnpack(s *State) int {
	table := s.tableArg(1)
	first, last := s.OptionalInt(2, 1), s.OptionalInt(3, table.length(s))
	count := max(last-first+1, 0)
	s.reserve(count)
	for n := first; n <= last; n++ {
		s.Return(table.item(n))
	}
	return count
}

func baseTonumber(s *State) int {
	base := s.OptionalInt(2, 10)
	if base == 10 {
		if n, ok := s.toNumber(s.anyArg(1)); ok {
			return s.Return(lua.LNumber(n))
		}
		return s.Return(lua.LNil)
	}
	text := s.StringArg(1)
	if base < 2 || base > 36 {
		s.raiseArgument(2, "base out of range")
	}
	s.Charge(numberTextSteps + len(text))
	// As C's strtoul reads it.
	digits, negative := strings.CutPrefix(strings.ToLower(strings.Trim(text, spaces)), "-")
	if !negative {
		digits = strings.TrimPrefix(digits, "+")
	}
	if base == 16 {
		digits = strings.TrimPrefix(digits, "0x")
	}
	n, err := strconv.ParseUint(digits, base, 64)
	switch {
	case errors.Is(err, strconv.ErrSyntax):
		return s.Return(lua.LNil)
	case err == nil && negative:
		n = -n
	}
	return s.Return(lua.LNumber(n))
}
