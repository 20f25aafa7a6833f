package classic

import (
	"cmp"
	"fmt"
	"reflect"
	"slices"
	"time"

	"linklings/link"
	"linklings/online/bracket"
	"linklings/online/protocol"
	"linklings/online/relay/internal/venue"
)

const maxEntrants = 64

// tournament is a single elimination in the order of joining, played one match
// at a time with everyone else watching. Members are sent the whole state after
// each change.
type tournament struct {
	*venue.Tournament
	shown protocol.TourState
}

// ForTournament implements venue.Dialect.
func (*Dialect) ForTournament(t *venue.Tournament) venue.TournamentDialect {
	return &tournament{Tournament: t}
}

func (t *tournament) Format() (bracket.Format, int) { return bracket.Classic, 1 }
func (t *tournament) MaxEntrants() int              { return maxEntrants }
func (t *tournament) CanBan() bool                  { return false }
func (t *tournament) Holds(*venue.Member) bool      { return false }
func (t *tournament) Due() time.Time                { return time.Time{} }

// These have nothing to do. The venue's own code admits, clients leave a table by
// themselves on its result, and watchers are seated as a match is called.

func (t *tournament) Open(*venue.Member)        {}
func (t *tournament) TellCodes()                {}
func (t *tournament) Seed([]string)             {}
func (t *tournament) TableClosing(*venue.Table) {}
func (t *tournament) SeatWatchers()             {}

func (t *tournament) Check() error {
	waiting := slices.ContainsFunc(t.Venue.Tables, func(at *venue.Table) bool { return at.Match == nil })
	return venue.Require(!waiting, "a table's match")
}

func (t *tournament) Publish(newcomer *venue.Member) {
	v, state := t.Venue, t.State()
	state.ShotClock = t.ShotClock
	state.Rounds, state.Live = t.rounds()
	if !reflect.DeepEqual(state, t.shown) {
		v.Send(state, v.Members...)
	} else if newcomer != nil {
		v.Send(state, newcomer)
	}
	t.shown = state
}

func (t *tournament) Welcome(m *venue.Member) {
	if tables := t.Venue.Tables; len(tables) > 0 && tables[0].Match.Runner.CanShow() {
		t.Venue.Send(protocol.TourMatchSpectate(t.Call(tables[0])), m)
		tables[0].Watch(m)
	}
}

func (t *tournament) Call(at *venue.Table) protocol.TourMatch {
	return protocol.TourMatch{Match: token(t.Tournament, at.Pairing), Code: at.Code, Round: at.Round}
}

func (t *tournament) BattleOver(at *venue.Table, _ bracket.Match) {
	t.NextMatch = t.Venue.Now().Add(pauseAfter(at.Last))
}

func (t *tournament) PlayAgain(at *venue.Table) {
	t.CloseTable(at)
	t.NextMatch = t.Venue.Now().Add(venue.LongestPause)
}

func (t *tournament) Remind(m *venue.Member, resumed venue.Resumption) venue.Resumption {
	if m.Table == nil || missedCall(m, resumed.Heard) {
		resumed.Ack = 0 // it is for a room that has gone
		retellResult(t.Venue, m, resumed)
	}
	return resumed
}

// pauseAfter gives classic clients time to close one battle before the next
// begins, or they would report it under the new token. Players who agreed have
// reported already.
func pauseAfter(result protocol.RoomResult) time.Duration {
	if result.How == link.Agreed {
		return 2 * time.Second
	}
	return venue.LongestPause
}

// CallMatches starts the next match, which everyone else watches.
func (t *tournament) CallMatches() {
	v, b := t.Venue, t.Bracket
	if len(v.Tables) > 0 || !t.NextMatch.IsZero() {
		return
	}
	v.Changed()
	before := slices.Clone(b.Matches)
	b.NextRound()
	live := b.Live()
	if len(live) == 0 {
		return
	}
	at := t.OpenTable(live[0])
	for _, m := range v.Members {
		if m.Table == nil && !m.Gone {
			at.AddWatcher(m)
		}
	}
	at.Begin()
	for i, match := range b.Matches {
		if match.State == bracket.Bye && before[i].State != bracket.Bye && match.Winner != "" {
			v.Send(protocol.TourBye{Match: token(t.Tournament, match.ID), Round: match.Round}, v.Member(match.Winner))
		}
	}
	v.Send(t.Call(at), at.Players()...)
	v.Send(protocol.TourMatchSpectate(t.Call(at)), at.Audience()...)
	t.Publish(nil)
	at.Announce()
}

// missedCall reports whether a member who has resumed may still think itself in
// the last match's room. Classic clients do not say which room they mean.
func missedCall(m *venue.Member, heard time.Time) bool {
	at := m.Table
	return !m.LastResult.At.IsZero() && heard.Before(at.Match.Started) && !refereeOf(at).seenStart(at.Side(m), 0)
}

// token names a classic match by its round and its place in that.
func token(t *venue.Tournament, id int) string {
	matches := t.Bracket.Matches
	round := matches[id-1].Round
	first := slices.IndexFunc(matches, func(m bracket.Match) bool { return m.Round == round })
	return fmt.Sprintf("%s-r%d-m%d", t.Venue.Code, round, id-first)
}

// rounds gives the rounds reached, and the token of the match in play.
func (t *tournament) rounds() (rounds []protocol.Round, live string) {
	rounds = []protocol.Round{}
	if t.Bracket == nil {
		return rounds, ""
	}
	for _, m := range t.Bracket.Matches {
		if m.Round > t.Bracket.Round {
			break
		}
		p := protocol.Pairing{Match: token(t.Tournament, m.ID), A: m.A, B: m.B, Winner: m.Winner, How: m.How, State: m.State}
		switch {
		case m.State == bracket.Bye:
			p.A, p.B = cmp.Or(m.A, m.B), ""
		case m.How == link.Dropped:
			p.How = link.Forfeit
		case m.State == bracket.Live && len(t.Venue.Tables) > 0 && t.Venue.Tables[0].Pairing == m.ID:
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
