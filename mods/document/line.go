package document

import (
	"slices"
	"strconv"
	"strings"
)

// Path leads to a value: keys, and list positions counted from 1.
type Path []string

func (p Path) String() string { return strings.Join(p, ".") }

// Join returns a new path that continues p.
func (p Path) Join(steps ...string) Path { return slices.Concat(p, steps) }

// A locator walks a file that is known to parse. The TOML library keeps its own
// positions to itself, and holds one for all the items of a list.
type locator struct {
	tokens      []string
	line        int
	want        Path
	best, found int // steps of want matched, and on which line
}

// line finds the value at path, or the nearest one that encloses it.
func (f *File) line(path Path) int {
	l := locator{tokens: slices.Collect(tokens(f.Text)), line: 1, want: path}
	var table Path
	items := map[string]int{} // [[lists]] by path
	for l.skipBlank(); len(l.tokens) > 0; l.skipBlank() {
		if !l.accept("[") {
			l.pair(table)
			continue
		}
		list, key := l.accept("["), l.key()
		table = nil
		for i, step := range key {
			table = table.Join(step)
			if list && i == len(key)-1 {
				items[table.String()]++
			}
			if n := items[table.String()]; n > 0 {
				table = table.Join(strconv.Itoa(n))
			}
		}
		l.visit(table)
		l.accept("]")
		l.accept("]")
	}
	return l.found
}

func (l *locator) visit(path Path) {
	n := 0
	for n < len(path) && n < len(l.want) && path[n] == l.want[n] {
		n++
	}
	if n > l.best {
		l.best, l.found = n, l.line
	}
}

func (l *locator) pair(table Path) {
	path := table.Join(l.key()...)
	l.accept("=")
	l.value(path)
}

func (l *locator) value(path Path) {
	l.visit(path)
	switch {
	case l.accept("["):
		for n := 1; l.more("]"); n++ {
			l.value(path.Join(strconv.Itoa(n)))
		}
	case l.accept("{"):
		for l.more("}") {
			l.pair(path)
		}
	default:
		for l.next(); len(l.tokens) > 0 && !strings.ContainsAny(l.tokens[0][:1], ",]}#\n"); {
			l.next()
		}
	}
}

func (l *locator) key() (key Path) {
	for dotted := true; dotted; dotted = l.accept(".") {
		key = append(key, strings.Trim(l.next(), `"'`))
	}
	return key
}

// more moves to the next item of a list or inline table, if there is one.
func (l *locator) more(closer string) bool {
	l.skipBlank()
	return len(l.tokens) > 0 && !l.accept(closer)
}

func (l *locator) skipBlank() {
	for len(l.tokens) > 0 && strings.ContainsAny(l.tokens[0][:1], ",#\n") {
		l.next()
	}
}

func (l *locator) accept(token string) bool {
	if len(l.tokens) == 0 || l.tokens[0] != token {
		return false
	}
	l.next()
	return true
}

func (l *locator) next() string {
	if len(l.tokens) == 0 {
		return ""
	}
	token := l.tokens[0]
	l.tokens, l.line = l.tokens[1:], l.line+strings.Count(token, "\n")
	return token
}
