package script

import (
	"fmt"
	"runtime"
	"strings"
	"testing"
	"testing/fstest"

	"linklings/mods"
)

func liveMiB() int {
	runtime.GC()
	var stats runtime.MemStats
	runtime.ReadMemStats(&stats)
	return int(stats.HeapAlloc >> 20)
}

// Each of these keeps memory in a way that could be missed.
func TestHoardersAreStoppedBeforeTheyHoldMuch(t *testing.T) {
	const big = `local s, kept = ("x"):rep(60000), {} `
	for name, c := range map[string]struct {
		turns int
		turn  string
	}{
		"equal strings": {100, `kept[#kept + 1] = s .. "y"`},
		"cleared keys":  {100, `local t = {} t[s .. i] = 1 t[next(t)] = nil kept[#kept + 1] = t`},
		"small tables":  {20_000, `kept = {kept, x = i + 0.5}`},
		"keys":          {20_000, `n = (n or 0) + 1 kept[n + 0.5] = n`},
		"closures":      {10_000, `local last, n = kept, 0 for j = 200, 232 do n = j end kept = function() return last, n end`},
		"iterators":     {100, `kept[#kept + 1] = (s .. i):gmatch(".")`},
		"environments":  {100, `kept[#kept + 1] = setfenv(function() end, {s .. i})`},
		"metatables":    {100, `kept = setmetatable({}, {kept, s .. i})`},
	} {
		before, most, h := liveMiB(), 0, newHost()
		h.start(t, entry("m"), fmt.Sprintf(big+`mod.on("step", function() for i = 1, %d do %s end end)`, c.turns, c.turn))
		h.Stopped = func(_ *mods.Entry, err error) { most, h.stopped = liveMiB()-before, append(h.stopped, err.Error()) }
		for range 30 {
			h.Notify(notebook{}, "step", nil)
		}
		t.Logf("%s: stopped at %d MiB", name, most)
		if len(h.stopped) != 1 || !strings.Contains(h.stopped[0], "keeps over 32 MiB") || most > 64 {
			t.Errorf("%s: stopped at %d MiB by %q", name, most, h.stopped)
		}
		if left := liveMiB() - before; left > 1 {
			t.Errorf("%s: the stopped mod holds %d MiB", name, left)
		}
		runtime.KeepAlive(h)
	}
}

func TestScriptsThatGrowShareTheModsLimit(t *testing.T) {
	const grow = `local s, kept = ("x"):rep(60000), {} mod.on("step", function() for i = 1, %d do kept[#kept + 1] = s .. i end end)`
	h := newHost()
	h.Beside = mods.MaxMemory - 16<<20
	var stopped []string
	h.Stopped = func(e *mods.Entry, err error) { stopped = append(stopped, e.ID+": "+err.Error()) }
	h.start(t, entry("large"), fmt.Sprintf(grow, 20))
	h.start(t, entry("small"), fmt.Sprintf(grow, 10))
	h.start(t, entry("wasteful"), `local s = ("x"):rep(60000) mod.on("step", function() for i = 1, 300 do last = s .. i end end)`)
	for range 10 {
		h.Notify(notebook{}, "step", nil)
	}
	if len(stopped) != 1 || !strings.HasPrefix(stopped[0], "large: mods.too_much_memory") || h.Memory() > mods.MaxMemory {
		t.Errorf("stopped %q, and %d MiB are kept", stopped, h.Memory()>>20)
	}
}

func TestWhatAScriptLetsGoIsFreed(t *testing.T) {
	for _, turn := range []string{
		`for i = 1, 100 do kept[#kept + 1] = (s .. i):sub(1, 40) kept[#kept + 1] = (s .. i):match("^...") end`,
		`for i = 1, 100 do n = n + 1 kept[s .. n] = 1 kept[s .. n] = nil end`,
		`for i = 1, 100 do kept[#kept + 1] = s end`,
	} {
		before, h := liveMiB(), newHost()
		h.start(t, entry("m"), `local s, kept, n = ("x"):rep(60000), {}, 0 mod.on("step", function() `+turn+` end)`)
		for range 12 {
			h.Notify(notebook{}, "step", nil)
		}
		if held := liveMiB() - before; held > 4 || h.stopped != nil {
			t.Errorf("%s: holds %d MiB, stopped %q", turn, held, h.stopped)
		}
		runtime.KeepAlive(h)
	}
}

// filled repeats some code as often as one script has room for.
func filled(head, open, middle, closing string) string {
	count := (maxSource - len(head) - len(middle)) / len(open+closing)
	return head + strings.Repeat(open, count) + middle + strings.Repeat(closing, count)
}

func TestTheLargestSourcesCompileOrNameALimit(t *testing.T) {
	const nested = "1,000 levels"
	for _, c := range []struct{ code, limit string }{
		{filled("x=", "(", "1", ")"), ""},
		{filled("x=", "{", "", "}"), nested},
		{filled("x=", "- ", "1", ""), nested},
		{filled("x=", "1+", "1", ""), nested},
		{filled("x=", "a..", "a", ""), nested},
		{filled("x=a", ".a", "", ""), nested},
		{filled("f", "()", "", ""), nested},
		{filled("", "do ", "", "end "), nested},
		{filled("", "return function()", "", " end "), nested},
		{filled("f(", "1,", "1)", ""), "200 at once"},
		{filled("", "a,", "a=1", ""), "200 targets"},
		{filled("local ", "a,", "a", ""), "200 locals"},
		{"x=" + strings.Repeat("{", 300) + strings.Repeat("}", 300), "200 at once"},
		{filled("x={", "function()end,", "}", ""), ""},
		{filled("x={", "{},", "}", ""), ""},
		{filled("", "a=1 ", "", ""), ""},
		{filled("x='", `\1`, "'", ""), ""},
	} {
		before, h := liveMiB(), newHost()
		err := h.Start(entry("m"), source(c.code))
		if (err == nil) != (c.limit == "") || err != nil && !strings.Contains(err.Error(), c.limit) {
			t.Errorf("%.30s: %v", c.code, err)
		}
		if held := liveMiB() - before; held > 10 {
			t.Errorf("%.30s: holds %d MiB", c.code, held)
		}
		runtime.KeepAlive(h)
	}
}

func TestCodeCountsAsMemory(t *testing.T) {
	files := source(`local n = 0 mod.on("step", function() n = n + 1 require("part" .. n) end)`)
	part := &fstest.MapFile{Data: []byte(filled("return {", "function()end,", "}", ""))}
	for n := range 10 {
		files[fmt.Sprintf("part%d.lua", n+1)] = part
	}
	before, most, h := liveMiB(), 0, newHost()
	h.Stopped = func(_ *mods.Entry, err error) { most, h.stopped = liveMiB()-before, append(h.stopped, err.Error()) }
	if err := h.Start(entry("m"), files); err != nil {
		t.Fatal(err)
	}
	for range 10 {
		h.Notify(notebook{}, "step", nil)
	}
	if len(h.stopped) != 1 || !strings.Contains(h.stopped[0], "keeps over 32 MiB") || most > 64 {
		t.Errorf("stopped at %d MiB by %q", most, h.stopped)
	}
}
