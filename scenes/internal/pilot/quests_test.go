package pilot

import (
	"cmp"
	"maps"
	"slices"
	"testing"

	"linklings/assets"
	"linklings/game/world"
)

func TestEverySideQuestIsFinishedByItsRoutes(t *testing.T) {
	const atLeast, tries = 22, 4
	for _, name := range assets.Editions() {
		v := afterTheEnding(t, name)
		story := finish(t, name, "sploop")
		end := story[len(story)-1].Clone()
		end.Party, end.Money, end.Quiet = v.Adventure().State().Party, 50_000, 1<<20
		v.load(end)
		g := v.Adventure()
		data := g.Data()
		goals := slices.DeleteFunc(slices.Sorted(maps.Keys(data.Goals)), func(id string) bool { return data.Goals[id].Quest == "" })
		slices.SortStableFunc(goals, func(a, b string) int {
			return cmp.Or(cmp.Compare(data.Goals[a].Quest, data.Goals[b].Quest), cmp.Compare(data.Goals[a].Order, data.Goals[b].Order))
		})
		for _, id := range goals {
			done := func() bool {
				return slices.ContainsFunc(g.Quests(), func(q world.Quest) bool { return slices.Contains(q.Done, id) })
			}
			for range tries {
				for _, place := range data.Goals[id].Route {
					if done() {
						break
					}
					if _, err := v.pilot.goTo(place, done); err != nil {
						t.Fatalf("%s, %s: %v", name, id, err)
					}
				}
				g.State().Ticks += int64(data.Start.DayMinutes) * 60 * world.TicksPerSecond / 3 // some wait for night, or day
			}
			if !done() {
				t.Errorf("%s: the route of %s does not make %q hold", name, id, data.Goals[id].Done)
			}
		}
		if quests := g.Quests(); len(quests) < atLeast {
			t.Errorf("%s has only %d side quests", name, len(quests))
		}
	}
}
