// Package regular keeps the operator's events that recur. The next holding of
// each is always open as a tournament, which then runs itself.
package regular

import (
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"slices"
	"sync"
	"time"

	"linklings/battle"
	"linklings/online/protocol"
	"linklings/online/relay/internal/directory"
	"linklings/online/relay/internal/store"
	"linklings/online/relay/internal/venue"
)

// mostEvents is as many as fill a page of the lobby.
const mostEvents = protocol.PageSize

// Event is a tournament that is held again and again. It is its stored document.
type Event struct {
	ID       string            `json:"id"`
	Name     string            `json:"name"`
	Schedule Schedule          `json:"schedule"`
	Edition  string            `json:"edition"`
	Rule     battle.Rule       `json:"rule"`
	Settings protocol.Settings `json:"settings"`
	// Opened is the start of the latest holding, and Venue that tournament's code.
	Opened protocol.Time `json:"opened,omitempty"`
	Venue  string        `json:"venue,omitempty"`
}

// Next is when the latest holding starts, in the event's own zone.
func (e Event) Next() time.Time { return e.Opened.Wall().In(e.Schedule.location()) }

func (e Event) row() store.Write {
	doc, _ := json.Marshal(e) // plain data
	return store.PutRegular(e.ID, doc)
}

// Calendar is all a relay's regular events. It is safe for concurrent use.
type Calendar struct {
	// Editions are those that an event can be played in.
	Editions []battle.Profile

	venues  *directory.Directory
	dialect venue.Dialect

	mu     sync.Mutex
	events []Event
}

// Load reads the stored events, and sets aside those that are damaged.
func Load(venues *directory.Directory, dialect venue.Dialect, editions []battle.Profile) (*Calendar, error) {
	c := &Calendar{Editions: editions, venues: venues, dialect: dialect}
	rows, err := venues.Store.Regulars()
	for _, row := range rows {
		var e Event
		unreadable := json.Unmarshal(row.Doc, &e)
		if damage := cmp.Or(unreadable, venue.Require(e.ID == row.ID, "its id"), c.check(e)); damage != nil {
			venues.Store.Commit([]store.Write{store.SetAsideRegular(row.ID, damage)}, nil)
			continue
		}
		c.events = append(c.events, e)
	}
	return c, err
}

func (c *Calendar) profile(edition string) (battle.Profile, bool) {
	i := slices.IndexFunc(c.Editions, func(p battle.Profile) bool { return p.Edition == edition })
	if i < 0 {
		return battle.Profile{}, false
	}
	return c.Editions[i], true
}

func (c *Calendar) check(e Event) error {
	if e.Name == "" || !protocol.ValidNote(e.Name) {
		return fmt.Errorf("the name must have 1 to %d characters, without < > & or straight quotes", protocol.MaxNote)
	}
	if _, known := c.profile(e.Edition); !known {
		return errors.New("this relay has no such edition")
	}
	return cmp.Or(e.Schedule.check(), e.Rule.Check(), e.Settings.Check())
}

// Events gives them all, in the order that they were added.
func (c *Calendar) Events() []Event {
	c.mu.Lock()
	defer c.mu.Unlock()
	return slices.Clone(c.events)
}

// Add stores an event together with its first holding.
func (c *Calendar) Add(e Event) error {
	if err := cmp.Or(c.check(e), c.venues.Store.Failure()); err != nil {
		return err
	}
	c.mu.Lock()
	defer c.mu.Unlock()
	if len(c.events) >= mostEvents {
		return fmt.Errorf("a relay has at most %d regular events", mostEvents)
	}
	e.ID = venue.NewID()
	if err := c.openNext(&e); err != nil {
		return err
	}
	c.events = append(c.events, e)
	return c.venues.Store.Flush()
}

// Remove forgets an event, and closes its next holding unless that has begun.
func (c *Calendar) Remove(id string) error {
	c.mu.Lock()
	defer c.mu.Unlock()
	i := slices.IndexFunc(c.events, func(e Event) bool { return e.ID == id })
	if i < 0 {
		return nil
	}
	c.venues.Visit(c.events[i].Venue, func(v *venue.Venue) {
		if t := v.Tournament; t != nil && t.Regular.ID == id && t.Bracket == nil {
			v.Close()
		}
	})
	c.events = slices.Delete(c.events, i, i+1)
	return c.venues.Store.Flush(store.DeleteRegular(id))
}

// OpenDue opens the next holding of each event whose last has reached its start.
// Any that passed altogether while the relay was down are not made up for.
func (c *Calendar) OpenDue() {
	const beyondAnyNext = 8 * 24 * time.Hour // the clock has been set back since
	c.mu.Lock()
	defer c.mu.Unlock()
	for i := range c.events {
		e := &c.events[i]
		if wait := e.Opened.Wall().Sub(c.venues.Clock.WallNow()); wait > 0 && wait < beyondAnyNext {
			continue
		}
		if err := c.openNext(e); err != nil {
			c.venues.Shared.Log.Warn("a regular event could not be opened, which is tried again", "event", e.Name, "error", err)
		}
	}
}

// openNext stores the tournament and the event in one transaction, so that a
// crash can neither lose a holding nor repeat one.
func (c *Calendar) openNext(e *Event) error {
	profile, _ := c.profile(e.Edition)
	request := protocol.TourCreate{Profile: profile, Rule: e.Rule, Note: e.Name, Settings: e.Settings}
	request.Settings.Starts = protocol.Time(e.Schedule.Next(c.venues.Clock.WallNow()).UnixMilli())
	return c.venues.CreateRegular(c.dialect, protocol.Regular{ID: e.ID, Weekly: e.Schedule.Weekly}, request, func(v *venue.Venue) {
		e.Opened, e.Venue = request.Settings.Starts, v.Code
		v.Write(e.row())
	})
}
