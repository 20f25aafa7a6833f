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
