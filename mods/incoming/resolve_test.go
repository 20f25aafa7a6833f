package incoming

import (
	"errors"
	"fmt"
	"slices"
	"strings"
	"testing"

	"linklings/mods"
)

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func keyIn(err error) string {
	if refusal, ok := errors.AsType[*mods.Refusal](err); ok {
		return refusal.Key
	}
	return fmt.Sprint(err)
}

// listed makes files of lines like "app 1.0.0 lib@^1 !rival".
func listed(t *testing.T, lines ...string) (files []File) {
	for _, line := range lines {
		words := strings.Fields(line)
		file := File{Kind: Mod, ID: words[0], Name: words[0], Version: words[1], Size: 1, SHA256: "0"}
		for _, word := range words[2:] {
			var requirement mods.Requirement
			text, conflicts := strings.CutPrefix(word, "!")
			must(t, requirement.UnmarshalText([]byte(text)))
			if conflicts {
				file.Conflicts = append(file.Conflicts, requirement)
			} else {
				file.Dependencies = append(file.Dependencies, requirement)
			}
		}
		files = append(files, file)
	}
	return files
}

// having makes a library of such lines, where a mod whose id starts with "my" is linked.
func having(t *testing.T, lines ...string) Installed {
	installed := Installed{}
	for _, file := range listed(t, lines...) {
		file.SHA256 = ""
		installed[file.Key()] = Copy{File: file, Editable: strings.HasPrefix(file.ID, "my")}
	}
	return installed
}

func TestResolve(t *testing.T) {
	libs := []string{"lib 2.0.0", "lib 1.5.0", "lib 1.0.0"}
	for name, c := range map[string]struct {
		wanted               string
		available, installed []string
		want                 string // what is fetched and warned of, or the refusal
	}{
		"the newest in range":         {"app 1.0.0 lib@^1", libs, nil, "lib 1.5.0, app 1.0.0"},
		"what is installed stays":     {"app 1.0.0 lib@^1", libs, []string{"lib 1.0.0"}, "app 1.0.0"},
		"unless it is out of range":   {"app 1.0.0 lib@>=1.2", libs, []string{"lib 1.0.0"}, "lib 2.0.0, app 1.0.0"},
		"what that lacks is fetched":  {"app 1.0.0 mid", libs, []string{"mid 1.0.0 lib@<2"}, "lib 1.5.0, app 1.0.0"},
		"another mod is spared":       {"app 1.0.0 lib@>=1.2", libs, []string{"lib 1.0.0", "old 1.0.0 lib@^1"}, "lib 1.5.0, app 1.0.0"},
		"or else the player is told":  {"app 1.0.0 lib@^2", libs, []string{"lib 1.0.0", "old 1.0.0 lib@^1"}, "lib 2.0.0, app 1.0.0, incoming.breaks"},
		"an update that breaks one":   {"lib 2.0.0", libs, []string{"lib 1.0.0", "old 1.0.0 lib@^1"}, "lib 2.0.0, incoming.breaks"},
		"an id in another case":       {"LIB 2.0.0", nil, []string{"lib 1.0.0", "old 1.0.0 lib"}, "LIB 2.0.0, incoming.breaks"},
		"going back a version":        {"app 1.0.0 lib@^1", libs, []string{"lib 2.0.0"}, "lib 1.5.0, app 1.0.0, incoming.older"},
		"a conflict from either side": {"app 1.0.0 !a", nil, []string{"a 1.0.0", "b 1.0.0 !app"}, "app 1.0.0, incoming.conflicts, incoming.conflicts"},
		"a choice is gone back on":    {"app 1.0.0 lib mid", append([]string{"mid 1.0.0 lib@~1.0"}, libs...), nil, "lib 1.0.0, mid 1.0.0, app 1.0.0"},
		"a cycle ends":                {"app 1.0.0 mid", []string{"mid 1.0.0 app"}, nil, "mid 1.0.0, app 1.0.0"},
		"ranges that cannot meet":     {"app 1.0.0 lib@^2 mid", append([]string{"mid 1.0.0 lib@^1"}, libs...), nil, "incoming.needs_other"},
		"nowhere to be had":           {"app 1.0.0 lib@^3", libs, nil, "incoming.needs_absent"},
		"a linked mod that fits":      {"app 1.0.0 mylib", []string{"mylib 2.0.0"}, []string{"mylib 1.0.0"}, "app 1.0.0"},
		"a linked mod that does not":  {"app 1.0.0 mylib@^2", []string{"mylib 2.0.0"}, []string{"mylib 1.0.0"}, "incoming.needs_editable"},
		"a linked mod is not updated": {"mylib 2.0.0", nil, []string{"mylib 1.0.0"}, "incoming.editable"},
	} {
		installed := having(t, c.installed...)
		plan, err := Resolve(listed(t, c.wanted), listed(t, c.available...), installed)
		var got []string
		for _, file := range plan.Fetch {
			got = append(got, file.ID+" "+file.Version)
		}
		for _, problem := range slices.DeleteFunc(append(installed.Warnings(plan.Fetch), err), func(err error) bool { return err == nil }) {
			got = append(got, keyIn(problem))
		}
		if strings.Join(got, ", ") != c.want {
			t.Errorf("%s: got %q, want %q", name, got, c.want)
		}
	}
}

func TestUpdatingBothBreaksNeither(t *testing.T) {
	installed, updates := having(t, "lib 1.0.0", "app 1.0.0 lib@^1"), listed(t, "app 2.0.0 lib@^2", "lib 2.0.0")
	plan, err := Resolve(updates, updates, installed)
	must(t, err)
	if warnings := installed.Warnings(plan.Fetch); warnings != nil || plan.Fetch[0].ID != "lib" {
		t.Errorf("%v, with the warnings %v", plan.Fetch, warnings)
	}
}

func TestResolvingIsBounded(t *testing.T) {
	var available []string
	wide := "app 1.0.0"
	for i := range MaxFiles {
		wide += fmt.Sprint(" m", i)
		available = append(available, fmt.Sprint("m", i, " 2.0.0"), fmt.Sprint("m", i, " 1.0.0"))
	}
	for wanted, want := range map[string]string{wide: "incoming.too_much", wide + " absent": "incoming.tangled"} {
		if _, err := Resolve(listed(t, wanted), listed(t, available...), nil); keyIn(err) != want {
			t.Errorf("got %v, want %s", err, want)
		}
	}
}
