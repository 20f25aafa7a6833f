package hall

import (
	"encoding/json"
	"errors"
	"fmt"
	"runtime/debug"
	"slices"
	"sync"
	"time"

	"linklings/battle"
	"linklings/online/protocol"
	"linklings/online/relay/internal/store"
)

// errGone means that the hall closed before a request reached it.
var errGone = errors.New("the hall has closed")

// Hall is a room or a tournament. Its exported fields are its stored document.
// Code, Dialect and whether it has a Tour never change; all else is for the
// event in hand alone.
type Hall struct {
	Code          string            `json:"code"`
	Dialect       Dialect           `json:"dialect"`
	Intent        protocol.Intent   `json:"intent"`
	Profile       battle.Profile    `json:"profile"`
	Settings      protocol.Settings `json:"settings,omitzero"`
	Note          string            `json:"note,omitempty"`
	Public        bool              `json:"public,omitempty"`
	MaxSpectators int               `json:"maxSpectators"`
	Owner         string            `json:"owner"`
	Created       time.Time         `json:"created"` // a wall time; all the others are uptimes
	Disputes      int               `json:"disputes,omitempty"`
	Members       []*member         `json:"members"` // in the order that they joined
	Tables        []*table          `json:"tables"`
	Room          *room             `json:"room,omitempty"`
	Tour          *tour             `json:"tour,omitempty"`

	world *World
	venue venue
	rules *battle.Rules // refereed
	byID  map[string]*member

	mu    sync.Mutex  // held through each event
	alarm *time.Timer // nil until the hall is launched

	now    time.Time // the uptime of the event in hand
	active time.Time // of the last thing that a member did
	closed bool
	dirty  bool // the document must be stored again
	stale  bool // members may have to be told something
	listed protocol.Entry
	// restored means that a panic may come of damage in the store.
	restored bool
	out      *outbox // of the event in hand
}

// venue is what differs between a room and a tournament.
type venue interface {
	// codes gives all that the hall is found by.
	codes() []string
	// vet gives the member that a joiner would be, and changes nothing.
	vet(v Visitor, request protocol.TourJoin) (*member, error)
	admit(m *member)
	addBot(bot *member) error
	// greet tells a member who has resumed where they are.
	greet(m *member, r resumption)
	// holds reports whether an absent member keeps their place past SeatHold.
	holds(m *member) bool
	// remove takes a member out, deciding any game of theirs by how.
	remove(m *member, how string)
	gameOver(t *table, result protocol.RoomResult)
	// settle follows up an event, and tells the members what changed.
	settle()
	// due is when tick must next be called, or zero.
	due() time.Time
	tick()
	idleAfter() time.Duration
	describe() (v protocol.Venue, listed bool)
	closing(reason protocol.Reason) []byte
}

// open readies a new or restored hall.
func (w *World) open(h *Hall) {
	h.world, h.byID = w, map[string]*member{}
	h.now = w.Clock.Now()
	h.active = h.now
	if h.Tour != nil {
		h.Tour.h, h.venue = h, h.Tour
	} else {
		h.Room.h, h.venue = h, h.Room
	}
}

// launch runs a hall's first event, and lets others follow.
func (h *Hall) launch(first func()) error {
	h.mu.Lock()
	defer h.mu.Unlock()
	h.alarm = time.AfterFunc(time.Hour, func() { _ = h.do(h.tick) }) // a panic has been dealt with
	h.world.mu.Lock()
	h.world.halls[h] = true
	h.world.mu.Unlock()
	h.world.count(h, +1)
	return h.step(func() error {
		first()
		return nil
	})
}

// do runs an event when no other is running. By the time it returns, all that
// the event says is queued behind its writes.
//
// A goroutine for each hall would cost its stack, two switches a message, and a
// turn at marking in every garbage collection.
func (h *Hall) do(event func() error) error {
	h.mu.Lock()
	defer h.mu.Unlock()
	if h.alarm == nil || h.closed || h.world.stopped() {
		return errGone
	}
	return h.step(event)
}

