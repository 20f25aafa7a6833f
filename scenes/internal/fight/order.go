package fight

import (
	"image"
	"slices"

	"linklings/battle"
	"linklings/game"
)

// orderPage is the screen before a battle, on which a player numbers their team
// beside what may be known of the foe's. A spectator only looks.
type orderPage struct {
	picked []int // slots, the lead first
	sent   bool
	// changing is set from taking an order back until the next is sent.
	changing bool
}

// order is those picked, and then the rest as they stand.
func (p *orderPage) order(size int) []int {
	order := slices.Clone(p.picked)
	for slot := range size {
		if !slices.Contains(order, slot) {
			order = append(order, slot)
		}
	}
	return order
}

func (s *scene) pickOrder(f *game.Frame) {
	p := &s.ordering
	picking := s.news.Order != nil && (p.changing || !p.sent && !s.news.Chosen)
	f.Music(s.Music)
	f.Fill(f.Bounds(), game.Ink1)
	head, rest := game.CutTop(f.Bounds().Inset(2), 13)
	lists, foot := game.CutTop(rest, 142)
	near, far := game.CutLeft(lists, lists.Dx()/2)
	near.Max.X--
	far.Min.X++

	title := f.T("fight.order.pick")
	switch {
	case s.Watching:
		title = f.T("fight.watching", "near", s.Names[s.Side], "far", s.Names[1-s.Side])
	case !picking:
		title = f.T("fight.waiting", "trainer", s.Names[1-s.Side])
	}
	clock, words := game.CutRight(head, 30)
	f.TextIn(words.Add(image.Pt(3, -1)), game.AlignLeft, game.Snow4, title)
	s.drawOwnClock(f, clock)
	if !picking {
		f.Control(words, "", true) // the focus rests here, so that a second press of Ready takes nothing back
	}
	s.orderList(f, near, s.Side, picking)
	s.orderList(f, far, 1-s.Side, false)
	s.orderButtons(f, foot.Add(image.Pt(0, 1)), picking)
	if s.Over != nil {
		s.Over(f)
	}
}

func (s *scene) orderList(f *game.Frame, r image.Rectangle, side int, picking bool) {
	p, party := &s.ordering, s.view.Sides[side].Party
	head, r := game.CutTop(r, 10)
	f.TextIn(head.Add(image.Pt(3, -1)), game.AlignLeft, game.Gold3, s.teamTitle(f, side))
	for slot := len(party); slot < battle.MaxParty; slot++ {
		f.Fill(game.Cell(r, 1, battle.MaxParty, 1, slot).Inset(1), game.Ink0.Alpha(90))
	}
	for slot, member := range party {
		row, place := game.Cell(r, 1, battle.MaxParty, 1, slot), -1
		if side == s.Side {
			place = slices.Index(p.picked, slot)
		}
		if !picking {
			f.Box("row", row)
			drawCandidate(f, row, member, place, game.Ink0, game.Ink2)
			continue
		}
		item := f.Item(row, memberName(f, member.Portrait), true)
		drawCandidate(f, row, member, place, item.Ink, item.Dim)
		number := ""
		if place >= 0 {
			number = f.Digits(place + 1)
		}
		caption(f, member.Portrait, number)
		switch {
		case !item.Pressed:
		case place >= 0:
			p.picked = slices.Delete(p.picked, place, place+1)
		default:
			p.picked = append(p.picked, slot)
			if len(p.picked) == len(party) {
				f.Focus(f.T("fight.order.ready"))
			}
		}
	}
}

// drawCandidate draws a member with its place in the order, counted from 0, or -1 for none.
func drawCandidate(f *game.Frame, r image.Rectangle, member battle.Sheet, place int, ink, dim game.Colour) {
	drawIcon(f, r, member.Portrait)
	x := r.Min.X + 37
	f.TextIn(game.Rect(x, r.Min.Y+3, r.Dx()-60, 7), game.AlignLeft, ink, memberName(f, member.Portrait))
	for _, kind := range member.Types {
		f.Draw("badge."+kind, x, r.Min.Y+11)
		x += 10
	}
	if member.Level > 0 {
		f.Text(r.Min.X+59, r.Min.Y+12, dim, f.T("fight.level", "level", f.Digits(member.Level)))
	}
	if place >= 0 {
		badge := game.Rect(r.Max.X-19, r.Min.Y+4, 13, 13)
		pill(f, badge, game.Sea1)
		f.TextIn(badge, game.AlignCentre, game.Snow4, f.Digits(place+1))
	}
}

func (s *scene) orderButtons(f *game.Frame, r image.Rectangle, picking bool) {
	p := &s.ordering
	first, others := game.CutLeft(r, r.Dx()/2)
	first.Max.X--
	others.Min.X++
	switch {
	case picking:
		if f.Button(first, f.T("fight.order.ready"), true) {
			p.picked = p.order(len(s.view.Sides[s.Side].Party))
			p.sent, p.changing, s.refocus = true, false, true
			s.news.Order(slices.Clone(p.picked))
		} else if len(p.picked) > 0 && f.Pressed(game.Back) {
			f.Sound("ui.back")
			p.picked = p.picked[:len(p.picked)-1]
		}
	case s.news.Order != nil && s.news.Changeable:
		if f.Button(first, f.T("fight.order.change"), true) || f.Pressed(game.Back) {
			p.picked, p.changing = nil, true
			f.ResetFocus()
		}
	}
	for i, c := range s.Commands {
		commandButton(f, game.Cell(others, 2, 1, 1, i), c)
	}
}
