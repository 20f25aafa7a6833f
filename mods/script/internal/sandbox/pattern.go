package sandbox

import (
	"strings"

	lua "github.com/yuin/gopher-lua"
)

const (
	maxCaptures     = 32
	maxPatternDepth = 1000
	noMatch         = -1
	// The end of a capture that is still open, and of one that marks a position.
	unclosed, position = -1, -2
)

// A matcher runs a Lua pattern and pays for each step, which the library's own
// cannot be made to do.
type matcher struct {
	state            *State
	subject, pattern string
	captures         []span
	depth, steps     int
}

type span struct{ start, end int }

func (x *matcher) pay(steps int) {
	x.steps += steps
	if x.steps > MaxSteps/2 && x.state.steps+steps > MaxSteps {
		x.state.exhaust(errPattern)
	}
	x.state.Charge(steps)
}

// at matches pattern[p:] against subject[s:], and returns where the match ends.
func (x *matcher) at(s, p int) int {
	x.depth++
	if x.depth > maxPatternDepth {
		x.state.Raise("the pattern is too complex (1,000 repeats and captures at most)")
	}
	defer func() { x.depth-- }()
	for s != noMatch && p < len(x.pattern) {
		x.pay(1)
		switch rest := x.pattern[p:]; {
		case strings.HasPrefix(rest, "()"):
			return x.opening(span{s, position}, p+2)
		case rest[0] == '(':
			return x.opening(span{s, unclosed}, p+1)
		case rest[0] == ')':
			return x.closing(s, p+1)
		case rest == "$":
			return pick(s == len(x.subject), s)
		case strings.HasPrefix(rest, "%b"):
			if len(rest) < 4 {
				x.state.Raise("unbalanced pattern")
			}
			s, p = x.balanced(s, rest[2], rest[3]), p+4
		case strings.HasPrefix(rest, "%f"):
			if !strings.HasPrefix(rest, "%f[") {
				x.state.Raise("missing '[' after '%%f' in pattern")
			}
			set := x.item(p + 2)
			s, p = pick(!x.admits(set, x.byteAt(s-1)) && x.admits(set, x.byteAt(s)), s), p+2+len(set)
		case len(rest) > 1 && rest[0] == '%' && rest[1] >= '0' && rest[1] <= '9':
			s, p = x.again(s, int(rest[1])-'1'), p+2
		default:
			item := x.item(p)
			p += len(item)
			if p < len(x.pattern) && strings.IndexByte("*+-?", x.pattern[p]) >= 0 {
				return x.repeated(s, item, x.pattern[p], p+1)
			}
			s = pick(x.fits(item, s), s+1)
		}
	}
	return s
}

func pick(matched bool, end int) int {
	if matched {
		return end
	}
	return noMatch
}

func (x *matcher) byteAt(s int) byte {
	if s < 0 || s >= len(x.subject) {
		return 0
	}
	return x.subject[s]
}

func (x *matcher) repeated(s int, item string, how byte, p int) int {
	if how == '-' {
		for ; ; s++ {
			if end := x.at(s, p); end != noMatch || !x.fits(item, s) {
				return end
			}
		}
	}
	least, most := s, s
	for x.fits(item, most) && (how != '?' || most == s) {
		most++
	}
	if how == '+' {
		least++
	}
	for ; most >= least; most-- {
		if end := x.at(most, p); end != noMatch {
			return end
		}
	}
	return noMatch
}

func (x *matcher) opening(capture span, p int) int {
	if len(x.captures) == maxCaptures {
		x.state.Raise("too many captures")
	}
	x.captures = append(x.captures, capture)
	end := x.at(capture.start, p)
	if end == noMatch {
		x.captures = x.captures[:len(x.captures)-1]
	}
	return end
}

func (x *matcher) closing(s, p int) int {
	for i := len(x.captures) - 1; i >= 0; i-- {
		if x.captures[i].end != unclosed {
			continue
		}
		x.captures[i].end = s
		end := x.at(s, p)
		if end == noMatch {
			x.captures[i].end = unclosed
		}
		return end
	}
	x.state.Raise("invalid pattern capture")
	return noMatch
}

