package world

import (
	"slices"
	"testing"
)

func TestOnlyHomesThatThePlayerHasFoundAreKnown(t *testing.T) {
	s := play(t, mapOf("a", "S,", `wild.grass = ["cub 2 1", "bear 4 1 champion"]`)+
		mapOf("b", "S,", `wild.grass = ["bear 4 1"]`)+mapOf("c", "S,", `wild.grass = ["bear 4 1 night"]`))
	for _, step := range []struct {
		script string
		want   []string
	}{{"set x", nil}, {"warp b.start", []string{"b"}}, {"warp c.start", []string{"b", "c"}}, {"set champion", []string{"a", "b", "c"}}} {
		s.script(step.script)
		if got := s.KnownHabitats("bear"); !slices.Equal(got, step.want) {
			t.Errorf("after %s: %v, want %v", step.script, got, step.want)
		}
	}
}

func TestASecondChartIsKnownOnceVisitedAndHasItsOwnRoads(t *testing.T) {
	const far = "chart = 'far'"
	s := play(t, mapOf("a", "Sd", "spot = [20, 40]", "landing = 'start'", "things.ship = {at = 'd', to = 'b.start'}")+
		mapOf("b", "Sd", "spot = [40, 40]", far, "landing = 'start'", "things.ferry = {at = 'd', to = 'c.start', if = 'ferries'}")+
		mapOf("c", "Sd", "spot = [60, 40]", far, "things.ferry = {at = 'd', to = 'b.start'}"))
	check := func(when string, charts []string, crossings int) {
		t.Helper()
		marks := s.Landmarks()
		if got := KnownCharts(marks); !slices.Equal(got, charts) {
			t.Errorf("%s: charts %q, want %q", when, got, charts)
		}
		for _, mark := range marks {
			if crossings -= len(mark.Crossings); mark.Roads != nil {
				t.Errorf("%s: %s has a road", when, mark.Map)
			}
		}
		if crossings != 0 {
			t.Errorf("%s: crossings of %+v", when, marks)
		}
	}
	check("at first", []string{""}, 0)
	s.script("warp b.start")
	check("over the sea", []string{"", "far"}, 0)
	s.script("set ferries")
	check("with the ferries running", []string{"", "far"}, 2)
	for _, town := range []string{"a", "b"} {
		must(t, s.Travel(town))
		s.settle()
		s.wantAt(town, 0, 0)
	}
}
