package refereed

import (
	"slices"
	"time"

	"linklings/online/bracket"
	"linklings/online/protocol"
	"linklings/online/relay/internal/venue"
)

// matchesPerMessage keeps the largest bracket's messages within a line.
const matchesPerMessage = 192

func (t *tournament) state() protocol.TourState {
	v, s := t.Venue, t.State()
	s.Locked, s.Paused, s.Watching, s.CheckInEnds = t.Locked, t.Paused, v.Count(false), v.Stamp(t.CheckInEnds)
	s.Settings, s.Note, s.Regular, s.Ends = v.Settings, v.Note, t.Regular, v.Stamp(t.Ends)
	s.Public, s.CoOrganisers, s.Kicked = v.Public, t.CoOrganisers(), t.Kicked()
	if t.Bracket != nil {
		s.Bracket = t.Bracket.Clone()
	}
	for _, at := range v.Tables {
		s.Tables = append(s.Tables, protocol.Table{Match: at.Pairing, Stage: at.Stage(), Ready: at.CanStart(), NoShow: v.Stamp(at.NoShow)})
	}
	return s
}

func (t *tournament) Publish(newcomer *venue.Member) {
	state := t.state()
	switch delta, changed := t.shown.DeltaTo(state); {
	case state.Terms() != t.shown.Terms(): // which no delta carries
		t.shown, t.audienceAt = state, time.Time{}
		for _, m := range t.Venue.Members {
			if m != newcomer && m.Online() {
				t.show(m)
			}
		}
	case !changed:
		t.audienceAt = time.Time{}
	case t.canWait(state):
		t.audienceAt = venue.Earliest(t.audienceAt, t.Venue.Now().Add(audienceDelay))
	default:
		others := slices.DeleteFunc(slices.Clone(t.Venue.Members), func(m *venue.Member) bool { return m == newcomer })
		t.sendDelta(delta, others...)
		t.shown, t.audienceAt = state, time.Time{}
	}
	if newcomer != nil {
		t.show(newcomer)
	}
}

// canWait holds back for a moment a change that is only to a crowd of
// spectators, or each of them would cost a message to all the others.
func (t *tournament) canWait(state protocol.TourState) bool {
	if state.Watching <= venue.ListedSpectators || t.Venue.Reached(t.audienceAt) {
		return false
	}
	state.Watching, state.Spectators = t.shown.Watching, t.shown.Spectators
	_, changed := t.shown.DeltaTo(state)
	return !changed
}

// show sends a member the state that later deltas apply to.
func (t *tournament) show(m *venue.Member) {
	state := t.shown
	var rest []bracket.Match
	if state.Bracket != nil && len(state.Bracket.Matches) > matchesPerMessage {
		first := *state.Bracket
		first.Matches, rest = first.Matches[:matchesPerMessage], first.Matches[matchesPerMessage:]
		state.Bracket, state.More = &first, true
	}
	t.Venue.Send(state, m)
	if state.More {
		t.sendDelta(protocol.TourDelta{TourHeader: t.shown.TourHeader, Matches: rest}, m)
	}
}

func (t *tournament) sendDelta(delta protocol.TourDelta, to ...*venue.Member) {
	for rest := delta.Matches; ; delta = (protocol.TourDelta{TourHeader: delta.TourHeader}) {
		size := min(len(rest), matchesPerMessage)
		delta.Matches, rest = rest[:size], rest[size:]
		delta.More = len(rest) > 0
		t.Venue.Send(delta, to...)
		if !delta.More {
			return
		}
	}
}
