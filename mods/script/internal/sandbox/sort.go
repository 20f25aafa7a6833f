package sandbox

import lua "github.com/yuin/gopher-lua"

// A sorter is a quicksort on the median of three. It makes the comparisons that
// Lua 5.1's does, so that equal items end in the same order.
type sorter struct {
	s     *State
	table *Table
	order lua.LValue
}

func tableSort(s *State) int {
	q := sorter{s, s.tableArg(1), s.Arg(2)}
	if q.order != lua.LNil {
		s.FunctionArg(2)
	}
	q.sort(1, q.table.length(s))
	return 0
}

func (q sorter) before(a, b lua.LValue) bool {
	q.s.Charge(helperSteps)
	if q.order == lua.LNil {
		return q.s.less(a, b)
	}
	return lua.LVAsBool(q.s.Call(q.order, a, b))
}

func (q sorter) swap(i, j int) {
	q.s.Charge(helperSteps)
	a, b := q.table.item(i), q.table.item(j)
	q.table.SetItem(q.s, i, b)
	q.table.SetItem(q.s, j, a)
}

// arrange puts two items in order, and tells whether they were not.
func (q sorter) arrange(i, j int) bool {
	reversed := q.before(q.table.item(j), q.table.item(i))
	if reversed {
		q.swap(i, j)
	}
	return reversed
}

func (q sorter) sort(low, high int) {
	for low < high {
		q.arrange(low, high)
		if high-low == 1 {
			return
		}
		middle := low + (high-low)/2
		if !q.arrange(low, middle) {
			q.arrange(middle, high)
		}
		if high-low == 2 {
			return
		}
		split := q.partition(low, middle, high)
		if split-low < high-split {
			q.sort(low, split-1)
			low = split + 1
		} else {
			q.sort(split+1, high)
			high = split - 1
		}
	}
}

// partition gives the place at which the middle item ends.
func (q sorter) partition(low, middle, high int) int {
	pivot := q.table.item(middle)
	q.swap(middle, high-1)
	for up, down := low+1, high-2; ; up, down = up+1, down-1 {
		for ; q.before(q.table.item(up), pivot); up++ {
			q.checkOrder(up <= high)
		}
		for ; q.before(pivot, q.table.item(down)); down-- {
			q.checkOrder(down >= low)
		}
		if down < up {
			q.swap(high-1, up)
			return up
		}
		q.swap(up, down)
	}
}

func (q sorter) checkOrder(consistent bool) {
	if !consistent {
		q.s.Raise("invalid order function for sorting")
	}
}
