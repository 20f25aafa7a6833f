package hall

import (
	"cmp"
	"fmt"
	"slices"
	"time"

	"linklings/online/bracket"
	"linklings/online/protocol"
)

const longestPause = 4 * time.Second

// pauseAfter gives classic clients time to close one battle before the next
// begins, or they would report it under the new token. Players who agreed have
// reported already.
func pauseAfter(result protocol.RoomResult) time.Duration {
	if result.How == protocol.HowAgreed {
		return 2 * time.Second
	}
	return longestPause
}

// openClassicMatch starts the next match, which everyone else watches.
func (t *tour) openClassicMatch() {
	h, b := t.h, t.Bracket
	if len(h.Tables) > 0 || !t.NextMatch.IsZero() {
		return
	}
	h.dirty = true
	before := slices.Clone(b.Matches)
	b.NextRound()
	live := b.Live()
	if len(live) == 0 {
		return
	}
	at := t.openTable(live[0])
	for _, m := range h.Members {
		if m.table == nil && !m.Gone {
			at.addWatcher(m)
		}
	}
	at.begin(false)
	if h.Dialect == V1 {
		t.publish()
	}
	for i, match := range b.Matches {
		if match.State == bracket.Bye && before[i].State != bracket.Bye && match.Winner != "" {
			h.send(protocol.TourBye{Match: t.token(match.ID), Round: match.Round}, h.byID[match.Winner])
		}
	}
	h.send(t.call(at), at.players()...)
	h.send(protocol.TourMatchSpectate(t.call(at)), at.audience()...)
	t.publish()
	at.announce()
}

// missedCall reports whether a member who has resumed may still think itself in
// the last match's room. Classic clients do not say which room they mean.
func (t *tour) missedCall(m *member, heard time.Time) bool {
	g, side := m.table.Game, m.table.side(m)
	return t.h.Dialect == Classic && !m.Ending.At.IsZero() && heard.Before(g.Started) && !g.Umpire.seenStart(side, 0)
}

// token names a classic match by its round and its place in that.
func (t *tour) token(id int) string {
	matches := t.Bracket.Matches
	round := matches[id-1].Round
	first := slices.IndexFunc(matches, func(m bracket.Match) bool { return m.Round == round })
	return fmt.Sprintf("%s-r%d-m%d", t.h.Code, round, id-first)
}

// classicRounds gives the rounds reached, and the token of the match in play.
func (t *tour) classicRounds() (rounds []protocol.Round, live string) {
	rounds = []protocol.Round{}
	if t.Bracket == nil {
		return rounds, ""
	}
	for _, m := range t.Bracket.Matches {
		if m.Round > t.Bracket.Round {
			break
		}
		p := protocol.Pairing{Match: t.token(m.ID), A: m.A, B: m.B, Winner: m.Winner, How: m.How, State: m.State}
		switch {
		case m.State == bracket.Bye:
			p.A, p.B = cmp.Or(m.A, m.B), ""
		case m.How == bracket.HowDropped:
			p.How = protocol.HowForfeit
		case m.State == bracket.Live && len(t.h.Tables) > 0 && t.h.Tables[0].Match == m.ID:
			live = p.Match
		case m.State == bracket.Live:
			p.State = bracket.Pending
		}
		if len(rounds) < m.Round {
			rounds = append(rounds, protocol.Round{Round: m.Round})
		}
		rounds[m.Round-1].Matches = append(rounds[m.Round-1].Matches, p)
	}
	return rounds, live
}
