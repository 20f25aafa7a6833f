package link

import (
	"time"

	"linklings/battle"
)

const (
	// lateStepTime is each step's time on a clock that was started in mid-battle.
	lateStepTime = 90 * time.Second
	// lastHashWait is long enough for a dead link to be found, and so called again.
	lastHashWait = 35 * time.Second
	// pulse is the longest that a match sleeps. A longer gap means that the
	// game itself was stopped, as when a laptop's lid is closed.
	pulse = 5 * time.Second
)

// timing is what a match keeps beside its Clock. While the link is
// down both clocks stand, since neither game can tell whose fault that is.
type timing struct {
	stepTime    time.Duration
	interrupted bool
	absenceLeft time.Duration
	// peersLead is how much less time the peer's clock gives this player than their own.
	peersLead time.Duration
	// oversleptAt is the step at which this game was stopped for longer than the
	// peer would wait, or 0.
	oversleptAt int
}

// dealTime gives both sides their time for the open step.
func (m *Match) dealTime() {
	switch {
	case m.follower.decided() != nil:
		m.clock.Sides[other(m.config.Side)] = SideClock{Step: lastHashWait}
	case m.timing.stepTime > 0:
		for side := range m.clock.Sides {
			m.clock.Sides[side].Step = m.timing.stepTime + AnimationTime(m.follower.lastTold)
		}
	}
}

// runClocks runs the clock of each side that is being waited for.
func (m *Match) runClocks() {
	timed := m.timing.stepTime > 0 || m.follower.decided() != nil
	for side := range m.clock.Sides {
		m.clock.Sides[side].Running = timed && !m.timing.interrupted && m.follower.Owes(side) != Nothing
	}
}

// startClock has each side tell the other, so a relaunched game hears of it whoever asked.
func (m *Match) startClock() {
	if m.timing.stepTime > 0 || m.follower.decided() != nil {
		return
	}
	m.timing.stepTime = lateStepTime
	m.dealTime()
	line := encode(startClock{})
	m.said = append(m.said, line)
	m.config.Channel.Send(line)
}

// untilCalled gives how long side has before this game calls its time.
func (m *Match) untilCalled(side int) (left time.Duration, running bool) {
	clock := m.clock.Sides[side]
	left = clock.Step + clock.Reserve
	if side != m.config.Side {
		left += peerGrace
	}
	return left, clock.Running
}

// alarm rings when any time that this match keeps is due to run out.
func (m *Match) alarm() <-chan time.Time {
	soonest := pulse
	for side := range m.clock.Sides {
		if left, running := m.untilCalled(side); running {
			soonest = min(soonest, left)
		}
	}
	if m.timing.interrupted {
		soonest = min(soonest, m.timing.absenceLeft)
	}
	return time.After(time.Until(m.clock.At.Add(soonest)))
}

func (m *Match) spendTime() {
	now := time.Now()
	m.skipOwnStop(now)
	if m.timing.interrupted {
		m.timing.absenceLeft -= now.Sub(m.clock.At)
	}
	m.clock = m.clock.Advanced(now)
	own, peer := m.config.Side, other(m.config.Side)
	out := func(side int) bool {
		left, running := m.untilCalled(side)
		return running && left <= 0
	}
	switch {
	case m.timing.interrupted && m.timing.absenceLeft <= 0:
		m.follower.Concede(peer, Disconnect)
	case m.clock.Sides[Host].nearlyOut() && m.clock.Sides[Guest].nearlyOut():
		// Too close for the two games to agree on who ran out first.
		m.follower.CallTime()
	case out(own):
		m.say(encode(forfeit{Timeout: true}))
	case out(peer):
		m.follower.Concede(peer, Timeout)
	}
}

// skipOwnStop charges nobody for time in which this game did not run.
func (m *Match) skipOwnStop(now time.Time) {
	gap := now.Sub(m.clock.At)
	// The monotonic clock stands while the computer is suspended.
	stopped := max(gap, now.Round(0).Sub(m.clock.At.Round(0)))
	if stopped > 2*pulse && stopped >= m.timing.absenceLeft {
		m.timing.oversleptAt = m.follower.Step()
	}
	if gap > 2*pulse {
		m.clock.At = now
	}
}

// ownOutcome is the follower's, unless the peer seems to have gone only
// because this game was stopped until the peer gave it up.
func (m *Match) ownOutcome() *Outcome {
	outcome, own := m.follower.Outcome(), m.config.Side
	// What the peer sent before it gave up can finish one step and no more.
	overslept := m.timing.oversleptAt > 0 && m.follower.Step() <= m.timing.oversleptAt+1
	if outcome == nil || !overslept || outcome.How != Disconnect && outcome.How != Left {
		return outcome
	}
	return &Outcome{Result: battle.WinFor(other(own)), How: Disconnect, Step: outcome.Step}
}

// interrupt moves the time for which the link was already dead from the clocks to the absence.
func (m *Match) interrupt(silence time.Duration) {
	if m.timing.interrupted {
		return
	}
	m.timing.interrupted = true
	m.timing.absenceLeft -= silence
	for side := range m.clock.Sides {
		if m.clock.Sides[side].Running {
			m.clock.Sides[side].Step += silence
		}
	}
}

// restore says everything again, since the other side may have lost any of it.
func (m *Match) restore() {
	m.timing.interrupted, m.timing.oversleptAt = false, 0
	for _, line := range m.said {
		m.config.Channel.Send(line)
	}
	peer := m.clock.Left(other(m.config.Side), m.clock.At)
	m.config.Channel.Send(encode(timeLeft{int(peer.Step.Milliseconds()), int(peer.Reserve.Milliseconds())}))
}

// takeClockMessage reports whether a line was one. The time that the peer will
// hold this player to is only shown: nobody concedes on the other's word.
func (m *Match) takeClockMessage(line []byte) bool {
	message, _ := clockMessages().Decode(line)
	switch told := message.(type) {
	case startClock:
		m.startClock()
	case timeLeft:
		own := m.clock.Sides[m.config.Side]
		m.timing.peersLead = max(own.Step+own.Reserve-time.Duration(told.Step+told.Reserve)*time.Millisecond, 0)
	default:
		return false
	}
	return true
}

// shownClock is the clock as the player should see it.
func (m *Match) shownClock() Clock {
	clock, own := m.clock, m.config.Side
	clock.Sides[own].Reserve = max(clock.Sides[own].Reserve-m.timing.peersLead, 0)
	if m.timing.interrupted {
		clock.Sides[other(own)] = SideClock{Reserve: m.timing.absenceLeft, Away: true}
	}
	return clock
}
