package script

import (
	"strings"

	lua "github.com/yuin/gopher-lua"
)

// A search finds the matches of a built-in's second argument in its first.
type search struct {
	matcher
	anchored bool
	from     int
	found    span
}

func (m *meter) search(l *lua.LState) *search {
	pattern, anchored := strings.CutPrefix(l.CheckString(2), "^")
	return &search{matcher: matcher{l: l, meter: m, subject: l.CheckString(1), pattern: pattern}, anchored: anchored}
}

// startAt obeys the third argument of find and match.
func (s *search) startAt() *search {
	start := s.l.OptInt(3, 1)
	if start < 0 {
		start += len(s.subject) + 1
	}
	s.from = min(max(start, 1)-1, len(s.subject))
	return s
}

func (s *search) next() bool {
	for s.from <= len(s.subject) {
		s.pay(1)
		s.captures, s.depth = s.captures[:0], 0
		s.found = span{s.from, s.at(s.from, 0)}
		if s.from = max(s.found.end, s.from+1); s.anchored {
			s.from = len(s.subject) + 1
		}
		if s.found.end != noMatch {
			return true
		}
	}
	return false
}

func (s *search) whole() lua.LString { return lua.LString(s.subject[s.found.start:s.found.end]) }

// result is a capture; a pattern with none has the whole match as its first.
func (s *search) result(i int) lua.LValue {
	if i == 0 && len(s.captures) == 0 {
		return s.whole()
	}
	return s.capture(i)
}

func (s *search) push(results int) int {
	for i := range results {
		s.l.Push(s.result(i))
	}
	return results
}

func (s *search) pushNext(l *lua.LState) int {
	if !s.next() {
		l.Push(lua.LNil)
		return 1
	}
	return s.push(max(len(s.captures), 1))
}

func (m *meter) find(l *lua.LState) int {
	s, found := m.search(l).startAt(), false
	if l.ToBool(4) {
		s.pay(len(s.subject) / bytesPerStep)
		at := strings.Index(s.subject[s.from:], l.CheckString(2))
		s.found, found = span{s.from + at, s.from + at + len(l.CheckString(2))}, at >= 0
	} else {
		found = s.next()
	}
	if !found {
		l.Push(lua.LNil)
		return 1
	}
	l.Push(lua.LNumber(s.found.start + 1))
	l.Push(lua.LNumber(s.found.end))
	return 2 + s.push(len(s.captures))
}

func (m *meter) match(l *lua.LState) int { return m.search(l).startAt().pushNext(l) }

func (m *meter) gmatch(l *lua.LState) int {
	s := m.search(l)
	// The strings are upvalues too, so that weigh sees them.
	l.Push(l.NewClosure(s.pushNext, l.Get(1), l.Get(2)))
	return 1
}

func (m *meter) gsub(l *lua.LState) int {
	l.CheckTypes(3, lua.LTString, lua.LTNumber, lua.LTTable, lua.LTFunction)
	s, with, limit := m.search(l), l.Get(3), l.OptInt(4, maxString+1)
	var out strings.Builder
	write := func(text string) {
		if out.WriteString(text); out.Len() > maxString {
			m.chargeString(l, out.Len())
		}
		m.charge(l, 1+len(text)/bytesPerStep, errEndless)
	}
	copied, count := 0, 0
	for ; count < limit && s.next(); count++ {
		write(s.subject[copied:s.found.start])
		s.replace(with, write)
		copied = s.found.end
	}
	write(s.subject[copied:])
	l.Push(lua.LString(out.String()))
	l.Push(lua.LNumber(count))
	return 2
}

func (s *search) replace(with lua.LValue, write func(string)) {
	var value lua.LValue
	switch with.Type() {
	case lua.LTTable:
		value = s.l.GetTable(with, s.result(0))
	case lua.LTFunction:
		s.l.Push(with)
		s.l.Call(s.push(max(len(s.captures), 1)), 1)
		value = s.l.Get(-1)
		s.l.Pop(1)
	default:
		s.expand(lua.LVAsString(with), write)
		return
	}
	if lua.LVIsFalse(value) {
		value = s.whole()
	}
	if !lua.LVCanConvToString(value) {
		s.l.RaiseError("cannot put a %s into a string", value.Type())
	}
	write(lua.LVAsString(value))
}

func (s *search) expand(template string, write func(string)) {
	for {
		plain, rest, _ := strings.Cut(template, "%")
		switch write(plain); {
		case rest == "":
			return
		case rest[0] == '0':
			write(string(s.whole()))
		case rest[0] >= '1' && rest[0] <= '9':
			write(lua.LVAsString(s.result(int(rest[0] - '1'))))
		default:
			write(rest[:1])
		}
		template = rest[1:]
	}
}
