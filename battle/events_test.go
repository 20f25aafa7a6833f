package battle

import (
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/BurntSushi/toml"
)

// englishLines reads the catalogue file that words this package's keys.
func englishLines(t *testing.T) map[string]string {
	var tree map[string]any
	meta, err := toml.DecodeFile("../assets/editions/common/text/en/battle.toml", &tree)
	if err != nil {
		t.Fatal(err)
	}
	lines := map[string]string{}
	for _, key := range meta.Keys() {
		var at any = tree
		for _, part := range key {
			at = at.(map[string]any)[part]
		}
		if line, ok := at.(string); ok {
			lines[key.String()] = line
		}
	}
	return lines
}

func TestEveryKeyHasItsLineAndEveryLineItsKey(t *testing.T) {
	lines, used := englishLines(t), map[string]bool{}
	sources, _ := filepath.Glob("*.go")
	for _, path := range slices.DeleteFunc(sources, func(path string) bool { return strings.HasSuffix(path, "_test.go") }) {
		source, err := os.ReadFile(path)
		if err != nil {
			t.Fatal(err)
		}
		for _, match := range regexp.MustCompile(`"(battle\.[a-z_.]*[a-z])"`).FindAllSubmatch(source, -1) {
			if used[string(match[1])] = true; lines[string(match[1])] == "" {
				t.Errorf("%s: %s has no line", path, match[1])
			}
		}
	}
	label := regexp.MustCompile(`^battle\.(stat|tag|sky)\.`)
	for key := range lines {
		if !used[key] && !label.MatchString(key) {
			t.Errorf("nothing says %s", key)
		}
	}
}

// audience follows a battle from its events alone.
type audience struct {
	Tableau
	lines        map[string]string
	placeholders *regexp.Regexp
}

func newAudience(t *testing.T) *audience {
	return &audience{lines: englishLines(t), placeholders: regexp.MustCompile(`\{(?:[a-z.]+:)?([a-z]+)\}`)}
}

// watch checks that each event can be worded, and that they add up to the view.
func (a *audience) watch(t *testing.T, events []Event, view View) {
	t.Helper()
	for _, e := range events {
		a.Apply(e)
		key, args := e.Message(func(side, slot int) string { return a.Sides[side].Party[slot].Species })
		for _, match := range a.placeholders.FindAllStringSubmatch(a.lines[key], -1) {
			if i := slices.Index(args, match[1]); i < 0 || args[i+1] == "" {
				t.Fatalf("%+v lacks the argument %s", e, match[1])
			}
		}
	}
	if complaint := a.disagreement(view); complaint != "" {
		t.Fatalf("the events lose track of the %s: %+v", complaint, events)
	}
}

// disagreement names something in which the picture differs from the view, or returns "".
func (tb *Tableau) disagreement(view View) string {
	if tb.Turn != view.Turn || tb.Weather != view.Weather {
		return "turn or weather"
	}
	for i, half := range view.Sides {
		shown := &tb.Sides[i]
		for slot, sheet := range half.Party {
			if shown.Party[slot] != sheet.Portrait {
				return "party"
			}
		}
		inForce := func(key string) bool {
			return slices.ContainsFunc(half.Conditions, func(c Condition) bool { return c.Key == key })
		}
		switch {
		case shown.Active != half.Active || shown.Size != len(half.Party):
			return "creature in play"
		case shown.Stages != half.Stages:
			return "stages"
		case shown.Decoy != inForce("battle.condition.decoy"):
			return "decoy"
		case shown.Place != "" && !inForce("battle.condition.charging"):
			return "hiding place"
		}
	}
	return ""
}

func TestEventsAloneTellTheBattle(t *testing.T) {
	onBothEngines(t, func(t *testing.T, r *Rules) {
		a := newAudience(t)
		for seed := range 50 {
			b, opening := started(t, r, randomSetup(r, seed))
			a.Tableau = Tableau{}
			a.watch(t, opening, b.View())
			for dice := seededChance(seed); b.Result() == Undecided && b.Steps() < 300; {
				a.watch(t, stepped(t, b, eagerChoices(b, &dice)), b.View())
			}
			expect(t, "result", a.Result, b.Result())
		}
	})
}

func TestTableauIgnoresEventsOutOfRange(t *testing.T) {
	var picture Tableau
	for _, e := range []Event{{Kind: EventFaint, Side: 2}, {Kind: EventEnter, Slot: -1}, {Kind: EventTransform}, {Kind: "new"}} {
		picture.Apply(e)
	}
	expect(t, "picture", picture, Tableau{})
}
