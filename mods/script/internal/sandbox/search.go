package sandbox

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

func newSearch(s *State) *search {
	s.Charge(2 * callSteps)
	return &search{matcher: matcher{state: s, subject: s.StringArg(1), pattern: s.StringArg(2)}}
}

// anchor obeys a "^" that starts the pattern.
func (x *search) anchor() { x.pattern, x.anchored = strings.CutPrefix(x.pattern, "^") }

// skip obeys the third argument of find and match.
func (x *search) skip() {
	x.from = min(max(fromStart(x.state.OptionalInt(3, 1), x.subject), 1)-1, len(x.subject))
}

func (x *search) next() bool {
	for x.from <= len(x.subject) {
		x.pay(1)
		x.captures, x.depth = x.captures[:0], 0
		x.found = span{x.from, x.at(x.from, 0)}
		x.from = max(x.found.end, x.from+1)
		if x.anchored {
			x.from = len(x.subject) + 1
		}
		if x.found.end != noMatch {
			return true
		}
	}
	return false
}

func (x *search) whole() string { return x.subject[x.found.start:x.found.end] }

// result is a capture; a pattern with none has the whole match as its first.
func (x *search) result(i int) lua.LValue {
	if i == 0 && len(x.captures) == 0 {
		return x.state.substring(x.whole())
	}
	return x.capture(i)
}

func (x *search) results() []lua.LValue {
	results := make([]lua.LValue, max(len(x.captures), 1))
	for i := range results {
		results[i] = x.result(i)
	}
	return results
}

// nextPlain looks for the pattern as mere text.
func (x *search) nextPlain() bool {
	rest := x.subject[x.from:]
	at := strings.Index(rest, x.pattern)
	if at >= 0 {
		rest = rest[:at+len(x.pattern)]
	}
	x.pay(len(rest) / 4)
	x.found = span{x.from + at, x.from + at + len(x.pattern)}
	return at >= 0
}

func stringFind(s *State) int {
	x := newSearch(s)
	x.skip()
	x.pay(len(x.pattern) / bytesPerStep)
	next := x.nextPlain
	if lua.LVIsFalse(s.Arg(4)) && strings.ContainsAny(x.pattern, "^$*+?.([%-") {
		x.anchor()
		next = x.next
	}
	if !next() {
		return s.Return(lua.LNil)
	}
	s.Return(lua.LNumber(x.found.start+1), lua.LNumber(x.found.end))
	for i := range x.captures {
		s.Return(x.capture(i))
	}
	return 2 + len(x.captures)
}

func stringMatch(s *State) int {
	x := newSearch(s)
	x.skip()
	x.anchor()
	if !x.next() {
		return s.Return(lua.LNil)
	}
	return s.Return(x.results()...)
}

func stringGmatch(s *State) int {
	x := newSearch(s)
	return s.Return(s.NewFunction(func(s *State) int {
		x.steps = 0
		defer func() { x.captures = nil }()
		if !x.next() {
			return 0
		}
		return s.Return(x.results()...)
	}, s.Arg(1), s.Arg(2)))
}

func stringGsub(s *State) int {
	x := newSearch(s)
	x.anchor()
	with, limit := s.Arg(3), s.OptionalInt(4, len(x.subject)+1)
	if with == lua.LNil || with.Type() == lua.LTBool {
		s.raiseArgument(3, "string/function/table expected")
	}
	template, isTemplate := s.toText(with)
	out, copied, count := &buffer{meter: &s.meter}, 0, 0
	for ; count < limit && x.next(); count++ {
		out.write(x.subject[copied:x.found.start])
		if isTemplate {
			x.expand(template, out)
		} else {
			out.write(x.replacement(with))
		}
		copied = x.found.end
	}
	out.write(x.subject[copied:])
	return s.Return(out.result(), lua.LNumber(count))
}

// replacement asks a function or a table what to put in place of the match.
func (x *search) replacement(with lua.LValue) string {
	var value lua.LValue
	if with.Type() == lua.LTFunction {
		value = x.state.Call(with, x.results()...)
	} else {
		value = x.state.index(with, x.result(0))
	}
	if lua.LVIsFalse(value) {
		return x.whole()
	}
	text, ok := x.state.toText(value)
	if !ok {
		x.state.Raise("invalid replacement value (a %s)", TypeName(value))
	}
	return text
}

func (x *search) expand(template string, out *buffer) {
	for {
		plain, rest, escaped := strings.Cut(template, "%")
		out.write(plain)
		switch {
		case !escaped:
			return
		case rest == "": // Lua reads the zero that ends a C string
			out.write("\x00")
			return
		case rest[0] == '0':
			out.write(x.whole())
		case rest[0] >= '1' && rest[0] <= '9':
			text, _ := x.state.toText(x.result(int(rest[0] - '1')))
			out.write(text)
		default:
			out.write(rest[:1])
		}
		template = rest[1:]
	}
}
