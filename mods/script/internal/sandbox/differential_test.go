package sandbox

import (
	"bufio"
	"bytes"
	"flag"
	"fmt"
	"io"
	"math/rand/v2"
	"os"
	"os/exec"
	"regexp"
	"strings"
	"testing"
)

var (
	programs  = flag.Int("programs", 100, "how many programs of each kind to compare with lua5.1")
	firstSeed = flag.Uint64("seed", 1, "the seed of the first program")
)

// inLua runs programs in the real Lua 5.1.
func inLua(t *testing.T, sources []string) []string {
	t.Helper()
	_, noLua := exec.LookPath("lua5.1")
	if _, noApt := exec.LookPath("apt-get"); noLua != nil && noApt != nil {
		t.Skip("lua5.1 is not installed, and only Debian's packages are known to give that name")
	}
	var input bytes.Buffer
	for _, source := range sources {
		fmt.Fprintf(&input, "%d\n%s", len(source), source)
	}
	command := exec.CommandContext(t.Context(), "lua5.1", "testdata/reference.lua")
	command.Stdin, command.Stderr = &input, os.Stderr
	output, err := command.Output()
	if err != nil {
		t.Fatal(err)
	}
	reader, reports := bufio.NewReader(bytes.NewReader(output)), make([]string, len(sources))
	for i := range reports {
		var length int
		if _, err := fmt.Fscanln(reader, &length); err != nil {
			t.Fatal(err)
		}
		report := make([]byte, length)
		if _, err := io.ReadFull(reader, report); err != nil {
			t.Fatal(err)
		}
		reports[i] = string(report)
	}
	return reports
}

func text(source string) func() (string, error) {
	return func() (string, error) { return source, nil }
}

func readFile(t *testing.T, name string) string {
	t.Helper()
	data, err := os.ReadFile(name)
	if err != nil {
		t.Fatal(err)
	}
	return string(data)
}

// inSandbox runs programs as inLua does, all in one state.
func inSandbox(t *testing.T, sources []string) []string {
	t.Helper()
	s, reports := New(), make([]string, len(sources))
	reporter, err := s.Load("report.lua", text(readFile(t, "testdata/report.lua")))
	if err != nil {
		t.Fatal(err)
	}
	for i, source := range sources {
		s.Begin()
		s.spent = nil
		delete(s.chunks, "s.lua")
		fault := s.Protect(func() {
			reports[i] = "not a program"
			if program, err := s.Load("s.lua", text(source)); err == nil {
				reports[i] = s.Call(s.Call(reporter), program).String()
			}
		})
		if fault != nil {
			reports[i] = fault.Error()
		}
	}
	return reports
}

var quotedName = regexp.MustCompile(`'\w+'`)

// compare fails for each program that gives another answer than in Lua. The sign of a NaN is the processor's choice.
func compare(t *testing.T, sources []string, name func(int) string) {
	t.Helper()
	want, got := inLua(t, sources), inSandbox(t, sources)
	lines := func(report string) []string {
		return strings.Split(strings.NewReplacer("-nan", "nan", "-NAN", "NAN").Replace(report)+"\n(end)", "\n")
	}
	for i, source := range sources {
		if strings.Contains(source, manyConstants) {
			got[i], want[i] = quotedName.ReplaceAllString(got[i], "'?'"), quotedName.ReplaceAllString(want[i], "'?'")
		}
		ours, theirs := lines(got[i]), lines(want[i])
		for line := range min(len(ours), len(theirs)) {
			if ours[line] != theirs[line] {
				t.Errorf("%s:\n%s\noutput %d\n sandbox: %s\n lua5.1:  %s", name(i), source, line+1, ours[line], theirs[line])
				break
			}
		}
	}
}

func TestWrittenProgramsAgreeWithLua(t *testing.T) {
	var sources []string
	for source := range strings.Lines(readFile(t, "testdata/programs.txt")) {
		if source != "\n" && !strings.HasPrefix(source, "--") {
			sources = append(sources, strings.ReplaceAll(source, "¶", "\n"))
		}
	}
	for i, report := range inLua(t, sources) {
		if report == "not a program" {
			t.Errorf("Lua refuses %s", sources[i])
		}
	}
	compare(t, sources, func(int) string { return "programs.txt" })
}

func list(count int, item func(int) string) string {
	items := make([]string, count)
	for i := range items {
		items[i] = item(i + 1)
	}
	return strings.Join(items, ", ")
}

func numbered(format string) func(int) string {
	return func(i int) string { return fmt.Sprintf(format, i) }
}

func TestLargeProgramsAgreeWithLua(t *testing.T) {
	var locals strings.Builder
	for i := range 195 {
		fmt.Fprintf(&locals, "local v%d = %[1]d\n", i+1)
	}
	compare(t, []string{
		"local t = {" + list(9000, numbered("%d")) + "} return #t, t[50], t[51], t[9000]",
		"local function f() return 7, 8 end local t = {" + list(100, numbered("%d")) + ", f()} return #t, t[1], t[51], t[102]",
		"local t = {" + list(50, numbered("%d")) + ", x = 1, [50] = 0, [51] = 0, 51} return #t, t[1], t[50], t[51]",
		"local t = {" + list(700, numbered("k%d = %[1]d.5")) + "} function t:m(x) return self.k700 + x end g = t:m(0.25) t.last = 1 return g, t.last == 1, t.k300",
		"return select('#', " + list(150, numbered("%d")) + ")",
		"return 0" + strings.Repeat(" .. 1", 150),
		"local x = 1 return x" + strings.Repeat(" + x", 900),
		"local x = 500 if x == 0 then" + strings.ReplaceAll(list(600, numbered(" elseif x == %d then return -%[1]d")), ",", "") + " end",
		locals.String() + "local function f() v195, v1 = v1, v195 return " + list(58, func(i int) string { return fmt.Sprint("v", 196-i) }) +
			" end out(f()) v150, v151 = v151, v150 for i = 1, 2 do v160 = v160 + i end return v1, v195, v150, v160 .. v141, {v142, v143}",
	}, numbered("program %d"))
}

var generators = map[string]func(dice) string{
	"statements": generateStatements, "patterns": generatePatterns, "formats": generateFormats,
	"tables": generateTables, "numbers": generateNumbers, "tokens": generateTokens,
}

func TestGeneratedProgramsAgreeWithLua(t *testing.T) {
	const batch = 100
	for name, generate := range generators {
		t.Run(name, func(t *testing.T) {
			for done := 0; done < *programs && !t.Failed(); done += batch {
				sources, first := make([]string, min(batch, *programs-done)), *firstSeed+uint64(done)
				for i := range sources {
					sources[i] = generate(dice{rand.New(rand.NewPCG(first+uint64(i), 0))})
				}
				compare(t, sources, func(i int) string { return fmt.Sprint("-seed ", first+uint64(i)) })
			}
		})
	}
}
