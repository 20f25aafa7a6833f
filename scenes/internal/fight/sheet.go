package fight

import (
	"image"

	"linklings/battle"
	"linklings/game"
)

// drawSheet sums up a creature on a card.
func drawSheet(f *game.Frame, r image.Rectangle, d *dossier) {
	f.Box("panel.card", r)
	r = r.Inset(6)
	if d.Species == "" {
		f.BigText(r.Min.X+r.Dx()/2-10, r.Min.Y+40, 4, game.Ink2, "?")
		f.TextIn(game.Rect(r.Min.X, r.Min.Y+85, r.Dx(), 7), game.AlignCentre, game.Ink2, f.T("fight.unseen"))
		return
	}
	f.Draw(pictureOf(f, d.Portrait, ""), r.Min.X-2, r.Min.Y+8)
	x := f.Text(r.Min.X, r.Min.Y, game.Ink0, f.Join(f.T(battle.DisplayName("", d.Species)), marks(d.Portrait))) + 4
	drawTypes(f, x, r.Min.Y, d.Types)
	drawStats(f, game.Rect(r.Min.X+72, r.Min.Y+13, r.Dx()-72, 7), 10, d)

	line := game.Rect(r.Min.X, r.Min.Y+76, r.Dx(), 7)
	if weak := d.weaknesses(); len(weak) > 0 {
		x = f.Text(line.Min.X, line.Min.Y, game.Gold1, f.T("fight.inspect.weak")) + 4
		for _, m := range weak {
			if x+20 > line.Max.X {
				break
			}
			f.Draw("badge."+m.kind, x, line.Min.Y-1)
			x += 11
			if m.percent > 200 {
				x = f.Text(x-1, line.Min.Y, game.Flame1, factor(f, m.percent)) + 2
			}
		}
	}
	line = line.Add(image.Pt(0, 11))
	f.TextIn(line, game.AlignLeft, game.Ink2, holding(f, d))
	if d.Sleep > 0 {
		f.TextIn(line, game.AlignRight, game.Ink2, f.Join(f.T("battle.tag.slp"), " ", f.Digits(d.Sleep)))
	}
	drawMoves(f, game.Rect(r.Min.X-1, r.Min.Y+98, r.Dx()+2, 13), d)
}

func drawTypes(f *game.Frame, x, y int, types []string) {
	for _, kind := range types {
		f.Draw("badge."+kind, x, y-1)
		x = f.Text(x+11, y, game.Ink2, f.T("type."+kind)) + 3
	}
}

// drawStats lists HP and the stats from a first line down. A hidden one is a range.
func drawStats(f *game.Frame, line image.Rectangle, step int, d *dossier) {
	row := func(label, value string) {
		f.TextIn(line, game.AlignLeft, game.Gold1, label)
		f.TextIn(line, game.AlignRight, game.Ink1, value)
		line = line.Add(image.Pt(0, step))
	}
	row(f.T("fight.hp"), health(f, d.HP, d.Portrait))
	least, most := &d.least, &d.most
	for _, stat := range [...]struct {
		key         string
		least, most int
	}{
		{"fight.stat.atk", least.Atk, most.Atk}, {"fight.stat.def", least.Def, most.Def}, {"fight.stat.spc", least.Spc, most.Spc},
		{"fight.stat.spa", least.Spa, most.Spa}, {"fight.stat.spd", least.Spd, most.Spd}, {"fight.stat.spe", least.Spe, most.Spe},
	} {
		if stat.most > 0 {
			row(f.T(stat.key), span(f, stat.least, stat.most))
		}
	}
	if most.Atk == 0 {
		f.TextIn(line, game.AlignLeft, game.Ink2, f.T("fight.hidden_stats"))
	}
}

func span(f *game.Frame, least, most int) string {
	if least == most {
		return f.Digits(most)
	}
	return f.T("fight.inspect.span", "least", f.Digits(least), "most", f.Digits(most))
}

// factor words a percentage of damage as "×4" or "×1/4".
func factor(f *game.Frame, percent int) string {
	switch {
	case percent%100 == 0:
		return f.Join("×", f.Digits(percent/100))
	case 100%percent == 0:
		return f.Join("×1/", f.Digits(100/percent))
	}
	return f.T("fight.percent", "part", f.Digits(percent))
}

// holding says what is known of a creature's item, or gives "" if there is nothing to say.
func holding(f *game.Frame, d *dossier) string {
	switch {
	case d.Item != "":
		return f.T("fight.holds", "id", d.Item)
	case !d.mayHold:
		return ""
	case d.ItemUnknown:
		return f.T("fight.inspect.no_item_seen")
	}
	return f.T("fight.holds_nothing")
}

// drawMoves lists a member's moves from a first row down. A hidden member may have more than it has shown.
func drawMoves(f *game.Frame, first image.Rectangle, d *dossier) {
	row := func(i int) image.Rectangle { return first.Add(image.Pt(0, i*(first.Dy()+1))) }
	for i := len(d.Moves); d.Percent && i < battle.MaxMoves; i++ {
		pill(f, row(i), game.Cream2)
		f.TextIn(row(i), game.AlignCentre, game.Ink2, "?")
	}
	for i, move := range d.Moves {
		line := row(i)
		f.Box("row", line)
		f.Draw("badge."+move.Type, line.Min.X+4, line.Min.Y+2)
		f.TextIn(game.Rect(line.Min.X+16, line.Min.Y, 76, line.Dy()), game.AlignLeft, game.Ink0, f.T("move."+move.ID))
		figure := game.Rect(line.Min.X+88, line.Min.Y, 44, line.Dy())
		if damage := d.ranges[i]; damage.Known {
			f.TextIn(figure, game.AlignRight, game.Flame1, f.T("fight.percent", "part", span(f, damage.Low, damage.High)))
		} else if move.Power > 0 {
			f.TextIn(figure, game.AlignRight, game.Gold1, f.Digits(move.Power))
		}
		if move.MaxPP > 0 {
			f.TextIn(line.Sub(image.Pt(4, 0)), game.AlignRight, game.Ink2, fraction(f, move.PP, move.MaxPP))
		}
	}
}
