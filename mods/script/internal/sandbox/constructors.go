package sandbox

import (
	"math/bits"
	"strings"

	lua "github.com/yuin/gopher-lua"
)

// A cell holds a local that closures share and something assigns to. Closures
// copy the cell, so none depends on gopher-lua to close an upvalue, which it
// does too soon after an error and not at all after some breaks. A cell is one
// of gopher-lua's own tables, which scripts never hold.
func newCell(s *State) int {
	s.allocate(cellBytes)
	cell := s.l.CreateTable(1, 0)
	cell.RawSetInt(1, s.Arg(1))
	return s.Return(cell)
}

// current reads an operand that was passed as its cell. Lua reads a local when
// the operator runs, so "n + f()" sees what f did to n.
func current(operand lua.LValue) lua.LValue {
	if cell, ok := operand.(*lua.LTable); ok {
		return cell.RawGetInt(1)
	}
	return operand
}

// A constructor makes one value of many.
type constructor func(s *State, values []lua.LValue) lua.LValue

// batched takes a constructor's values in a chain of calls, f(a, b)(c, d), since a function has few registers.
func (s *State) batched(calls int, construct constructor) *lua.LFunction {
	collect := func(values []lua.LValue) []lua.LValue {
		for i := range s.Args() {
			values = append(values, s.Arg(i+1))
		}
		return values
	}
	return s.newHelper(func(s *State) int {
		values := collect(make([]lua.LValue, 0, s.Args()))
		if calls == 1 {
			return s.Return(construct(s, values))
		}
		s.allocate(calls * batchSize * slotBytes)
		left := calls - 1
		var more *lua.LFunction
		more = s.newHelper(func(s *State) int {
			values = collect(values)
			left--
			if left > 0 {
				return s.Return(more)
			}
			return s.Return(construct(s, values))
		})
		return s.Return(more)
	})
}

// closure makes functions of a prototype, given its upvalues.
func closure(proto *lua.FunctionProto) constructor {
	return func(s *State, values []lua.LValue) lua.LValue {
		s.Charge(2 * callSteps)
		s.allocate(functionBytes + len(values)*upvalueBytes)
		maker, _ := s.rawFrame(1)
		function := s.l.NewFunctionFromProto(proto)
		function.Env = maker.function.Env
		for i, value := range values {
			function.Upvalues[i] = &lua.Upvalue{}
			function.Upvalues[i].SetValue(detached(value))
		}
		return function
	}
}

// The letters of a table's shape, one for each field that is written.
const (
	itemField  = 'i'
	keyedField = 'k'
	restField  = 'r' // all the values of a call or "..."
)

// tableOf makes tables of one shape.
func tableOf(shape string) constructor {
	const itemsPerStore = 50 // Lua stores items late, which shows when a key names one
	items, keyed := strings.Count(shape, string(itemField)), strings.Count(shape, string(keyedField))
	return func(s *State, values []lua.LValue) lua.LValue {
		table := s.NewTable()
		table.resize(s, max(roundedSize(items), len(values)-2*keyed), keyed)
		waiting, listed := values[:0], 0
		store := func(items []lua.LValue) {
			for _, item := range items {
				listed++
				table.SetItem(s, listed, item)
			}
		}
		for _, field := range shape {
			if len(waiting) == itemsPerStore {
				store(waiting)
				waiting = waiting[:0]
			}
			switch field {
			case itemField:
				waiting, values = append(waiting, values[0]), values[1:]
			case keyedField:
				table.set(s, values[0], values[1])
				values = values[2:]
			}
		}
		store(waiting)
		store(values)
		return table.Value()
	}
}

// roundedSize rounds up to four significant bits, as Lua does for the items of a constructor.
func roundedSize(size int) int {
	dropped := max(bits.Len(uint(size))-4, 0)
	return (size + 1<<dropped - 1) >> dropped << dropped
}

// packArg makes the table "arg" of a function that takes "..." and does not use it.
func packArg(s *State) int {
	table := s.NewTable()
	table.resize(s, s.Args(), 1)
	for i := range s.Args() {
		table.SetItem(s, i+1, s.Arg(i+1))
	}
	table.SetField(s, "n", lua.LNumber(s.Args()))
	return s.Return(table.Value())
}

// newSpill makes the table for the locals that have no register.
func newSpill(s *State) int {
	const room = maxLocals - localsInRegisters
	s.allocate(tableBytes + room*slotBytes)
	return s.Return(s.l.CreateTable(room, 0))
}
