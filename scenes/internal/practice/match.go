package practice

import (
	"linklings/battle"
	"linklings/game"
	"linklings/link"
)

const (
	playerSide, botSide = 0, 1
	sheets              = battle.SheetsPreview
)

// A match is one battle against a bot, as the battle scene's source. It tells
// each side what a relay would. Only the frame's goroutine may use it.
type match struct {
	setup link.Setup // with the teams in their picked order from step 1
	bot   battle.AI

	battle   battle.Battle
	replay   battle.Replay
	status   link.Status
	answers  [2]*answer // to the open step
	thinking game.Tasks
}

// An answer is an order at step 0, and afterwards a choice.
type answer struct {
	order  []int
	choice battle.Choice
}

// newMatch checks both teams and opens step 0, in which each side picks an order.
func newMatch(setup link.Setup, bot battle.AI) (*match, error) {
	var previews [2]battle.Report
	for side := range previews {
		var err error
		previews[side], err = setup.Rules.Preview(battle.Audience(side), sheets, battle.Setup{Ruleset: setup.Profile.Ruleset, Rule: setup.Profile.Rule, Teams: setup.Teams})
		if err != nil {
			return nil, err
		}
	}
	m := &match{setup: setup, bot: bot}
	m.status.Ordering = true
	m.status.Order = func(slots []int) { m.take(playerSide, 0, answer{order: slots}) }
	m.tellPlayer(previews[playerSide])
	m.askBot(previews[botSide])
	return m, nil
}

func (m *match) Side() (side int, playing bool) { return playerSide, true }

func (m *match) Names() [2]string { return m.setup.Names }

func (m *match) Poll() link.Status {
	m.thinking.Finish(nil) // the bot's answer needs no frame
	status := m.status
	status.Chosen = m.answers[playerSide] != nil
	m.status.Events = nil
	return status
}

func (m *match) Choose(step int, choice battle.Choice) {
	if step > 0 && m.battle.Legal(playerSide, choice) {
		m.take(playerSide, step, answer{choice: choice})
	}
}

func (m *match) Forfeit() { m.end(battle.WinFor(botSide), link.Forfeit) }

// take plays the step once both sides have answered it.
func (m *match) take(side, step int, a answer) {
	if m.status.Outcome != nil || step != m.status.Step {
		return
	}
	m.answers[side] = &a
	if m.answers[1-side] == nil {
		return
	}
	play := m.playChoices
	if m.status.Ordering {
		play = m.playOrders
	}
	m.openStep(must(play()))
}

func (m *match) playOrders() (opening []battle.Event, err error) {
	for side, a := range m.answers {
		if m.setup.Teams[side], err = battle.Reorder(m.setup.Teams[side], a.order); err != nil {
			return nil, err
		}
	}
	m.status.Ordering, m.status.Order = false, nil
	m.battle, m.replay, err = m.setup.Open()
	return m.replay.Opening, err
}

func (m *match) playChoices() ([]battle.Event, error) {
	var secrets [2]link.Secret
	for side, a := range m.answers {
		secrets[side] = link.Secret{Choice: a.choice, Nonce: link.NewNonce()}
	}
	events, err := link.Advance(&m.battle, secrets, nil)
	m.replay.Steps = append(m.replay.Steps, link.ReplayStep(&m.battle, secrets, events))
	return events, err
}

// openStep tells both sides of the events that led to the next step, or to the end.
func (m *match) openStep(events []battle.Event) {
	m.status.Step++
	m.answers = [2]*answer{}
	m.tellPlayer(m.battle.Report(playerSide, sheets, nil, events))
	switch {
	case m.battle.Result() != battle.Undecided:
		m.end(m.battle.Result(), link.Played)
	case len(m.replay.Steps) >= link.MaxSteps:
		m.end(m.battle.ResultByHP(), link.Limit)
	default:
		if m.battle.Legal(playerSide, battle.Pass) {
			m.answers[playerSide], m.status.Options = &answer{choice: battle.Pass}, nil
		}
		m.askBot(m.battle.Report(botSide, sheets, nil, nil))
	}
}

func (m *match) tellPlayer(report battle.Report) {
	m.status.View = must(m.setup.Rules.Read(playerSide, battle.View{}, report))
	m.status.Events, m.status.Options = append(m.status.Events, report.Events...), report.Options
}

// askBot has the bot think while the player does, from its report alone.
func (m *match) askBot(report battle.Report) {
	rules, bot, step := m.setup.Rules, m.bot, m.status.Step
	m.thinking.Go(func() func(*game.Frame) {
		view := must(rules.Read(botSide, battle.View{}, report))
		var a answer
		if step == 0 {
			a.order = bot.Order(rules, view)
		} else {
			a.choice = bot.ChooseFrom(rules, view, report.Options)
		}
		return func(*game.Frame) { m.take(botSide, step, a) }
	})
}

// end does nothing to a match that is already over.
func (m *match) end(result battle.Result, how link.Ending) {
	if m.status.Outcome != nil {
		return
	}
	m.status.Outcome = &link.Outcome{Result: result, How: how, Step: m.status.Step}
	m.status.Options, m.status.Order = nil, nil
	m.replay.Result, m.replay.How = result, string(how)
}

// played reports whether a step was, so that there is a replay to keep.
func (m *match) played() bool { return len(m.replay.Steps) > 0 }

// must is for what only a bug could fail: the teams and answers have been checked.
func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}
