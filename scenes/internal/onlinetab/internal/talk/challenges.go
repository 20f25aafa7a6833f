package talk

import (
	"slices"

	"linklings/game"
	"linklings/online/client"
	"linklings/online/protocol"
	"linklings/scenes/internal/app"
	"linklings/scenes/internal/onlinetab/internal/connection"
	"linklings/scenes/internal/onlinetab/internal/library"
	"linklings/scenes/internal/onlinetab/internal/widgets"
)

// challenges sends the player's, and puts others' to them one at a time.
type challenges struct {
	conn    *connection.Connection
	library *library.Library
	rooms   Rooms

	waiting []protocol.Challenged
	relay   *client.Client // that they came from
	showing bool
	told    protocol.Time // the deadline of the last that the player was told of on another screen
}

// possible reports whether the player is free, or has a room with a seat to offer.
func (ch *challenges) possible() bool {
	s := &ch.conn.State
	return !s.Inside() || s.Tour == nil && inCharge(s) && len(s.Room.Players) < 2
}

func (ch *challenges) send(f *game.Frame, rival protocol.Person) {
	offer := func(*game.Frame) {
		ch.conn.Request(protocol.Challenge{ID: rival.ID}, func(f *game.Frame) { f.Toast(f.T("talk.challenge.sent", "name", rival.Name)) })
	}
	if ch.conn.State.Inside() {
		offer(f)
	} else {
		ch.rooms.OpenFor(f, rival, offer)
	}
}

func (ch *challenges) receive(f *game.Frame, m protocol.Challenged) {
	const most = 8
	if ch.relay != ch.conn.Client {
		ch.relay, ch.waiting = ch.conn.Client, nil
	}
	ch.waiting = slices.DeleteFunc(ch.waiting, func(old protocol.Challenged) bool { return old.Entry.ID == m.Entry.ID })
	ch.waiting = append(ch.waiting[max(0, len(ch.waiting)+1-most):], m)
	f.Alert()
}

func (ch *challenges) stands(m protocol.Challenged) bool {
	s := &ch.conn.State
	return ch.relay == ch.conn.Client && !s.Inside() && s.Until(m.Until) > 0
}

// present waits until the player is at rest, so that a key meant for something else answers nothing.
func (ch *challenges) present(f *game.Frame, atRest bool) {
	if len(ch.waiting) == 0 || ch.showing {
		return
	}
	next := ch.waiting[0]
	switch {
	case !ch.stands(next):
		ch.waiting = ch.waiting[1:]
	case atRest && ch.library.Arenas != nil && !ch.conn.Busy():
		ch.waiting, ch.showing = ch.waiting[1:], true
		f.Push(app.Watched(ch.dialog(next), func() { ch.showing = false }))
	case ch.told != next.Until:
		ch.told = next.Until
		f.Toast(f.T("talk.challenge.elsewhere", "name", next.Entry.Name))
	}
}

func (ch *challenges) dialog(m protocol.Challenged) game.Scene {
	const settle = 30 // ticks in which a press was surely meant for the scene beneath
	age, e := 0, m.Entry
	return game.Dialog("", func(f *game.Frame, c *game.Column) {
		if !ch.stands(m) {
			f.Pop()
			return
		}
		age++
		if age < settle {
			f.Pressed(game.Confirm)
			f.Pressed(game.Back)
		}
		widgets.DrawHeadline(f, c.Row(30), widgets.Headline{
			Title: f.T("talk.challenge.title", "name", e.Name), Detail: f.T("online.intent_name", "id", string(e.Intent)),
			Countdown: ch.conn.State.Until(m.Until), Timed: true, Urgent: true,
		})
		_, differs := ch.library.ArenaFor(e)
		offered := library.Offers(e, differs)
		row := c.Row(f.RowHeight())
		accepted := f.Button(game.Cell(row, 3, 1, 2, 0), f.T("talk.challenge.accept"), differs == nil || offered)
		declined := f.Button(game.Cell(row, 3, 1, 2, 1), f.T("talk.challenge.decline"), true) || f.Pressed(game.Back)
		blocked := f.Button(game.Cell(row, 3, 1, 2, 2), f.T("talk.person.block"), true)
		if offered {
			c.Coloured(game.Sea1, library.OfferText(f, "online.left_cart.on_offer", e.Cart))
		} else if differs != nil {
			c.Warn(f.Explain(differs))
		}
		ch.library.Terms(f, c, e.Intent, e.Profile, e.Settings)
		switch {
		case accepted:
			f.Pop()
			ch.rooms.TakeSeat(f, e)
		case declined, blocked:
			f.Pop()
			ch.conn.Notify(protocol.ChallengeDecline{Code: e.Code})
		}
		if blocked {
			ch.conn.Request(protocol.Ignore{ID: e.ID, Block: true}, func(f *game.Frame) { f.Toast(f.T("talk.person.blocked", "name", e.Name)) })
		}
	})
}
