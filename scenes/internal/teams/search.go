package teams

import (
	"cmp"
	"image"
	"slices"
	"strconv"
	"strings"

	"linklings/battle"
	"linklings/game"
	"linklings/scenes/internal/describe"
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
	// explains is for a list whose descriptions decide the choice. A finger cannot
	// point at a row without choosing it, so there each row has its own.
	explains bool

	query, about string
	first        string // where the focus starts
	width, lines int    // of the foot
	foot         describe.Box
}

func (*search) Surface() game.Surface { return game.Desk }

func (s *search) Run(f *game.Frame) {
	if s.first != "" {
		f.Focus(s.first)
		s.first = ""
	}
	page.Run(f, s.title, func(card image.Rectangle) {
		if s.inRows(f) {
			f.Column("results", card, func(c *game.Column) { s.list(f, c) })
			return
		}
		foot, list := game.CutBottom(card, s.footLines(f, card.Dx()-2)*describe.TightLine+5)
		f.Column("results", list, func(c *game.Column) { s.list(f, c) })
		f.Fill(game.Rect(foot.Min.X, foot.Min.Y+2, foot.Dx(), 1), game.Cream2)
		s.foot.Draw(f, image.Rect(foot.Min.X+1, foot.Min.Y+5, foot.Max.X-1, foot.Max.Y), game.Ink1, s.about)
	})
}

func (s *search) inRows(f *game.Frame) bool { return s.explains && f.ByTouch() }

