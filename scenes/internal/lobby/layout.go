package lobby

import (
	"image"
	"slices"
	"time"

	"linklings/game"
	"linklings/online/client"
)

const (
	rowHeight = 17
	// wideCard is the width from which a page has room for a side panel.
	wideCard = 470
)

// A headline tells the player where they are and what they are waiting for.
type headline struct {
	title, detail string
	// countdown is shown if timed.
	countdown time.Duration
	timed     bool
	urgent    bool // the player must act
}

// An action is something that the player can do from a page.
type action struct {
	label    string
	do       func(*game.Frame)
	disabled bool
	// irreversible is for what cannot be undone.
	irreversible bool
}

// frame draws a page's headline and its actions, and returns the room below.
// The actions that do not fit are put behind a last button.
func (t *Tab) frame(f *game.Frame, card image.Rectangle, h headline, actions []action) image.Rectangle {
	top, rest := game.CutTop(card, 30)
	if t.state.Status == client.Reconnecting {
		h = headline{title: f.T("online.status.reconnecting"), detail: t.whyReconnecting(f)}
		giveUp := f.T("online.hall.disconnect")
		actions = []action{{label: giveUp, do: confirm(f.T("online.status.really_give_up"), giveUp, t.disconnect)}}
	}
	drawHeadline(f, top, h)
	bar, rest := game.CutTop(rest, rowHeight+5)
	bar = game.Rect(bar.Min.X, bar.Min.Y+2, bar.Dx(), rowHeight)

	const padding, gap = 12, 2
	more := action{label: f.T("online.more")}
	width := func(shown []action) (total int) {
		for _, a := range shown {
			total += f.Width(a.label) + padding + gap
		}
		return total - gap
	}
	shown := actions
	for n := len(actions) - 1; width(shown) > bar.Dx() && n > 0; n-- {
		more.do = func(f *game.Frame) { f.Push(t.menu(more.label, actions[n:])) }
		shown = append(slices.Clone(actions[:n]), more)
	}
	spare, x := bar.Dx()-width(shown), bar.Min.X
	for i, a := range shown {
		w := f.Width(a.label) + padding + spare*(i+1)/len(shown) - spare*i/len(shown)
		if a.irreversible {
			f.Irreversible(a.label)
		}
		if f.Button(game.Rect(x, bar.Min.Y, w, rowHeight), a.label, !a.disabled) && (t.busy == 0 || a.label != t.pressed) {
			t.pressed = a.label
			a.do(f)
		}
		x += w + gap
	}
	return rest
}

// menu makes a dialog of actions. It closes if the player is no longer where
// they were, so an action may rely on that.
func (t *Tab) menu(title string, actions []action) game.Scene {
	relay, code := t.client, t.visit.code
	return game.Dialog(title, func(f *game.Frame, c *game.Column) {
		if t.client != relay || t.visit.code != code {
			f.Pop()
			return
		}
		for _, a := range actions {
			if a.irreversible {
				f.Irreversible(a.label)
			}
			if c.If(!a.disabled).Button(a.label) {
				f.Pop()
				a.do(f)
				return
			}
		}
	})
}

// confirm makes an action's work ask first.
func confirm(question, agree string, then func(*game.Frame)) func(*game.Frame) {
	return func(f *game.Frame) { f.Push(game.Ask(question, agree, then)) }
}

func drawHeadline(f *game.Frame, r image.Rectangle, h headline) {
	f.Box("panel.night", r)
	inside, ink := image.Rect(r.Min.X+8, r.Min.Y+3, r.Max.X-8, r.Max.Y-3), game.Snow4
	if h.urgent {
		ink = game.Moss4
	}
	if h.timed {
		text, colour := clockText(h.countdown), game.Snow4
		if h.countdown < 15*time.Second {
			colour = game.Rose3
		}
		var place image.Rectangle
		place, inside = game.CutRight(inside, 2*f.Width("00:00")+4)
		f.BigText(place.Max.X-2*f.Width(text), place.Min.Y+5, 2, colour, text)
	}
	first, second := game.CutTop(inside, 12)
	f.TextIn(first, game.AlignLeft, ink, h.title)
	f.TextIn(second.Sub(image.Pt(0, 1)), game.AlignLeft, game.Ink4, h.detail)
}

// sidePanel splits a panel off the right of a wide page. On a narrow one it is empty.
func sidePanel(r image.Rectangle) (side, rest image.Rectangle) {
	if r.Dx() < wideCard {
		return image.Rectangle{}, r
	}
	side, rest = game.CutRight(r, 164)
	rest.Max.X -= 6
	return side, rest
}
