package teams

import (
	"image"
	"strconv"

	"linklings/assets/art"
	"linklings/battle"
	"linklings/game"
	"linklings/loader"
	"linklings/scenes/internal/describe"
	"linklings/scenes/internal/page"
)

// The size of an icon, and the least that a [Card] needs.
const (
	IconSize   = 32
	cardWidth  = 136
	CardHeight = 84
)

const (
	badgeSize = 9
	tightLine = 11
	backdrop  = game.Foam3&^0xff | 110
)

func speciesName(f *game.Frame, id string) string { return f.T("teams.species", "id", id) }
func moveName(f *game.Frame, id string) string    { return f.T("teams.move", "id", id) }
func itemName(f *game.Frame, id string) string    { return f.T("teams.item", "id", id) }
func typeName(f *game.Frame, id string) string    { return f.T("teams.type", "id", id) }

func creatureName(f *game.Frame, c battle.Creature) string {
	return f.T(battle.DisplayName(c.Nickname, c.Species))
}

func levelText(f *game.Frame, level int) string {
	return f.T("teams.level", "level", strconv.Itoa(level))
}

// pictures finds a picture by its name.
type pictures func(name string) (*image.RGBA, bool)

func skinPictures(f *game.Frame) pictures {
	return func(name string) (*image.RGBA, bool) {
		if !f.HasPicture(name) {
			return nil, false
		}
		return f.Picture(name), true
	}
}

func drawIcon(f *game.Frame, r image.Rectangle, species string) {
	skinPictures(f).drawIcon(f, r, species)
}

// drawIcon draws a species in the middle of r. One from an absent mod is a question mark.
func (find pictures) drawIcon(f *game.Frame, r image.Rectangle, species string) {
	icon, ok := find(art.Figure(find, species) + ".icon")
	if !ok {
		icon = f.Picture("missing")
	}
	at := game.Centred(r, icon.Rect.Dx(), icon.Rect.Dy()).Min
	f.DrawImage(icon, at.X, at.Y, game.Look{})
}

// Icons draws a team's icons from the left of r, closer together if need be.
func Icons(f *game.Frame, r image.Rectangle, team []battle.Creature) {
	skinPictures(f).drawIcons(f, r, team)
}

// IconsFrom is [Icons] for a team of other content than the scene's own.
func IconsFrom(f *game.Frame, content *loader.Content, r image.Rectangle, team []battle.Creature) {
	pictures(content.Picture).drawIcons(f, r, team)
}

func (find pictures) drawIcons(f *game.Frame, r image.Rectangle, team []battle.Creature) {
	step := min(IconSize, (r.Dx()-IconSize)/(battle.MaxParty-1))
	for i, c := range team[:min(len(team), battle.MaxParty)] {
		find.drawIcon(f, game.Rect(r.Min.X+i*step, r.Min.Y, IconSize, r.Dy()), c.Species)
	}
}

// drawBadge draws a type's badge at the left of r, and returns the rest.
func drawBadge(f *game.Frame, r image.Rectangle, typeID string) image.Rectangle {
	badge, rest := game.CutLeft(r, badgeSize+3)
	if f.HasPicture("badge." + typeID) {
		f.Draw("badge."+typeID, badge.Min.X, badge.Min.Y+(badge.Dy()-badgeSize)/2)
	}
	return rest
}

// drawTypes draws a species' types by badge and name.
func drawTypes(f *game.Frame, r image.Rectangle, ink game.Colour, types []string) {
	for _, id := range types {
		name := typeName(f, id)
		r = drawBadge(f, r, id)
		f.TextIn(r, game.AlignLeft, ink, name)
		_, r = game.CutLeft(r, f.Width(name)+5)
	}
}

