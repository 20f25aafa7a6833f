package world

import (
	"slices"
	"strings"
	"testing"
)

func TestHauntsSayWhereAndWhen(t *testing.T) {
	s := play(t, mapOf("a", "S,", `wild.grass = ["cub 2 5", "cub 2 20 night"]`, `wild.rod = ["cub 2 5 !night"]`, `wild.water = ["cub 2 5 badges"]`)+
		mapOf("b", "S,", `wild.grass = ["cub 2 5 night"]`)+mapOf("c", "S,", `wild.grass = ["cub 2 5 night"]`))
	want := []Haunt{{"a", "grass", MostlyNight}, {"a", "rod", ByDay}, {"a", "water", Sometimes}, {"", "grass", ByNight}}
	if got := s.Haunts("cub"); !slices.Equal(got, want) {
		t.Errorf("got %v, want %v", got, want)
	}
	if origin, instead := s.Origin("bear"); !instead || origin.Key != "hint.evolved" {
		t.Errorf("a bear comes by %q", origin.Key)
	}
}

func TestEvolutionHintsSharpenWithTheCatalogue(t *testing.T) {
	s := play(t, mapOf("a", "S"))
	hint := func() string {
		return s.EvolutionHints("cub")[0].Text(func(key string, args ...string) string { return key + " " + strings.Join(args, " ") })
	}
	if got := hint(); strings.Contains(got, "bear") || strings.Contains(got, "11") || !strings.Contains(got, "hint.vague.level") {
		t.Errorf("before a catch it says %q", got)
	}
	s.state.Record("cub")
	s.state.Seen["bear"] = true
	if got := hint(); !strings.Contains(got, "bear") || !strings.Contains(got, "11") {
		t.Errorf("after one it says %q", got)
	}
}
