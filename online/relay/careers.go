package relay

import (
	"errors"

	"linklings/link/wire"
	"linklings/online/protocol"
	"linklings/online/relay/internal/store"
)

// asking makes a handler of a question that the store answers.
func asking[Q any, A wire.Message](answer func(*connection, Q) (A, error)) func(*connection, Q) error {
	return func(c *connection, question Q) error {
		found, err := answer(c, question)
		if errors.Is(err, store.ErrNotFound) {
			return refusal(protocol.NotFound)
		}
		if err == nil {
			c.reply(found)
		}
		return err
	}
}

func (c *connection) ladder(q protocol.LadderQuery) (protocol.LadderPage, error) {
	return c.relay.history.Ladder(q)
}

func (c *connection) career(q protocol.CareerQuery) (protocol.Career, error) {
	find, key := c.relay.history.Find, q.Name
	if q.Name == "" {
		find, key = c.relay.store.Account, c.session.Load().Account
	}
	account, err := find(key)
	if err != nil {
		return protocol.Career{}, err
	}
	return c.relay.history.Career(account)
}

func (c *connection) ratingChange(q protocol.RatingQuery) (protocol.RatingChange, error) {
	return c.relay.store.RatingChange(c.session.Load().Account, q.Replay)
}

func (c *connection) pastEvents(q protocol.EventsQuery) (protocol.PastEvents, error) {
	return c.relay.history.Events(q.Page)
}

func (c *connection) pastEvent(q protocol.EventQuery) (protocol.PastEvent, error) {
	return c.relay.history.Event(q.Code)
}

// Season and EndSeason are the dashboard's.

func (o operator) Season() (int, error) { return o.r.store.Season() }

func (o operator) EndSeason(number int) error {
	return o.r.store.Wait(o.r.ctx, store.EndSeason(number, o.r.clock.WallNow())...)
}
