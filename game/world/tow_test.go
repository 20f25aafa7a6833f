package world

import (
	"slices"
	"testing"
)

const towRecords = `
[items.rope]
keep = true
tows = "!coiled"
[trainers.mite]
look = "kid"
team = ["bear 2"]
[trainers.warden]
look = "kid"
team = ["bear 30"]
caps_levels = true
`

func levelsOf(s *session) (levels []int) {
	for _, c := range s.state.Party {
		levels = append(levels, c.Level)
	}
	return levels
}

func TestAStragglerIsTowedUpWithinAHandfulOfWins(t *testing.T) {
	s := play(t, towRecords+mapOf("a", "S"))
	s.script("gift bear 50; gift cub 3; gift bear 40; gift bear 45; give rope")
	for _, want := range [][]int{{50, 25, 46, 45}, {50, 36, 46, 45}, {50, 42, 46, 45}, {50, 47, 46, 45}, {50, 47, 46, 45}} {
		s.script("fight mite")
		if got := levelsOf(s); !slices.Equal(got, want) {
			t.Fatalf("levels are %v, want %v", got, want)
		}
	}
	if c := &s.state.Party[1]; c.Species != "bear" || !knows(c, "ram") || c.HP != s.rules.Stats(*c).HP {
		t.Errorf("it should have learnt, evolved and stayed whole on the way: %+v", *c)
	}
}

func TestWhatTheRopeLeavesAlone(t *testing.T) {
	for name, c := range map[string]struct {
		script string
		change func(*State)
		want   int
	}{
		"no rope":       {"take rope; fight mite", nil, 10},
		"a coiled rope": {"set coiled; fight mite", nil, 10},
		"a loss":        {"spar brute", nil, 10},
		"the fainted":   {"fight mite", func(s *State) { s.Party[1].HP = 0 }, 10},
		"the fallen": {"fight mite", func(s *State) {
			s.ChallengeMode = ChallengeMode{On: true, Fallen: map[string]bool{s.Party[1].ID: true}}
		}, 10},
		"Hard's cap": {"fight mite; fight mite; fight mite; fight mite", func(s *State) { s.Difficulty = Hard }, 30},
	} {
		s := play(t, towRecords+mapOf("a", "S"))
		s.script("gift bear 50; gift bear 10; give rope")
		straggler := s.state.Party[1].ID
		if c.change != nil {
			c.change(s.state)
		}
		s.script(c.script)
		for _, creature := range s.state.Creatures() {
			if creature.ID == straggler && creature.Level != c.want {
				t.Errorf("%s: level %d, want %d", name, creature.Level, c.want)
			}
		}
	}
}
