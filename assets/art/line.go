package art

import (
	"fmt"
	"image"
	"math"
	"strconv"
	"strings"
)

// maxNumber bounds every number in a source, and with it the work of drawing.
const maxNumber = 1024

// A line is one source line split into words.
type line struct {
	where location
	words []string
}

// A location is a line of a file. The zero location is a caller's request.
type location struct {
	file   string
	number int
}

func (l location) String() string {
	if l.file == "" {
		return "request"
	}
	return fmt.Sprintf("%s:%d", l.file, l.number)
}

// sourceError unwinds from a bad line to Load or Image, which return it.
type sourceError struct{ error }

func (l line) fail(format string, args ...any) {
	panic(sourceError{fmt.Errorf("%s: %s", l.where, fmt.Sprintf(format, args...))})
}

func catch(err *error) {
	if r := recover(); r != nil {
		e, ok := r.(sourceError)
		if !ok {
			panic(r)
		}
		*err = e.error
	}
}

func (l line) word(i int) string {
	if i >= len(l.words) {
		l.fail("too few words")
	}
	return l.words[i]
}

func (l line) from(i int) line { l.word(i); return line{l.where, l.words[i:]} }

// nums reads word i as exactly n comma-separated numbers.
func (l line) nums(i, n int) []float64 {
	var out []float64
	for s := range strings.SplitSeq(strings.TrimSuffix(l.word(i), "!"), ",") {
		v, err := strconv.ParseFloat(s, 64)
		if err != nil {
			l.fail("%q is not a number", s)
		}
		if !(math.Abs(v) <= maxNumber) { // written so that NaN fails too
			l.fail("%s is beyond %d", s, maxNumber)
		}
		out = append(out, v)
	}
	if len(out) != n {
		l.fail("%q: want %d numbers", l.word(i), n)
	}
	return out
}

func (l line) vec(i int) vec           { n := l.nums(i, 2); return vec{n[0], n[1]} }
func (l line) point(i int) image.Point { return l.vec(i).pixel() }

// size reads the word after a name as a width and a height, each from 1 to limit.
func (l line) size(limit int) image.Point {
	const i = 2
	p := l.point(i)
	if min(p.X, p.Y) < 1 || max(p.X, p.Y) > limit {
		l.exceed("size %s: each side must be from 1 to %d", l.word(i), limit)
	}
	return p
}

// pairs reads "a=one b=two" after a line's first word.
func pairs(l line) map[rune]string {
	out := map[rune]string{}
	for _, w := range l.words[1:] {
		if len(w) < 3 || w[1] != '=' {
			l.fail("%q: want character=name", w)
		}
		if len(w) > maxName {
			l.exceed("a name may be %d bytes long at most", maxName)
		}
		out[rune(w[0])] = w[2:]
	}
	return out
}
