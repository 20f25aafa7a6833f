package sandbox

import (
	"fmt"
	"math/rand/v2"
	"strings"
)

// dice make a generator's choices.
type dice struct{ *rand.Rand }

func (d dice) pick(choices ...string) string { return choices[d.IntN(len(choices))] }

func (d dice) choose(choices ...func() string) string { return choices[d.IntN(len(choices))]() }

// some joins up to so many choices.
func (d dice) some(most int, choices ...string) string {
	var joined strings.Builder
	for range d.IntN(most + 1) {
		joined.WriteString(d.pick(choices...))
	}
	return joined.String()
}

// attempts makes a program that reports the values, or the error, of each of several expressions.
func attempts(expression func() string) string {
	var program strings.Builder
	for range 8 {
		fmt.Fprintf(&program, "out(pcall(function() return out(%s) end))\n", expression())
	}
	return program.String()
}

func generatePatterns(d dice) string {
	return attempts(func() string {
		subject := `"` + d.some(12, "a", "a", "b", "B", "1", " ", "(", ")", "-", "]", "^", "%", ".", `\n`, `\200`) + `"`
		pattern := `"` + d.some(5, "a", "b", "a", ".", ".", "*", "+", "-", "?", "^", "$", "(", ")", "()", "(.)", "(a*)", "(%w+)", "%1", "%2", "%0", "%b()", "%baa", "%b",
			"%f[%w]", "%f[%z]", "%f", "%a", "%A", "%d", "%l", "%u", "%s", "%S", "%p", "%c", "%x", "%W", "%z", "%g", "%.", "%%", "%", "[", "]", "[^", "[ab]", "[^a]", "[a-c]", "[%a-]", "[]]", "[a-]", "[%]-a]", "[ -%]]") + `"`
		position := func() string { return d.pick("1", "2", "0", "-1", "-3", "20", "-20", "nil", "2.7", "'2'") }
		replacement := d.pick(`"`+d.some(3, "x", "%0", "%1", "%2", "%%", "%", "%a")+`"`, "1.5", "{a = 'T', b = false, [1] = 2, B = {}}", "string.upper", "function(a, b) return b end", "out", "nil")
		return d.pick(
			fmt.Sprintf("string.find(%s, %s, %s, %s)", subject, pattern, position(), d.pick("nil", "nil", "true")),
			fmt.Sprintf("(%s):match(%s, %s)", subject, pattern, position()),
			fmt.Sprintf("(%s):gsub(%s, %s, %s)", subject, pattern, replacement, d.pick("nil", "nil", position())),
			fmt.Sprintf("(function() for a, b in (%s):gmatch(%s) do out(a, b) end end)()", subject, pattern),
			fmt.Sprintf("(%s):%s(%s, %s)", subject, d.pick("sub", "sub", "byte", "byte", "rep", "upper", "lower", "reverse", "len"), position(), position()),
		)
	})
}

func (d dice) numeral() string {
	return d.pick(
		fmt.Sprint(d.IntN(300)-100), fmt.Sprint(d.Float64()*200-100), fmt.Sprintf("%de%d", 1+d.IntN(99), d.IntN(50)-25), fmt.Sprint(float64(d.IntN(2000))/8),
		d.pick("0", "1", "-1", "2", "10", "0.1", "0.5", "1e14", "1e15", "123456789012345", "2^53", "2^63", "1e100", "1e308", "5e-324", "math.huge", "-math.huge", "tonumber('-0')", "99999.95", "(1/3)"),
	)
}

func generateFormats(d dice) string {
	return attempts(func() string {
		verb, value := d.pick("d", "i", "o", "u", "x", "X", "e", "E", "f", "f", "g", "g", "G", "s", "q", "c", "%", "y", "F"), d.numeral()
		switch {
		case verb == "c":
			value = fmt.Sprint(1 + d.IntN(255))
		case d.IntN(4) == 0 && verb != "o" && verb != "u" && verb != "x" && verb != "X":
			value = d.pick(`"12"`, `"é\r\n\"\\"`, `"text"`, `""`, "nil", "true", "{}")
		case strings.Contains("ouxX", verb): // C leaves it open what becomes of the rest
			value = d.pick(fmt.Sprint(d.IntN(300)-100), "0", "2^53", "2^63", "7.9")
		}
		return fmt.Sprintf(`string.format("<%%%s%s%s%s>", %s)`, d.some(3, "-", "+", " ", "#", "0"), d.pick("", "", "1", "8", "25", "100"), d.pick("", "", ".", ".0", ".1", ".3", ".14", ".40"), verb, value)
	})
}