// footLines is what the longest description needs, so that the list keeps its size.
func (s *search) footLines(f *game.Frame, width int) int {
	const most = 4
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
	if s.inRows(f) {
		across = 1
	}
	words := strings.Fields(strings.ToLower(s.query))
	s.about = f.T("teams.search.help")
	var row image.Rectangle
	found := 0
	for _, r := range s.results {
		if slices.ContainsFunc(words, func(word string) bool { return !strings.Contains(r.tags, word) }) {
			continue
		}
		const inset = 5
		told := 0 // the height of a description in the row
		if s.inRows(f) {
			told = f.Height(r.about, c.Width()-2*inset)
		}
		if found%across == 0 {
			row = c.Row(s.height + told)
		}
		if !s.staysOpen {
			f.Irreversible(r.name) // what it replaces is not kept
		}
		item := f.Item(game.Cell(row, across, 1, 2, found%across), r.name, true)
		if told > 0 {
			item.Rect.Max.Y -= told
			f.Paragraph(row.Min.X+inset, item.Rect.Max.Y+2, row.Dx()-2*inset, item.Dim, r.about)
		}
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

// newResult makes a result that its name or any of some further words finds.
func newResult(id, name, about string, words ...string) result {
	return result{id, name, strings.ToLower(name + " " + strings.Join(words, " ")), about}
}

func speciesResult(f *game.Frame, species battle.Species) result {
	var types []string
	for _, id := range species.Types {
		types = append(types, typeName(f, id))
	}
	key := "species." + species.ID
	about := f.T("teams.search.about", "key", key)
	if about == key { // a mod gave it no description
		about = ""
	}
	return newResult(species.ID, speciesName(f, species.ID), about, types...)
}

func moveResult(f *game.Frame, rules *battle.Rules, move battle.Move) result {
	class := describe.ClassName(f, rules.ClassOf(move.ID, move.Type))
	return newResult(move.ID, moveName(f, move.ID), aboutMove(f, rules, move), typeName(f, move.Type), class)
}

// aboutMove names a move's class, and says what it does.
func aboutMove(f *game.Frame, rules *battle.Rules, move battle.Move) string {
	return f.Join(describe.ClassName(f, rules.ClassOf(move.ID, move.Type)), " · ", describe.Move(f, rules, describe.AnyRuleset, move.ID))
}

func sortByName(results []result) {
	slices.SortStableFunc(results, func(a, b result) int { return cmp.Compare(a.name, b.name) })
}

func speciesSearch(f *game.Frame, rules *battle.Rules, done func(*game.Frame, string)) *search {
	s := &search{title: f.T("teams.member.species"), height: teamRowHeight, done: done}
	for _, species := range rules.Dataset().Species {
		s.results = append(s.results, speciesResult(f, species))
	}
	sortByName(s.results)
	s.draw = func(f *game.Frame, item game.Item, r result) {
		species, _ := rules.Species(r.id)
		icon, words := game.CutLeft(item.Rect, IconSize+4)
		drawIcon(f, icon.Sub(image.Pt(2, 0)), r.id)
		stats := statLines(rules.Engine(), species.Base)
		bars, words := game.CutRight(words, len(stats)*baseWidth)
		top, bottom := game.CutTop(words.Inset(2), words.Dy()/2-2)
		f.TextIn(top, game.AlignLeft, item.Ink, r.name)
		sum := 0
		for _, s := range stats {
			sum += s.value
		}
		if total := f.T("teams.search.total", "n", f.Digits(sum)); f.Width(r.name)+f.Width(total)+3 <= top.Dx() {
			f.TextIn(top, game.AlignRight, item.Dim, total)
		}
		drawTypes(f, bottom, item.Dim, species.Types)
		drawBase(f, bars, item, stats)
	}
	return s
}

const baseWidth = 21 // of one base stat

// drawBase draws base stats side by side, each with its label, number and bar.
func drawBase(f *game.Frame, r image.Rectangle, item game.Item, stats []stat) {
	const longest = 150
	for i, s := range stats {
		label, rest := game.CutTop(game.Cell(r, len(stats), 1, 0, i).Add(image.Pt(1, 1)), tightLine)
		number, rest := game.CutTop(rest, tightLine)
		f.TextIn(label, game.AlignCentre, item.Dim, f.T(s.short))
		f.TextIn(number, game.AlignCentre, item.Ink, f.Digits(s.value))
		bar := game.Rect(rest.Min.X+1, rest.Min.Y+1, rest.Dx()-3, 5)
		f.Fill(bar, item.Dim.Alpha(40))
		bar, _ = game.CutLeft(bar, bar.Dx()*min(s.value, longest)/longest)
		f.Fill(bar, game.Sea2)
	}
}

func moveSearch(f *game.Frame, rules *battle.Rules, c battle.Creature, slot int, done func(*game.Frame, string)) game.Scene {
	s := &search{title: f.T("teams.search.moves", "name", creatureName(f, c)), height: f.RowHeight(), done: done, explains: true}
	for _, id := range rules.LegalMoves(c.Species, c.Level) {
		move, _ := rules.MoveFor(c, id)
		s.results = append(s.results, moveResult(f, rules, move))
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

// drawMove fills a row with a creature's move: its name, type, class, power, accuracy and PP.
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
	class, rest := game.CutRight(rest, describe.MarkWidth)
	kind, name := game.CutRight(rest, 52)
	f.TextIn(name, game.AlignLeft, item.Ink, moveName(f, id))
	if move.Type != "" {
		drawTypes(f, kind, item.Dim, []string{move.Type})
		describe.DrawMark(f, class, rules.ClassOf(id, move.Type))
	}
	f.TextIn(strength, game.AlignRight, item.Ink, power)
	f.TextIn(hits, game.AlignRight, item.Dim, accuracy)
	f.TextIn(pp, game.AlignRight, item.Dim, f.T("teams.pp", "n", strconv.Itoa(move.PP)))
}

func itemSearch(f *game.Frame, rules *battle.Rules, done func(*game.Frame, string)) *search {
	s := &search{title: f.T("teams.member.item"), height: f.RowHeight(), done: done, explains: true}
	for _, item := range rules.Dataset().Items {
		if item.Acts() {
			s.results = append(s.results, newResult(item.ID, itemName(f, item.ID), describe.Item(f, rules, item.ID)))
		}
	}
	sortByName(s.results)
	s.results = slices.Insert(s.results, 0, result{name: f.T("teams.none")})
	s.draw = func(f *game.Frame, item game.Item, r result) { f.TextIn(item.Rect, game.AlignLeft, item.Ink, r.name) }
	return s
}
