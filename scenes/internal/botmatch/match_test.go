package botmatch

import (
	"slices"
	"testing"

	"linklings/assets"
	"linklings/battle"
	"linklings/link"
	"linklings/loader"
)

const playerSide, botSide = 0, 1

func fixedSetup(edition string, seed int) link.Setup {
	content := must(loader.Edition(edition))
	dealer := content.Dealer()
	return link.Setup{
		Token: "practice", Rules: content.Rules, Profile: content.Profile(), Seed: seed, Names: [2]string{"Ann", "Bot"},
		Teams: [2][]battle.Creature{dealer.Team(2 * seed), dealer.Team(2*seed + 1)},
	}
}

// settled is the status once the bot has answered all that it can.
func settled(m *Match) link.Status {
	var events []battle.Event
	for {
		m.thinking.Wait()
		status := m.Poll()
		events = append(events, status.Events...)
		if !m.thinking.Busy() {
			status.Events = events
			return status
		}
	}
}

func TestABattleIsPlayedOutAndItsReplayVerifies(t *testing.T) {
	for _, edition := range assets.Editions() {
		for seed := 1; seed <= 5; seed++ {
			setup, player := fixedSetup(edition, seed), battle.NewAI(battle.Novice, seed)
			m := must(New(setup, battle.NewAI(battle.Skilled, seed)))
			settled(m).Order([]int{5, 4, 3, 2, 1, 0})
			for status := settled(m); status.Outcome == nil; status = settled(m) {
				if len(status.Options) == 0 || status.Chosen || !status.View.Sides[botSide].Partial {
					t.Fatalf("%s, seed %d: step %d offers %v, or shows the bot's team", edition, seed, status.Step, status.Options)
				}
				m.Choose(status.Step, player.ChooseFrom(setup.Rules, status.View, status.Options))
			}
			m.Forfeit() // too late to count
			if err := m.replay.Verify(setup.Rules); err != nil || !link.Conclusive(&m.replay) {
				t.Errorf("%s, seed %d: ended by %s: %v", edition, seed, m.replay.How, err)
			}
			if lead := m.replay.Teams[playerSide][0].Species; lead != setup.Teams[playerSide][5].Species {
				t.Errorf("%s led", lead)
			}
		}
	}
}

// A bot that saw the player's moves, items or training would sometimes answer otherwise.
func TestTheBotAnswersTheSameWhateverIsHiddenFromIt(t *testing.T) {
	firstAnswers := func(setup link.Setup) (order []int, choice battle.Choice) {
		m := must(New(setup, battle.NewAI(battle.Skilled, 1)))
		status := settled(m)
		order = m.answers[botSide].order
		status.Order([]int{0, 1, 2, 3, 4, 5})
		settled(m)
		return order, m.answers[botSide].choice
	}
	for seed := 1; seed <= 30; seed++ {
		setup, weakened := fixedSetup("dusk", seed), fixedSetup("dusk", seed)
		for i := range weakened.Teams[playerSide] {
			c := &weakened.Teams[playerSide][i]
			c.Moves, c.Item, c.StatExp = c.Moves[3:], "", battle.StatExp{}
		}
		order, choice := firstAnswers(setup)
		otherOrder, otherChoice := firstAnswers(weakened)
		if !slices.Equal(order, otherOrder) || choice != otherChoice {
			t.Errorf("seed %d: %v and %v, but then %v and %v", seed, order, choice, otherOrder, otherChoice)
		}
	}
}

func TestALateOrIllegalChoiceIsIgnored(t *testing.T) {
	m := must(New(fixedSetup("dawn", 1), battle.NewAI(battle.Novice, 1)))
	settled(m).Order([]int{0, 1, 2, 3, 4, 5})
	status := settled(m)
	m.Choose(status.Step, battle.SwitchTo(0)) // it is in play
	m.Choose(status.Step+1, status.Options[0])
	if after := settled(m); after.Step != status.Step || after.Chosen {
		t.Errorf("step %d became %d, and chosen is %v", status.Step, after.Step, after.Chosen)
	}
}

func TestPlayingOnLeavesAReplayThatVerifies(t *testing.T) {
	playOut := func(m *Match, rules *battle.Rules) battle.Replay {
		for status := settled(m); status.Outcome == nil; status = settled(m) {
			m.Choose(status.Step, battle.NewAI(battle.Skilled, 2).ChooseFrom(rules, status.View, status.Options))
		}
		return m.Replay()
	}
	setup, bot := fixedSetup("dusk", 1), battle.NewAI(battle.Skilled, 1)
	first := must(New(setup, bot))
	settled(first).Order([]int{0, 1, 2, 3, 4, 5})
	original := playOut(first, setup.Rules)
	positions := must(original.Positions(setup.Rules))
	for step, position := range positions[:6] { // six steps cannot end a battle of six a side
		m := PlayOn(setup.Rules, original, position, step%2, setup.Names, bot)
		if m.Played() {
			t.Errorf("step %d: it has been played before any choice", step)
		}
		replay := playOut(m, setup.Rules)
		if err := replay.Verify(setup.Rules); err != nil || !m.Played() || step > 0 && replay.Steps[step-1].Hash != position.Hash() {
			t.Errorf("step %d: it went on from elsewhere, or %v", step, err)
		}
	}
	if err := original.Verify(setup.Rules); err != nil {
		t.Errorf("the original was changed: %v", err)
	}
}
