package overworld

import (
	"fmt"
	"image"
	"slices"

	"linklings/assets/art"
	"linklings/game"
	"linklings/game/world"
)

// cardPage is the player's link club card, with a place for a stamp at each milestone.
type cardPage struct {
	fullScreen
	s *Scene
}

// offerCard is the start menu's way to the page.
func (s *Scene) offerCard(f *game.Frame, r image.Rectangle) {
	if !s.game.HasRewards() {
		return
	}
	label := f.T("club.card.menu")
	item := f.Item(r, label, true)
	emblem, words := game.CutLeft(item.Rect, 22)
	emblem.Max.X -= 4
	f.Fill(game.Centred(emblem, 20, 12), game.Plum1)
	drawCentred(f, emblem, "club.emblem", game.Look{})
	f.TextIn(words, game.AlignLeft, item.Ink, label)
	if title := s.game.Outfit().Title; title != "" {
		f.TextIn(words, game.AlignRight, item.Dim, f.T(f.Join("reward.", title)))
	}
	if item.Pressed {
		f.Push(&cardPage{s: s})
	}
}

func (p *cardPage) Run(f *game.Frame) {
	page(f, f.T("club.card.heading"), "", func(r image.Rectangle) {
		foot, card := game.CutBottom(r, 18)
		card.Max.Y -= 3
		p.drawCard(f, card)
		foot = game.Centred(foot, 200, foot.Dy())
		if f.Button(game.Cell(foot, 2, 1, 6, 0), f.T("club.card.dress"), true) {
			f.Push(&wardrobePage{s: p.s})
		}
		if f.Button(game.Cell(foot, 2, 1, 6, 1), f.T("club.card.guests"), true) {
			f.Push(p.s.guestBook())
		}
	})
}

func (p *cardPage) drawCard(f *game.Frame, card image.Rectangle) {
	state, outfit := p.s.game.State(), p.s.game.Outfit()
	f.Box("panel.paper", card)
	band, body := game.CutTop(card.Inset(5), 15)
	f.Fill(band, game.Plum1)
	f.Fill(game.Rect(band.Min.X, band.Max.Y-1, band.Dx(), 1), game.Gold3)
	f.Draw("club.emblem", band.Min.X+4, band.Min.Y+3)
	band.Min.X, band.Max.X = band.Min.X+24, band.Max.X-4
	f.TextIn(band, game.AlignLeft, game.Gold4, f.T("club.card.title"))
	f.TextIn(band, game.AlignRight, game.Snow2, f.T("club.card.number", "number", fmt.Sprintf("%05d", state.Trainer)))

	next, body := game.CutBottom(body, line+2)
	f.TextIn(next, game.AlignCentre, game.Ink2, p.nextWords(f))
	left, body := game.CutLeft(body.Inset(3), 78)
	drawFigure(f, left, outfit)
	body.Min.X += 7
	name, body := game.CutTop(body, line+2)
	f.TextIn(name, game.AlignLeft, game.Ink0, state.Name)
	if outfit.Title != "" {
		f.TextIn(name, game.AlignRight, game.Plum2, f.T(f.Join("reward.", outfit.Title)))
	}
	f.Fill(game.Rect(name.Min.X, name.Max.Y, name.Dx(), 1), game.Cream2)
	counts, stamps := game.CutTop(body, 28)
	for i, counter := range [...]string{"battles", "trades", "partners"} {
		number, label := game.CutTop(game.Cell(counts, 3, 1, 0, i).Add(image.Pt(0, 3)), line)
		f.TextIn(number, game.AlignCentre, game.Gold1, f.Digits(state.Club.Count(counter)))
		label, _ = game.CutTop(label, line)
		f.TextIn(label, game.AlignCentre, game.Ink2, f.T(f.Join("club.card.", counter)))
	}
	p.drawStamps(f, stamps)
}

func (p *cardPage) nextWords(f *game.Frame) string {
	switch next, more := p.s.game.NextMilestone(); {
	case !more:
		return f.T("club.card.full")
	case next.Due:
		return f.T("club.card.due")
	default:
		return f.T("club.card.next", "id", next.ID)
	}
}

// drawStamps has room for two rows. If mods add more, it keeps those that are stamped.
func (p *cardPage) drawStamps(f *game.Frame, r image.Rectangle) {
	const rows, mostColumns = 2, 10
	all := slices.DeleteFunc(p.s.game.Milestones(), func(m world.Milestone) bool { return m.If == "" })
	for i := len(all) - 1; i >= 0 && len(all) > rows*mostColumns; i-- {
		if !all[i].Owned {
			all = slices.Delete(all, i, i+1)
		}
	}
	all = all[:min(len(all), rows*mostColumns)]
	for i, m := range all {
		cell := game.Cell(r, (len(all)+rows-1)/rows, rows, 0, i)
		ring, ink := "club.stamp.blank", game.Cream2
		if m.Owned {
			ring, ink = "club.stamp", stampInk(m.Kind)
			cell = cell.Add(image.Pt(i*5%3-1, i*2%3-1)) // no hand stamps straight
		} else if m.Due {
			ring, ink = "club.stamp.blank", game.Gold1
		}
		drawCentred(f, cell, ring, game.Look{Cover: ink})
		drawCentred(f, cell, f.Join("club.stamp.", m.Kind), game.Look{Cover: ink})
	}
}

func stampInk(kind string) game.Colour {
	switch kind {
	case world.Hat:
		return game.Plum2
	case world.Scarf:
		return game.Foam1
	case world.Cape:
		return game.Flame1
	case world.Title:
		return game.Moss1
	}
	return game.Gold2
}

// drawFigure frames a player as they stand in battle, or else their walker.
func drawFigure(f *game.Frame, r image.Rectangle, outfit world.Outfit) {
	f.Fill(r, game.Plum1)
	r = r.Inset(1)
	f.Fill(r, game.Foam4)
	lawn, _ := game.CutBottom(r, 16)
	f.Fill(lawn, game.Moss4)
	foot := image.Pt((r.Min.X+r.Max.X)/2, r.Max.Y-6)
	front := f.Join(outfit.Look, art.Front)
	if !f.HasPicture(front) {
		drawWalker(f, foot, outfit, image.Point{}, 2)
		return
	}
	f.Clip(r, func() {
		f.Draw(front, foot.X-32, foot.Y-64)
		for _, wear := range outfit.Wear() {
			if picture := f.Join(wear, art.Front); f.HasPicture(picture) {
				f.Draw(picture, foot.X-32, foot.Y-64)
			}
		}
	})
}

// drawWalker stands one frame of a sheet, by its column and row, over a point.
func drawWalker(f *game.Frame, foot image.Point, outfit world.Outfit, frame image.Point, zoom int) {
	const wide, high = 16, 24
	var room [4]world.Sprite
	for _, s := range outfit.Dress(room[:0], world.Sprite{Frame: game.Rect(frame.X*wide, frame.Y*high, wide, high)}) {
		f.DrawWith(s.Picture, foot.X-wide*zoom/2, foot.Y-s.Frame.Dy()*zoom, game.Look{From: s.Frame, Zoom: zoom})
	}
}
