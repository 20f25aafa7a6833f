package sandbox

import lua "github.com/yuin/gopher-lua"

func tableLibrary() map[string]Builtin {
	return map[string]Builtin{
		"concat": tableConcat, "foreach": tableForeach, "foreachi": tableForeachi,
		"insert": tableInsert, "maxn": tableMaxn, "remove": tableRemove, "sort": tableSort,
		"getn": func(s *State) int { return s.Return(lua.LNumber(s.tableArg(1).length(s))) },
	}
}

func tableConcat(s *State) int {
	separator := ""
	if s.Arg(2) != lua.LNil {
		separator = s.StringArg(2)
	}
	table, out := s.tableArg(1), buffer{meter: &s.meter}
	first, last := s.OptionalInt(3, 1), s.OptionalInt(4, table.length(s))
	for n := first; n <= last; n++ {
		text, ok := s.toText(table.item(n))
		if !ok {
			s.Raise("invalid value (%s) at index %d in table for 'concat'", TypeName(table.item(n)), n)
		}
		out.write(text)
		if n < last {
			out.write(separator)
		}
	}
	return s.Return(out.result())
}

func tableForeach(s *State) int {
	table, visit := s.tableArg(1), s.FunctionArg(2)
	for key, value := table.Next(s, lua.LNil); key != lua.LNil; key, value = table.Next(s, key) {
		if result := s.Call(visit, key, value); result != lua.LNil {
			return s.Return(result)
		}
	}
	return 0
}

func tableForeachi(s *State) int {
	table, visit := s.tableArg(1), s.FunctionArg(2)
	for i := range table.length(s) {
		if result := s.Call(visit, lua.LNumber(i+1), table.item(i+1)); result != lua.LNil {
			return s.Return(result)
		}
	}
	return 0
}

// shift moves the items from first to last by one place, up or down.
func (t *Table) shift(s *State, first, last, by int) {
	if first > last {
		return
	}
	for ; by > 0 && last >= max(first, len(t.list)); last-- {
		t.SetItem(s, last+1, t.item(last))
	}
	if min(first, first+by) >= 1 && last <= len(t.list) && first <= last {
		s.Charge((last - first) / movedPerStep)
		copy(t.list[first-1+by:], t.list[first-1:last])
		return
	}
	for i := range last - first + 1 {
		n := first + i
		if by > 0 {
			n = last - i
		}
		s.Charge(1)
		t.SetItem(s, n+by, t.item(n))
	}
}

func tableInsert(s *State) int {
	table := s.tableArg(1)
	length := table.length(s)
	switch s.Args() {
	case 2:
		table.SetItem(s, length+1, s.Arg(2))
	case 3:
		position := s.intArg(2)
		table.shift(s, position, length, +1)
		table.SetItem(s, position, s.Arg(3))
	default:
		s.Raise("wrong number of arguments to 'insert'")
	}
	return 0
}

func tableRemove(s *State) int {
	table := s.tableArg(1)
	length := table.length(s)
	position := s.OptionalInt(2, length)
	if position < 1 || position > length {
		return 0
	}
	removed := table.item(position)
	table.shift(s, position+1, length, -1)
	table.SetItem(s, length, lua.LNil)
	return s.Return(removed)
}

func tableMaxn(s *State) int {
	table, most := s.tableArg(1), lua.LNumber(0)
	for key, _ := table.Next(s, lua.LNil); key != lua.LNil; key, _ = table.Next(s, key) {
		s.Charge(helperSteps)
		if n, ok := key.(lua.LNumber); ok {
			most = max(most, n)
		}
	}
	return s.Return(most)
}
