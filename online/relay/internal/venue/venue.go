// Package venue is the relay's rooms and tournaments, as plain state machines. A
// [Venue] takes one event at a time through [Venue.Step], which is given the time
// and gives back what to store and what to send. It has no socket, database,
// goroutine or timer: package directory supplies those.
//
// A venue has tables, where two seats play matches before watchers. A room is one
// table; a tournament opens one for each pairing. All that differs between kinds
// of client is behind [Dialect].
package venue

import (
	"encoding/json"
	"errors"
	"slices"
	"time"

	"linklings/battle"
	"linklings/link"
	"linklings/online/protocol"
	"linklings/online/relay/internal/store"
)

// ErrGone means that the venue has closed, or that the person is not where the request needs them.
var ErrGone = errors.New("the venue has closed")

// Venue is a room or a tournament. Its tagged fields are its stored document.
// Code, DialectName, Created, Rules, Cart and whether it has a Tournament never change.
type Venue struct {
	Code          string            `json:"code"`
	DialectName   string            `json:"dialect"`
	Intent        protocol.Intent   `json:"intent"`
	Profile       battle.Profile    `json:"profile"`
	Settings      protocol.Settings `json:"settings,omitzero"`
	Note          string            `json:"note,omitempty"`
	Public        bool              `json:"public,omitempty"`
	MaxSpectators int               `json:"maxSpectators"`
	Owner         string            `json:"owner"`
	Created       time.Time         `json:"created"` // a wall time; all the others are uptimes
	Disputes      int               `json:"disputes,omitempty"`
	Members       []*Member         `json:"members"` // in the order that they joined
	Tables        []*Table          `json:"tables"`
	Room          *Room             `json:"room,omitempty"`
	Tournament    *Tournament       `json:"tour,omitempty"`
	// Queue is set in a room that a queue made. Its games are rated, in Profile's edition.
	Queue protocol.Queue `json:"queue,omitempty"`
	Cart  LeftCart       `json:"cart,omitzero"`

	// Rules is the dataset, if the dialect plays on one.
	Rules *battle.Rules `json:"-"`

	shared  *Shared
	host    Host
	dialect Dialect
	traits  Traits
	kind    kind
	byID    map[string]*Member

	now    time.Time // the uptime of the event in hand
	active time.Time // of the last thing that a member did
	closed bool
	dirty  bool // the document must be stored again
	stale  bool // members may have to be told something
	listed protocol.Entry
	// restored means that a panic may come of damage in the store.
	restored bool
	out      *Effects // of the event in hand
}

// kind is what differs between a room and a tournament.
type kind interface {
	// codes gives all that the venue is found by.
	codes() []string
	// vet gives the member that a joiner would be, and changes nothing.
	vet(visitor Visitor, request protocol.TourJoin) (*Member, error)
	admit(m *Member)
	addBot(bot *Member) error
	// greet tells a member who has resumed where they are.
	greet(m *Member, r Resumption)
	// holds reports whether an absent member keeps their place past SeatHold.
	holds(m *Member) bool
	// remove takes a member out, deciding any match of theirs by an ending.
	remove(m *Member, ending link.Ending)
	// settle follows up an event, and tells the members what changed.
	settle()
	// due is when tick must next be called, or zero.
	due() time.Time
	tick()
	idleAfter() time.Duration
	describe() (place protocol.Venue, listed bool)
	closing(reason protocol.Reason) []byte
}

// attach links a new or restored venue to what is around it.
func (v *Venue) attach(shared *Shared, host Host, dialect Dialect) {
	v.shared, v.host, v.byID = shared, host, map[string]*Member{}
	v.dialect, v.DialectName, v.traits = dialect, dialect.Name(), dialect.Traits()
	if v.Tournament != nil {
		v.Tournament.Venue, v.kind = v, v.Tournament
		v.Tournament.dialect = dialect.ForTournament(v.Tournament)
	} else {
		v.Room.Venue, v.kind = v, v.Room
	}
}

// Step runs an event at an uptime as one atomic change, and adds its effects to
// out. Methods that change the venue are called only from an event. A panic
// costs this venue and nothing more.
func (v *Venue) Step(now time.Time, out *Effects, event func() error) (err error) {
	v.now, v.out = now, out
	completed := v.shared.Guard(v.Code, func() {
		err = event()
		v.settle()
	})
	if !completed {
		out.Reset()
		if v.restored {
			v.Write(store.SetAsideVenue(v.Code, errors.New("it caused a panic"))...)
		}
		v.close(protocol.Closed)
		err = ErrGone
	}
	v.out = nil
	return err
}

