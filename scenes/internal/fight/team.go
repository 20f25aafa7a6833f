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
	give  func(f *game.Frame, slot int)
	shown int
}

func (s *scene) teamPage(side int, forced bool) game.Scene {
	return &teamPage{fight: s, side: side, forced: forced}
}

func (*teamPage) Surface() game.Surface { return game.Overlay }

func (p *teamPage) Run(f *game.Frame) {
	s := p.fight
	if s.news.Over && s.show.idle() || p.forced && len(s.news.Options) == 0 || !p.forced && f.Pressed(game.Back) {
		f.Pop()
		return
	}
	if s.OpenSheets && (f.Pressed(game.NextTab) || f.Pressed(game.PreviousTab) || f.Pressed(game.Left) || f.Pressed(game.Right)) {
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

func (p *teamPage) drawHead(f *game.Frame, r image.Rectangle) {
	s, title := p.fight, f.T("fight.your_team")
	if p.side != s.Side || s.Watching {
		title = f.T("fight.their_team", "trainer", s.Names[p.side])
	} else if p.forced {
		title = f.T("fight.replace")
	} else if p.give != nil {
		title = f.T("fight.give")
	}
	words, hints := game.CutLeft(r, 138)
	f.TextIn(words.Add(image.Pt(3, -1)), game.AlignLeft, game.Snow4, title)
	if s.OpenSheets {
		hints = f.Hint(hints, game.Right, f.T("fight.other_team"))
	}
	if !p.forced {
		f.Hint(hints, game.Back, f.T("launcher.hint.back"))
	}
	if clock := s.news.Clocks[s.Side]; clock.Running && !s.Watching {
		left := clock.Step
		if left <= 0 {
			left = clock.Reserve
		}
		f.TextIn(r.Sub(image.Pt(2, 1)), game.AlignRight, game.Gold3, minutes(f, left))
	}
}

func (p *teamPage) member(f *game.Frame, r image.Rectangle, slot int, member battle.Sheet) {
	s, name := p.fight, creatureName(f, member.Portrait)
	ours := p.side == s.Side && !s.Watching
	legal := ours && s.show.idle() && slices.Contains(s.news.Options, battle.SwitchTo(slot))
	inPlay := slot == s.shown.Sides[p.side].Active
	item := f.Item(r, name, member.HP > 0 || p.give != nil)
	if item.Focused {
		p.shown = slot
	}
	f.Clip(r.Inset(1), func() { f.Draw(pictureOf(member.Portrait, ".icon"), r.Min.X+2, r.Min.Y-3) })
	x, width := r.Min.X+37, r.Dx()-42
	if inPlay {
		name = "• " + name
	}
	level := f.T("fight.level", "level", f.Digits(member.Level))
	f.TextIn(game.Rect(x, r.Min.Y+4, width-f.Width(level)-2, 7), game.AlignLeft, item.Ink, name)
	f.TextIn(game.Rect(x, r.Min.Y+4, width, 7), game.AlignRight, item.Dim, level)
	gauge := game.Rect(x, r.Min.Y+15, width, 7)
	if member.Status != battle.Healthy {
		drawStatus(f, x, gauge.Min.Y-1, member.Status)
		gauge.Min.X += 26
	}
	f.Gauge(gauge, member.HP, member.MaxHP)
	switch {
	case item.Pressed && p.give != nil:
		f.Pop()
		p.give(f, slot)
	case item.Pressed && legal:
		f.Pop()
		s.choose(f, battle.SwitchTo(slot))
	case item.Pressed && ours && !inPlay:
		f.Toast(f.T("fight.cannot_switch"))
	}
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
	f.Draw(pictureOf(member.Portrait, ""), r.Min.X-2, r.Min.Y+9)
	x := f.Text(r.Min.X, r.Min.Y, game.Ink0, f.T("fight.species", "id", member.Species)+marks(member.Portrait)) + 4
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
	row(f.T("fight.hp"), fraction(f, member.HP, member.MaxHP))
	for _, stat := range [...]struct {
		name  string
		value int
	}{{"atk", stats.Atk}, {"def", stats.Def}, {"spc", stats.Spc}, {"spa", stats.Spa}, {"spd", stats.Spd}, {"spe", stats.Spe}} {
		if stat.value > 0 {
			row(f.T("fight.stat."+stat.name), f.Digits(stat.value))
		}
	}
	notes := game.Rect(r.Min.X, r.Min.Y+77, r.Dx(), 7)
	if member.Item != "" {
		f.TextIn(notes, game.AlignLeft, game.Ink2, f.T("fight.holds", "id", member.Item))
	}
	if member.Sleep > 0 {
		f.TextIn(notes, game.AlignRight, game.Ink2, f.T("battle.tag.slp")+" "+f.Digits(member.Sleep))
	}
	for i, move := range member.Moves {
		line := game.Rect(r.Min.X-1, r.Min.Y+89+i*15, r.Dx()+2, 14)
		f.Box("row", line)
		f.Draw("badge."+move.Type, line.Min.X+4, line.Min.Y+2)
		f.TextIn(game.Rect(line.Min.X+17, line.Min.Y, 86, 14), game.AlignLeft, game.Ink0, f.T("move."+move.ID))
		if move.Power > 0 {
			f.TextIn(game.Rect(line.Min.X+104, line.Min.Y, 20, 14), game.AlignRight, game.Gold1, f.Digits(move.Power))
		}
		f.TextIn(line.Sub(image.Pt(5, 0)), game.AlignRight, game.Ink2, fraction(f, move.PP, move.MaxPP))
	}
}
