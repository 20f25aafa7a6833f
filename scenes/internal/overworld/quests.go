package overworld

import (
	"image"
	"slices"

	"linklings/game"
	"linklings/game/world"
)

// questsPage lists the side quests, beside a card for the one in focus.
type questsPage struct {
	fullScreen
	s              *Scene
	open, finished []world.Quest
	marks          []world.Landmark
	shown          world.Quest
}

func (s *Scene) questsPage() *questsPage {
	p := &questsPage{s: s, marks: s.game.Landmarks()}
	for _, q := range s.game.Quests() {
		if q.Finished() {
			p.finished = append(p.finished, q)
		} else {
			p.open = append(p.open, q)
		}
	}
	return p
}

// questTitle falls back on the quest's place, as a mod's lone goal need not have a title.
func questTitle(f *game.Frame, q world.Quest) string {
	if title := f.T("world.quests.title", "id", q.ID); title != q.ID || q.Map == "" {
		return title
	}
	return f.T("map." + q.Map)
}

func questIcon(finished bool) string {
	if finished {
		return "chart.done"
	}
	return "chart.quest"
}

func (s *Scene) goalText(f *game.Frame, id string) string {
	return f.T(f.Join("goal.", id), "player", s.game.State().Name)
}

func (p *questsPage) Run(f *game.Frame) {
	all := len(p.open) + len(p.finished)
	if all == 0 {
		page(f, f.T("world.menu.quests"), "", func(r image.Rectangle) { drawNoQuests(f, r) })
		return
	}
	page(f, f.T("world.menu.quests"), f.T("world.quests.tally", "count", fraction(f, len(p.finished), all)), func(r image.Rectangle) {
		list, card := game.CutLeft(r, 146)
		list.Max.X -= 2
		f.Column("quests", list, func(c *game.Column) {
			p.section(f, c, f.T("world.quests.open"), p.open)
			p.section(f, c, f.T("world.quests.finished"), p.finished)
		})
		f.Box("panel.card", card)
		if p.shown.ID != "" {
			p.drawCard(f, card.Inset(6))
		}
	})
}

func drawNoQuests(f *game.Frame, r image.Rectangle) {
	const width = 190
	words := f.T("world.quests.none")
	card := game.Centred(r, width+40, f.Height(words, width)+16)
	f.Box("panel.card", card)
	f.Draw("chart.quest", card.Min.X+12, card.Min.Y+9)
	f.Paragraph(card.Min.X+29, card.Min.Y+10, width, game.Ink1, words)
}

func (p *questsPage) section(f *game.Frame, c *game.Column, heading string, quests []world.Quest) {
	if len(quests) == 0 {
		return
	}
	head := c.Row(line)
	f.TextIn(head.Add(image.Pt(3, 0)), game.AlignLeft, game.Ink4, heading)
	_, rule := game.CutLeft(head, f.Width(heading)+8)
	f.Fill(game.Rect(rule.Min.X, head.Min.Y+5, rule.Dx(), 1), game.Ink2)
	for _, q := range quests {
		title := questTitle(f, q)
		item := c.Item(title, f.RowHeight())
		icon, words := game.CutLeft(item.Rect, 13)
		f.Draw(questIcon(q.Finished()), icon.Min.X, icon.Min.Y+(icon.Dy()-11)/2)
		ink := item.Ink
		if q.Finished() {
			ink = item.Dim
		}
		f.TextIn(words, game.AlignLeft, ink, title)
		if item.Focused {
			p.shown = q
		}
		if item.Pressed && !q.Finished() && q.Landmark != "" {
			f.Push(&chartPage{s: p.s, marks: p.marks, quest: q})
		}
	}
}

// drawCard shows where the quest leads, what to do now, and as many of the goals before that as fit.
func (p *questsPage) drawCard(f *game.Frame, r image.Rectangle) {
	q := p.shown
	if at := slices.IndexFunc(p.marks, func(mark world.Landmark) bool { return mark.Map == q.Landmark }); at >= 0 {
		var window image.Rectangle
		window, r = game.CutTop(r, 50)
		p.drawPlace(f, window, p.marks[at])
		r.Min.Y += 2
	}
	title, r := game.CutTop(r, 16)
	f.TextIn(title, game.AlignLeft, game.Gold1, questTitle(f, q))
	const indent = 14
	width := r.Dx() - indent
	entry := func(id string, done bool) {
		words, ink := p.s.goalText(f, id), game.Ink0
		if done {
			ink = game.Ink2
		}
		f.Draw(questIcon(done), r.Min.X, r.Min.Y)
		r.Min.Y += f.Paragraph(r.Min.X+indent, r.Min.Y+2, width, ink, words) + 2
	}
	f.Clip(r, func() {
		top := r.Min.Y
		if !q.Finished() {
			entry(q.Current, false)
		}
		for _, id := range slices.Backward(q.Done) {
			if r.Min.Y > top && f.Height(p.s.goalText(f, id), width) > r.Dy() {
				return
			}
			entry(id, true)
		}
	})
}

// drawPlace shows a piece of the region map round a landmark, under the name of the quest's map.
func (p *questsPage) drawPlace(f *game.Frame, r image.Rectangle, place world.Landmark) {
	f.Fill(r, game.Ink0)
	name, r := game.CutBottom(r.Inset(1), 14)
	name.Min.X += 4
	if !p.shown.Finished() {
		does := f.T("world.quests.map")
		var hint image.Rectangle
		hint, name = game.CutRight(name, f.Width(does)+f.Width(f.ButtonFor(game.Confirm))+15)
		f.Hint(hint.Add(image.Pt(0, 1)), game.Confirm, does)
	}
	f.TextIn(name, game.AlignLeft, game.Snow3, f.T("map."+p.shown.Map))
	corner := image.Pt(
		max(0, min(place.Spot.X-r.Dx()/2, game.StageWidth-r.Dx())),
		max(0, min(place.Spot.Y-r.Dy()/2, game.StageHeight-r.Dy())),
	)
	shift := r.Min.Sub(corner)
	f.Clip(r, func() {
		drawRegion(f, p.marks, place.Chart, shift)
		for _, mark := range p.marks {
			if mark.Chart == place.Chart {
				drawLandmark(f, mark, shift)
			}
		}
		at := place.Spot.Add(shift)
		f.Draw(questIcon(p.shown.Finished()), at.X+6, at.Y-11+f.Ticks()/20%2)
	})
}
