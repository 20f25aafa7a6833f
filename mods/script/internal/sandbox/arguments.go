package sandbox

import (
	"math"

	lua "github.com/yuin/gopher-lua"
)

// Args tells how many arguments the running built-in has.
func (s *State) Args() int { return s.l.GetTop() }

// Arg is an argument, counted from 1, or nil if it was not given.
func (s *State) Arg(n int) lua.LValue { return s.l.Get(n) }

func (s *State) raiseArgument(n int, problem string) {
	caller, _ := s.rawFrame(1)
	called := caller.operand(calledOperand)
	switch {
	case called.kind == "":
		called.name = "?"
	case called.kind == "method" && n == 1:
		s.Raise("calling '%.200s' on bad self (%s)", called.name, problem)
	case called.kind == "method":
		n--
	}
	s.Raise("bad argument #%d to '%.200s' (%s)", n, called.name, problem)
}

func (s *State) raiseType(n int, expected string) {
	got := "no value"
	if n <= s.Args() {
		got = TypeName(s.Arg(n))
	}
	s.raiseArgument(n, expected+" expected, got "+got)
}

func (s *State) anyArg(n int) lua.LValue {
	if n > s.Args() {
		s.raiseArgument(n, "value expected")
	}
	return s.Arg(n)
}

// StringArg is an argument that must be a string or a number.
func (s *State) StringArg(n int) string {
	text, ok := s.toText(s.Arg(n))
	if !ok {
		s.raiseType(n, "string")
	}
	return text
}

func (s *State) numberArg(n int) float64 {
	number, ok := s.toNumber(s.Arg(n))
	if !ok {
		s.raiseType(n, "number")
	}
	return number
}

// intArg drops a fraction, and holds the number where sums of two cannot overflow on any machine.
func (s *State) intArg(n int) int {
	const most = 1<<30 - 1
	number := s.numberArg(n)
	if math.IsNaN(number) {
		return 0
	}
	return int(max(-most, min(number, most)))
}

// OptionalInt is an argument that must be a number or nil.
func (s *State) OptionalInt(n, otherwise int) int {
	if s.Arg(n) == lua.LNil {
		return otherwise
	}
	return s.intArg(n)
}

func (s *State) tableArg(n int) *Table {
	table, ok := AsTable(s.Arg(n))
	if !ok {
		s.raiseType(n, "table")
	}
	return table
}

// FunctionArg is an argument that must be a function.
func (s *State) FunctionArg(n int) *lua.LFunction {
	function, ok := s.Arg(n).(*lua.LFunction)
	if !ok {
		s.raiseType(n, "function")
	}
	return function
}

// reserve checks that a built-in may give so many results, and charges for them.
func (s *State) reserve(results int) {
	if results > maxValues {
		s.Raise("too many results (20,000 at most)")
	}
	s.Charge(results)
}
