package link

import (
	"encoding/json"
	"errors"
	"log/slog"
	"time"

	"linklings/battle"
)

func (m *Match) run() {
	for m.act(); m.outcome == nil; m.act() {
		m.publish()
		select {
		case arrival, open := <-m.config.Channel.Inbox():
			m.spendTime()
			m.receive(arrival, open)
		case command := <-m.actor.Commands:
			m.spendTime()
			command()
		case <-m.alarm():
			m.spendTime()
		case <-m.actor.Quit:
			return
		}
	}
}

func (m *Match) receive(a Arrival, open bool) {
	switch {
	case !open:
		m.follower.cutShort(battle.Undecided, Broken)
		m.outcome = m.follower.Outcome()
	case a.Dropped:
		m.lapseOffers()
		m.interrupt(a.Silence)
	case a.Restored:
		m.lapseOffers()
		m.restore()
	case m.takeClockMessage(a.Line):
	case a.Side != m.config.Side:
		// The player's own lines come from their secrets alone, so that
		// whoever holds the log cannot choose for them.
		m.feed(a.Side, a.Line)
	}
}

func (m *Match) feed(side int, line []byte) {
	step := m.follower.Step()
	events, err := m.follower.Feed(side, line)
	switch {
	case errors.Is(err, ErrBug):
		panic(err)
	case err != nil && !errors.Is(err, ErrStale):
		m.drops.Note(slog.Default(), err)
	case m.follower.Step() > step:
		m.show(events)
	}
}

// show queues a step's events and gives both sides their time for the next.
func (m *Match) show(events []battle.Event) {
	m.events, m.view = append(m.events, events...), m.follower.battle.View()
	m.dealTime()
}

// act says all that can be said without asking the player.
func (m *Match) act() {
	if m.config.Auto != nil && m.follower.offers[other(m.config.Side)].Stands(m.follower.Step()) {
		m.sayDraw(DeclineDraw)
	}
	for m.outcome == nil && m.follower.Owes(m.config.Side) != Nothing {
		if m.mustChoose() && !m.chooseAlone() {
			break
		}
		m.say(m.follower.Speak(m.config.Side, m.secrets[m.follower.Step()]))
	}
	if m.outcome != nil {
		return
	}
	m.outcome = m.ownOutcome()
	m.runClocks()
}

func (m *Match) mustChoose() bool {
	_, chosen := m.secrets[m.follower.Step()]
	return !chosen && m.follower.Owes(m.config.Side) == OwesCommit
}

func (m *Match) chooseAlone() bool {
	b, side := m.follower.Battle(), m.config.Side
	switch {
	case b.Legal(side, battle.Pass):
		m.decide(battle.Pass)
	case m.config.Auto != nil:
		m.decide(m.config.Auto(&b, side))
	default:
		return false
	}
	return true
}

func (m *Match) decide(choice battle.Choice) {
	secret := Secret{choice, m.config.nonces()}
	m.secrets[m.follower.Step()] = secret
	if m.config.Keeper == nil {
		return
	}
	record, err := json.Marshal(keptSecret{m.config.Setup.Token, m.config.Side, m.follower.Step(), secret})
	if err == nil {
		err = m.config.Keeper.Keep(record)
	}
	if err != nil {
		// Playing on risks only a loss after a crash; stopping is a loss now.
		slog.Warn("could not keep a step's secret", "error", err)
	}
}

func (m *Match) say(line []byte) {
	m.config.Channel.Send(line)
	m.said = append(m.said, line)
	m.feed(m.config.Side, line)
}

func (m *Match) publish() {
	status := Status{View: m.view, Step: m.follower.Step(), Clock: m.shownClock(), Draws: m.draws()}
	status.Choice = m.secrets[status.Step].Choice
	if decided := m.follower.decided(); decided != nil {
		m.keepReplay(decided)
		status.Clock, status.Outcome = Clock{}, decided
	}
	if m.mustChoose() && m.config.Auto == nil && !m.follower.battle.Legal(m.config.Side, battle.Pass) {
		status.Options = m.follower.battle.Options(m.config.Side)
	}
	m.mu.Lock()
	status.Events = append(m.status.Events, m.events...)
	m.status, m.events = status, nil
	m.unclocked = m.timing.stepTime == 0
	m.mu.Unlock()
	m.actor.Notify()
}

func (m *Match) finish(panicked error) {
	switch {
	case panicked != nil:
		m.outcome = &Outcome{How: Bug, Step: m.follower.Step()}
		m.config.Channel.Send(encode(forfeit{}))
	case m.outcome == nil:
		return
	default:
		m.publish()
	}
	if m.outcome.Part != "" {
		slog.Error("the two games disagree", "step", m.outcome.Step, "part", m.outcome.Part)
	}
	if m.config.Keeper != nil {
		if err := m.config.Keeper.Forget(); err != nil {
			slog.Warn("could not delete a finished match's secrets", "error", err)
		}
	}
	m.keepReplay(m.outcome)
	m.mu.Lock()
	defer m.mu.Unlock()
	m.status.Options, m.status.Clock, m.status.Outcome = nil, Clock{}, m.outcome
}

func (m *Match) keepReplay(outcome *Outcome) {
	replay := m.follower.Replay()
	replay.Played, replay.Result, replay.How = time.Now().Unix(), outcome.Result, string(outcome.How)
	m.mu.Lock()
	defer m.mu.Unlock()
	m.replay = replay
}
