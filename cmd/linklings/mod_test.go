package main

import (
	"bytes"
	"errors"
	"image/png"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
)

// TestAsProgram is the program itself, for the tests that start one.
func TestAsProgram(t *testing.T) {
	words, asked := os.LookupEnv("LINKLINGS_TEST_ARGUMENTS")
	if !asked {
		t.Skip("run only by other tests")
	}
	os.Args = append(os.Args[:1], strings.Fields(words)...)
	main()
	os.Exit(0)
}

// program makes a command that runs in dir, with its data under it.
func program(t *testing.T, dir, arguments string) *exec.Cmd {
	t.Helper()
	self, err := os.Executable()
	if err != nil {
		t.Fatal(err)
	}
	command := exec.CommandContext(t.Context(), self, "-test.run=^TestAsProgram$")
	command.Dir = dir
	command.Env = append(os.Environ(), "LINKLINGS_TEST_ARGUMENTS="+arguments, "LINKLINGS_DATA_DIR="+filepath.Join(dir, "data"))
	return command
}

// expect runs a command. A wanted text that begins with ! is that of a failure.
func expect(t *testing.T, dir, arguments, want string) string {
	t.Helper()
	want, fails := strings.CutPrefix(want, "!")
	output, err := program(t, dir, arguments).CombinedOutput()
	if (err != nil) != fails || !strings.Contains(string(output), want) {
		t.Fatalf("%s: %v\n%s\nwant %s", arguments, err, output, want)
	}
	return string(output)
}

func readFile(t *testing.T, path ...string) []byte {
	t.Helper()
	data, err := os.ReadFile(filepath.Join(path...))
	if err != nil {
		t.Fatal(err)
	}
	return data
}

func writeFile(t *testing.T, dir, name, text string) {
	t.Helper()
	name = filepath.Join(dir, name)
	if err := errors.Join(os.MkdirAll(filepath.Dir(name), 0o755), os.WriteFile(name, []byte(text), 0o600)); err != nil {
		t.Fatal(err)
	}
}

const cupSource = `id = "cup"
title = "Cup"
version = "1.0.0"
author = "Club"
base = "dawn"
shell = "#3074cc"
`

func TestFromNothingToACart(t *testing.T) {
	dir := t.TempDir()
	expect(t, dir, "mod new pip", "Made pip")
	expect(t, dir, "mod preview pip --zoom 1", "Wrote pip.png")
	if size, err := png.DecodeConfig(bytes.NewReader(readFile(t, dir, "pip.png"))); err != nil || size.Height < 64+12*16 {
		t.Errorf("the preview is %+v, %v", size, err)
	}
	expect(t, dir, "mod pack pip", "Wrote pip-1.0.0.zip")
	expect(t, dir, "mod install --link pip", "Installed pip 1.0.0")
	expect(t, dir, "mod disable pip --game dusk", "pip is off in dusk")
	writeFile(t, dir, "pip/data/more.toml", "[patch.moves.singe]\npwer = 1")
	expect(t, dir, "mod check pip", `!data/more.toml:2: moves.singe.pwer: unknown key (the nearest is "power")`)
	expect(t, dir, "mod list", "Failed: data/more.toml:2: moves.singe.pwer: unknown key (the nearest is \"power\")\ndusk:\n  pip  1.0.0  Off")

	writeFile(t, dir, "cart.toml", cupSource+"[[mods]]\npath = \"pip-1.0.0.zip\"")
	expect(t, dir, "cart install cart.toml", "!is not a built cart")
	expect(t, dir, "cart build cart.toml", "Wrote cup.linkcart")
	expect(t, dir, "cart install cup.linkcart", "Installed cup 1.0.0")
	listed := strings.Fields(expect(t, dir, "cart list", "sealed"))
	expect(t, dir, "profile --cart cup", `"hash": "`+listed[len(listed)-1])
	expect(t, dir, "dataset --cart cup", `"pip_splash"`)
}