// Card draws what an opponent may know of a creature: species, level, types,
// held item and moves. A taller r adds its stats.
func Card(f *game.Frame, r image.Rectangle, rules *battle.Rules, c battle.Creature) {
	f.Box("row", r)
	head, rest := game.CutTop(r.Inset(3), IconSize+1)
	icon, head := game.CutLeft(head, IconSize+2)
	f.Fill(icon, backdrop)
	drawIcon(f, icon, c.Species)
	head.Min.X += 3

	line, head := game.CutTop(head, tightLine)
	level := levelText(f, c.Level)
	right, line := game.CutRight(line, f.Width(level)+3)
	f.TextIn(line, game.AlignLeft, game.Ink0, creatureName(f, c))
	f.TextIn(right, game.AlignCentre, game.Ink2, level)
	line, head = game.CutTop(head, tightLine)
	species, known := rules.Species(c.Species)
	drawTypes(f, line, game.Ink2, species.Types)
	if c.Item != "" && rules.Engine() > 1 {
		f.TextIn(head, game.AlignLeft, game.Plum2, "@ "+itemName(f, c.Item))
	} else if c.Nickname != "" {
		f.TextIn(head, game.AlignLeft, game.Ink2, speciesName(f, c.Species))
	}

	moves, rest := game.CutTop(rest.Add(image.Pt(1, 1)), battle.MaxMoves*tightLine)
	for i, m := range c.Moves[:min(len(c.Moves), battle.MaxMoves)] {
		move, _ := rules.MoveFor(c, m.ID)
		line := drawBadge(f, game.Cell(moves, 1, battle.MaxMoves, 0, i), move.Type)
		class, line := game.CutRight(line, describe.MarkWidth+4)
		f.TextIn(line, game.AlignLeft, game.Ink1, moveName(f, m.ID))
		if move.Type != "" {
			describe.DrawMark(f, class, rules.ClassOf(m.ID, move.Type))
		}
	}
	if known && rest.Dy() >= 6*tightLine {
		rest.Max.X -= 3
		drawStats(f, rest.Add(image.Pt(0, 2)), rules, c)
	}
}

// A stat is one line of a table of stats.
type stat struct {
	key, short string // of its name
	value      int
}

func statLines(engine int, s battle.Stats) []stat {
	special := []stat{{"teams.stat.spc", "fight.stat.spc", s.Spc}}
	if engine > 1 {
		special = []stat{{"teams.stat.spa", "fight.stat.spa", s.Spa}, {"teams.stat.spd", "fight.stat.spd", s.Spd}}
	}
	lines := []stat{{"teams.stat.hp", "teams.stat.hp", s.HP}, {"teams.stat.atk", "fight.stat.atk", s.Atk}, {"teams.stat.def", "fight.stat.def", s.Def}}
	return append(append(lines, special...), stat{"teams.stat.spe", "fight.stat.spe", s.Spe})
}

// drawStats draws a creature's stats as numbers and bars, from the top of r.
func drawStats(f *game.Frame, r image.Rectangle, rules *battle.Rules, c battle.Creature) {
	full := 4*max(c.Level, 1) + 20 // about the most that a stat reaches at this level
	for _, s := range statLines(rules.Engine(), rules.Stats(c)) {
		var line image.Rectangle
		line, r = game.CutTop(r, tightLine)
		name, line := game.CutLeft(line, 40)
		number, bar := game.CutLeft(line, 20)
		f.TextIn(name, game.AlignLeft, game.Ink2, f.T(s.key))
		f.TextIn(number, game.AlignRight, game.Ink0, strconv.Itoa(s.value))
		bar = game.Rect(bar.Min.X+4, bar.Min.Y+3, bar.Dx()-4, 5)
		f.Fill(bar, game.Cream2.Alpha(130))
		bar, _ = game.CutLeft(bar, bar.Dx()*s.value/full)
		f.Fill(bar, game.Sea2)
		shine, _ := game.CutTop(bar, 1)
		f.Fill(shine, game.Sea3)
	}
}

func cards(f *game.Frame, c *game.Column, rules *battle.Rules, team []battle.Creature, height int) {
	across := min(max(c.Width()/cardWidth, 1), 3)
	var row image.Rectangle
	for i, creature := range team {
		if i%across == 0 {
			row = c.Row(height)
		}
		Card(f, game.Cell(row, across, 1, 2, i%across), rules, creature)
	}
}

type sheet struct {
	title string
	rules *battle.Rules
	team  []battle.Creature
}

// Sheet makes a scene that shows a team in full.
func Sheet(title string, rules *battle.Rules, team []battle.Creature) game.Scene {
	return &sheet{title, rules, team}
}

func (*sheet) Surface() game.Surface { return game.Desk }

func (s *sheet) Run(f *game.Frame) {
	page.Run(f, s.title, func(card image.Rectangle) {
		f.Column("sheet", card, func(c *game.Column) { cards(f, c, s.rules, s.team, CardHeight+6*tightLine+2) })
	})
}
