package teams

import (
	"image"
	"slices"
	"strconv"

	"linklings/battle"
	"linklings/game"
)

const neutral = 100 // percent

// coverage counts a team's members by how they fare with one type.
type coverage struct {
	hit, weak, resist int
}

func coverageOf(rules *battle.Rules, team []battle.Creature, typeID string) coverage {
	var cover coverage
	for _, c := range team {
		if slices.ContainsFunc(c.Moves, func(m battle.KnownMove) bool { return rules.StrongAgainst(c, m.ID, typeID) }) {
			cover.hit++
		}
		species, _ := rules.Species(c.Species)
		switch taken := rules.Effectiveness(typeID, species.Types); {
		case taken > neutral:
			cover.weak++
		case taken < neutral:
			cover.resist++
		}
	}
	return cover
}

// drawCoverage adds a table of the types, marking those that the team cannot
// hit hard and those that it fears.
func drawCoverage(f *game.Frame, c *game.Column, rules *battle.Rules, team []battle.Creature) {
	row := func(inks [3]game.Colour, cells ...string) image.Rectangle {
		numbers, name := game.CutRight(c.Row(tightLine), 132)
		for i, cell := range cells {
			f.TextIn(game.Cell(numbers, len(cells), 1, 0, i), game.AlignCentre, inks[i], cell)
		}
		return name
	}
	c.Heading(f.T("teams.coverage.title"))
	row([3]game.Colour{game.Ink2, game.Ink2, game.Ink2}, f.T("teams.coverage.hit"), f.T("teams.coverage.weak"), f.T("teams.coverage.resist"))
	chart := rules.Dataset().TypeChart
	for _, t := range rules.Dataset().Types {
		if !slices.ContainsFunc(chart, func(r battle.ChartRow) bool { return r.Attack == t.ID || r.Defend == t.ID }) {
			continue
		}
		cover := coverageOf(rules, team, t.ID)
		inks := [3]game.Colour{game.Moss1, game.Ink1, game.Ink1}
		hit, weak := count(cover.hit), count(cover.weak)
		if cover.hit == 0 && len(team) > 0 {
			inks[0], hit = game.Flame1, "0 !"
		}
		if cover.weak > cover.resist+1 {
			inks[1], weak = game.Flame1, weak+" !"
		}
		drawTypes(f, row(inks, hit, weak, count(cover.resist)), game.Ink0, []string{t.ID})
	}
	c.Note(f.T("teams.coverage.help"))
}

func count(n int) string {
	if n == 0 {
		return "·"
	}
	return strconv.Itoa(n)
}
