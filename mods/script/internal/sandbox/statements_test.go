package sandbox

import (
	"fmt"
	"slices"
	"strings"
)

// A kind is what a generated name holds, most of the time.
type kind byte

const (
	numberKind   kind = 'n'
	stringKind   kind = 's'
	tableKind    kind = 't'
	functionKind kind = 'f'
	anyKind      kind = 'v'
)

// A writer makes programs that use all of the language, and always end.
type writer struct {
	dice
	names         []string // in scope; each starts with its kind
	varargs, loop bool
	depth         int
}

const statementsPrelude = `local fuel = 60
local function burn() fuel = fuel - 1 return fuel < 0 end
local function pass(...) return ... end
local meta = {}
for _, event in ipairs{"add", "sub", "mul", "div", "mod", "unm", "concat", "lt", "eq", "index", "newindex", "call"} do
  meta["__" .. event] = function(a, b) out(event, a, b) return fuel end
end
local object, twin = setmetatable({}, meta), setmetatable({}, meta)
ng, sg, tg, vg, fg = 3, "g", {5, 6, x = 7}, false, pass
local n1, n2, s1, t1, v1, f1 = 1, 2, "a", {1, 2, 3, x = 4, y = 5}, nil, pass
`

// manyConstants are more than an instruction can name. Lua's messages call the later ones '?'.
var manyConstants = "local _ = {" + list(260, numbered("'%d'")) + "}"

func generateStatements(d dice) string {
	w := &writer{dice: d, varargs: true, names: strings.Fields("ng sg tg vg fg n1 n2 s1 t1 v1 f1")}
	var program strings.Builder
	if w.IntN(4) == 0 { // so that the later locals have no registers
		program.WriteString("local _" + strings.Repeat(", _", localsInRegisters-14) + "; local n1, n2, t1 = 1, 2, {x = 3};\n")
	}
	for range 6 {
		program.WriteString(w.statement() + ";\n")
		fmt.Fprintf(&program, "out(pcall(%s, 4, nil, 6));\n", w.function())
	}
	return statementsPrelude + program.String() + "return " + strings.Join(w.names, ", ")
}

func (w *writer) kind() kind { return kind(w.pick("n", "n", "n", "s", "t", "f", "v")[0]) }

func (w *writer) name(k kind) string {
	return w.pick(slices.DeleteFunc(slices.Clone(w.names), func(name string) bool { return kind(name[0]) != k })...)
}

// newName often hides another.
func (w *writer) newName(k kind) string { return fmt.Sprintf("%c%d", k, w.IntN(5)) }

func (w *writer) block(locals ...string) string {
	outer := len(w.names)
	w.names = append(w.names, locals...)
	w.depth++
	var block strings.Builder
	for range 1 + w.IntN(4) {
		block.WriteString(w.statement() + ";\n")
	}
	switch w.IntN(8) {
	case 0:
		block.WriteString("return " + w.values() + "\n")
	case 1, 2:
		if w.loop {
			block.WriteString("break\n")
		}
	}
	w.depth--
	w.names = w.names[:outer]
	return block.String()
}

func (w *writer) loopBody(locals ...string) string {
	defer func(was bool) { w.loop = was }(w.loop)
	w.loop = true
	return w.block(locals...)
}

func (w *writer) function() string { return "function" + w.functionBody() }

func (w *writer) functionBody() string {
	defer func(varargs, loop bool) { w.varargs, w.loop = varargs, loop }(w.varargs, w.loop)
	w.varargs, w.loop = w.IntN(2) == 0, false
	locals := []string{w.newName(numberKind), w.newName(anyKind)}[:w.IntN(3)]
	params := slices.Clone(locals)
	if w.varargs {
		params = append(params, "...")
	}
	if w.depth > 3 {
		return "(" + strings.Join(params, ", ") + ") return 1, 2 end"
	}
	constants := ""
	if w.IntN(40) == 0 {
		constants = manyConstants
	}
	return fmt.Sprintf("(%s) if burn() then return 0 end %s do\n%send return %s, %s end", strings.Join(params, ", "), constants, w.block(locals...), w.name(numberKind), w.name(anyKind))
}

