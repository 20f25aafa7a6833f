package link

import (
	"log/slog"
	"sync"
	"time"

	"linklings/battle"
	"linklings/link/internal/actor"
	"linklings/link/wire"
)

// MatchConfig seats a player in a battle.
type MatchConfig struct {
	Setup   Setup
	Side    int
	Channel Channel
	// Keeper lets a relaunched game take its seat again. A bot needs none.
	Keeper Keeper
	// Auto chooses in the player's place, on the match's goroutine.
	Auto func(b *battle.Battle, side int) battle.Choice
	// StepTime is the time for each step. Zero turns the clock off, until
	// either player starts it.
	StepTime time.Duration

	// nonces stands in for NewNonce in a test that must repeat.
	nonces func() Nonce
}

// Status is a match as a scene needs it.
type Status struct {
	// Ordering is set before the battle, while the players pick their orders. View
	// is then what may be known of the teams, and there are no events yet.
	Ordering bool
	// Order is set for a player while Ordering. It takes their slots, the lead
	// first, and does not block.
	Order func(slots []int)
	// Chosen is set once the player's choice or order is in. With Changeable,
	// Options or Order stay, and another may take its place until the foe's is in.
	Chosen, Changeable bool
	// Choice is the player's for this step, even from before a relaunch; Pass if there is none.
	Choice battle.Choice
	// Events are those since the last Poll. They run ahead of any animation.
	Events []battle.Event
	// View is the battle after the last of them.
	View battle.View
	Step int
	// Options is empty unless the player must Choose.
	Options []battle.Choice
	Clock   Clock
	Draws   Draws
	// Outcome is nil until the match is over. A match that was played out
	// has it before it is Done, since it stays to see that the peer has it too.
	Outcome *Outcome
}

// Match plays one battle in lockstep on its own goroutine, so that reveals and
// hashes never wait for an animation. Its methods may be called from any
// goroutine, and only Close blocks.
type Match struct {
	actor  *actor.Actor
	config MatchConfig
	names  [2]string
	drops  wire.Drops

	// Only the match's goroutine uses these.
	follower *Follower
	secrets  map[int]Secret
	said     [][]byte
	events   []battle.Event
	view     battle.View
	clock    Clock
	timing   timing
	outcome  *Outcome

	mu        sync.Mutex
	status    Status
	unclocked bool
	replay    battle.Replay
}

// Play starts a player's match. After a relaunch it rebuilds its own part from
// its Keeper, as the other side says everything again.
func Play(config MatchConfig) (*Match, error) {
	follower, err := NewFollower(config.Setup)
	if err != nil {
		return nil, err
	}
	secrets, err := recall(config.Keeper, config.Setup.Token, config.Side)
	if err != nil {
		slog.Warn("could not read the secrets kept for this match", "error", err)
	}
	if config.nonces == nil {
		config.nonces = NewNonce
	}
	m := &Match{
		actor: actor.New(), config: config, names: follower.replay.Names, follower: follower, secrets: secrets,
		clock:  Clock{At: time.Now(), Sides: [2]SideClock{{Reserve: Reserve}, {Reserve: Reserve}}},
		timing: timing{stepTime: config.StepTime, absenceLeft: MaxAbsence},
	}
	m.show(follower.replay.Opening)
	m.publish()
	m.actor.Start(m.run, m.finish)
	return m, nil
}

// Poll gives the status, with the events that are new since the last call.
func (m *Match) Poll() Status {
	m.mu.Lock()
	defer m.mu.Unlock()
	status := m.status
	m.status.Events = nil
	return status
}

// Outcome is the status's, for a caller that must leave the events to another.
func (m *Match) Outcome() *Outcome {
	m.mu.Lock()
	defer m.mu.Unlock()
	return m.status.Outcome
}

// Choose answers the Options of a step. A late or illegal choice is ignored.
func (m *Match) Choose(step int, choice battle.Choice) {
	m.actor.Do(func() {
		if step == m.follower.Step() && m.mustChoose() && m.follower.battle.Legal(m.config.Side, choice) {
			m.decide(choice)
		}
	})
}

// Forfeit concedes the match.
func (m *Match) Forfeit() {
	m.actor.Do(func() {
		if m.follower.Outcome() == nil {
			m.say(encode(forfeit{}))
		}
	})
}

// Unclocked reports a match in which a step may take any time.
func (m *Match) Unclocked() bool {
	m.mu.Lock()
	defer m.mu.Unlock()
	return m.unclocked
}

// StartClock puts both players of an Unclocked match on a clock, so that
// neither can keep the other waiting for ever.
func (m *Match) StartClock() { m.actor.Do(m.startClock) }

// Side gives the player's side. A match has no spectators, so playing is true.
func (m *Match) Side() (side int, playing bool) { return m.config.Side, true }

// Names gives the host's and the guest's names, safe to draw.
func (m *Match) Names() [2]string { return m.names }

// Rules are those that it is played by.
func (m *Match) Rules() *battle.Rules { return m.config.Setup.Rules }

// Replay gives the whole match, once its status has an Outcome.
func (m *Match) Replay() battle.Replay {
	m.mu.Lock()
	defer m.mu.Unlock()
	return m.replay
}

// Done is closed once the match has no more to say or hear, or has been closed.
func (m *Match) Done() <-chan struct{} { return m.actor.Done }

// Close stops the match without a word to the other side, and keeps its
// secrets so that it can be taken up again.
func (m *Match) Close() { m.actor.Stop() }
