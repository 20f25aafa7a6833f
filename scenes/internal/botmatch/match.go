// Package botmatch runs a battle against a bot, with no relay.
package botmatch

import (
	"slices"

	"linklings/battle"
	"linklings/game"
	"linklings/link"
	"linklings/saves"
)

// A Match is one battle against a bot, as the battle scene's source. It tells
// each side what a relay would. Only the frame's goroutine may use it.
type Match struct {
	setup               link.Setup // with the teams in their picked order from step 1
	bot                 battle.AI
	playerSide, botSide int
	sheets              battle.Sheets
	inherited           int // steps, from the replay that it goes on from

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

// New checks both teams and opens step 0, in which each side picks an order. The player has side 0.
func New(setup link.Setup, bot battle.AI) (*Match, error) {
	m := &Match{setup: setup, bot: bot, playerSide: 0, botSide: 1, sheets: battle.SheetsPreview}
	var previews [2]battle.Report
	for side := range previews {
		var err error
		previews[side], err = setup.Rules.Preview(battle.Audience(side), m.sheets, battle.Setup{Ruleset: setup.Profile.Ruleset, Rule: setup.Profile.Rule, Teams: setup.Teams})
		if err != nil {
			return nil, err
		}
	}
	m.status.Ordering = true
	m.status.Order = func(slots []int) { m.take(m.playerSide, 0, answer{order: slots}) }
	m.tellPlayer(previews[m.playerSide])
	m.askBot(previews[m.botSide])
	return m, nil
}

// PlayOn takes over a replay at a step, whose position is given. Sheets are
// open, since the replay has shown the player both teams.
func PlayOn(rules *battle.Rules, replay battle.Replay, position battle.Battle, side int, names [2]string, bot battle.AI) *Match {
	steps := position.Steps()
	m := &Match{bot: bot, playerSide: side, botSide: 1 - side, sheets: battle.SheetsOpen, inherited: steps, battle: position}
	m.setup = link.Setup{Token: link.NewNonce().String(), Rules: rules, Profile: replay.Profile, Seed: replay.Seed, Names: names, Teams: replay.Teams}
	m.replay = battle.Replay{
		Format: replay.Format, Profile: replay.Profile, Match: m.setup.Token, Names: names, Teams: replay.Teams, Seed: replay.Seed,
		Opening: replay.Opening, Steps: slices.Clone(replay.Steps[:steps]),
	}
	m.status.Step = steps
	m.openStep(nil)
	return m
}

func (m *Match) Side() (side int, playing bool) { return m.playerSide, true }

func (m *Match) Names() [2]string { return m.setup.Names }

// Rules are those that it is played by.
func (m *Match) Rules() *battle.Rules { return m.setup.Rules }

func (m *Match) Poll() link.Status {
	m.thinking.Finish(nil) // the bot's answer needs no frame
	status := m.status
	status.Chosen = m.answers[m.playerSide] != nil
	m.status.Events = nil
	return status
}

func (m *Match) Choose(step int, choice battle.Choice) {
	if step > 0 && m.battle.Legal(m.playerSide, choice) {
		m.take(m.playerSide, step, answer{choice: choice})
	}
}

func (m *Match) Forfeit() { m.end(battle.WinFor(m.botSide), link.Forfeit) }

// Leave ends a match that the player walks out of.
func (m *Match) Leave() { m.end(battle.WinFor(m.botSide), link.Left) }

// take plays the step once both sides have answered it.
func (m *Match) take(side, step int, a answer) {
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

func (m *Match) playOrders() (opening []battle.Event, err error) {
	for side, a := range m.answers {
		if m.setup.Teams[side], err = battle.Reorder(m.setup.Teams[side], a.order); err != nil {
			return nil, err
		}
	}
	m.status.Ordering, m.status.Order = false, nil
	m.battle, m.replay, err = m.setup.Open()
	return m.replay.Opening, err
}

func (m *Match) playChoices() ([]battle.Event, error) {
	var secrets [2]link.Secret
	for side, a := range m.answers {
		secrets[side] = link.Secret{Choice: a.choice, Nonce: link.NewNonce()}
	}
	events, err := link.Advance(&m.battle, secrets, nil)
	m.replay.Steps = append(m.replay.Steps, link.ReplayStep(&m.battle, secrets, events))
	return events, err
}

// openStep tells both sides of the events that led to the next step, or to the end.
func (m *Match) openStep(events []battle.Event) {
	m.status.Step++
	m.answers = [2]*answer{}
	m.tellPlayer(m.battle.Report(battle.Audience(m.playerSide), m.sheets, nil, events))
	switch {
	case m.battle.Result() != battle.Undecided:
		m.end(m.battle.Result(), link.Played)
	case len(m.replay.Steps) >= link.MaxSteps:
		m.end(m.battle.ResultByHP(), link.Limit)
	default:
		if m.battle.Legal(m.playerSide, battle.Pass) {
			m.answers[m.playerSide], m.status.Options = &answer{choice: battle.Pass}, nil
		}
		m.askBot(m.battle.Report(battle.Audience(m.botSide), m.sheets, nil, nil))
	}
}

func (m *Match) tellPlayer(report battle.Report) {
	m.status.View = must(m.setup.Rules.Read(battle.Audience(m.playerSide), battle.View{}, report))
	m.status.Events, m.status.Options = append(m.status.Events, report.Events...), report.Options
}

// askBot has the bot think while the player does, from its report alone.
func (m *Match) askBot(report battle.Report) {
	rules, bot, step := m.setup.Rules, m.bot, m.status.Step
	m.thinking.Go(func() func(*game.Frame) {
		view := must(rules.Read(battle.Audience(m.botSide), battle.View{}, report))
		var a answer
		if step == 0 {
			a.order = bot.Order(rules, view)
		} else {
			a.choice = bot.ChooseFrom(rules, view, report.Options)
		}
		return func(*game.Frame) { m.take(m.botSide, step, a) }
	})
}

// end does nothing to a match that is already over.
func (m *Match) end(result battle.Result, how link.Ending) {
	if m.status.Outcome != nil {
		return
	}
	m.status.Outcome = &link.Outcome{Result: result, How: how, Step: m.status.Step}
	m.status.Options, m.status.Order = nil, nil
	m.replay.Result, m.replay.How = result, string(how)
}

// Played reports whether a step was, so that there is a replay to keep.
func (m *Match) Played() bool { return len(m.replay.Steps) > m.inherited }

// Replay gives the battle so far, and its result once it is over.
func (m *Match) Replay() battle.Replay { return m.replay }

// Keep stores the replay, if a step was played. It writes to disk, so call it off the frame.
func (m *Match) Keep(store *saves.Store) error {
	if !m.Played() {
		return nil
	}
	_, err := store.AddReplay(m.replay)
	return err
}

// Teams gives both teams, in their picked order once there is one.
func (m *Match) Teams() [2][]battle.Creature { return m.setup.Teams }

// must is for what only a bug could fail: the teams and answers have been checked.
func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}
