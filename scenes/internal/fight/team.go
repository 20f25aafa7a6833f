package fight

import (
	"image"
	"slices"

	"linklings/battle"
	"linklings/game"
)

// teamPage lists a side's team beside the sheet of the one in focus. On the
// player's own side, pressing one sends it in.
type teamPage struct {
	fight  *scene
	side   int
	forced bool // a replacement must be chosen
	// give, if set, takes the pressed slot in place of a switch: the target of an item.
	give     func(f *game.Frame, slot int)
	shown    int
	ordering bool // it was opened before the battle, and closes when that begins
}

func (s *scene) teamPage(side int, forced bool) game.Scene {
	return &teamPage{fight: s, side: side, forced: forced, ordering: s.news.Ordering}
}

func (*teamPage) Surface() game.Surface { return game.Overlay }

func (p *teamPage) Run(f *game.Frame) {
	s := p.fight
	overtaken := s.news.Over && s.show.idle() || p.ordering != s.news.Ordering || p.forced && (len(s.options()) == 0 || !s.show.idle())
	if overtaken || !p.forced && f.Pressed(game.Back) {
		f.Pop()
		return
	}
	if s.Linked && (f.Pressed(game.NextTab) || f.Pressed(game.PreviousTab) || f.Pressed(game.Left) || f.Pressed(game.Right)) {
		p.side = 1 - p.side
	}
	f.Fill(f.Bounds(), game.Ink1)
	head, rest := game.CutTop(f.Bounds().Inset(2), 14)
	p.drawHead(f, head)
	list, sheet := game.CutLeft(rest, 136)
	sheet.Min.X += 2
	party := s.shown.Sides[p.side].Party
	for slot := len(party); slot < battle.MaxParty; slot++ {
		f.Fill(game.Cell(list, 1, battle.MaxParty, 1, slot).Inset(1), game.Ink0.Alpha(90))
	}
	for slot, member := range party {
		p.member(f, game.Cell(list, 1, battle.MaxParty, 1, slot), slot, member)
	}
	if p.shown < len(party) {
		drawSheet(f, sheet, party[p.shown])
	}
}

func (s *scene) teamTitle(f *game.Frame, side int) string {
	if side != s.Side || s.Watching {
		return f.T("fight.their_team", "trainer", s.Names[side])
	}
	return f.T("fight.your_team")
}

func (p *teamPage) drawHead(f *game.Frame, r image.Rectangle) {
	s := p.fight
	title := s.teamTitle(f, p.side)
	if p.forced && p.side == s.Side {
		title = f.T("fight.replace")
	} else if p.give != nil {
		title = f.T("fight.give")
	}
	words, hints := game.CutLeft(r, 138)
	f.TextIn(words.Add(image.Pt(3, -1)), game.AlignLeft, game.Snow4, title)
	if s.Linked {
		hints = f.Hint(hints, game.Right, f.T("fight.other_team"))
	}
	if !p.forced {
		f.Hint(hints, game.Back, f.T("launcher.hint.back"))
	}
	if f.ByTouch() && p.side == s.Side && len(s.options()) > 0 && !p.ordering {
		f.TextIn(hints.Sub(image.Pt(0, 1)), game.AlignLeft, game.Ink4, f.T("fight.tap_again"))
	}
	s.drawOwnClock(f, r)
}

func (p *teamPage) member(f *game.Frame, r image.Rectangle, slot int, member battle.Sheet) {
	s, name := p.fight, memberName(f, member.Portrait)
	ours := p.side == s.Side && !s.Watching
	legal := ours && s.show.idle() && slices.Contains(s.options(), battle.SwitchTo(slot))
	inPlay := slot == s.shown.Sides[p.side].Active && !p.ordering
	item := f.Item(r, name, member.HP > 0 || p.give != nil)
	caption(f, member.Portrait, "")
	if item.Focused {
		p.shown = slot
	}
	drawIcon(f, r, member.Portrait)
	x, width := r.Min.X+37, r.Dx()-42
	if inPlay {
		name = "• " + name
	}
	level := ""
	if member.Level > 0 {
		level = f.T("fight.level", "level", f.Digits(member.Level))
	}
	f.TextIn(game.Rect(x, r.Min.Y+4, width-f.Width(level)-2, 7), game.AlignLeft, item.Ink, name)
	f.TextIn(game.Rect(x, r.Min.Y+4, width, 7), game.AlignRight, item.Dim, level)
	gauge := game.Rect(x, r.Min.Y+15, width, 7)
	if member.Status != battle.Healthy {
		drawStatus(f, x, gauge.Min.Y-1, member.Status)
		gauge.Min.X += 26
	}
	if member.Unseen {
		f.TextIn(gauge, game.AlignLeft, item.Dim, f.T("fight.unseen"))
	} else {
		f.Gauge(gauge, member.HP, member.MaxHP)
	}
	switch {
	case f.FirstTap(): // which only shows the sheet
	case item.Pressed && p.give != nil:
		f.Pop()
		p.give(f, slot)
	case item.Pressed && legal:
		f.Pop()
		s.choose(f, battle.SwitchTo(slot))
	case item.Pressed && ours && !inPlay && !p.ordering:
		f.Toast(f.T("fight.cannot_switch"))
	}
}

