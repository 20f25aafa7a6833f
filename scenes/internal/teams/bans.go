package teams

import (
	"image"
	"slices"
	"strconv"
	"strings"

	"linklings/battle"
	"linklings/game"
)

// EditBans adds a rule's clauses and bans to a column. show opens a list, which
// it must do in the arena's own art and words.
func EditBans(f *game.Frame, c *game.Column, rules *battle.Rules, rule *battle.Rule, show func(*game.Frame, game.Scene)) {
	c.Toggle(f.T("teams.rule.evasion"), &rule.EvasionClause)
	c.Toggle(f.T("teams.rule.one_hit"), &rule.OneHitClause)
	row := func(key string, bans *battle.BanList, list func(*game.Frame, *battle.Rules) *search) {
		count := f.T("teams.none")
		if n := len(bans.IDs()); n > 0 {
			count = strconv.Itoa(n)
		}
		if c.Link(f.T(key), count) {
			show(f, &banPage{title: f.T(key), rules: rules, bans: bans, list: list})
		}
	}
	row("teams.bans.species", &rule.BannedSpecies, allSpecies)
	row("teams.bans.moves", &rule.BannedMoves, allMoves)
	if rules.Engine() == 2 {
		row("teams.bans.items", &rule.BannedItems, allItems)
	}
}

// A banPage is a search in which each result has a switch.
type banPage struct {
	title  string
	rules  *battle.Rules
	bans   *battle.BanList
	list   func(*game.Frame, *battle.Rules) *search
	search *search // made on the first frame, which has the arena's words
}

func (*banPage) Surface() game.Surface { return game.Desk }

func (p *banPage) Run(f *game.Frame) {
	if p.search == nil {
		p.search = p.list(f, p.rules)
		p.addSwitches()
	}
	p.search.title = f.T("teams.bans.title", "what", p.title, "n", strconv.Itoa(len(p.bans.IDs())))
	p.search.Run(f)
}

func (p *banPage) addSwitches() {
	const width, height = 19, 11
	draw := p.search.draw
	p.search.staysOpen, p.search.done = true, p.toggle
	p.search.draw = func(f *game.Frame, item game.Item, r result) {
		var place image.Rectangle
		place, item.Rect = game.CutLeft(item.Rect, width+4)
		picture := "toggle.off"
		if p.bans.Has(r.id) {
			picture = "toggle.on"
		}
		f.Draw(picture, place.Min.X, game.Centred(place, width, height).Min.Y)
		draw(f, item, r)
	}
}

func (p *banPage) toggle(f *game.Frame, id string) {
	switch {
	case p.bans.Has(id):
		*p.bans = p.bans.Without(id)
	case len(p.bans.IDs()) < battle.MaxBans:
		*p.bans = p.bans.With(id)
	default:
		f.Toast(f.T("teams.bans.full", "n", strconv.Itoa(battle.MaxBans)))
	}
}

func allSpecies(f *game.Frame, rules *battle.Rules) *search { return speciesSearch(f, rules, nil) }

func allMoves(f *game.Frame, rules *battle.Rules) *search {
	s, data := &search{height: f.RowHeight(), explains: true}, rules.Dataset()
	types := map[string]string{}
	for _, move := range data.Moves {
		if move.ID != data.FallbackMove {
			types[move.ID] = move.Type
			s.results = append(s.results, moveResult(f, rules, move))
		}
	}
	sortByName(s.results)
	s.draw = func(f *game.Frame, item game.Item, r result) {
		kind, name := game.CutRight(item.Rect, 58)
		f.TextIn(name, game.AlignLeft, item.Ink, r.name)
		if types[r.id] != "" {
			drawTypes(f, kind, item.Dim, []string{types[r.id]})
		}
	}
	return s
}

func allItems(f *game.Frame, rules *battle.Rules) *search {
	s := itemSearch(f, rules, nil)
	s.results = slices.DeleteFunc(s.results, func(r result) bool { return r.id == "" })
	return s
}

// BansText names all that a rule bans, in the words of its arena, or is "".
func BansText(words func(key string, args ...string) string, rule battle.Rule) string {
	var names []string
	add := func(key string, bans battle.BanList) {
		for _, id := range bans.IDs() {
			names = append(names, words(key, "id", id))
		}
	}
	add("teams.species", rule.BannedSpecies)
	add("teams.move", rule.BannedMoves)
	add("teams.item", rule.BannedItems)
	if names == nil {
		return ""
	}
	return words("teams.bans.list", "names", strings.Join(names, ", "))
}

func countBans(rule battle.Rule) int {
	return len(rule.BannedSpecies.IDs()) + len(rule.BannedMoves.IDs()) + len(rule.BannedItems.IDs())
}

func hasBans(rule battle.Rule) bool {
	return countBans(rule) > 0 || rule.EvasionClause || rule.OneHitClause
}
