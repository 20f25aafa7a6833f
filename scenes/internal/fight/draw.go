package fight

import (
	"linklings/game"
	"linklings/link"
)

// drawTalk is the players' talk of a draw. An offer opens nothing, since a press
// meant for the battle must not answer it.
type drawTalk struct {
	link.Draws
	step  int
	heard link.DrawOffers
}

// announce tells the player of what has been said since the last tick.
func (d *drawTalk) announce(f *game.Frame, s *scene) {
	own, theirs, foe := d.Offers[s.Side], d.Offers[1-s.Side], s.Names[1-s.Side]
	switch {
	case d.Offers == d.heard:
		return
	case theirs != d.heard[1-s.Side] && theirs.Stands(d.step):
		f.Alert()
		f.Toast(f.T("fight.draw.offered", "trainer", foe))
	case own.Declined && !d.heard[s.Side].Declined:
		f.Toast(f.T("fight.draw.declined", "trainer", foe))
	}
	d.heard = d.Offers
}

// saying is a side's bubble while its offer stands.
func (d *drawTalk) saying(f *game.Frame, side int) string {
	if d.Offers[side].Stands(d.step) {
		return f.T("fight.draw.bubble")
	}
	return ""
}

// answerRows add the foe's offer to the menu.
func (d *drawTalk) answerRows(f *game.Frame, c *game.Column, s *scene) {
	if d.Say == nil || !d.Offers[1-s.Side].Stands(d.step) {
		return
	}
	accept := f.T("fight.draw.accept")
	f.Irreversible(accept)
	if pressed := c.Buttons(f.T("fight.draw.decline"), accept); pressed >= 0 {
		f.Pop()
		d.Say([...]link.DrawWord{link.DeclineDraw, link.AcceptDraw}[pressed])
	}
}

// offerLabel is "" where the format has no draws, or the foe's offer is waiting.
func (d *drawTalk) offerLabel(f *game.Frame, side int) string {
	if d.Say == nil || d.Offers[1-side].Stands(d.step) {
		return ""
	}
	return f.T("fight.draw.offer")
}

// offer asks before it does, or says why it cannot.
func (d *drawTalk) offer(f *game.Frame, s *scene) {
	switch own := d.Offers[s.Side]; {
	case s.news.Ordering:
		f.Toast(f.T("fight.draw.not_begun"))
	case d.step < d.From:
		f.Toast(f.T("fight.draw.too_early"))
	case own.Stands(d.step):
		f.Toast(f.T("fight.draw.stands"))
	case own.Count >= link.MaxDrawOffers:
		f.Toast(f.T("fight.draw.no_more"))
	case !own.MayFollow(d.step):
		f.Toast(f.T("fight.draw.too_soon"))
	default:
		f.Pop()
		question := f.T("fight.draw.really_offer", "trainer", s.Names[1-s.Side])
		f.Push(game.Ask(question, f.T("fight.draw.offer"), func(*game.Frame) { d.Say(link.OfferDraw) }))
	}
}