// caption puts a member's icon on the large copy of its row on a phone.
func caption(f *game.Frame, who battle.Portrait, note string) {
	if who.Species != "" {
		f.Caption(pictureOf(who, ".icon"), note)
	}
}

// drawIcon draws a member at the left of its row, or a question mark if its species is hidden.
func drawIcon(f *game.Frame, row image.Rectangle, who battle.Portrait) {
	if who.Species == "" {
		mark := game.Centred(game.Rect(row.Min.X+2, row.Min.Y, 32, row.Dy()), 15, 15)
		pill(f, mark, game.Ink2)
		f.TextIn(mark, game.AlignCentre, game.Snow4, "?")
		return
	}
	f.Clip(row.Inset(1), func() { f.Draw(pictureOf(who, ".icon"), row.Min.X+2, row.Max.Y-29) })
}

func pictureOf(who battle.Portrait, view string) string {
	if who.Shiny {
		view += ".shiny"
	}
	return who.Species + view
}

func drawSheet(f *game.Frame, r image.Rectangle, member battle.Sheet) {
	f.Box("panel.card", r)
	r = r.Inset(6)
	if member.Species == "" {
		f.BigText(r.Min.X+r.Dx()/2-10, r.Min.Y+40, 4, game.Ink2, "?")
		f.TextIn(game.Rect(r.Min.X, r.Min.Y+85, r.Dx(), 7), game.AlignCentre, game.Ink2, f.T("fight.unseen"))
		return
	}
	f.Draw(pictureOf(member.Portrait, ""), r.Min.X-2, r.Min.Y+9)
	x := f.Text(r.Min.X, r.Min.Y, game.Ink0, f.T(battle.DisplayName("", member.Species))+marks(member.Portrait)) + 4
	for _, kind := range member.Types {
		f.Draw("badge."+kind, x, r.Min.Y-1)
		x = f.Text(x+11, r.Min.Y, game.Ink2, f.T("type."+kind)) + 3
	}
	stats, y := member.Stats, r.Min.Y+13
	row := func(label, value string) {
		line := game.Rect(r.Min.X+72, y, r.Dx()-72, 7)
		f.TextIn(line, game.AlignLeft, game.Gold1, label)
		f.TextIn(line, game.AlignRight, game.Ink1, value)
		y += 10
	}
	row(f.T("fight.hp"), health(f, member.HP, member.Portrait))
	for _, stat := range [...]struct {
		name  string
		value int
	}{{"atk", stats.Atk}, {"def", stats.Def}, {"spc", stats.Spc}, {"spa", stats.Spa}, {"spd", stats.Spd}, {"spe", stats.Spe}} {
		if stat.value > 0 {
			row(f.T("fight.stat."+stat.name), f.Digits(stat.value))
		}
	}
	if stats.Atk == 0 {
		f.TextIn(game.Rect(r.Min.X+72, y, r.Dx()-72, 7), game.AlignLeft, game.Ink2, f.T("fight.hidden_stats"))
	}
	notes := game.Rect(r.Min.X, r.Min.Y+77, r.Dx(), 7)
	if member.Item != "" {
		f.TextIn(notes, game.AlignLeft, game.Ink2, f.T("fight.holds", "id", member.Item))
	} else if member.Percent && !member.ItemUnknown {
		f.TextIn(notes, game.AlignLeft, game.Ink2, f.T("fight.holds_nothing"))
	}
	if member.Sleep > 0 {
		f.TextIn(notes, game.AlignRight, game.Ink2, f.T("battle.tag.slp")+" "+f.Digits(member.Sleep))
	}
	drawMoves(f, game.Rect(r.Min.X-1, r.Min.Y+89, r.Dx()+2, 14), member)
}

// drawMoves lists a member's moves from a first row down. A hidden member may have more than it has shown.
func drawMoves(f *game.Frame, first image.Rectangle, member battle.Sheet) {
	row := func(i int) image.Rectangle { return first.Add(image.Pt(0, i*15)) }
	for i := len(member.Moves); member.Percent && i < battle.MaxMoves; i++ {
		pill(f, row(i), game.Cream2)
		f.TextIn(row(i), game.AlignCentre, game.Ink2, "?")
	}
	for i, move := range member.Moves {
		line := row(i)
		f.Box("row", line)
		f.Draw("badge."+move.Type, line.Min.X+4, line.Min.Y+2)
		f.TextIn(game.Rect(line.Min.X+17, line.Min.Y, 86, 14), game.AlignLeft, game.Ink0, f.T("move."+move.ID))
		if move.Power > 0 {
			f.TextIn(game.Rect(line.Min.X+104, line.Min.Y, 20, 14), game.AlignRight, game.Gold1, f.Digits(move.Power))
		}
		if !member.Percent {
			f.TextIn(line.Sub(image.Pt(5, 0)), game.AlignRight, game.Ink2, fraction(f, move.PP, move.MaxPP))
		}
	}
}
