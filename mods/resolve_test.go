package mods

import (
	"slices"
	"strings"
	"testing"
	"testing/fstest"
)

// modsOf parses lines of an id and then the rest of its manifest.
func modsOf(t *testing.T, lines ...string) []*Mod {
	t.Helper()
	var all []*Mod
	for _, line := range lines {
		id, more, _ := strings.Cut(line, " ")
		manifest, err := parseManifest([]byte(manifestOf(id, more)))
		must(t, err)
		all = append(all, &Mod{Manifest: manifest})
	}
	return all
}

// outcome gives the load order, then why each of the rest does not load.
func outcome(entries []*Entry) string {
	var words []string
	for _, e := range Resolve("dawn", entries) {
		words = append(words, e.ID+strings.Repeat("?", len(e.Warnings)))
	}
	for _, e := range entries {
		if e.Problem != nil {
			words = append(words, e.ID+":"+strings.TrimPrefix(keyOf(e.Problem), "mods."))
		} else if e.State != Ready {
			words = append(words, e.ID+":"+string(e.State))
		}
	}
	return strings.Join(words, " ")
}

func TestResolve(t *testing.T) {
	for want, lines := range map[string][]string{
		"c a b":                           {`a`, `b`, `c priority = -1`},
		"c b a":                           {`a dependencies = ["b@^1.1"]`, `b optional_dependencies = ["c", "absent"]`, `c`},
		"c a:needs_absent b:needs_failed": {`a dependencies = ["x"]`, `b dependencies = ["a"]`, `c`},
		"b a:needs_version":               {`a dependencies = ["b@>=2"]`, `b`},
		"a:needs_off b:off":               {`a dependencies = ["b"]`, `b experimental = true`},
		"a:cycle b:cycle c:needs_failed":  {`a dependencies = ["b"]`, `b dependencies = ["a"]`, `c dependencies = ["a"]`},
		"b? a":                            {`a optional_dependencies = ["b"]`, `b optional_dependencies = ["a"]`},
		"a? b":                            {`a optional_dependencies = ["b"]`, `b dependencies = ["a"]`},
		"b a:conflicts c:needs_failed":    {`a conflicts = ["b"]`, `b`, `c dependencies = ["a"]`},
		"a:conflicts b:conflicts":         {`a conflicts = ["b"]`, `b conflicts = ["a"]`},
		"a b":                             {`a conflicts = ["b@<1"]`, `b`},
		"a:needs_game b:other_edition":    {`a game_version = ">=99"`, `b games = ["dusk"]`},
	} {
		installed := modsOf(t, lines...)
		for range 2 {
			if got := outcome(new(Settings).Entries("dawn", installed)); got != want {
				t.Errorf("%q: got %s, want %s", lines, got, want)
			}
			slices.Reverse(installed)
		}
	}
}

func TestSwitchesBelongToAnEditionAndSurviveSafeMode(t *testing.T) {
	installed, s := modsOf(t, `a`, `b games = ["dusk"]`), new(Settings)
	must(t, s.Switch("dusk", "a", false))
	must(t, s.Switch("dawn", "b", true))
	s.SafeMode = true
	if err := s.Switch("dawn", "a", false); keyOf(err) != "mods.safe_mode_refuses" {
		t.Error(err)
	}
	if got := outcome(s.Entries("dawn", installed)); got != "a b" || s.On("dusk", installed[0]) {
		t.Errorf("got %s", got)
	}
}

func TestSharedSetRestoresASetupAndNamesWhatIsLacking(t *testing.T) {
	const option = "[options.n]\nlabel = \"N\"\ndefault = 1\nmax = 5"
	mine, s := modsOf(t, "a "+option, "b", "c", "d"), new(Settings)
	s.Reorder([]string{"c", "b", "a"})
	s.SetOption("a", "n", "4")
	must(t, s.Switch("dawn", "d", false))
	file, err := s.Capture("Hard", "dawn", mine).File()
	must(t, err)

	set, err := readSet(fstest.MapFS{"x.linkset": {Data: file}}, "x.linkset")
	must(t, err)
	theirs, friend := modsOf(t, "a "+option, "c", "d"), &Settings{Sets: []Set{{Name: "Hard"}}}
	theirs[1].Version = "2.0.0"
	if set = friend.Adopt(set); set.Name != "Hard 2" || len(friend.Sets) != 2 {
		t.Errorf("the friend's own set was replaced: %+v", friend.Sets)
	}
	lacking := set.Lacking(theirs)
	if len(lacking) != 2 || lacking[0].Error() != `mods.set_differs ["id" "c" "version" "1.2.0" "have" "2.0.0"]` ||
		lacking[1].Error() != `mods.set_lacks ["id" "b" "version" "1.2.0"]` {
		t.Errorf("lacking %q", lacking)
	}
	must(t, friend.Apply(set, "dawn", theirs))
	entries := friend.Entries("dawn", theirs)
	if got := outcome(entries); got != "c a d:off" || entries[1].Values["n"] != "4" {
		t.Errorf("got %s with %v", got, entries[1].Values)
	}
}

func TestFirstFormatOfSettingsStillOpens(t *testing.T) {
	const stored = `{"format":1,"safe_mode":true,"switches":{"dawn":{"a":false}},"pins":{"cup":{"b":true}},"order":["b","a"],` +
		`"options":{"a":{"n":"4"}},"sets":[{"format":1,"name":"Hard","mods":[{"id":"a","version":"1.0.0","options":{"n":"2"}}]}]}`
	s, err := ReadSettings([]byte(stored))
	if err != nil || string(s.Encode()) != stored {
		t.Errorf("%s, %v", s.Encode(), err)
	}
	if _, err := ReadSettings([]byte(`{"format":2,"order":{}}`)); keyOf(err) != "mods.newer_settings" {
		t.Error(err)
	}
}
