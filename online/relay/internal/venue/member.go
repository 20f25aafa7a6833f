package venue

import (
	"slices"
	"time"

	"linklings/battle"
	"linklings/link"
	"linklings/online/protocol"
	"linklings/online/relay/internal/likeness"
	"linklings/online/relay/internal/store"
)

// Visitor is a connected person.
type Visitor struct {
	protocol.Person
	Account    string
	Device     string
	Dialect    Dialect
	Connection Connection
}

// Member is a person in a venue.
type Member struct {
	protocol.Person
	Account string `json:"account,omitempty"`
	Device  string `json:"device,omitempty"`
	// Unnumbered is the name that they came with, if the venue has put a number after it.
	Unnumbered string `json:"unnumbered,omitempty"`
	// Profile is what a player claimed, kept for the record of their matches.
	Profile battle.Profile `json:"profile,omitzero"`
	Playing bool           `json:"playing,omitempty"`
	Digest  string         `json:"digest,omitempty"`
	// Strength is a bot's.
	Strength protocol.Strength `json:"strength,omitempty"`
	// Seq is the highest seq taken from them at their table.
	Seq int `json:"seq,omitempty"`
	// LastResult is what they were told when their last match ended, if the
	// dialect keeps that in case they missed it.
	LastResult Notice `json:"ending,omitzero"`

	// Gone marks one who has left but keeps a place: an entrant in the bracket, or
	// a player whose partner has not been told.
	Gone      bool `json:"gone,omitempty"`
	CheckedIn bool `json:"checkedIn,omitempty"`
	NoShows   int  `json:"noShows,omitempty"`
	WatchOnly bool `json:"watchOnly,omitempty"`
	// Resting is set while they take a break from a marathon.
	Resting bool `json:"resting,omitempty"`
	// Unattached is set while they have asked to watch nothing.
	Unattached bool `json:"unattached,omitempty"`
	// NeedsTeam is set while a change of rule has left an entrant without one.
	NeedsTeam bool `json:"needsTeam,omitempty"`
	// Held marks an entrant who is Gone, but whose place is theirs to take again.
	Held bool `json:"held,omitempty"`
	// SteppedOut marks one who is Held by their own choice, and is to be told when to come.
	SteppedOut  bool `json:"steppedOut,omitempty"`
	CoOrganiser bool `json:"coOrganiser,omitempty"`
	// Program marks a bot that has a connection of its own.
	Program bool `json:"program,omitempty"`

	// Team is stored apart from the document.
	Team protocol.Party `json:"-"`
	// Table is where they play or watch, or nil.
	Table *Table `json:"-"`
	// JustResumed is set by a resume, until the next message is taken from them.
	JustResumed bool `json:"-"`

	connection Connection    // nil while away
	left       time.Time     // when they went away
	keys       likeness.Keys // of Name, once asked for
	summoned   summonsTerms  // as they last knew them, while Held
}

func newMember(visitor Visitor, playing bool) *Member {
	return &Member{Person: visitor.Person, Account: visitor.Account, Device: visitor.Device, Playing: playing, connection: visitor.Connection}
}

func (m *Member) claiming(profile battle.Profile) *Member {
	if m.Playing {
		m.Profile = profile
	}
	return m
}

// Online reports whether they are connected. A bot always is.
func (m *Member) Online() bool { return m.Bot || m.connection != nil }

// isPerson is false for a bot of either kind.
func (m *Member) isPerson() bool { return !m.Bot && !m.Program }

// Member finds one by id, or gives nil.
func (v *Venue) Member(id string) *Member { return v.byID[id] }

func (v *Venue) add(m *Member) {
	v.distinguish(m)
	v.Members = append(v.Members, m)
	v.byID[m.ID] = m
	v.dirty = true
	if m.Team != nil {
		v.setTeam(m, m.Team)
	}
	v.register(m)
}

// register tells the host of a member, until dismiss.
func (v *Venue) register(m *Member) {
	if m.Bot {
		v.shared.Bots.Add(1)
	} else {
		v.host.Enter(m.ID)
	}
}

func (v *Venue) setTeam(m *Member, team protocol.Party) {
	m.Team = team
	v.Write(store.PutTeam(v.Code, m.ID, team))
}

// dismiss cuts a member off from the venue, with a last line if there is one.
// result is that of the match which they lost by it, if any.
func (v *Venue) dismiss(m *Member, result, farewell []byte) {
	v.SendLine(farewell, m)
	m.connection = nil
	if m.Bot {
		v.shared.Bots.Add(-1)
	} else {
		v.host.Leave(m.ID, v.farewell(m, result, farewell))
	}
}

func (v *Venue) forget(m *Member) {
	v.Members = slices.DeleteFunc(v.Members, func(other *Member) bool { return other == m })
	delete(v.byID, m.ID)
	v.dirty = true
	if m.Team != nil {
		v.Write(store.DeleteTeam(v.Code, m.ID))
	}
}

// Expel takes a member out, and finds the venue a new owner or closes it.
func (v *Venue) Expel(m *Member, ending link.Ending, farewell []byte) {
	var result []byte
	if m.inRelayRunBattle() {
		m.Table.Concede(m, ending) // while they can still be told
		result = v.Encode(m.Table.Last)
	}
	v.dismiss(m, result, farewell)
	v.kind.remove(m, ending)
	v.passOn(m)
}

// passOn follows a member's going, in case they were the owner.
func (v *Venue) passOn(m *Member) {
	v.dirty = true
	if v.closed || v.Owner != m.ID {
		return
	}
	t := v.Tournament
	if t != nil {
		t.keepClaim(m)
	}
	switch heir := v.Heir(); {
	case heir != nil:
		v.handOver(heir)
	case t != nil && t.runsUnowned():
		v.Owner = ""
	default:
		v.Close()
	}
}

// Heir is the first person to have joined, preferring those who are online, then
// co-organisers, then players, then those who were trusted with the entry code.
// A regular event, or one that keeps itself, passes only to a co-organiser.
func (v *Venue) Heir() *Member {
	var best *Member
	bestRank := -1
	guarded := v.Tournament != nil && (v.Tournament.IsRegular() || v.Tournament.keepsItself())
	for _, m := range v.Members {
		rank := 0
		for _, merit := range []bool{m.Online(), m.CoOrganiser, m.Playing, !m.WatchOnly} {
			if rank *= 2; merit {
				rank++
			}
		}
		if m.mayOrganise() && (m.CoOrganiser || !guarded) && m.ID != v.Owner && rank > bestRank {
			best, bestRank = m, rank
		}
	}
	return best
}

func (v *Venue) handOver(to *Member) {
	v.Owner, v.dirty = to.ID, true
	if v.Tournament != nil {
		v.Tournament.dialect.TellCodes()
	} else {
		v.Tables[0].stale = true
	}
}

// Count gives the number of players, or of spectators.
func (v *Venue) Count(playing bool) int {
	n := 0
	for _, m := range v.Members {
		if m.Playing == playing {
			n++
		}
	}
	return n
}

// Seated reports whether they have a seat at a table.
func (m *Member) Seated() bool { return m.Table != nil && m.Table.Side(m) >= 0 }

// inMatch reports whether they are playing one.
func (m *Member) inMatch() bool { return m.Seated() && m.Table.Match != nil }

func (m *Member) inRelayRunBattle() bool { return m.inMatch() && m.Table.Match.Runner.RelayRun() }
