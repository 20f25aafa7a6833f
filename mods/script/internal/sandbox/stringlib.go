package sandbox

import (
	"math"
	"slices"
	"strings"

	lua "github.com/yuin/gopher-lua"
)

func openStrings(s *State) {
	library := s.Library(map[string]Builtin{
		"byte": stringByte, "char": stringChar, "format": stringFormat, "rep": stringRep, "sub": stringSub,
		"find": stringFind, "match": stringMatch, "gmatch": stringGmatch, "gfind": stringGmatch, "gsub": stringGsub,
		"len":     func(s *State) int { return s.Return(lua.LNumber(len(s.StringArg(1)))) },
		"lower":   editing(func(text []byte) { changeCase(text, 'A', 'a') }),
		"upper":   editing(func(text []byte) { changeCase(text, 'a', 'A') }),
		"reverse": editing(slices.Reverse[[]byte]),
	})
	s.Globals.SetField(s, "string", library.Value())
	s.stringMeta = s.NewTable()
	s.stringMeta.SetField(s, "__index", library.Value())
}

func editing(edit func([]byte)) Builtin {
	return func(s *State) int {
		text := []byte(s.StringArg(1))
		s.Charge(len(text) / bytesPerStep)
		edit(text)
		return s.Return(s.NewString(string(text)))
	}
}

// changeCase changes the 26 letters only, so that other bytes are never damaged.
func changeCase(text []byte, from, to byte) {
	for i, b := range text {
		if b >= from && b < from+26 {
			text[i] = b - from + to
		}
	}
}

// fromStart turns a position that counts from the end into one that does not.
func fromStart(position int, text string) int {
	if position < 0 {
		return max(position+len(text)+1, 0)
	}
	return position
}

func between(text string, first, last int) string {
	first, last = max(fromStart(first, text), 1), min(fromStart(last, text), len(text))
	if first > last {
		return ""
	}
	return text[first-1 : last]
}

func stringSub(s *State) int {
	return s.Return(s.substring(between(s.StringArg(1), s.intArg(2), s.OptionalInt(3, -1))))
}

func stringByte(s *State) int {
	text, first := s.StringArg(1), s.OptionalInt(2, 1)
	part := between(text, first, s.OptionalInt(3, first))
	s.reserve(len(part))
	for i := range len(part) {
		s.Return(lua.LNumber(part[i]))
	}
	return len(part)
}

func stringChar(s *State) int {
	text := make([]byte, s.Args())
	for i := range text {
		code := s.intArg(i + 1)
		if code < 0 || code > math.MaxUint8 {
			s.raiseArgument(i+1, "invalid value")
		}
		text[i] = byte(code)
	}
	return s.Return(s.NewString(string(text)))
}

func stringRep(s *State) int {
	text, count := s.StringArg(1), max(s.intArg(2), 0)
	s.checkLength(int(min(int64(len(text))*int64(count), maxString+1)))
	return s.Return(s.NewString(strings.Repeat(text, count)))
}
