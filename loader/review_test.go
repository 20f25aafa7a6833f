package loader_test

import (
	"os"
	"slices"
	"strconv"
	"testing"

	"linklings/assets"
	"linklings/battle"
	"linklings/loader"
)

// A botBattle is one between Skilled bots with dealt teams.
type botBattle struct {
	replay battle.Replay
	// blunderTurn is when side 0 was made to blunder, if it was.
	blunderTurn int
	blunder     battle.Choice
}

// tradedAway finds a choice that loses side 0 its creature and spares the foe's, where the bots' own choices do the opposite.
func tradedAway(b battle.Battle, choices [2]battle.Choice) (blunder battle.Choice, found bool) {
	onlyFaints := func(side int, choice battle.Choice) bool {
		trial := b
		events, _ := trial.Step([2]battle.Choice{choice, choices[1]})
		events = slices.DeleteFunc(events, func(e battle.Event) bool { return e.Kind != battle.EventFaint })
		return len(events) == 1 && events[0].Side == side
	}
	if b.Replacing() || !onlyFaints(1, choices[0]) {
		return 0, false
	}
	options := b.Options(0)
	i := slices.IndexFunc(options, func(choice battle.Choice) bool { return onlyFaints(0, choice) })
	return options[max(i, 0)], i >= 0
}

func playBots(t *testing.T, content *loader.Content, teams [2][]battle.Creature, seed int, plant bool) botBattle {
	b, opening, err := content.Rules.NewBattle(battle.Setup{Ruleset: content.Profile().Ruleset, Teams: teams, Seed: seed})
	if err != nil {
		t.Fatal(err)
	}
	played := botBattle{replay: battle.Replay{Profile: content.Profile(), Teams: teams, Seed: seed, Opening: opening}}
	bot := battle.NewAI(battle.Skilled, seed)
	for b.Result() == battle.Undecided && b.Steps() < 200 {
		choices := [2]battle.Choice{bot.Choose(&b, 0), bot.Choose(&b, 1)}
		b.Reseed(nil, nil)
		if plant && played.blunderTurn == 0 {
			if blunder, found := tradedAway(b, choices); found {
				choices[0], played.blunder, played.blunderTurn = blunder, blunder, b.View().Turn+1
			}
		}
		events, err := b.Step(choices)
		if err != nil {
			t.Fatal(err)
		}
		played.replay.Steps = append(played.replay.Steps, battle.ReplayStep{Choices: choices, Hash: b.Hash(), Events: events})
	}
	played.replay.Result = b.Result()
	return played
}

func (played *botBattle) review(t *testing.T, rules *battle.Rules) battle.Review {
	positions, err := played.replay.Positions(rules)
	if err != nil {
		t.Fatal(err)
	}
	reviewer := battle.NewReviewer(&played.replay, positions)
	for !reviewer.Done() {
		reviewer.Work()
	}
	return reviewer.Review()
}

func (played *botBattle) blunderIsFaulted(review battle.Review) bool {
	advice := review.Turns[played.blunderTurn-1].Advice[0]
	return advice.Played.Choice == played.blunder && advice.Preferred.Choice != played.blunder
}

func onEachEdition(t *testing.T, test func(t *testing.T, content *loader.Content)) {
	for _, edition := range assets.Editions() {
		t.Run(edition, func(t *testing.T) {
			content, err := loader.Edition(edition)
			if err != nil {
				t.Fatal(err)
			}
			test(t, content)
		})
	}
}

func TestAReviewFindsAPlantedBlunder(t *testing.T) {
	onEachEdition(t, func(t *testing.T, content *loader.Content) {
		dealer := content.Dealer()
		for seed := 1; seed < 100; seed++ {
			played := playBots(t, content, [2][]battle.Creature{dealer.Team(2 * seed)[:2], dealer.Team(2*seed + 1)[:2]}, seed, true)
			if played.blunderTurn == 0 || played.replay.Result != battle.Side1Wins {
				continue
			}
			review := played.review(t, content.Rules)
			if !slices.Contains(review.Deciding, played.blunderTurn) || !played.blunderIsFaulted(review) {
				t.Errorf("seed %d: the blunder was %v on turn %d, and the review is %+v", seed, played.blunder, played.blunderTurn, review)
			}
			return
		}
		t.Error("no battle was lost by a blunder")
	})
}

// A share counts how often something held.
type share struct{ held, of int }

func (s *share) add(held bool) {
	s.of++
	if held {
		s.held++
	}
}

func (s share) String() string { return strconv.Itoa(s.held) + " of " + strconv.Itoa(s.of) }

// TestWhatReviewsAreWorth takes minutes, so it runs only when AI_BATTLES gives the battles for each edition.
func TestWhatReviewsAreWorth(t *testing.T) {
	battles, _ := strconv.Atoi(os.Getenv("AI_BATTLES"))
	if battles <= 0 {
		t.Skip("set AI_BATTLES to measure")
	}
	onEachEdition(t, func(t *testing.T, content *loader.Content) {
		var ahead, faulted, deciding share
		var byChance [5]share // from the fifties to the nineties
		dealer := content.Dealer()
		for seed := 1; seed <= battles; seed++ {
			played := playBots(t, content, [2][]battle.Creature{dealer.Team(2 * seed), dealer.Team(2*seed + 1)}, seed, seed%2 == 0)
			review := played.review(t, content.Rules)
			if played.blunderTurn > 0 {
				faulted.add(played.blunderIsFaulted(review))
				deciding.add(slices.Contains(review.Deciding, played.blunderTurn))
			}
			winner, decided := played.replay.Result.Winner()
			if !decided {
				continue
			}
			ahead.add(review.Turns[len(review.Turns)/2].Before[winner] > 50)
			for _, turn := range review.Turns[played.blunderTurn:] {
				byChance[(max(turn.Before[0], turn.Before[1])-50)/10].add(turn.Before[winner] > 50)
			}
		}
		t.Logf("the side ahead halfway won %v", ahead)
		t.Logf("a side given 50 to 59%%, 60 to 69%% and so on won %v", byChance)
		t.Logf("a planted blunder was faulted in %v, and was a deciding turn in %v", faulted, deciding)
		if ahead.held*10 < ahead.of*6 || faulted.held*10 < faulted.of*6 {
			t.Error("want 6 in 10 of those ahead to win, and of the blunders to be faulted")
		}
	})
}
