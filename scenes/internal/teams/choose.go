package teams

import (
	"cmp"
	"image"
	"slices"
	"strconv"

	"linklings/battle"
	"linklings/game"
	"linklings/scenes/internal/page"
)

type chooser struct {
	rules *battle.Rules
	rule  battle.Rule
	pool  []battle.Creature
	done  func(*game.Frame, []battle.Creature)

	refusals []error // by index in the pool
	picks    []int   // in the team's order
	shown    int
}

// Choose makes a scene in which the player makes a team, in order, from a pool
// such as a party and its boxes. It starts with the first that may take part,
// and calls done, after closing, with a team that keeps the rule.
func Choose(rules *battle.Rules, rule battle.Rule, pool []battle.Creature, done func(*game.Frame, []battle.Creature)) game.Scene {
	s := &chooser{rules: rules, rule: rule, pool: pool, done: done}
	for i, c := range pool {
		s.refusals = append(s.refusals, checkAlone(rules, c, rule))
		if s.refusals[i] == nil && len(s.picks) < s.room() {
			s.picks = append(s.picks, i)
		}
	}
	return s
}

// checkAlone checks a creature against all of a rule but the team's size.
func checkAlone(rules *battle.Rules, c battle.Creature, rule battle.Rule) error {
	rule.PartySize = 0
	return rules.CheckTeam([]battle.Creature{c}, rule)
}

func (s *chooser) room() int { return cmp.Or(s.rule.PartySize, battle.MaxParty) }

func (s *chooser) team() []battle.Creature {
	var team []battle.Creature
	for _, i := range s.picks {
		c := s.pool[i]
		c.Moves = slices.Clone(c.Moves)
		team = append(team, c)
	}
	return team
}

func (*chooser) Surface() game.Surface { return game.Desk }

func (s *chooser) Run(f *game.Frame) {
	title := f.T("teams.choose.title", "count", strconv.Itoa(len(s.picks)), "most", strconv.Itoa(s.room()))
	page.Run(f, title, func(card image.Rectangle) {
		main, side, wide := page.Split(card, cardWidth+44)
		top, main := game.CutTop(main, teamRowHeight+3)
		foot, main := game.CutBottom(main, 2*game.LineHeight+2)
		team := s.team()
		problem := s.rules.CheckTeam(team, s.rule)
		s.lineUp(f, top, team, problem == nil)
		f.Column("pool", main, func(c *game.Column) { s.grid(f, c) })
		if len(s.pool) == 0 {
			return
		}
		shown := s.pool[s.shown]
		words, ink := creatureName(f, shown)+" · "+levelText(f, shown.Level)+"\n"+f.T("teams.choose.help"), game.Ink2
		if err := cmp.Or(s.refusals[s.shown], problem); err != nil {
			words, ink = f.Explain(err), game.Flame1
		}
		f.Clip(foot, func() { f.Paragraph(foot.Min.X+1, foot.Min.Y+5, foot.Dx()-2, ink, words) })
		if wide {
			f.Fill(side, backdrop)
			side, _ = game.CutTop(side.Inset(4), CardHeight+6*tightLine+2)
			Card(f, side, s.rules, shown)
		}
	})
}

func (s *chooser) lineUp(f *game.Frame, r image.Rectangle, team []battle.Creature, legal bool) {
	r, _ = game.CutTop(r, teamRowHeight)
	buttons, places := game.CutLeft(r, 76)
	places.Min.X += 4
	for i := range s.room() {
		place := game.Rect(places.Min.X+i*(IconSize+3), places.Min.Y, IconSize+2, places.Dy())
		if f.Fill(place, backdrop); i < len(team) {
			drawIcon(f, place, team[i].Species)
		}
	}
	if f.Button(game.Cell(buttons, 1, 2, 2, 0), f.T("teams.choose.done"), legal) || legal && f.Pressed(game.Menu) {
		f.Pop()
		s.done(f, team)
	}
	if f.Button(game.Cell(buttons, 1, 2, 2, 1), f.T("teams.choose.clear"), len(team) > 0) {
		s.picks = nil
	}
}

func (s *chooser) grid(f *game.Frame, c *game.Column) {
	const cell = IconSize + 6
	across := max(1, c.Width()/(cell+2))
	var row image.Rectangle
	for i, creature := range s.pool {
		if i%across == 0 {
			row = c.Row(cell)
		}
		r := game.Cell(row, across, 1, 2, i%across)
		item := f.Item(r, strconv.Itoa(i+1)+". "+creatureName(f, creature), s.refusals[i] == nil)
		drawIcon(f, r, creature.Species)
		place := slices.Index(s.picks, i)
		if place >= 0 {
			tag := game.Rect(r.Max.X-12, r.Min.Y, 12, 13)
			f.Box("button", tag)
			f.TextIn(tag, game.AlignCentre, game.Snow4, strconv.Itoa(place+1))
		}
		if item.Focused {
			s.shown = i
		}
		switch {
		case !item.Pressed:
		case place >= 0:
			s.picks = slices.Delete(s.picks, place, place+1)
		case len(s.picks) < s.room():
			s.picks = append(s.picks, i)
		default:
			f.Toast(f.T("teams.choose.full"))
		}
	}
}
