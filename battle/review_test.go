package battle

import (
	"reflect"
	"slices"
	"testing"
)

// recorded plays a battle for some steps at most. If it is cut short, side 1 has conceded.
func recorded(t *testing.T, r *Rules, setup Setup, steps int, play player) *Replay {
	b, opening := started(t, r, setup)
	replay := &Replay{Profile: Profile{EngineVersion: EngineVersion, Fingerprint: r.Fingerprint()}, Teams: setup.Teams, Seed: setup.Seed, Opening: opening}
	for b.Result() == Undecided && b.Steps() < steps {
		choices := [2]Choice{play(b, 0, setup.Seed), play(b, 1, setup.Seed)}
		b.Reseed(nil, nil)
		events := stepped(t, b, choices)
		replay.Steps = append(replay.Steps, ReplayStep{Choices: choices, Hash: b.Hash(), Events: events})
	}
	replay.Result, replay.How = b.Result(), howPlayed
	if b.Result() == Undecided {
		replay.Result, replay.How = Side0Wins, "forfeit"
	}
	return replay
}

func reviewerOf(t *testing.T, r *Rules, replay *Replay) *Reviewer {
	t.Helper()
	positions, err := replay.Positions(r)
	if err != nil {
		t.Fatal(err)
	}
	reviewer := NewReviewer(replay, positions)
	reviewer.budget = leastQuestionBudget
	return reviewer
}

func finished(reviewer *Reviewer) Review {
	for !reviewer.Done() {
		reviewer.Work()
	}
	return reviewer.Review()
}

func TestAReviewGrowsTurnByTurnAndRepeats(t *testing.T) {
	onBothEngines(t, func(t *testing.T, r *Rules) {
		replay := recorded(t, r, Setup{Seed: 1, Teams: [2][]Creature{r.RandomTeam(1, 3, 50), r.RandomTeam(2, 3, 50)}}, 200, playing(Skilled))
		whole, reviewer := finished(reviewerOf(t, r, replay)), reviewerOf(t, r, replay)
		for !reviewer.Done() {
			if part := reviewer.Review(); part.Deciding != nil || !slices.Equal(part.Turns, whole.Turns[:len(part.Turns)]) {
				t.Fatalf("at %d%% the review is %+v", reviewer.Progress(), part)
			}
			reviewer.Work()
		}
		if again := reviewer.Review(); !reflect.DeepEqual(again, whole) {
			t.Errorf("first %+v, and then %+v", whole, again)
		}
		winner, _ := replay.Result.Winner()
		expect(t, "turns", len(whole.Turns), int(reviewer.positions[len(replay.Steps)].turn))
		expect(t, "the winner's last chance", whole.Turns[len(whole.Turns)-1].After[winner], 100)
		expect(t, "progress", reviewer.Progress(), 100)
	})
}

func TestABattleCutShortAtAnyStepIsReviewed(t *testing.T) {
	onBothEngines(t, func(t *testing.T, r *Rules) {
		setup := Setup{Seed: 2, Teams: [2][]Creature{r.RandomTeam(3, 3, 50), r.RandomTeam(4, 3, 30)}}
		replacing := false
		for steps := range 7 {
			reviewer := reviewerOf(t, r, recorded(t, r, setup, steps, forDamageAlone))
			last := reviewer.positions[len(reviewer.positions)-1]
			expect(t, "turns", len(finished(reviewer).Turns), int(last.turn))
			replacing = replacing || last.Replacing()
		}
		expect(t, "one was cut short at a replacement", replacing, true)
	})
}

func TestTheSideThatAReviewPutsAheadMostlyWins(t *testing.T) {
	onBothEngines(t, func(t *testing.T, r *Rules) {
		const battles = 40
		right := 0
		for seed := range battles {
			replay := recorded(t, r, randomSetup(r, seed), 200, playing(Skilled))
			winner, _ := replay.Result.Winner()
			reviewer := reviewerOf(t, r, replay)
			middle := len(replay.Steps) / 2
			for reviewer.positions[middle].Replacing() {
				middle--
			}
			reviewer.questions = []question{{step: middle, side: 0}, {step: middle, side: 1}}
			for !reviewer.Done() {
				reviewer.Work()
			}
			if reviewer.chances(middle, reviewer.questions)[winner] > 50 {
				right++
			}
		}
		if right < battles*13/20 {
			t.Errorf("it won %d of %d", right, battles)
		}
	})
}

func TestDecidingTurns(t *testing.T) {
	for name, c := range map[string]struct {
		chances []int
		result  Result
		want    []int
	}{
		"the three largest, in order":    {[]int{50, 70, 65, 30, 80, 85, 100}, Side0Wins, []int{1, 3, 4}},
		"a slight third is left out":     {[]int{50, 80, 85, 100}, Side0Wins, []int{1, 3}},
		"one always favours the winner":  {[]int{90, 70, 75, 50, 20}, Side0Wins, []int{2, 3, 4}},
		"a draw has no winner to favour": {[]int{90, 70, 75, 50, 20}, Draw, []int{1, 3, 4}},
		"nothing moved":                  {[]int{50, 50, 50}, Draw, nil},
	} {
		var turns []TurnReview
		for i, after := range c.chances[1:] {
			turns = append(turns, TurnReview{Before: [2]int{c.chances[i], 100 - c.chances[i]}, After: [2]int{after, 100 - after}})
		}
		if got := decidingTurns(turns, c.result); !slices.Equal(got, c.want) {
			t.Errorf("%s: got %v, want %v", name, got, c.want)
		}
	}
}
