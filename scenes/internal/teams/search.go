package teams

import (
	"cmp"
	"image"
	"slices"
	"strconv"
	"strings"

	"linklings/battle"
	"linklings/game"
	"linklings/scenes/internal/page"
)

// A result is one thing that a search can find.
type result struct {
	id, name string
	tags     string // further words that find it
	about    string
}

// A search is a list that the player can narrow by typing.
type search struct {
	title   string
	results []result
	height  int
	draw    func(*game.Frame, game.Item, result)
	done    func(f *game.Frame, id string)
	// staysOpen is for a list of switches.
	staysOpen bool

	query, about string
	first        string // where the focus starts
	width, lines int    // of the foot
}

func (*search) Surface() game.Surface { return game.Desk }

func (s *search) Run(f *game.Frame) {
	if s.first != "" {
		f.Focus(s.first)
		s.first = ""
	}
	page.Run(f, s.title, func(card image.Rectangle) {
		foot, list := game.CutBottom(card, s.footLines(f, card.Dx()-2)*game.LineHeight+4)
		f.Column("results", list, func(c *game.Column) { s.list(f, c) })
		f.Fill(game.Rect(foot.Min.X, foot.Min.Y+2, foot.Dx(), 1), game.Cream2)
		if s.about != "" {
			f.Clip(foot, func() { f.Paragraph(foot.Min.X+1, foot.Min.Y+7, foot.Dx()-2, game.Ink2, s.about) })
		}
	})
}

// footLines is what the longest description needs, so that the list keeps its size.
func (s *search) footLines(f *game.Frame, width int) int {
	const most = 5
	if width != s.width {
		s.width, s.lines = width, 2
		for _, r := range s.results {
			s.lines = max(s.lines, min(len(f.Wrap(r.about, width)), most))
		}
	}
	return s.lines
}

func (s *search) list(f *game.Frame, c *game.Column) {
	searched := c.Field(f.T("teams.search.label"), &s.query, game.Entry{Max: 40})
	across := max(1, c.Width()/280)
	words := strings.Fields(strings.ToLower(s.query))
	s.about = f.T("teams.search.help")
	var row image.Rectangle
	found := 0
	for _, r := range s.results {
		if slices.ContainsFunc(words, func(word string) bool { return !strings.Contains(r.tags, word) }) {
			continue
		}
		if found%across == 0 {
			row = c.Row(s.height)
		}
		if !s.staysOpen {
			f.Irreversible(r.name) // what it replaces is not kept
		}
		item := f.Item(game.Cell(row, across, 1, 2, found%across), r.name, true)
		s.draw(f, item, r)
		if found++; found == 1 && searched && len(words) > 0 {
			f.Focus(r.name)
		}
		if item.Focused {
			s.about = r.about
		}
		if item.Pressed && !s.staysOpen {
			f.Pop()
		}
		if item.Pressed {
			s.done(f, r.id)
		}
	}
	if found == 0 {
		c.Note(f.T("teams.search.nothing"))
	}
}

// newResult describes a record of a kind: "species", "move" or "item".
func newResult(f *game.Frame, kind, id, name string, types ...string) result {
	tags := []string{name}
	for _, t := range types {
		tags = append(tags, typeName(f, t))
	}
	about := f.T("teams.search.about", "key", kind+"."+id)
	if about == kind+"."+id { // a mod gave it no description
		about = ""
	}
	return result{id, name, strings.ToLower(strings.Join(tags, " ")), about}
}

func sortByName(results []result) {
	slices.SortStableFunc(results, func(a, b result) int { return cmp.Compare(a.name, b.name) })
}

func speciesSearch(f *game.Frame, rules *battle.Rules, done func(*game.Frame, string)) *search {
	s := &search{title: f.T("teams.member.species"), height: teamRowHeight, done: done}
	for _, species := range rules.Dataset().Species {
		s.results = append(s.results, newResult(f, "species", species.ID, speciesName(f, species.ID), species.Types...))
	}
	sortByName(s.results)
	s.draw = func(f *game.Frame, item game.Item, r result) {
		species, _ := rules.Species(r.id)
		icon, words := game.CutLeft(item.Rect, IconSize+4)
		drawIcon(f, icon.Sub(image.Pt(2, 0)), r.id)
		bars, words := game.CutRight(words, 104)
		top, bottom := game.CutTop(words.Inset(2), words.Dy()/2-2)
		f.TextIn(top, game.AlignLeft, item.Ink, r.name)
		drawTypes(f, bottom, item.Dim, species.Types)
		drawBase(f, bars.Inset(2), item, statLines(rules.Engine(), species.Base))
	}
	return s
}

