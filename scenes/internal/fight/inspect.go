package fight

import (
	"image"

	"linklings/battle"
	"linklings/game"
	"linklings/scenes/internal/describe"
)

// inspectPage tells all that may be known of one creature on a team page. Its
// button is the only way to switch, so that looking never does.
type inspectPage struct {
	team    *teamPage
	slot    int
	dossier dossier
}

func (*inspectPage) Surface() game.Surface { return game.Overlay }

func (p *inspectPage) Run(f *game.Frame) {
	s, side, d := p.team.fight, p.team.side, &p.dossier
	if p.slot >= len(s.shown.Sides[side].Party) || f.Pressed(game.Back) {
		f.Sound("ui.back")
		f.Pop()
		return
	}
	d.refresh(f, s, side, p.slot)
	f.Fill(f.Bounds(), game.Ink1)
	head, rest := game.CutTop(f.Bounds().Inset(2), 12)
	title := f.Join(memberName(f, d.Portrait), marks(d.Portrait))
	x := f.Text(head.Min.X+3, head.Min.Y+1, game.Snow4, title)
	x = f.Text(x+6, head.Min.Y+1, game.Ink4, f.T("fight.level", "level", f.Digits(d.Level)))
	f.TextIn(image.Rect(x+10, head.Min.Y+1, head.Max.X-50, head.Min.Y+8), game.AlignLeft, game.Gold3, s.teamTitle(f, side))

	left, right := game.CutLeft(rest, 116)
	buttons, card := game.CutBottom(left, 17)
	card.Max.Y--
	right.Min.X += 2
	drawFigure(f, card, d)
	f.Box("panel.card", right)
	f.Column("facts", image.Rect(right.Min.X+5, right.Min.Y+3, right.Max.X-4, right.Max.Y-4), func(c *game.Column) {
		if p.offersSwitch() && s.show.idle() && len(s.options()) > 0 && !p.team.canSend(p.slot) {
			c.Warn(f.T("fight.cannot_switch"))
		}
		facts{f, c, s, d, side}.list()
	})
	p.buttons(f, buttons)
}

func (p *inspectPage) offersSwitch() bool {
	return p.team.switching && p.team.ours() && !p.dossier.inPlay && p.dossier.HP > 0
}

func (p *inspectPage) buttons(f *game.Frame, r image.Rectangle) {
	s := p.team.fight
	if p.offersSwitch() {
		var send image.Rectangle
		send, r = game.CutLeft(r, 66)
		r.Min.X++
		if f.Button(send, f.T("fight.inspect.send"), p.team.canSend(p.slot)) {
			f.PopTo(p.team)
			f.Pop()
			s.choose(f, battle.SwitchTo(p.slot))
			return
		}
	}
	if f.Button(r, f.T("launcher.hint.back"), true) {
		f.Pop()
	}
}

// drawFigure shows a creature over its types and stats.
func drawFigure(f *game.Frame, r image.Rectangle, d *dossier) {
	f.Box("panel.card", r)
	f.Draw(pictureOf(f, d.Portrait, ""), r.Min.X+(r.Dx()-spriteSize)/2, r.Min.Y+2)
	r = r.Inset(6)
	width := -3
	for _, kind := range d.Types {
		width += f.Width(f.T("type."+kind)) + 14
	}
	f.Clip(r.Inset(-3), func() { drawTypes(f, r.Min.X+max(r.Dx()-width, 0)/2, r.Min.Y+62, d.Types) })
	f.Gauge(game.Rect(r.Min.X, r.Min.Y+72, r.Dx(), 6), d.HP, d.MaxHP)
	drawStats(f, game.Rect(r.Min.X, r.Min.Y+81, r.Dx(), 7), 9, d)
}

// facts fills the column of an inspectPage.
type facts struct {
	f     *game.Frame
	c     *game.Column
	fight *scene
	*dossier
	side int
}

func (l facts) list() {
	f, s := l.f, l.fight
	l.listMatchups("fight.inspect.weak", game.Flame1, l.weaknesses())
	l.listMatchups("fight.inspect.resists", game.Moss1, l.taking(1, 99))
	l.listMatchups("fight.inspect.immune", game.Sea1, l.taking(0, 0))
	l.listConditions()
	l.c.Heading(f.T("fight.inspect.moves"))
	for i, move := range l.Moves {
		l.listMove(move, l.ranges[i])
	}
	if l.Percent && len(l.Moves) < battle.MaxMoves {
		l.c.Note(f.T("fight.inspect.more_moves"))
	}
	if held := holding(f, l.dossier); held != "" {
		l.c.Heading(f.T("fight.inspect.item"))
		l.c.Coloured(game.Ink0, held)
	}
	if l.Item != "" {
		l.c.Note(describe.Item(f, s.rules, l.Item))
	}
	if l.least != l.most {
		l.c.Heading(f.T("fight.inspect.stats"))
		l.c.Note(f.T("fight.inspect.about_stats"))
	}
}

