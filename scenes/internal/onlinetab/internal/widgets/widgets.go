// Package widgets has the controls and the words that the ONLINE tab's pages share.
package widgets

import (
	"image"
	"slices"
	"time"

	"linklings/game"
	"linklings/online/client"
	"linklings/online/protocol"
	"linklings/saves"
	"linklings/scenes/internal/onlinetab/internal/connection"
)

// A Kit makes the controls that depend on the connection.
type Kit struct {
	// Talk is set by the tab, since it is itself made with a kit.
	Talk Talk

	conn    *connection.Connection
	pressed string // the last action, which a second press does not repeat while it is under way
}

// New makes a kit.
func New(conn *connection.Connection) *Kit { return &Kit{conn: conn} }

// WideCard is the width from which a page has room for a side panel.
const WideCard = 470

// A Headline tells the player where they are and what they are waiting for.
type Headline struct {
	Title, Detail string
	// Countdown is shown if Timed.
	Countdown time.Duration
	Timed     bool
	Urgent    bool // the player must act
}

// An Action is something that the player can do from a page.
type Action struct {
	Label    string
	Do       func(*game.Frame)
	Disabled bool
	// Irreversible is for what cannot be undone.
	Irreversible bool
}

// Header draws a page's headline and its actions, and returns the room below.
// The actions that do not fit are put behind a last button.
func (k *Kit) Header(f *game.Frame, card image.Rectangle, h Headline, actions []Action) image.Rectangle {
	top, rest := game.CutTop(card, 30)
	if k.conn.State.Status == client.Reconnecting {
		h = k.reconnectingHeadline(f)
		giveUp := f.T("online.hall.disconnect")
		actions = []Action{{Label: giveUp, Do: Confirm(f.T("online.status.really_give_up"), giveUp, k.conn.Disconnect)}}
	}
	DrawHeadline(f, top, h)
	bar, rest := game.CutTop(rest, f.RowHeight()+5)
	bar = game.Rect(bar.Min.X, bar.Min.Y+2, bar.Dx(), f.RowHeight())

	const padding, gap = 12, 2
	more := Action{Label: f.T("online.more")}
	width := func(shown []Action) (total int) {
		for _, a := range shown {
			total += f.Width(a.Label) + padding + gap
		}
		return total - gap
	}
	shown := actions
	for n := len(actions) - 1; width(shown) > bar.Dx() && n > 0; n-- {
		more.Do = func(f *game.Frame) { f.Push(k.Menu(more.Label, actions[n:])) }
		shown = append(slices.Clone(actions[:n]), more)
	}
	spare, x := bar.Dx()-width(shown), bar.Min.X
	for i, a := range shown {
		w := f.Width(a.Label) + padding + spare*(i+1)/len(shown) - spare*i/len(shown)
		if a.Irreversible {
			f.Irreversible(a.Label)
		}
		if f.Button(game.Rect(x, bar.Min.Y, w, bar.Dy()), a.Label, !a.Disabled) && (!k.conn.Busy() || a.Label != k.pressed) {
			k.pressed = a.Label
			a.Do(f)
		}
		x += w + gap
	}
	return rest
}

// reconnectingHeadline promises a held place only where there is one.
func (k *Kit) reconnectingHeadline(f *game.Frame) Headline {
	switch {
	case client.RefusedFor(k.conn.State.Err, protocol.Stopping):
		return Headline{Title: f.T("online.status.stopped"), Detail: f.T("online.status.will_rejoin")}
	case k.conn.State.Inside():
		return Headline{Title: f.T("online.status.reconnecting"), Detail: f.T("online.status.held")}
	}
	return Headline{Title: f.T("online.status.reconnecting")}
}

// Menu makes a dialog of actions. It closes if the player is no longer where
// they were, so an action may rely on that.
func (k *Kit) Menu(title string, actions []Action) game.Scene {
	relay, code := k.conn.Client, k.conn.Venue
	return game.Dialog(title, func(f *game.Frame, c *game.Column) {
		if k.conn.Client != relay || k.conn.Venue != code {
			f.Pop()
			return
		}
		for _, a := range actions {
			if a.Irreversible {
				f.Irreversible(a.Label)
			}
			if c.If(!a.Disabled).Button(a.Label) {
				f.Pop()
				a.Do(f)
				return
			}
		}
	})
}

// Confirm makes an action's work ask first.
func Confirm(question, agree string, then func(*game.Frame)) func(*game.Frame) {
	return func(f *game.Frame) { f.Push(game.Ask(question, agree, then)) }
}

// DrawHeadline fills r with a headline.
func DrawHeadline(f *game.Frame, r image.Rectangle, h Headline) {
	f.Box("panel.night", r)
	inside, ink := image.Rect(r.Min.X+8, r.Min.Y+3, r.Max.X-8, r.Max.Y-3), game.Snow4
	if h.Urgent {
		ink = game.Moss4
	}
	if h.Timed {
		text, colour := ClockText(h.Countdown), game.Snow4
		if h.Countdown < 15*time.Second {
			colour = game.Rose3
		}
		var place image.Rectangle
		place, inside = game.CutRight(inside, 2*max(f.Width("00:00"), f.Width(text))+4)
		f.BigText(place.Max.X-2*f.Width(text), place.Min.Y+5, 2, colour, text)
	}
	first, second := game.CutTop(inside, 12)
	f.TextIn(first, game.AlignLeft, ink, h.Title)
	f.TextIn(second.Sub(image.Pt(0, 1)), game.AlignLeft, game.Ink4, h.Detail)
}

// SidePanel splits a panel off the right of a wide page. On a narrow one it is empty.
func SidePanel(r image.Rectangle) (side, rest image.Rectangle) {
	if r.Dx() < WideCard {
		return image.Rectangle{}, r
	}
	side, rest = game.CutRight(r, 164)
	rest.Max.X -= 6
	return side, rest
}

// MuteToggle adds the switch for other players' emotes.
func (k *Kit) MuteToggle(f *game.Frame, c *game.Column) {
	if mute := k.conn.Memory.Get().MuteEmotes; c.Toggle(f.T("online.emote.mute"), &mute) {
		k.conn.Memory.Change(func(o *saves.Online) { o.MuteEmotes = mute })
	}
}