func (w *writer) target(k kind) string {
	if k == numberKind && w.IntN(3) == 0 {
		return w.name(tableKind) + w.pick(".x", ".y", "[1]", "["+w.name(numberKind)+"]", "["+w.expr(stringKind)+"]", "["+w.call()+" or 1]")
	}
	return w.name(k)
}

func (w *writer) assignment(declares bool) string {
	var targets, values []string
	for range 1 + w.IntN(3) {
		k := w.kind()
		if declares {
			targets = append(targets, w.newName(k))
		} else {
			targets = append(targets, w.target(k))
		}
		value := w.expr(k)
		if k == stringKind {
			value = "string.sub(" + value + ", -20)"
		}
		values = append(values, value)
	}
	switch w.IntN(12) {
	case 0:
		values = append(values, w.values())
	case 1:
		values = append(values[:w.IntN(len(values))], w.pick(w.call(), "pass(7, 8)", "9"))
	}
	if declares {
		w.names = append(w.names, targets...)
		return "local " + strings.Join(targets, ", ") + " = " + strings.Join(values, ", ")
	}
	return strings.Join(targets, ", ") + " = " + strings.Join(values, ", ")
}

func (w *writer) statement() string {
	choices := 19
	if w.depth > 2 {
		choices = 9
	}
	switch w.IntN(choices) {
	case 0, 1:
		return w.assignment(true)
	case 2, 3, 4:
		return w.assignment(false)
	case 5:
		a, b := w.target(numberKind), w.target(numberKind)
		return fmt.Sprintf("%s, %s = %[2]s, %[1]s", a, b)
	case 6, 7:
		return "out(" + w.values() + ")"
	case 8:
		return w.call()
	case 9:
		return fmt.Sprintf("if %s then\n%selseif %s then\n%send", w.expr(anyKind), w.block(), w.expr(anyKind), w.block())
	case 10:
		return fmt.Sprintf("if %s then\n%selse\n%send", w.expr(anyKind), w.block(), w.block())
	case 11:
		return fmt.Sprintf("while (%s) and not burn() do\n%send", w.expr(anyKind), w.loopBody())
	case 12:
		return fmt.Sprintf("repeat local n9 = fuel fg = function() n9 = n9 + 1 return n9 end do\n%send until burn() or n9 < 40 or %s", w.loopBody("n9"), w.expr(anyKind))
	case 13:
		name := w.newName(numberKind)
		return fmt.Sprintf("for %s = %s do\n%send", name, w.pick("1, 2", "2, 1, -1", "'1', 2", "1, 0", "0.5, 1, 0.5", "pass(1, 9), pass(2, 9)"), w.loopBody(name))
	case 14:
		names := []string{w.newName(numberKind), w.newName(anyKind), "v7", "v8"}[:1+w.IntN(4)]
		over := w.pick("ipairs{4, 5}", "next, {8, 9}", "pairs{x = 1}", "next, {8, 9}, 1", "pass(ipairs)({3})", "('12'):gmatch('()(.)')")
		return fmt.Sprintf("for %s in %s do\n%send", strings.Join(names, ", "), over, w.loopBody(names...))
	case 15:
		name := w.newName(functionKind)
		w.names = append(w.names, name)
		return "local function " + name + w.functionBody()
	case 16:
		return "function " + w.pick(w.name(functionKind), w.name(tableKind)+".m", w.name(tableKind)+":m") + w.functionBody()
	case 17:
		return fmt.Sprintf("out(xpcall(%s, function(e) %s = 0 return e end))", w.function(), w.name(numberKind))
	}
	return fmt.Sprintf("out(pcall(function(...) local _ = ... %s = 11 error(%s, %d) end))", w.name(numberKind), w.pick("'e'", "{}", "nil", "12"), w.IntN(4))
}

func (w *writer) call() string {
	if w.IntN(8) == 0 {
		return w.pick("object", "pass", "out") + "(" + w.values() + ")"
	}
	return w.name(functionKind) + "(" + w.expr(numberKind) + w.pick("", ", "+w.values()) + ")"
}