// listMatchups sets types side by side after a label, on as many lines as they need.
func (l facts) listMatchups(key string, colour game.Colour, matchups []matchup) {
	const lineHeight, indent = 9, 44
	if len(matchups) == 0 {
		return
	}
	f := l.f
	l.c.Space(2)
	line := l.c.Row(lineHeight)
	x := max(f.Text(line.Min.X, line.Min.Y+1, colour, f.T(key))+4, line.Min.X+indent)
	for _, m := range matchups {
		name, by := f.T("type."+m.kind), ""
		if m.percent != 200 && m.percent != 50 && m.percent != 0 {
			by = factor(f, m.percent)
		}
		if x+11+f.Width(name)+f.Width(by) > line.Max.X {
			line = l.c.Row(lineHeight)
			x = line.Min.X + indent
		}
		f.Draw("badge."+m.kind, x, line.Min.Y)
		x = f.Text(x+11, line.Min.Y+1, game.Ink1, name)
		x = f.Text(x+1, line.Min.Y+1, colour, by) + 4
	}
}

func (l facts) listConditions() {
	f, view := l.f, &l.fight.shown
	headed := false
	add := func(name string, count int, about string) {
		if !headed {
			l.c.Heading(f.T("fight.inspect.conditions"))
			headed = true
		}
		if count = l.fight.counter(count); count > 0 {
			name = f.Join(name, " ", f.Digits(count))
		}
		l.c.Coloured(game.Plum1, name)
		l.c.Space(-2)
		l.c.Note(about)
	}
	described := func(key string) string { return describe.Condition(f, l.fight.rules, view.Ruleset, key) }
	if l.Status != battle.Healthy {
		key := f.Join("battle.tag.", string(l.Status))
		add(f.T(key), l.Sleep, described(key))
	}
	if !l.inPlay {
		return
	}
	if stages := stageWords(f, view.Sides[l.side].Stages); stages != "" {
		add(stages, 0, f.T("fight.inspect.about_stages"))
	}
	for _, condition := range view.Sides[l.side].Conditions {
		add(f.T(condition.Key), condition.Count, described(condition.Key))
	}
	for _, condition := range view.Field {
		add(f.T(condition.Key), condition.Count, described(condition.Key))
	}
	if view.Weather != "" {
		add(f.T("fight.weather."+view.Weather), view.WeatherTurns, described(f.Join("battle.sky.", view.Weather)))
	}
}

func stageWords(f *game.Frame, st battle.Stages) (words string) {
	for _, stage := range statStages(st) {
		if stage.by != 0 {
			words = f.Join(words, stage.words(f), " ")
		}
	}
	return words
}

func (l facts) listMove(move battle.MoveSheet, damage battle.DamageRange) {
	f, rules := l.f, l.fight.rules
	row := l.c.Row(13)
	f.Box("row", row)
	f.Draw("badge."+move.Type, row.Min.X+3, row.Min.Y+2)
	class := rules.ClassOf(move.ID, move.Type)
	mark, name := game.CutRight(image.Rect(row.Min.X+15, row.Min.Y, row.Max.X, row.Max.Y), describe.MarkWidth+8+f.Width(describe.ClassName(f, class)))
	f.TextIn(name, game.AlignLeft, game.Ink0, f.T("move."+move.ID))
	describe.DrawClass(f, mark, game.Ink2, class)

	figures := ""
	add := func(text string) {
		if figures != "" {
			figures = f.Join(figures, " · ")
		}
		figures = f.Join(figures, text)
	}
	if move.Power > 0 {
		add(f.T("fight.power", "power", f.Digits(move.Power)))
	}
	if move.Accuracy > 0 {
		add(f.T("fight.inspect.accuracy", "percent", f.Digits(move.Accuracy)))
	}
	if move.MaxPP > 0 {
		add(f.T("fight.pp", "pp", fraction(f, move.PP, move.MaxPP)))
	}
	words, ink := damageWords(f, damage)
	l.tight(game.Gold1, figures)
	l.tight(ink, words)
	l.c.Note(describe.Move(f, rules, l.fight.shown.Ruleset, move.ID))
}

// tight adds a paragraph with no gap after it.
func (l facts) tight(colour game.Colour, text string) {
	if text != "" {
		l.c.Coloured(colour, text)
		l.c.Space(-2)
	}
}
