package hall

import (
	"reflect"
	"slices"
	"time"

	"linklings/online/bracket"
	"linklings/online/protocol"
)

// matchesPerMessage keeps the largest bracket's messages within a line.
const matchesPerMessage = 192

func (t *tour) state() protocol.TourState {
	h := t.h
	s := protocol.TourState{
		TourHeader: protocol.TourHeader{Code: h.Code, Stage: t.Stage, Organiser: h.Owner, Champion: t.Champion, ChampionID: t.Champion},
		Profile:    h.Profile, Rule: h.Profile.Rule, MaxSpectators: h.MaxSpectators,
		Players: []protocol.Entrant{}, Spectators: []protocol.Person{},
	}
	out := map[string]bool{}
	if t.Bracket != nil {
		s.Round = t.Bracket.Round
		for _, standing := range t.Bracket.Standings() {
			out[standing.ID] = (standing.KnockedOut || standing.Dropped) && standing.ID != t.Champion
		}
	}
	for _, m := range h.Members {
		if m.Playing {
			s.Players = append(s.Players, protocol.Entrant{
				Person: m.Person, Online: m.online(), Eliminated: out[m.ID], CheckedIn: m.CheckedIn && t.Stage == protocol.CheckingIn,
			})
		} else if len(s.Spectators) < listedSpectators {
			s.Spectators = append(s.Spectators, m.Person)
		}
	}
	if h.Dialect != Refereed {
		s.ShotClock = t.ShotClock
		s.Rounds, s.Live = t.classicRounds()
		return s
	}
	s.Locked, s.Paused, s.Watching, s.CheckInEnds = t.Locked, t.Paused, h.count(false), h.stamp(t.CheckInEnds)
	if s.Settings = h.Settings; t.Bracket != nil {
		s.Bracket = t.Bracket.Clone()
	}
	for _, at := range h.Tables {
		s.Tables = append(s.Tables, protocol.Table{Match: at.Match, Stage: at.stage(), Ready: at.ready(), NoShow: h.stamp(at.NoShow)})
	}
	return s
}

// publish tells the members what has changed, if anything has.
func (t *tour) publish() { t.publishTo(nil) }

// publishTo also gives the whole state to a newcomer, who may be nil.
func (t *tour) publishTo(newcomer *member) {
	h, state := t.h, t.state()
	if h.Dialect != Refereed {
		if !reflect.DeepEqual(state, t.shown) {
			h.send(state, h.Members...)
		} else if newcomer != nil {
			h.send(state, newcomer)
		}
		t.shown = state
		return
	}
	if delta, changed := t.shown.DeltaTo(state); changed && !t.canWait(state) {
		t.sendDelta(delta, slices.DeleteFunc(slices.Clone(h.Members), func(m *member) bool { return m == newcomer })...)
		t.shown, t.audienceAt = state, time.Time{}
	} else if !changed {
		t.audienceAt = time.Time{}
	}
	if newcomer != nil {
		t.show(newcomer)
	}
}

// canWait holds back for a moment a change that is only to a crowd of
// spectators, or each of them would cost a message to all the others.
func (t *tour) canWait(state protocol.TourState) bool {
	if state.Watching <= listedSpectators || t.h.reached(t.audienceAt) {
		return false
	}
	state.Watching, state.Spectators = t.shown.Watching, t.shown.Spectators
	if _, changed := t.shown.DeltaTo(state); changed {
		return false
	}
	t.audienceAt = earliest(t.audienceAt, t.h.now.Add(audienceDelay))
	return true
}

// show sends a refereed member the state that later deltas apply to.
func (t *tour) show(m *member) {
	state := t.shown
	var rest []bracket.Match
	if state.Bracket != nil && len(state.Bracket.Matches) > matchesPerMessage {
		first := *state.Bracket
		first.Matches, rest = first.Matches[:matchesPerMessage], first.Matches[matchesPerMessage:]
		state.Bracket, state.More = &first, true
	}
	if t.h.send(state, m); state.More {
		t.sendDelta(protocol.TourDelta{TourHeader: t.shown.TourHeader, Matches: rest}, m)
	}
}

func (t *tour) sendDelta(delta protocol.TourDelta, to ...*member) {
	for rest := delta.Matches; ; delta = (protocol.TourDelta{TourHeader: delta.TourHeader}) {
		size := min(len(rest), matchesPerMessage)
		delta.Matches, rest = rest[:size], rest[size:]
		delta.More = len(rest) > 0
		if t.h.send(delta, to...); !delta.More {
			return
		}
	}
}
