package script

import (
	"bytes"
	"fmt"
	"runtime"
	"slices"
	"strings"
	"sync"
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
		{"unpack", `unpack({}, 1, 1e9)`, "20,000 at most"},
		{"tables", `local all while true do all = {all} end`, "endless loop"},
		{"garbage", `while true do local s = ("x"):rep(60000) end`, "64 MiB"},
		{"far indexes", `local all = {} for i = 1, 1e9 do local t = {} t[16000] = 1 t[6e7] = 1 all[i] = t end`, "the script"},
		{"sorting", `local t = {} for i = 1, 16000 do t[i] = -i end while true do table.sort(t) end`, "endless loop"},
		{"handlers", `local function f() xpcall(f, f) error() end f()`, "endless loop"},
		{"growing varargs", `local function f(...) return 1 + f(1, 2, 3, 4, 5, 6, 7, 8, ...) end f()`, "stack overflow"},
		{"wide varargs", `local function f(...) return 1 + f(...) end f(unpack({}, 1, 20000))`, "stack overflow"},
		{"wide tail calls", `local f local function g() return f() end function f() local _` + strings.Repeat(", _", 130) + ` return 1 + g() end f()`, "stack overflow"},
		{"own event", `mod.on("mod.m.x", function() mod.emit("x") mod.emit("x") end) mod.emit("x") error("over")`, "over"},
	}
}

// dearLoops are endless loops whose every turn does much work, if it is let.
func dearLoops() []runaway {
	const setUp = `local s, u, t, k = ("a"):rep(60000), ("a"):rep(59999) .. "a", {}, {}
		for i = 1, 16000 do t[i], k[-i] = i, i end local function id(...) return ... end `
	var loops []runaway
	for _, turn := range []string{
		`x = s < u`, `x = s == u`, `k[s] = k[u]`, `x = s + 0`, `x = tonumber(s, 36)`, `x = s:upper()`, `x = s:find("ab", 1, true)`, `x = s:find("%d")`,
		`x = s:gsub("a", "")`, `x = ("%q"):format(s)`, `x = ("%.99f"):format(1e308)`, `x = ("%.99e"):format(5e-324)`, `x = tonumber("4.9406564584124654e-324")`, `x = 0.1 .. ""`,
		`x = math.fmod(1e308, 3)`, `x = 1.1 ^ #s`, `x = 1.1 ^ 0.3`, `x = #t`, `x = #k`, `x = table.maxn(k)`, `x = t[1] % 7`, `x = k[-5]`, `x = undefined`, `x = s:len()`,
		`id(id(unpack(t)))`, `table.insert(t, 1, table.remove(t, 1))`, `table.insert(k, -1e9, 1)`, `for _ in pairs(k) do end`, `k[next(k) or 1] = nil`, `k[#k + 1] = 1`, `k[{}] = 1`,
		`x = function() return s end`, `x = {a = 1}`, `error("e")`, `error("e", 9999)`, `setfenv(id, k)`, `require("missing")`, `require("bad")`, `mod.emit("e", {a = s})`, `mod.on(s, id)`,
		`local function f(n) if n > 0 then return f(n - 1) end error() end f(1000)`, `local function f() f() end f()`,
	} {
		code := setUp + "while true do pcall(function() while true do " + turn + " end end) end"
		loops = append(loops, runaway{turn, code, "the script"})
	}
	return loops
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
	for _, r := range slices.Concat(runaways(), dearLoops()) {
		b.Run(r.name, func(b *testing.B) {
			for b.Loop() {
				if newHost().Start(entry("m"), source(r.code)) == nil {
					b.Fatal("not stopped")
				}
			}
		})
	}
}

func TestAScriptIsStoppedAtTheSameStepEveryTime(t *testing.T) {
	reached := func() string {
		h := newHost()
		h.start(t, entry("m"), `n = 0 mod.on("step", function()
			local t = {}
			while true do n = n + 1; t["k" .. n % 500] = ("%d"):format(n):rep(200); for k in pairs(string) do t[k] = n end pcall(error) end
		end)`)
		globals := h.mods[0].state.Globals
		h.Notify(notebook{}, "step", nil)
		return fmt.Sprint(globals.Get(lua.LString("n")), h.stopped)
	}
	first := reached()
	// What the rest of the game allocates meanwhile is not the script's.
	var others sync.WaitGroup
	others.Go(func() {
		for range 100 {
			runtime.KeepAlive(bytes.Repeat([]byte{1}, 1<<20))
		}
	})
	if second := reached(); first != second || !strings.Contains(first, "8 million steps") {
		t.Errorf("first %s, then %s", first, second)
	}
	others.Wait()
}

