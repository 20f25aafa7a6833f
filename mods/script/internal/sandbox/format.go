package sandbox

import (
	"fmt"
	"math"
	"strconv"
	"strings"
)

const noPrecision = -1

// A directive is one "%" of a format, which means what it does to C's printf.
type directive struct {
	flags            string
	width, precision int
	verb             byte
}

func stringFormat(s *State) int {
	format, out := s.StringArg(1), buffer{meter: &s.meter}
	for arg := 1; ; {
		plain, rest, found := strings.Cut(format, "%")
		out.write(plain)
		if !found {
			return s.Return(out.result())
		}
		if strings.HasPrefix(rest, "%") {
			out.write("%")
			format = rest[1:]
			continue
		}
		arg++
		if arg > s.Args() {
			s.raiseArgument(arg, "no value")
		}
		var d directive
		s.Charge(numberTextSteps)
		d, format = readDirective(s, rest)
		out.write(d.apply(s, arg))
	}
}

func readDirective(s *State, format string) (d directive, rest string) {
	d.flags, d.precision = leading(format, "-+ #0"), noPrecision
	rest = format[len(d.flags):]
	s.Charge(len(d.flags))
	if len(d.flags) > 5 {
		s.Raise("invalid format (repeated flags)")
	}
	number := func() int {
		written := leading(rest, digits)
		s.Charge(len(written))
		if len(written) > 2 {
			s.Raise("invalid format (width or precision too long)")
		}
		rest = rest[len(written):]
		n, _ := strconv.Atoi("0" + written)
		return n
	}
	d.width = number()
	if strings.HasPrefix(rest, ".") {
		rest = rest[1:]
		d.precision = number()
	}
	if rest == "" {
		s.Raise("invalid option '%%' to 'format'")
	}
	d.verb = rest[0]
	return d, rest[1:]
}

func (d directive) has(flag string) bool { return strings.Contains(d.flags, flag) }

var quoting = strings.NewReplacer(`"`, `\"`, `\`, `\\`, "\n", "\\\n", "\r", `\r`, "\x00", `\000`)

func (d directive) apply(s *State, arg int) string {
	switch d.verb {
	case 'c':
		return d.pad("", string([]byte{byte(s.intArg(arg))}), false)
	case 'd', 'i', 'o', 'u', 'x', 'X':
		return d.integer(s.numberArg(arg))
	case 'e', 'E', 'f', 'g', 'G':
		n := s.numberArg(arg)
		_, exponent := math.Frexp(n)
		// Many digits, or a far exponent, are worked out by long arithmetic.
		if d.verb == 'f' || d.precision > 14 {
			s.Charge(numberTextSteps + max(exponent, -exponent)*4 + d.precision)
		}
		return d.float(n)
	case 'q':
		text := s.StringArg(arg)
		s.Charge(len(text) / 2)
		return `"` + quoting.Replace(text) + `"`
	case 's':
		text := s.StringArg(arg)
		if d.precision != noPrecision {
			text = text[:min(d.precision, len(text))]
		}
		return d.pad("", text, false)
	}
	s.Raise("invalid option '%%%s' to 'format'", []byte{d.verb})
	return ""
}

func (d directive) pad(prefix, text string, mayUseZeros bool) string {
	missing := max(d.width-len(prefix)-len(text), 0)
	switch {
	case d.has("-"):
		return prefix + text + strings.Repeat(" ", missing)
	case d.has("0") && mayUseZeros:
		return prefix + strings.Repeat("0", missing) + text
	}
	return strings.Repeat(" ", missing) + prefix + text
}

func (d directive) sign(negative bool) string {
	switch {
	case negative:
		return "-"
	case d.has("+"):
		return "+"
	case d.has(" "):
		return " "
	}
	return ""
}

func (d directive) cased(text string) string {
	if d.verb < 'a' {
		return strings.ToUpper(text)
	}
	return text
}

func (d directive) integer(n float64) string {
	signed := d.verb == 'd' || d.verb == 'i'
	whole := uint64(1 << 63) // what x86 makes of a number out of range
	switch {
	case math.Abs(n) < 1<<63:
		whole = uint64(int64(n))
	case signed:
	case n >= 1<<64:
		whole = 0
	case n > 0:
		whole = uint64(n)
	}
	prefix, base := "", 10
	switch d.verb {
	case 'd', 'i':
		prefix = d.sign(int64(whole) < 0)
		if int64(whole) < 0 {
			whole = -whole
		}
	case 'o':
		base = 8
	case 'x', 'X':
		base = 16
		if d.has("#") && whole != 0 {
			prefix = "0x"
		}
	}
	digits := strconv.FormatUint(whole, base)
	if whole == 0 && d.precision == 0 {
		digits = ""
	}
	digits = strings.Repeat("0", max(d.precision-len(digits), 0)) + digits
	if d.verb == 'o' && d.has("#") && !strings.HasPrefix(digits, "0") {
		digits = "0" + digits
	}
	return d.cased(d.pad(prefix, digits, d.precision == noPrecision))
}

func (d directive) float(n float64) string {
	sign, size := d.sign(math.Signbit(n)), math.Abs(n)
	if math.IsNaN(n) || math.IsInf(n, 0) {
		return d.cased(d.pad(sign, formatNumber(size), false))
	}
	precision, verb := d.precision, d.verb|0x20
	if precision == noPrecision {
		precision = 6
	}
	if verb == 'g' && d.has("#") { // keeps the zeros that "%g" drops
		precision = max(precision, 1) - 1
		_, power, _ := strings.Cut(strconv.FormatFloat(size, 'e', precision, 64), "e")
		exponent, _ := strconv.Atoi(power)
		verb = 'e'
		if exponent >= -4 && exponent <= precision {
			verb, precision = 'f', precision-exponent
		}
	}
	digits := strconv.FormatFloat(size, verb, precision, 64)
	if d.has("#") && precision == 0 {
		point := strings.IndexByte(digits+"e", 'e')
		digits = fmt.Sprintf("%s.%s", digits[:point], digits[point:])
	}
	return d.cased(d.pad(sign, digits, true))
}
