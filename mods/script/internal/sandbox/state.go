// Package sandbox runs Lua 5.1 within limits, and with nothing that reaches outside it.
//
// gopher-lua parses, compiles and runs the code. Where it departs from Lua 5.1,
// or does work that cannot be counted, it is corrected from outside: the syntax
// tree is rewritten to the forms that it compiles rightly, and tables, operators
// and the libraries are this package's own.
package sandbox

import (
	"math/rand/v2"

	lua "github.com/yuin/gopher-lua"
)

// A State is one script's world. Only one goroutine may use it at a time.
type State struct {
	Globals *Table

	meter
	l          *lua.LState
	operators  *lua.LTable // gopher-lua's metatable for every value
	helpers    map[string]*lua.LFunction
	env        *lua.LTable // of a function that setfenv has not changed
	stringMeta *Table
	chunks     map[string]*lua.FunctionProto // by file
	sites      []site
	random     *rand.Rand
	weighings  int32
}

// A Builtin reads its arguments from the state, pushes its results, and returns how many they are.
type Builtin func(*State) int

// New makes a state with the libraries open.
func New() *State {
	s := &State{
		chunks: map[string]*lua.FunctionProto{},
		sites:  make([]site, 1),
		random: rand.New(rand.NewPCG(rand.Uint64(), 0)),
	}
	s.l = s.newMachine()
	s.defineOperators()
	s.Globals = s.NewTable()
	s.env = s.environment(s.Globals)
	openBase(s)
	openStrings(s)
	s.Globals.SetField(s, "table", s.Library(tableLibrary()).Value())
	openMath(s)
	return s
}

// newMachine makes the stacks that code runs on. No value refers to them.
func (s *State) newMachine() *lua.LState {
	l := lua.NewState(lua.Options{
		SkipOpenLibs: true, CallStackSize: maxFrames,
		RegistrySize: 1 << 10, RegistryGrowStep: maxStack / 8, RegistryMaxSize: maxStack,
	})
	if s.operators == nil {
		s.operators = l.NewTable()
	}
	for _, sample := range []lua.LValue{lua.LNil, lua.LTrue, lua.LNumber(0), lua.LString(""), &lua.LFunction{}} {
		l.SetMetatable(sample, s.operators)
	}
	l.SetContext(&s.meter)
	return l
}

// environment makes what gopher-lua looks up globals in: an empty table of its own, which leads to ours.
func (s *State) environment(globals *Table) *lua.LTable {
	s.allocate(environmentBytes)
	meta := s.l.CreateTable(0, 2)
	meta.RawSetString("__index", globals.Value())
	meta.RawSetString("__newindex", globals.Value())
	return &lua.LTable{Metatable: meta}
}

func globalsOf(function *lua.LFunction) lua.LValue {
	return function.Env.Metatable.(*lua.LTable).RawGetString("__index")
}

// NewFunction makes a built-in, which keeps alive only the values that are named here.
func (s *State) NewFunction(builtin Builtin, keeps ...lua.LValue) *lua.LFunction {
	s.allocate(builtinBytes + len(keeps)*upvalueBytes)
	function := s.l.NewClosure(func(l *lua.LState) int {
		s.Charge(callSteps + l.GetTop()/valuesPerStep)
		return builtin(s)
	}, keeps...)
	function.Env = s.env
	return function
}

// newHelper makes a function that does an operator's work. Scripts never hold
// one, and its lack of an environment keeps it out of the levels of an error.
func (s *State) newHelper(builtin Builtin) *lua.LFunction {
	return &lua.LFunction{IsG: true, GFunction: func(*lua.LState) int {
		s.Charge(helperSteps)
		return builtin(s)
	}}
}

// Library makes a table of built-ins.
func (s *State) Library(builtins map[string]Builtin) *Table {
	library := s.NewTable()
	library.SetBuiltins(s, builtins)
	return library
}

// Call calls a value and gives its first result.
func (s *State) Call(function lua.LValue, args ...lua.LValue) lua.LValue {
	s.Charge(callSteps)
	s.l.Push(function)
	for _, arg := range args {
		s.l.Push(arg)
	}
	s.l.Call(len(args), 1)
	result := s.l.Get(-1)
	s.l.Pop(1)
	return result
}

// Return pushes a built-in's results.
func (s *State) Return(results ...lua.LValue) int {
	for _, result := range results {
		s.l.Push(result)
	}
	return len(results)
}
