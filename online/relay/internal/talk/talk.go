// Package talk keeps what people say to each other and what they do about it: who
// is online, the chats, whom each has muted or blocked, the sanctions of organisers
// and the operator, and the log of incidents. It knows a room or tournament only
// by its code, which it calls a place. All of it is safe for concurrent use.
package talk

import (
	"encoding/json"
	"errors"
	"time"

	"linklings/online/protocol"
	"linklings/online/relay/internal/store"
	"linklings/online/relay/internal/venue"
)

// Everywhere is the place of the operator's sanctions, and Lobby that of the lobby's chat.
const Everywhere, Lobby = "", ""

// Talk is all of a relay's.
type Talk struct {
	Roster    *Roster
	Chats     *Chats
	Ignores   *Ignores
	Sanctions *Sanctions
	Incidents *Incidents
}

// New starts empty. now gives the wall time: a day's ban is over a day later,
// however little of that the relay was running for.
func New(s *store.Store, now func() time.Time) *Talk {
	return &Talk{
		Roster:    &Roster{byID: map[string]*Presence{}, inLobby: map[*Presence]bool{}},
		Chats:     &Chats{store: s, now: now, byPlace: map[string]*chat{}},
		Ignores:   &Ignores{store: s, now: now, byOwner: map[string][]ignore{}},
		Sanctions: &Sanctions{store: s, now: now, byPlace: map[string][]Sanction{}},
		Incidents: &Incidents{store: s, now: now},
	}
}

// Restore brings back what is stored.
func (t *Talk) Restore() error {
	return errors.Join(t.Chats.restore(), t.Ignores.restore(), t.Sanctions.restore())
}

// Tidy forgets what has lapsed, and what belonged to places that are no longer open.
func (t *Talk) Tidy(isOpen func(place string) bool) {
	t.Chats.tidy(isOpen)
	t.Ignores.tidy()
	t.Sanctions.tidy(isOpen)
}

// Hears reports whether a listener is to be sent a speaker's words.
func (t *Talk) Hears(listener, speaker Identity) bool {
	return listener.ID == speaker.ID || !t.Ignores.Mutes(listener, speaker) && !t.Ignores.Blocks(speaker, listener)
}

// Wants is Hears for a line, which those who have turned chat off get only if a tournament announces it.
func (t *Talk) Wants(listener Presence, line Line) bool {
	return (!listener.Follow.NoChat || line.Official) && t.Hears(listener.Identity, line.Speaker)
}

// MayChallenge reports whether someone takes challenges from another.
func (t *Talk) MayChallenge(from Identity, to Presence) bool {
	return from.ID != to.ID && !to.Follow.NoChallenges && !t.Ignores.Blocks(to.Identity, from) && !t.Ignores.Blocks(from, to.Identity)
}

// Blocks implements pairing.Blocks, for two on the roster.
func (t *Talk) Blocks(blocker, blocked string) bool {
	owner, _ := t.Roster.Find(blocker)
	other, _ := t.Roster.Find(blocked)
	return t.Ignores.Blocks(owner.Identity, other.Identity)
}

// CheckEntry implements venue.Manners.
func (t *Talk) CheckEntry(place, host string, visitor venue.Visitor) error {
	who := Identity{Person: visitor.Person, Account: visitor.Account, Device: visitor.Device}
	if err := t.Sanctions.Check(protocol.Ban, place, who); err != nil {
		return err
	}
	if owner, known := t.Roster.Find(host); known && t.Ignores.Blocks(owner.Identity, who) {
		return protocol.Refusal{Reason: protocol.Unwilling}
	}
	return nil
}

// Passes implements venue.Manners.
func (t *Talk) Passes(place, speaker, listener string) bool {
	from, _ := t.Roster.Find(speaker)
	to, _ := t.Roster.Find(listener)
	return t.Sanctions.Check(protocol.Mute, place, from.Identity) == nil && t.Hears(to.Identity, from.Identity)
}

// restore hands on each document of a table. One that cannot be read, or that take refuses, is set aside.
func restore[T any](s *store.Store, table store.TalkTable, take func(number int64, doc T) error) (last int64, err error) {
	rows, err := s.Documents(table)
	for _, row := range rows {
		var doc T
		damage := json.Unmarshal(row.Doc, &doc)
		if damage == nil {
			damage = take(row.Number, doc)
		}
		if damage != nil {
			s.Commit([]store.Write{table.SetAside(row.Number, damage)}, nil)
		}
		last = row.Number
	}
	return last, err
}

func encode[T any](doc T) []byte {
	data, _ := json.Marshal(doc) // plain data
	return data
}

func stamp(wall time.Time) protocol.Time { return protocol.Time(wall.UnixMilli()) }
