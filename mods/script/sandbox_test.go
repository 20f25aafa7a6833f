package script

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	lua "github.com/yuin/gopher-lua"
)

type runaway struct{ name, code, reason string }

func runaways() []runaway {
	return []runaway{
		{"loop", `while true do end`, "endless loop"},
		{"loop in pcall", `while true do pcall(function() while true do end end) end`, "endless loop"},
		{"tail calls", `local function f() return f() end f()`, "endless loop"},
		{"recursion", `local function f() return 1 + f() end f()`, "stack overflow"},
		{"recursion in pcall", `local function f() pcall(f) pcall(f) end f()`, "the script"},
		{"backtracking", `string.find(string.rep("a", 200), string.rep("a*", 30) .. "b")`, "pattern took too long"},
		{"backtracking gsub", `local s = ("a"):rep(5000) s:gsub("(.-)(.-)(.-)b", "")`, "pattern took too long"},
		{"doubling", `local s = "x" while true do s = s .. s end`, "64 KiB"},
		{"doubling in pcall", `local s = "x" while true do pcall(function() s = s .. s end) end`, "64 KiB"},
		{"doubling by gsub", `local s = "x" while true do s = s:gsub(".+", "%0%0") end`, "64 KiB"},
		{"doubling by format", `local s = "x" while true do s = string.format("%s%s", s, s) end`, "64 KiB"},
		{"doubling by concat", `local s = "x" while true do s = table.concat({s, s}) end`, "64 KiB"},
		{"rep", `string.rep("x", 1e12)`, "64 KiB"},
		{"wide format", `string.format("%999999d", 1)`, "invalid format"},
		{"far indexes", `local all = {} for i = 1, 1e9 do local t = {} t[16000] = 1 t[6e7] = 1 all[i] = t end`, "the script"},
		{"sorting", `local t = {} for i = 1, 16000 do t[i] = -i end while true do table.sort(t) end`, "the script"},
		{"unpack", `unpack({}, 1, 1e9)`, "overflow"},
		{"own event", `mod.on("mod.m.x", function() mod.emit("x") mod.emit("x") end) mod.emit("x") error("over")`, "over"},
	}
}

func TestRunawayScriptsAreStopped(t *testing.T) {
	for _, r := range runaways() {
		err := newHost().Start(entry("m"), source("\n"+r.code))
		if err == nil || !strings.Contains(err.Error(), r.reason) || !strings.HasPrefix(err.Error(), "main.lua:2: ") {
			t.Errorf("%s: %v", r.name, err)
		}
	}
}

// BenchmarkRunaway shows how long each kind of runaway holds the game up.
func BenchmarkRunaway(b *testing.B) {
	for _, r := range runaways() {
		b.Run(r.name, func(b *testing.B) {
			for b.Loop() {
				if newHost().Start(entry("m"), source(r.code)) == nil {
					b.Fatal("not stopped")
				}
			}
		})
	}
}

func TestHoardingAcrossCallsIsStopped(t *testing.T) {
	h := newHost()
	h.start(t, entry("m"), `local kept, s = {}, ("x"):rep(60000)
		mod.on("step", function() for i = 1, 20 do kept[#kept + 1] = s .. #kept end end)`)
	for range 60 {
		h.Notify(notebook{}, "step", nil)
	}
	if len(h.stopped) != 1 || !strings.Contains(h.stopped[0], "too much memory") {
		t.Errorf("stopped %q", h.stopped)
	}
}

func TestOnlyTheDocumentedGlobalsExist(t *testing.T) {
	h := newHost()
	h.start(t, entry("m"), "")
	var globals []string
	h.mods[0].l.G.Global.ForEach(func(name, _ lua.LValue) { globals = append(globals, name.String()) })
	slices.Sort(globals)
	const want = "(concat) _G assert error game getmetatable ipairs math mod next pairs pcall print rawequal rawget rawset require select setmetatable string table tonumber tostring type unpack"
	if got := strings.Join(globals, " "); got != want {
		t.Errorf("globals: %s", got)
	}
}

