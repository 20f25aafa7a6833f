package script

import (
	"regexp"
	"strings"

	lua "github.com/yuin/gopher-lua"
)

// newSandbox makes a state with only those built-ins that reach nothing outside
// it, each of them metered.
func newSandbox(m *meter) *lua.LState {
	l := lua.NewState(lua.Options{SkipOpenLibs: true, CallStackSize: maxCallDepth})
	for _, open := range []lua.LGFunction{lua.OpenBase, lua.OpenTable, lua.OpenString, lua.OpenMath} {
		l.Push(l.NewFunction(open))
		l.Call(0, 0)
	}
	strs, tables := l.GetGlobal("string").(*lua.LTable), l.GetGlobal("table").(*lua.LTable)
	m.keep(l.G.Global, "_G assert error getmetatable ipairs math next pairs pcall rawequal rawget rawset select setmetatable string table tonumber tostring type unpack")
	m.keep(strs, "__index byte char format len lower rep reverse sub upper")
	m.keep(tables, "concat insert maxn remove sort")
	m.keep(l.GetGlobal("math").(*lua.LTable), "abs ceil cos exp floor fmod huge log max min modf pi pow random sin sqrt tan")

	guard(strs, "rep", func(l *lua.LState) {
		m.chargeString(l, int(min(float64(len(l.CheckString(1)))*float64(max(l.CheckInt(2), 0)), maxString+1)))
	})
	guard(strs, "format", m.beforeFormat)
	guard(tables, "concat", m.beforeJoin)
	guard(tables, "sort", func(l *lua.LState) { m.charge(l, 16*l.CheckTable(1).Len(), errEndless) })
	guard(tables, "insert", func(l *lua.LState) {
		if l.CheckTable(1).Len() >= maxList-1 {
			l.RaiseError("a list may hold at most %d items", maxList-1)
		}
	})
	l.SetFuncs(strs, map[string]lua.LGFunction{"find": m.find, "match": m.match, "gmatch": m.gmatch, "gsub": m.gsub})
	l.SetGlobal(concatName, l.NewFunction(m.concat))
	l.SetContext(m)
	return l
}

// keep empties a library of all but the named members, and has its functions
// pay for the strings that they are given.
func (m *meter) keep(library *lua.LTable, names string) {
	kept := map[string]lua.LValue{}
	for name := range strings.FieldsSeq(names) {
		kept[name] = library.RawGetString(name)
	}
	library.ForEach(func(name, _ lua.LValue) { library.RawSet(name, lua.LNil) })
	for name, member := range kept {
		if library.RawSetString(name, member); member.Type() == lua.LTFunction {
			guard(library, name, func(l *lua.LState) { m.charge(l, l.GetTop()+argumentBytes(l)/bytesPerStep/16, errEndless) })
		}
	}
}

func argumentBytes(l *lua.LState) (size int) {
	for i := range l.GetTop() {
		if text, ok := l.Get(i + 1).(lua.LString); ok {
			size += len(text)
		}
	}
	return size
}

// guard has a check run before a built-in.
func guard(library *lua.LTable, name string, check func(*lua.LState)) {
	function := library.RawGetString(name).(*lua.LFunction)
	builtIn := function.GFunction
	function.GFunction = func(l *lua.LState) int {
		check(l)
		return builtIn(l)
	}
}

var formatVerb = regexp.MustCompile(`%(%|[-+ #0]{0,5}\d{0,2}(\.\d{0,2})?[cdeEfgGioqsxX])`)

// beforeFormat holds a format to Lua's own, since it is handed to Go's, where a
// few bytes can ask for megabytes.
func (m *meter) beforeFormat(l *lua.LState) {
	m.chargeString(l, argumentBytes(l)+100*l.GetTop())
	m.charge(l, len(l.CheckString(1)), errEndless)
	if strings.Contains(formatVerb.ReplaceAllString(l.CheckString(1), ""), "%") {
		l.ArgError(1, "invalid format")
	}
	for i := range l.GetTop() {
		l.CheckTypes(i+1, lua.LTString, lua.LTNumber)
	}
}

func (m *meter) beforeJoin(l *lua.LState) {
	list, separator, size := l.CheckTable(1), len(l.OptString(2, "")), 0
	for i, last := max(l.OptInt(3, 1), 1), min(l.OptInt(4, maxList), list.Len()); i <= last && size <= maxString; i++ {
		size += len(lua.LVAsString(list.RawGetInt(i))) + separator
		m.charge(l, 1, errEndless)
	}
	m.chargeString(l, size)
}

func (m *meter) concat(l *lua.LState) int {
	a, b := l.Get(1), l.Get(2)
	if lua.LVCanConvToString(a) && lua.LVCanConvToString(b) {
		left, right := lua.LVAsString(a), lua.LVAsString(b)
		m.chargeString(l, len(left)+len(right))
		l.Push(lua.LString(left + right))
		return 1
	}
	for _, operand := range []lua.LValue{a, b} {
		if method := l.GetMetaField(operand, "__concat"); method != lua.LNil {
			l.Push(method)
			l.Push(a)
			l.Push(b)
			l.Call(2, 1)
			return 1
		}
	}
	l.RaiseError("cannot join a %s and a %s with ..", a.Type(), b.Type())
	return 0
}
