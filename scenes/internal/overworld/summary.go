package overworld

import (
	"fmt"
	"image"

	"linklings/battle"
	"linklings/game"
	"linklings/game/world"
	"linklings/scenes/internal/describe"
)

// summaryPage tells all about a creature. Up and down go through its
// companions, except on the page of moves, where they go through those.
type summaryPage struct {
	fullScreen
	s   *Scene
	at  world.Slot
	tab int

	about describe.Box
}

func (p *summaryPage) Run(f *game.Frame) {
	const stats, moves = 0, 1
	list := p.s.game.State().Box(p.at.Box)
	if p.tab != moves {
		if turn := pressed(f, game.Down) - pressed(f, game.Up); turn != 0 {
			p.at.Index = (p.at.Index + turn + len(list)) % len(list)
			f.Sound("cry." + list[p.at.Index].Species)
		}
	}
	c := list[p.at.Index]
	page(f, creatureName(f, c), fraction(f, p.at.Index+1, len(list)), func(r image.Rectangle) {
		left, r := game.CutLeft(r, 100)
		r.Min.X += 3
		p.portrait(f, left, c)
		head, card := game.CutTop(r, 15)
		f.Box("panel.card", card)
		tabs(f, head.Add(image.Pt(0, 1)), &p.tab, f.T("world.summary.stats"), f.T("world.summary.moves"), f.T("world.summary.notes"))
		switch card = card.Inset(5); p.tab {
		case stats:
			p.stats(f, card.Inset(2), c)
		case moves:
			p.moves(f, card, c)
		default:
			p.notes(f, card, c)
		}
	})
}

func (p *summaryPage) portrait(f *game.Frame, r image.Rectangle, c battle.Creature) {
	rules := p.s.content.Rules
	f.Box("panel.card", r)
	window, r := game.CutTop(r.Inset(5), 76)
	drawWindow(f, window)
	drawCentred(f, window, p.s.picture(c, ""), game.Look{})
	r.Min.Y += 3
	next := func() (row image.Rectangle) { row, r = game.CutTop(r, game.LineHeight); return row }
	f.TextIn(next(), game.AlignLeft, game.Ink0, speciesName(f, c.Species))
	row := next()
	f.TextIn(row, game.AlignLeft, game.Ink2, levelText(f, c.Level))
	if gender := rules.Gender(c); gender != battle.Genderless {
		f.TextIn(row, game.AlignRight, game.Ink2, f.T("world.summary.gender_"+string(gender)))
	}
	species, _ := rules.Species(c.Species)
	for _, id := range species.Types {
		drawType(f, next(), game.Ink1, id, f.T("type."+id))
	}
	row = next()
	f.TextIn(row, game.AlignLeft, game.Flame1, ailment(f, c))
	if rules.Shiny(c) {
		f.TextIn(row, game.AlignRight, game.Gold1, f.T("world.summary.shiny"))
	}
}

// drawWindow is the sky and turf behind a portrait.
func drawWindow(f *game.Frame, r image.Rectangle) {
	f.Fill(r, game.Foam3)
	turf, _ := game.CutBottom(r, 20)
	f.Fill(turf, game.Moss4)
	edge, _ := game.CutTop(turf, 2)
	f.Fill(edge, game.Moss3)
}

func (p *summaryPage) stats(f *game.Frame, r image.Rectangle, c battle.Creature) {
	rules := p.s.content.Rules
	stats := rules.Stats(c)
	row := func(key, figure string) (bar image.Rectangle) {
		bar, r = game.CutTop(r, 15)
		name, bar := game.CutLeft(bar, 52)
		number, bar := game.CutLeft(bar, 42)
		f.TextIn(name, game.AlignLeft, game.Ink2, f.T(key))
		f.TextIn(number, game.AlignRight, game.Ink0, figure)
		return game.Rect(bar.Min.X+6, bar.Min.Y+4, bar.Dx()-6, 7)
	}
	meter := func(bar image.Rectangle, colour game.Colour, value, most int) {
		f.Fill(bar, game.Cream2)
		bar, _ = game.CutLeft(bar, bar.Dx()*min(value, most)/max(1, most))
		f.Fill(bar, colour)
	}
	f.Gauge(row("world.stat.hp", fraction(f, c.HP, stats.HP)), c.HP, stats.HP)
	for _, stat := range []struct {
		key   string
		value int
	}{
		{"world.stat.atk", stats.Atk}, {"world.stat.def", stats.Def}, {"world.stat.spc", stats.Spc},
		{"world.stat.spa", stats.Spa}, {"world.stat.spd", stats.Spd}, {"world.stat.spe", stats.Spe},
	} {
		if stat.value > 0 { // each engine lacks some
			meter(row(stat.key, f.Digits(stat.value)).Inset(1), game.Sea3, stat.value, 3*c.Level+10)
		}
	}
	r.Min.Y = r.Max.Y - 30
	row("world.summary.exp", f.Digits(c.Exp))
	if c.Level < battle.MaxLevel {
		from, to := rules.ExpAt(c.Species, c.Level), rules.ExpAt(c.Species, c.Level+1)
		meter(row("world.summary.next", f.Digits(to-c.Exp)).Inset(1), game.Plum3, max(0, c.Exp-from), to-from)
	}
}

func (p *summaryPage) moves(f *game.Frame, r image.Rectangle, c battle.Creature) {
	list, about := game.CutTop(r, 72)
	focused := ""
	f.Column("moves", list, func(column *game.Column) {
		for _, known := range c.Moves {
			move, _ := p.s.content.Rules.MoveFor(c, known.ID)
			if moveRow(f, column, p.s.content.Rules, move, fraction(f, known.PP, move.PP)).Focused {
				focused = known.ID
			}
		}
	})
	describeMove(f, about.Inset(1), &p.about, p.s.content.Rules, c, focused)
}

func (p *summaryPage) notes(f *game.Frame, r image.Rectangle, c battle.Creature) {
	rules := p.s.content.Rules
	f.Column("notes", r, func(column *game.Column) {
		column.Text(f.T("about.species." + c.Species))
		if c.Trainer != "" {
			column.Note(f.T("world.summary.trainer", "name", c.Trainer, "number", fmt.Sprintf("%05d", c.TrainerID)))
		}
		held, ailing := "", ""
		if rules.Engine() > 1 {
			moods := [...]string{"world.summary.wary", "world.summary.easy", "world.summary.fond", "world.summary.devoted"}
			column.Note(f.T(moods[c.Friendship*len(moods)/(battle.MaxFriendship+1)]))
			if c.Item != "" {
				held = f.Join(f.T("world.summary.holds", "id", c.Item), " ", describe.Item(f, rules, c.Item), "\n")
			}
		}
		if c.Status != battle.Healthy {
			tag := f.Join("battle.tag.", string(c.Status))
			ailing = f.Join(f.T(tag), ": ", describe.Condition(f, rules, rules.DefaultRuleset(), tag))
		}
		rest := column.Row(0)
		rest.Min.X, rest.Max.Y = rest.Min.X+1, r.Max.Y
		p.about.Draw(f, rest, game.Sea1, f.Join(held, ailing))
	})
}