func TestMistakesNameFileLineAndCause(t *testing.T) {
	for code, want := range map[string]string{
		"x = = 1":                                  `main.lua:1: syntax error near "="`,
		"if x then\n\n x()\n":                      `main.lua:3: the file stops short; is an "end" missing?`,
		"\r\n\r\nerror({})":                        "main.lua:3: table: ",
		"\ufeff\nio.open('x')":                     "main.lua:2: attempt to index a non-table object(nil) with key 'open'",
		"\nreturn 'a' .. nil":                      "main.lua:2: cannot join a string and a nil with ..",
		`mod.on("entr", print)`:                    `main.lua:1: there is no event "entr" (the nearest is "enter")`,
		`mod.hook("dialogue", print)`:              `main.lua:1: this needs permissions = ["dialogue"] in mod.toml`,
		`mod.set("a", 1)`:                          "main.lua:1: there is no game yet",
		`mod.call("stranger", "f")`:                "main.lua:1: stranger is not among the dependencies",
		`require("bad")`:                           `bad.lua:3: syntax error near "="`,
		`require("../outside")`:                    "main.lua:1: ///outside.lua: the mod has no such .lua file",
		"x = " + strings.Repeat("not ", 999) + "x": "main.lua: the code is nested too deeply",
	} {
		if err := newHost().Start(entry("m"), source(code)); err == nil || !strings.HasPrefix(err.Error(), want) {
			t.Errorf("%.40q: got %v, want %s", code, err, want)
		}
	}
}

func TestStringsBehaveAsInLua(t *testing.T) {
	for expression, want := range map[string]string{
		`("hello world"):find("o w")`:                          "5|7",
		`("a.b"):find(".", 1, true)`:                           "2|2",
		`("abcabc"):find("b", -3)`:                             "5|5",
		`("abc"):find("x")`:                                    "nil",
		`("key = 42"):find("(%w+) = (%d+)")`:                   "1|8|key|42",
		`("  pad  "):match("^%s*(.-)%s*$")`:                    "pad",
		`("f(a(b)c) d"):match("%b()")`:                         "(a(b)c)",
		`("say 'hi' x"):match("(['\"])(.-)%1")`:                "'|hi",
		`("abc"):match("()b()")`:                               "2|3",
		`("a]-b"):match("[]%-]+")`:                             "]-",
		`("Route-12"):match("[^%d]+"), ("aB1"):match("%L%U?")`: "Route-|B1",
		`("color"):match("colou?r"), ("b"):match("^a")`:        "color|nil",
		`("THE (quick) fox"):gsub("%f[%a]%a+", "x")`:           "x (x) x|3",
		`("abc"):gsub("", "-")`:                                "-a-b-c-|4",
		`("aaa"):gsub("^a", "b")`:                              "baa|1",
		`("a b"):gsub("(%w) (%w)", "%2 %1 %% %0")`:             "b a % a b|1",
		`("$a $b"):gsub("%$(%w)", {a = 1})`:                    "1 $b|2",
		`("abc"):gsub(".", string.upper, 2)`:                   "ABc|2",
		`(function() local t = {} for k, v in ("a=1,b=2"):gmatch("(%w)=(%w)") do t[#t+1] = v .. k end return unpack(t) end)()`: "1a|2b",
		`string.format("%5.1f%% %s", 2.25, "x"), 1 .. 2 .. "z"`:                                                                "  2.2% x|12z",
		`setmetatable({}, {__concat = function(_, b) return b end}) .. "m"`:                                                    "m",
	} {
		h := newHost()
		h.start(t, entry("m"), fmt.Sprintf(`
			local function show(...) local t = {} for i = 1, select("#", ...) do t[i] = tostring((select(i, ...))) end return table.concat(t, "|") end
			mod.command("c", function() return show(%s) end)`, expression))
		if got := h.Command(notebook{}, "c", nil, accept); got != want {
			t.Errorf("%s = %q, want %q %q", expression, got, want, h.stopped)
		}
	}
}