// Release 1.0.0 promised a million of its steps, which were these.
func TestAMillionPlainInstructionsStillFit(t *testing.T) {
	for _, code := range []string{
		`local t, n = {1}, 0 for i = 1, 330000 do n = n + t[1] end`,
		`local t = {} for i = 1, 330000 do t.x = i end`,
		`local n for i = 1, 490000 do n = i % 7 end`,
		`n = 0 for i = 1, 240000 do n = n + 1 end`,
		`local t = {} for i = 1, 16000 do t[i] = i end for _ = 1, 20 do for k, v in pairs(t) do t[k] = v end end`,
		`local t = {} for i = 1, 16000 do t[i] = i * 7919 % 16001 end table.sort(t) table.sort(t)`,
		`local t = {} for i = 1, 16000 do table.insert(t, i) end for i = 1, 16000 do table.remove(t, 1) end`,
		`local queue = {} for i = 1, 100000 do queue[i + 1023], queue[i] = i, nil end`,
		`local t for i = 1, 140000 do t = {x = i, y = i} end`,
		`local s for i = 1, 140000 do s = "k" .. i end`,
		`local n for i = 1, 490000 do n = i ^ 0.5 end`,
	} {
		if err := newHost().Start(entry("m"), source(code)); err != nil {
			t.Errorf("%s: %v", code, err)
		}
	}
}

func TestAModCannotLoopOnAnothersAllowanceOrBeStoppedByItsRunaway(t *testing.T) {
	h := newHost()
	h.start(t, entry("slow"), `mod.export("work", function() for i = 1, 1e6 do end end)`)
	h.start(t, entry("endless"), `mod.on("mod.calm.ping", function() while true do end end)`)
	h.start(t, entry("greedy", "slow"), `mod.on("step", function() while true do mod.call("slow", "work") end end)`)
	h.start(t, entry("calm"), `mod.on("step", function() mod.emit("ping") end)`)
	h.Notify(notebook{}, "step", nil)
	if len(h.stopped) != 2 || !strings.HasPrefix(h.stopped[0], "greedy: ") || !strings.HasPrefix(h.stopped[1], "endless: ") {
		t.Errorf("stopped %q", h.stopped)
	}
}

func TestOnlyTheDocumentedGlobalsExist(t *testing.T) {
	h := newHost()
	h.start(t, entry("m"), `mod.command("c", function()
		local names = {} for name in pairs(_G) do names[#names + 1] = name end
		table.sort(names) return table.concat(names, " ")
	end)`)
	const want = "_G _VERSION assert error game getfenv getmetatable ipairs math mod next pairs pcall print rawequal rawget rawset require select setfenv setmetatable string table tonumber tostring type unpack xpcall"
	if got := h.Command(notebook{}, "c", nil, accept); got != want {
		t.Errorf("globals: %s", got)
	}
}

func TestNotesKeepEveryDigit(t *testing.T) {
	h, game := newHost(), notebook{"m": {"old": "0.30000000000000004"}}
	h.start(t, entry("m"), `mod.command("c", function()
		mod.set("n", 2^53 - 1)
		return tostring(mod.get("old") == 0.1 + 0.2 and mod.get("n") == 2^53 - 1)
	end)`)
	if got := h.Command(game, "c", nil, accept); got != "true" {
		t.Errorf("got %q, notes %v, stopped %q", got, game, h.stopped)
	}
}

func TestMistakesNameFileLineAndCause(t *testing.T) {
	for code, want := range map[string]string{
		"x = = 1":                                  `main.lua:1: syntax error near "="`,
		"if x then\n\n x()\n":                      `main.lua:3: the file stops short; is an "end" missing?`,
		"\r\n\r\nerror({})":                        "main.lua:3: table: ",
		"\ufeff\nio.open('x')":                     "main.lua:2: attempt to index global 'io' (a nil value)",
		"\nreturn 'a' .. nil":                      "main.lua:2: attempt to concatenate a nil value",
		`mod.on("entr", print)`:                    `main.lua:1: there is no event "entr" (the nearest is "enter")`,
		`mod.hook("dialogue", print)`:              `main.lua:1: this needs permissions = ["dialogue"] in mod.toml`,
		`mod.set("a", 1)`:                          "main.lua:1: there is no game yet",
		`mod.call("stranger", "f")`:                "main.lua:1: stranger is not among the dependencies",
		`require("bad")`:                           `bad.lua:3: syntax error near "="`,
		`require("../outside")`:                    "main.lua:1: ///outside.lua: the mod has no such .lua file",
		"x = " + strings.Repeat("not ", 999) + "x": "main.lua:1: the code is nested too deeply",
		"\nx = 'open\n":                            "main.lua:2: unfinished string",
		"\nx = 3x":                                 `main.lua:2: malformed number near "3x"`,
		"\n--[[ open":                              "main.lua:2: this --[[ has no ]]",
		"\nbreak":                                  "main.lua:2: no loop to break",
		"\n::again::":                              "main.lua:2: Lua 5.1 has no labels",
		"\nfunction f() return ... end":            "main.lua:2: cannot use '...'",
		"\nlocal a" + strings.Repeat(", a", 200):   "main.lua:2: a function may have 200 locals",
		strings.Repeat(" ", 64<<10+1):              "main.lua: a script may be 64 KiB long",
	} {
		if err := newHost().Start(entry("m"), source(code)); err == nil || !strings.HasPrefix(err.Error(), want) {
			t.Errorf("%.40q: got %v, want %s", code, err, want)
		}
	}
}
