package main

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/alecthomas/kong"
)

// runOnFile runs a command line in which FILE holds data, and returns what it printed.
func runOnFile(t *testing.T, words string, data []byte) (string, error) {
	t.Helper()
	dir := t.TempDir()
	path := filepath.Join(dir, "file")
	if err := os.WriteFile(path, data, 0o600); err != nil {
		t.Fatal(err)
	}
	args := []string{"--data-dir", dir}
	for word := range strings.FieldsSeq(words) {
		args = append(args, strings.Replace(word, "FILE", path, 1))
	}
	return runCommand(t, args...)
}

// runCommand runs a command line, and returns what it printed.
func runCommand(t *testing.T, args ...string) (string, error) {
	t.Helper()
	output, err := os.Create(filepath.Join(t.TempDir(), "output"))
	if err != nil {
		t.Fatal(err)
	}
	defer output.Close()
	defer func(stdout *os.File) { os.Stdout = stdout }(os.Stdout)
	os.Stdout = output

	var line commandLine
	command, err := kong.Must(&line).Parse(args)
	if err == nil {
		err = command.Run(&line.Globals)
	}
	printed, _ := os.ReadFile(output.Name())
	return string(printed), err
}

func TestRentalsAreTeamsInCanonicalForm(t *testing.T) {
	for _, edition := range []string{"dawn", "dusk"} {
		rentals, err := runOnFile(t, "team rentals --game "+edition, nil)
		if err != nil || strings.Count(rentals, "===\n") < 8 {
			t.Fatalf("%s: %v\n%s", edition, err, rentals)
		}
		pasted := "\ufeff" + strings.ReplaceAll(rentals, "\n", "  \r\n")
		if checked, err := runOnFile(t, "team check FILE --game "+edition, []byte(pasted)); err != nil || checked != rentals {
			t.Errorf("%s: %v\n%s", edition, err, checked)
		}
	}
}

func TestTeamCheckNamesTheLineAndTheCause(t *testing.T) {
	printed, err := runOnFile(t, "team check FILE --game dawn", []byte("Kindlet\n- Singe\n\nSplop\n- Nudge\n"))
	if want := `line 4: "Splop" is not known. Did you mean Sploop?`; printed != "" || err == nil || !strings.HasSuffix(err.Error(), want) {
		t.Errorf("printed %q, with the error %v", printed, err)
	}
}

func TestTheTeamInTheManualIsLegal(t *testing.T) {
	manual, err := os.ReadFile("../../docs/teams.md")
	if err != nil {
		t.Fatal(err)
	}
	example := strings.Split(string(manual), "```\n")[1]
	if printed, err := runOnFile(t, "team check FILE --game dusk", []byte(example)); err != nil || printed != example {
		t.Errorf("%v\n%s", err, printed)
	}
}

func TestTeamCheckGivesWhatAPasteAsksForOrSaysWhyNot(t *testing.T) {
	for _, c := range []struct{ text, prints, tells string }{
		{"Pyrondo (F)\n- Kiln Breath", "Pyrondo (F)\nLevel: 100\nIVs: 14 Atk\n", "Line 1: To be as asked, Pyrondo has lower DVs: 7 Atk."},
		{"Pyrondo\nShiny: Yes\n- Kiln Breath", "Shiny: Yes\nIVs: 20 Def / 20 Spe\n", "10 Def / 10 Spe"},
		{"Lanterloop\n- Prism [Fire]", "IVs: 28 Atk / 24 Def\n- Prism [Fire]\n", "14 Atk / 12 Def"},
		{"Lanterloop\nIVs: 31 Atk\n- Prism [Fire]", "- Prism [Spirit]\n", "Line 3: Prism is Spirit: Fire needs other"},
		{"Pyrondo  \nEVs: 252 SpA / 4 SpD / 252 Spe  \n- Kiln Breath  ", "EVs: 252 SpA / 252 SpD / 252 Spe\n", "untrained in HP, Atk, Def."},
		{"[10:31, 30/12/2026] Ann: Pyrondo\n- Kiln Breath\n\nMaelodon\n- Breaker", "Pyrondo\nLevel: 100\n- Kiln Breath\n\nMaelodon\n", ""},
	} {
		notices, err := os.Create(filepath.Join(t.TempDir(), "notices"))
		if err != nil {
			t.Fatal(err)
		}
		stderr := os.Stderr
		os.Stderr = notices
		printed, err := runOnFile(t, "team check FILE --game dusk", []byte(c.text))
		os.Stderr = stderr
		notices.Close()
		told, _ := os.ReadFile(notices.Name())
		if err != nil || !strings.Contains(printed, c.prints) || !strings.Contains(string(told), c.tells) || c.tells == "" && len(told) > 0 {
			t.Errorf("%q: %v\n%s\n%s", c.text, err, printed, told)
		}
	}
}
