package sandbox

import (
	"math"
	"strings"

	lua "github.com/yuin/gopher-lua"
)

const (
	maxMetaChain = 100
	// In the site of a call, the object of a method comes first and the function second.
	calledOperand = 1
	noOperand     = -1
)

// An arithmetic is an operator on numbers.
type arithmetic struct {
	event string
	apply func(m *meter, a, b float64) float64
}

var arithmetics = map[string]arithmetic{
	"+": {"__add", func(_ *meter, a, b float64) float64 { return a + b }},
	"-": {"__sub", func(_ *meter, a, b float64) float64 { return a - b }},
	"*": {"__mul", func(_ *meter, a, b float64) float64 { return a * b }},
	"/": {"__div", func(_ *meter, a, b float64) float64 { return a / b }},
	// The conversion keeps the product from being fused with the difference.
	"%": {"__mod", func(_ *meter, a, b float64) float64 { return a - float64(math.Floor(a/b)*b) }},
	"^": {"__pow", power},
}

// defineOperators makes the helpers that rewritten code calls, and those that
// the machine falls back on for whatever is not a plain number or function.
func (s *State) defineOperators() {
	builtins := map[string]Builtin{
		"==": comparison(s.equal),
		"~=": comparison(func(a, b lua.LValue) bool { return !s.equal(a, b) }),
		"<":  comparison(s.less),
		">":  comparison(func(a, b lua.LValue) bool { return s.less(b, a) }),
		"<=": comparison(s.lessOrEqual),
		">=": comparison(func(a, b lua.LValue) bool { return s.lessOrEqual(b, a) }),

		"__index": func(s *State) int { return s.Return(s.index(current(s.Arg(1)), s.Arg(2))) },
		"__newindex": func(s *State) int {
			s.store(current(s.Arg(1)), current(s.Arg(2)), s.Arg(3))
			return 0
		},
		"__call": callObject,
		"__len":  lengthOf,
		"__unm":  negate,

		"values": func(s *State) int {
			s.Charge(s.Args() / valuesPerStep)
			return s.Args()
		},
		"cell":          newCell,
		"arg":           packArg,
		"spill":         newSpill,
		"initial value": loopNumber("initial value"),
		"limit":         loopNumber("limit"),
		"step":          loopNumber("step"),
	}
	for _, operator := range arithmetics {
		builtins[operator.event] = operator.run
	}
	s.helpers = map[string]*lua.LFunction{}
	for name, builtin := range builtins {
		s.helpers[name] = s.newHelper(builtin)
		if strings.HasPrefix(name, "__") {
			s.operators.RawSetString(name, s.helpers[name])
		}
	}
}

func (s *State) metatable(value lua.LValue) *Table {
	if table, ok := AsTable(value); ok {
		return table.meta
	}
	if value.Type() == lua.LTString {
		return s.stringMeta
	}
	return nil
}

func (s *State) metamethod(value lua.LValue, event string) lua.LValue {
	meta := s.metatable(value)
	if meta == nil {
		return lua.LNil
	}
	s.Charge(helperSteps)
	return meta.Get(lua.LString(event))
}

func (s *State) eitherMetamethod(a, b lua.LValue, event string) lua.LValue {
	if method := s.metamethod(a, event); method != lua.LNil {
		return method
	}
	return s.metamethod(b, event)
}

func (s *State) index(object, key lua.LValue) lua.LValue {
	position := 0
	for range maxMetaChain {
		s.Charge(callSteps)
		table, isTable := AsTable(object)
		if isTable {
			s.chargeCompared(key)
			if value := table.Get(key); value != lua.LNil {
				return value
			}
		}
		method := s.metamethod(object, "__index")
		switch {
		case method == lua.LNil && isTable:
			return lua.LNil
		case method == lua.LNil:
			s.raiseOperand("index", position, object)
		case method.Type() == lua.LTFunction:
			return s.Call(method, object, key)
		}
		object, position = method, noOperand
	}
	s.raiseRuntime("loop in gettable")
	return nil
}

func (s *State) store(object, key, value lua.LValue) {
	position := 0
	for range maxMetaChain {
		method := s.metamethod(object, "__newindex")
		if table, ok := AsTable(object); ok {
			if method == lua.LNil || table.Get(key) != lua.LNil {
				table.set(s, key, value)
				return
			}
			s.checkKey(key)
		}
		switch {
		case method == lua.LNil:
			s.raiseOperand("index", position, object)
		case method.Type() == lua.LTFunction:
			s.Call(method, object, key, value)
			return
		}
		object, position = method, noOperand
	}
	s.raiseRuntime("loop in settable")
}

func callObject(s *State) int {
	method := s.metamethod(s.Arg(1), "__call")
	if method.Type() != lua.LTFunction {
		s.raiseOperand("call", calledOperand, s.Arg(1))
	}
	s.Charge(callSteps + s.Args())
	s.l.Insert(method, 1)
	s.l.Call(s.Args()-1, lua.MultRet)
	s.Charge(s.Args() / valuesPerStep)
	return s.Args()
}

func lengthOf(s *State) int {
	table, ok := AsTable(s.Arg(1))
	if !ok {
		s.raiseOperand("get length of", 0, s.Arg(1))
	}
	return s.Return(lua.LNumber(table.length(s)))
}

func negate(s *State) int {
	value := s.Arg(1)
	if n, ok := s.toNumber(value); ok {
		return s.Return(lua.LNumber(-n))
	}
	method := s.metamethod(value, "__unm")
	if method == lua.LNil {
		s.raiseOperand("perform arithmetic on", 0, value)
	}
	return s.Return(s.Call(method, value, value))
}

func (o arithmetic) run(s *State) int {
	a, b := current(s.Arg(1)), s.Arg(2)
	x, leftFits := s.toNumber(a)
	y, rightFits := s.toNumber(b)
	if leftFits && rightFits {
		return s.Return(lua.LNumber(o.apply(&s.meter, x, y)))
	}
	method := s.eitherMetamethod(a, b, o.event)
	switch {
	case method != lua.LNil:
	case leftFits:
		s.raiseOperand("perform arithmetic on", 1, b)
	default:
		s.raiseOperand("perform arithmetic on", 0, a)
	}
	return s.Return(s.Call(method, a, b))
}

// concat joins from the right, and each run of strings and numbers at once.
func concat(s *State, values []lua.LValue) lua.LValue {
	for last := len(values) - 1; last > 0; {
		a, b := values[last-1], values[last]
		if lua.LVCanConvToString(a) && lua.LVCanConvToString(b) {
			first := last - 1
			for first > 0 && lua.LVCanConvToString(values[first-1]) {
				first--
			}
			values[first], last = s.join(values[first:last+1]), first
			continue
		}
		method := s.eitherMetamethod(a, b, "__concat")
		switch {
		case method != lua.LNil:
		case lua.LVCanConvToString(a):
			s.raiseOperand("concatenate", last, b)
		default:
			s.raiseOperand("concatenate", last-1, a)
		}
		last--
		values[last] = s.Call(method, a, b)
	}
	return values[0]
}

func (s *State) join(values []lua.LValue) lua.LValue {
	parts, length := make([]string, len(values)), 0
	for i, value := range values {
		parts[i], _ = s.toText(value)
		length += len(parts[i])
		s.checkLength(length)
	}
	return s.NewString(strings.Join(parts, ""))
}

func loopNumber(role string) Builtin {
	return func(s *State) int {
		n, ok := s.toNumber(s.Arg(1))
		if !ok {
			s.raiseRuntime("'for' %s must be a number", role)
		}
		return s.Return(lua.LNumber(n))
	}
}