func generateNumbers(d dice) string {
	return attempts(func() string {
		text := `"` + d.some(5, "1", "0", "7", "9", "0x", "f", "e", "E", "p", ".", "-", "+", " ", `\t`, `\r`, "_", "b", "z", "inf", "nan") + `"`
		a, b := d.numeral(), d.numeral()
		return d.pick(
			fmt.Sprintf("tonumber(%s), tonumber(%[1]s, %s)", text, d.pick("2", "8", "10", "16", "36", "1")),
			fmt.Sprintf("%s %s 1, -%[1]s", text, d.pick("+", "*", "%")),
			fmt.Sprintf("tostring(%s), (%s) .. ''", a, b),
			fmt.Sprintf("out(%s) %s (%s)", a, d.pick("+", "-", "*", "/", "%", "<", "=="), b),
			fmt.Sprintf("math.%s(%s)", d.pick("abs", "ceil", "floor", "sqrt", "modf", "frexp", "deg", "rad"), a),
			fmt.Sprintf("math.%s(%s, %s)", d.pick("fmod", "mod", "max", "min"), a, b),
			fmt.Sprintf("math.ldexp(%s, %d)", a, d.IntN(200)-100),
			// C's own last bit varies, so these are compared to a float's precision.
			fmt.Sprintf("('%%.7g'):format(out(%s) ^ (%s))", a, b),
			fmt.Sprintf("('%%.7g'):format(math.%s(%s))", d.pick("exp", "log", "log10", "sin", "cos", "tan", "asin", "acos", "atan", "sinh", "cosh", "tanh"), fmt.Sprint(d.NormFloat64()*3)),
		)
	})
}

// generateTables does not ask for the length of a list with holes after a key is cleared, when it depends on hashing.
func generateTables(d dice) string {
	holes := d.IntN(2) == 0
	items := []string{"1, ", "2, ", "3, ", "7, ", "x = 1, "}
	if holes {
		items = append(items, "nil, ", "nil, ", "[4] = 4, ", "[9] = 9, ")
	}
	program := "local t = {" + d.some(d.IntN(24), items...) + d.pick("", "", "unpack({5, 6})", "unpack({})") + "}\n"
	for range 12 {
		var step string
		if holes {
			step = d.pick(fmt.Sprintf("t[%d] = 0", d.IntN(20)), fmt.Sprintf("t[%d] = 0", d.IntN(8)), "t[#t + 1] = 1", "table.insert(t, 2)", fmt.Sprintf("t.k%d = 1", d.IntN(9)),
				"out(table.maxn(t), unpack(t))", "for i, v in ipairs(t) do out(i, v) end", "out(pcall(table.concat, t, ','))")
		} else {
			step = d.pick(fmt.Sprintf("t[#t + 1] = %d", d.IntN(50)), "t[#t] = nil", fmt.Sprintf("table.insert(t, %d)", d.IntN(50)), "out(table.remove(t))",
				fmt.Sprintf("table.insert(t, 1 + %d %% (#t + 1), %d)", d.IntN(50), d.IntN(50)), fmt.Sprintf("out(table.remove(t, %d))", d.IntN(9)-1),
				"table.sort(t)", "table.sort(t, function(a, b) return a % 3 < b % 3 end)", "out(pcall(table.sort, t, function(a, b) return a >= b end))",
				fmt.Sprintf("out(pcall(table.concat, t, '-', %d, %s))", d.IntN(4), d.pick("nil", "2", "5")), fmt.Sprintf("out(unpack(t, %d, %d))", d.IntN(5)-1, d.IntN(7)),
				fmt.Sprintf("out(pcall(select, %d, unpack(t)))", d.IntN(9)-4), "for k, v in pairs(t) do t[k] = v + 1 end",
				"do local n = 0 for k in pairs(t) do t[k], n = nil, n + 1 end out(n, next(t)) end")
		}
		program += step + " out(#t, t)\n"
	}
	return program
}

func generateTokens(d dice) string {
	space := func() string {
		return d.some(2, " ", "\t", "\n", "\r", "\r\n", "\n\r", "\f", "\v", "--x\n", "--[[\n]]", "--[==[]]\r]==]", "--[=x\n", "--[\n", "---[[\r", "--'\n")
	}
	token := d.pick(
		d.pick("0", "1", ".5", "0x")+d.some(4, "0", "1", "9", ".", "e", "E", "e+", "e-", "x", "F", "p", "_"),
		`"`+d.some(6, "a", `\n`, `\\`, `\"`, "'", "\\\n", "\\\r\n", `\0`, `\65`, `\255`, `\256`, "1", `\x41`, `\z`, `\q`, `\a\b\f\r\t\v`, "é", "\xff", "--", "[[", "\f", "goto")+`"`,
		fmt.Sprintf("[%s[%s ]%[1]s]", d.pick("", "=="), d.some(6, "a", "\n", "\r\n", "\r", "]=", "=", `\n`, `"`, "--", "\f", "goto", "010")),
		d.pick("goto", "({goto = 1}).goto", "1 .. 2", "'a'..1", "x1e5", "...", "1 - -1", "2^-1", "#'goto'"),
	)
	// The error gives the line that was reached.
	return space() + "out(" + space() + token + " " + space() + ")" + space() + " error('line')" + space()
}