// Now is the uptime of the event in hand.
func (v *Venue) Now() time.Time { return v.now }

// Wall gives the wall time of an uptime.
func (v *Venue) Wall(uptime time.Time) time.Time { return v.host.Wall(uptime) }

// Changed has the document stored again when the event ends.
func (v *Venue) Changed() { v.dirty = true }

// Codes gives all that the venue is found by.
func (v *Venue) Codes() []string { return v.kind.codes() }

func (v *Venue) settle() {
	if v.closed || !v.dirty && !v.stale {
		return
	}
	v.kind.settle()
	v.stale = false
	if v.closed {
		return
	}
	v.list()
	if v.dirty {
		if v.Tournament != nil {
			v.Tournament.updateRecord()
		}
		doc, err := json.Marshal(v)
		if err != nil {
			panic(err)
		}
		v.Write(store.PutVenue(v.Code, doc))
		v.dirty = false
	}
}

func (v *Venue) idleAt() time.Time {
	if limit := v.kind.idleAfter(); limit > 0 {
		return v.active.Add(limit)
	}
	return v.now.Add(time.Hour)
}

// Due is when Tick must next be called.
func (v *Venue) Due() time.Time {
	due := Earliest(v.idleAt(), v.kind.due())
	for _, t := range v.Tables {
		due = Earliest(due, t.due())
	}
	return due
}

// Tick deals with every deadline that has been reached.
func (v *Venue) Tick() {
	for _, t := range slices.Clone(v.Tables) {
		t.tick()
	}
	if v.Reached(v.kind.due()) {
		v.kind.tick()
	}
	if !v.closed && v.Reached(v.idleAt()) {
		v.end(protocol.Idle)
	}
}

// end closes a sound venue, and ends every match with no result.
func (v *Venue) end(reason protocol.Reason) {
	for _, t := range slices.Clone(v.Tables) {
		t.callOff()
	}
	if v.Tournament != nil {
		v.Tournament.keepRecord()
	}
	v.close(reason)
}

// Close calls off every match and closes the venue.
func (v *Venue) Close() { v.end(protocol.Closed) }

// close puts everyone out and forgets the venue. It must work on any state,
// since it also follows a panic.
func (v *Venue) close(reason protocol.Reason) {
	v.closed = true
	if v.Tournament != nil {
		v.Tournament.stopHolding(reason, v.Members...)
	}
	farewell := v.kind.closing(reason)
	for _, m := range v.Members {
		if !m.Gone {
			v.dismiss(m, nil, farewell)
		}
	}
	for _, t := range v.Tables {
		if t.Match != nil {
			v.shared.Matches.Add(-1)
		}
	}
	v.Write(store.DeleteVenue(v.Code)...)
	v.out.Closed = reason
}

func (v *Venue) entry() (protocol.Entry, bool) {
	place, listed := v.kind.describe()
	place.MaxSpectators, place.Settings, place.Cart = v.MaxSpectators, v.Settings, v.Cart.Offer
	return protocol.Entry{
		Person: v.listedAs(), Intent: v.Intent, Profile: v.Profile,
		Since: v.dialect.Stamp(v.Created), Note: v.Note, Venue: place,
	}, listed && v.Public
}

// listedAs is whose the lobby's entry is. A regular event is nobody's.
func (v *Venue) listedAs() protocol.Person {
	if t := v.Tournament; t != nil && t.IsRegular() {
		return protocol.Person{ID: v.Code}
	}
	if owner := v.byID[v.Owner]; owner != nil {
		return owner.Person
	}
	return protocol.Person{ID: v.Code, Name: v.Tournament.Provenance.Founder}
}

// list keeps the lobby's entry current.
func (v *Venue) list() {
	entry, listed := v.entry()
	if !listed {
		entry = protocol.Entry{}
	}
	if entry == v.listed {
		return
	}
	v.listed, v.out.Listing = entry, new(entry)
}

// Stamp gives an uptime as the members are told it, and 0 for the zero time.
func (v *Venue) Stamp(uptime time.Time) protocol.Time {
	if uptime.IsZero() {
		return 0
	}
	return v.dialect.Stamp(v.Wall(uptime))
}
