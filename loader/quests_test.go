package loader

import (
	"fmt"
	"maps"
	"slices"
	"strings"
	"testing"

	"linklings/game/world"
)

func TestWhoseGoalsLeadTheStory(t *testing.T) {
	const errand = "[goals.errand]\norder = 1\ndone = \"money>=9999\"\nroute = [\"study.keeper\"]\n"
	var all []string
	for _, id := range slices.Sorted(maps.Keys(must(Edition("dawn")).World().Data().Goals)) {
		all = append(all, fmt.Sprintf("%q", id))
	}
	for name, c := range map[string]struct{ manifest, data, next, quest string }{
		"an added goal":        {"", errand, "starter", "errand"},
		"one of the story":     {"", errand + "story = true", "errand", ""},
		"a total conversion's": {`profile = "total_conversion"`, errand, "errand", ""},
		"its side quest":       {`profile = "total_conversion"`, errand + `quest = "chores"`, "starter", "chores"},
		"a story replaced":     {"", errand + "[remove]\ngoals = [" + strings.Join(all, ",") + "]", "errand", ""},
		"a story shortened":    {"", errand + "[remove]\ngoals = [\"starter\"]", "first_stones", "errand"},
		"a goal overridden":    {"", strings.Replace(errand, "goals.errand", "override.goals.mill", 1), "mill", ""},
	} {
		dir := t.TempDir()
		install(t, dir, "mine", c.manifest, "data/a.toml", c.data)
		content := normal(dir)
		if len(content.Loaded) != 1 {
			t.Fatalf("%s: %s", name, failures(content))
		}
		g := must(content.World().Play(&world.State{Place: world.Place{Map: "nowhere"}}, world.Setup{}))
		next, _ := g.Goal()
		quest := ""
		for _, q := range g.Quests() {
			quest += q.ID
		}
		if next != c.next || quest != c.quest {
			t.Errorf("%s: next is %q, and the quests %q", name, next, quest)
		}
	}
}