// drawBase draws base stats as a small bar chart, beside their sum.
func drawBase(f *game.Frame, r image.Rectangle, item game.Item, stats []stat) {
	const tallest, barWidth = 150, 6
	chart, words := game.CutRight(r, len(stats)*(barWidth+1))
	sum := 0
	for i, s := range stats {
		bar := game.Cell(chart, len(stats), 1, 1, i)
		f.Fill(bar, item.Dim.Alpha(40))
		bar, _ = game.CutBottom(bar, bar.Dy()*s.value/tallest)
		f.Fill(bar, game.Sea2)
		sum += s.value
	}
	words.Max.X -= 4
	f.TextIn(words, game.AlignRight, item.Dim, f.T("teams.search.total", "n", strconv.Itoa(sum)))
}

func moveSearch(f *game.Frame, rules *battle.Rules, c battle.Creature, slot int, done func(*game.Frame, string)) game.Scene {
	s := &search{title: f.T("teams.search.moves", "name", creatureName(f, c)), height: f.RowHeight(), done: done}
	for _, id := range rules.LegalMoves(c.Species, c.Level) {
		move, _ := rules.MoveFor(c, id)
		s.results = append(s.results, newResult(f, "move", id, moveName(f, id), move.Type))
	}
	if sortByName(s.results); slot < len(c.Moves) {
		s.first = moveName(f, c.Moves[slot].ID)
		s.results = append(s.results, result{name: f.T("teams.none")})
	}
	s.draw = func(f *game.Frame, item game.Item, r result) {
		if r.id == "" {
			f.TextIn(item.Rect, game.AlignLeft, item.Dim, r.name)
			return
		}
		var tick image.Rectangle
		if tick, item.Rect = game.CutLeft(item.Rect, 9); moveSlot(&c, r.id) >= 0 {
			f.TextIn(tick, game.AlignLeft, item.Ink, "✓")
		}
		drawMove(f, item, rules, c, r.id)
	}
	return s
}

// drawMove fills a row with a creature's move: its name, type, power, accuracy and PP.
func drawMove(f *game.Frame, item game.Item, rules *battle.Rules, c battle.Creature, id string) {
	move, _ := rules.MoveFor(c, id)
	power, accuracy := "–", "–"
	if move.Power > 0 {
		power = strconv.Itoa(move.Power)
	}
	if move.Accuracy != nil {
		accuracy = strconv.Itoa(*move.Accuracy) + "%"
	}
	pp, rest := game.CutRight(item.Rect, 34)
	hits, rest := game.CutRight(rest, 30)
	strength, rest := game.CutRight(rest, 24)
	kind, name := game.CutRight(rest, 58)
	f.TextIn(name, game.AlignLeft, item.Ink, moveName(f, id))
	if move.Type != "" {
		drawTypes(f, kind, item.Dim, []string{move.Type})
	}
	f.TextIn(strength, game.AlignRight, item.Ink, power)
	f.TextIn(hits, game.AlignRight, item.Dim, accuracy)
	f.TextIn(pp, game.AlignRight, item.Dim, f.T("teams.pp", "n", strconv.Itoa(move.PP)))
}

func itemSearch(f *game.Frame, rules *battle.Rules, done func(*game.Frame, string)) *search {
	s := &search{title: f.T("teams.member.item"), height: f.RowHeight(), done: done}
	for _, item := range rules.Dataset().Items {
		if item.Effect != "" {
			s.results = append(s.results, newResult(f, "item", item.ID, itemName(f, item.ID)))
		}
	}
	sortByName(s.results)
	s.results = slices.Insert(s.results, 0, result{name: f.T("teams.none")})
	s.draw = func(f *game.Frame, item game.Item, r result) { f.TextIn(item.Rect, game.AlignLeft, item.Ink, r.name) }
	return s
}