// step is one atomic change. A panic costs this hall and nothing more.
func (h *Hall) step(event func() error) (err error) {
	h.now, h.out = h.world.Clock.Now(), h.world.newOutbox()
	if !h.guard(func() {
		err = event()
		h.settle()
	}) {
		h.out.empty()
		if h.restored {
			h.write(store.SetAsideHall(h.Code, errors.New("it caused a panic"))...)
		}
		h.close(protocol.Closed)
		err = errGone
	}
	h.flush()
	if h.closed {
		h.alarm.Stop()
	} else {
		h.alarm.Reset(h.world.Clock.Until(h.due()))
	}
	return err
}

// guard reports whether work ran without a panic.
func (h *Hall) guard(work func()) (ok bool) {
	defer func() {
		if cause := recover(); cause != nil {
			h.world.Panics.Add(1)
			h.world.Log.Error("panic in a room", "room", h.label(), "cause", fmt.Sprint(cause), "stack", string(debug.Stack()))
		}
	}()
	work()
	return true
}

// label names the hall in logs without giving away a code that admits anyone.
func (h *Hall) label() string { return h.Code[:min(len(h.Code), 3)] + "..." }

func (h *Hall) settle() {
	if h.closed || !h.dirty && !h.stale {
		return
	}
	h.venue.settle()
	h.stale = false
	if h.closed {
		return
	}
	h.list()
	if h.dirty {
		doc, err := json.Marshal(h)
		if err != nil {
			panic(err)
		}
		h.write(store.PutHall(h.Code, doc))
		h.dirty = false
	}
}

func (h *Hall) idleAt() time.Time {
	if limit := h.venue.idleAfter(); limit > 0 {
		return h.active.Add(limit)
	}
	return h.now.Add(time.Hour)
}

func (h *Hall) due() time.Time {
	due := earliest(h.idleAt(), h.venue.due())
	for _, t := range h.Tables {
		due = earliest(due, t.due())
	}
	return due
}

func (h *Hall) tick() error {
	for _, t := range slices.Clone(h.Tables) {
		t.tick()
	}
	if h.reached(h.venue.due()) {
		h.venue.tick()
	}
	if !h.closed && h.reached(h.idleAt()) {
		h.callOff()
		h.close(protocol.Idle)
	}
	return nil
}

// callOff ends every game with no result.
func (h *Hall) callOff() {
	for _, t := range slices.Clone(h.Tables) {
		t.callOff()
	}
}

// close puts everyone out and forgets the hall. It must work on any state,
// since it also follows a panic.
func (h *Hall) close(reason protocol.Reason) {
	h.closed = true
	farewell := h.venue.closing(reason)
	for _, m := range h.Members {
		if !m.Gone {
			h.dismiss(m, nil, farewell)
		}
	}
	for _, t := range h.Tables {
		if t.Game != nil {
			h.world.Games.Add(-1)
		}
	}
	h.write(store.DeleteHall(h.Code)...)
	h.after(func() { h.world.lobbies[h.Dialect].Remove(h.Code) })
	h.world.release(reason == protocol.Idle, h.venue.codes()...)
	h.world.count(h, -1)
	h.world.mu.Lock()
	delete(h.world.halls, h)
	h.world.mu.Unlock()
}

func (h *Hall) entry() (protocol.Entry, bool) {
	place, listed := h.venue.describe()
	place.MaxSpectators, place.Settings = h.MaxSpectators, h.Settings
	return protocol.Entry{
		Person: h.byID[h.Owner].Person, Intent: h.Intent, Profile: h.Profile,
		Since: h.world.Stamp(h.Dialect, h.Created), Note: h.Note, Venue: place,
	}, listed && h.Public
}

// list keeps the lobby's entry current.
func (h *Hall) list() {
	entry, listed := h.entry()
	if !listed {
		entry = protocol.Entry{}
	}
	if entry == h.listed {
		return
	}
	h.listed = entry
	board := h.world.lobbies[h.Dialect]
	if listed {
		h.after(func() { board.Put(h.Code, entry) })
	} else {
		h.after(func() { board.Remove(h.Code) })
	}
}

// stamp gives an uptime as the members are told it, and 0 for the zero time.
func (h *Hall) stamp(uptime time.Time) protocol.Time {
	if uptime.IsZero() {
		return 0
	}
	return h.world.Stamp(h.Dialect, h.world.Clock.Wall(uptime))
}
