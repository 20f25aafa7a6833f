package link

import (
	"time"

	"linklings/battle"
	"linklings/link/wire"
)

// untilCalled gives how long side has before this game calls its time.
func (m *Match) untilCalled(side int) (time.Duration, bool) {
	left, spending := m.clock.Sides[side].remaining()
	if side != m.config.Side {
		left += peerGrace
	}
	return left, spending && m.config.Direct
}

// alarm rings when a clock that this match runs is due to run out.
func (m *Match) alarm() <-chan time.Time {
	soonest, set := time.Duration(0), false
	for side := range m.clock.Sides {
		if left, spending := m.untilCalled(side); spending && (!set || left < soonest) {
			soonest, set = left, true
		}
	}
	if !set {
		return nil
	}
	return time.After(time.Until(m.clock.At.Add(soonest)))
}

func (m *Match) spendTime() {
	if !m.config.Direct {
		return
	}
	m.clock = m.clock.advanced(time.Now())
	if m.clock.Sides[Host].nearlyOut() && m.clock.Sides[Guest].nearlyOut() {
		// Too close for the two games to agree on who ran out first.
		m.follower.CallTime()
	}
	own, peer := m.config.Side, other(m.config.Side)
	for _, side := range []int{own, peer} {
		if left, spending := m.untilCalled(side); !spending || left > 0 || m.follower.Outcome() != nil {
			continue
		}
		switch away := m.clock.Sides[side].Away; {
		case away && side == own:
			// A guest cannot tell a host that has gone from its own dead link.
			m.follower.cutShort(battle.Undecided, Broken)
		case away:
			m.follower.Concede(side, Disconnect)
		case side == own:
			m.say(encode(forfeit{Timeout: true}))
		default:
			m.follower.Concede(side, Timeout)
		}
	}
}

// takeHostsTime shows a guest the time that the host will hold it to. A host
// can take no more than that from it: the guest never concedes on its word.
func (m *Match) takeHostsTime(line []byte) bool {
	message, _ := wire.NewSet(timeLeft{}).Decode(line)
	left, ok := message.(timeLeft)
	if ok {
		own := m.clock.Sides[Guest]
		m.hostsLead = max(own.Step+own.Reserve-time.Duration(left.Step+left.Reserve)*time.Millisecond, 0)
	}
	return ok
}