func (x *matcher) balanced(s int, opener, closer byte) int {
	if s == len(x.subject) || x.subject[s] != opener {
		return noMatch
	}
	for open := 1; s+1 < len(x.subject); {
		x.pay(1)
		s++
		switch x.subject[s] {
		case closer:
			open--
			if open == 0 {
				return s + 1
			}
		case opener:
			open++
		}
	}
	return noMatch
}

// item is the part of the pattern at p that stands for one byte.
func (x *matcher) item(p int) string {
	end := p + 1
	switch x.pattern[p] {
	case '%':
		end++
	case '[':
		if strings.HasPrefix(x.pattern[end:], "^") {
			end++
		}
		// A "]" that comes first is a member.
		for first := end; end < len(x.pattern) && (end == first || x.pattern[end] != ']'); end++ {
			if x.pattern[end] == '%' {
				end++
			}
		}
		end++
	}
	switch {
	case end <= len(x.pattern):
	case x.pattern[p] == '%':
		x.state.Raise("malformed pattern (ends with '%%')")
	default:
		x.state.Raise("malformed pattern (missing ']')")
	}
	x.pay((end - p) / 4)
	return x.pattern[p:end]
}

func (x *matcher) fits(item string, s int) bool {
	return s < len(x.subject) && x.admits(item, x.subject[s])
}

func (x *matcher) admits(item string, b byte) bool {
	x.pay(1 + len(item)/4)
	switch item[0] {
	case '.':
		return true
	case '%':
		return inClass(item[1], b)
	case '[':
		members, negated := strings.CutPrefix(item[1:len(item)-1], "^")
		return inSet(members, b) != negated
	}
	return item[0] == b
}

func inSet(members string, b byte) bool {
	for members != "" {
		found, size := members[0] == b, 1
		if members[0] == '%' && len(members) > 1 {
			found, size = inClass(members[1], b), 2
		} else if len(members) > 2 && members[1] == '-' {
			found, size = members[0] <= b && b <= members[2], 3
		}
		if found {
			return true
		}
		members = members[size:]
	}
	return false
}

func inClass(class, b byte) bool {
	var ranges string // pairs of first and last
	switch class | 0x20 {
	case 'a':
		ranges = "azAZ"
	case 'c':
		ranges = "\x00\x1f\x7f\x7f"
	case 'd':
		ranges = "09"
	case 'l':
		ranges = "az"
	case 'p':
		ranges = "!/:@[`{~"
	case 's':
		ranges = "\t\r  "
	case 'u':
		ranges = "AZ"
	case 'w':
		ranges = "azAZ09"
	case 'x':
		ranges = "afAF09"
	case 'z':
		ranges = "\x00\x00"
	default:
		return class == b
	}
	found := false
	for i := 0; i < len(ranges); i += 2 {
		found = found || ranges[i] <= b && b <= ranges[i+1]
	}
	return found == (class >= 'a') // a capital is the class's opposite
}

// again matches the text of an earlier capture.
func (x *matcher) again(s, i int) int {
	if i < 0 || i >= len(x.captures) || x.captures[i].end == unclosed {
		x.state.Raise("invalid capture index")
	}
	c := x.captures[i]
	if c.end == position {
		return noMatch
	}
	x.pay((c.end - c.start) / comparedPerStep)
	return pick(strings.HasPrefix(x.subject[s:], x.subject[c.start:c.end]), s+c.end-c.start)
}

func (x *matcher) capture(i int) lua.LValue {
	if i >= len(x.captures) {
		x.state.Raise("invalid capture index")
	}
	c := x.captures[i]
	switch c.end {
	case unclosed:
		x.state.Raise("unfinished capture")
	case position:
		return lua.LNumber(c.start + 1)
	}
	return x.state.substring(x.subject[c.start:c.end])
}