func (w *writer) values() string {
	w.depth++
	defer func() { w.depth-- }()
	if w.depth > 5 {
		return w.name(w.kind())
	}
	values := list(1+w.IntN(2), func(int) string { return w.expr(w.kind()) })
	switch w.IntN(6) {
	case 0:
		return w.call()
	case 1:
		return values + ", " + w.call()
	case 2:
		if w.varargs {
			return w.pick("...", "(...)", values+", ...", "..., "+values, "select('#', ...)", "arg")
		}
	}
	return values
}

// expr never works out to a constant -0, which Lua confuses with the constant 0.
func (w *writer) expr(k kind) string {
	w.depth++
	defer func() { w.depth-- }()
	switch {
	case w.IntN(150) == 0: // a mistake
		return w.name(w.kind())
	case w.depth > 5 || w.IntN(3) == 0:
		return w.name(k)
	}
	switch k {
	case numberKind:
		return w.number()
	case stringKind:
		return w.choose(
			func() string { return w.pick(`"x"`, `"y"`, `"10"`, `""`) },
			func() string { return fmt.Sprintf("(%s .. %s .. %s)", w.expr(k), w.expr(k), w.expr(k)) },
			func() string { return fmt.Sprintf("(%s .. math.abs(%s))", w.expr(k), w.expr(numberKind)) },
			func() string { return fmt.Sprintf("(%s):upper()", w.expr(k)) },
			func() string { return fmt.Sprintf("type(%s)", w.name(w.kind())) },
		)
	case tableKind:
		return fmt.Sprintf("{x = %s, %s, y = 2; %s}", w.expr(numberKind), w.expr(numberKind), w.values())
	case functionKind:
		return w.choose(w.function, func() string {
			return fmt.Sprintf("function() %s = (tonumber(%[1]s) or 0) + 1 return %[1]s end", w.name(numberKind))
		})
	}
	return w.choose(
		func() string { return w.pick("nil", "true", "false", "1", "'k'") },
		func() string { return w.expr(w.kind()) },
		func() string {
			if w.varargs {
				return w.pick("...", "(...)")
			}
			return w.call()
		},
		func() string { return "not " + w.expr(k) },
		func() string { return w.expr(k) + w.pick(" and ", " or ") + w.expr(k) },
		func() string { return "(" + w.expr(k) + w.pick(" and ", " or ") + w.expr(k) + ")" },
		func() string {
			return "(" + w.expr(k) + w.pick(" and ", " or ") + w.expr(k) + w.pick(" and ", " or ") + w.expr(k) + ")"
		},
		func() string { return "(" + w.expr(k) + w.pick(" == ", " ~= ") + w.expr(k) + ")" },
		func() string { return w.ordering(numberKind) },
		func() string { return w.ordering(stringKind) },
		func() string {
			return "(object" + w.pick(" < twin", " <= twin", " == twin", " > twin", ".k", " .. 1 .. 2", " % 2", "()") + ")"
		},
	)
}

func (w *writer) ordering(k kind) string {
	return "(" + w.expr(k) + w.pick(" < ", " <= ", " > ", " >= ") + w.expr(k) + ")"
}

func (w *writer) number() string {
	operator := w.pick(" + ", " + ", " - ", " * ", " / ", " % ")
	return w.choose(
		func() string {
			return w.pick("1", "2", "3", "-1", "0.5", "010", "0x10", "2^3", "(7 % -3)", "(1 + 2 * 3)", "- -2")
		},
		func() string { return "(" + w.name(numberKind) + operator + w.expr(numberKind) + ")" },
		func() string {
			return "(" + w.expr(numberKind) + operator + w.pick(w.name(numberKind), "'2'", "object") + ")"
		},
		func() string {
			return "(" + w.name(numberKind) + operator + "pass(tonumber(" + w.call() + " or 1) or 1))"
		},
		func() string {
			return "pass(" + w.expr(anyKind) + " and " + w.expr(numberKind) + " or " + w.expr(numberKind) + ")"
		},
		func() string {
			return w.pick("#"+w.name(stringKind), "(-"+w.name(numberKind)+")", w.name(tableKind)+".x", "(-object)")
		},
		func() string { return "out(" + w.expr(numberKind) + ")" },
	)
}
