// Package teams has the scenes in which a player chooses, builds and looks at teams.
package teams

import (
	"image"
	"slices"
	"strconv"

	"linklings/battle"
	"linklings/game"
	"linklings/loader"
	"linklings/saves"
	"linklings/scenes/internal/app"
	"linklings/scenes/internal/errand"
	"linklings/scenes/internal/page"
)

const (
	teamRowHeight = IconSize + 4
	previewWidth  = 2*cardWidth + 22
)

// Team is a chosen team.
type Team struct {
	Name      string
	Creatures []battle.Creature
}

// Shelf names the slots and built teams that go with some content.
func Shelf(content *loader.Content) saves.Shelf {
	shelf := saves.Shelf{Edition: content.Edition}
	if content.Cart != nil {
		shelf.Cart = content.Cart.ID
	}
	return shelf
}

// An offer is a team, or a pool of creatures to make one from.
type offer struct {
	Team
	party   int   // for a save, how many of the creatures are its party
	refusal error // why no legal team can be had from it
}

type picker struct {
	app     *app.App
	content *loader.Content
	rule    battle.Rule
	done    func(*game.Frame, Team)

	// forRent are the rentals on offer, and rentalsOnly offers nothing else.
	forRent     []battle.Rental
	rentalsOnly bool

	loaded                 bool
	rentals, saved, stored []offer
	shown                  offer
}

// Pick makes a scene that offers the rentals, the player's saves and their
// built teams. It calls done, after closing, with a team that keeps the rule.
func Pick(a *app.App, content *loader.Content, rule battle.Rule, done func(*game.Frame, Team)) game.Scene {
	return &picker{app: a, content: content, rule: rule, done: done, forRent: content.Rentals}
}

// PickRental is [Pick] for a match that is fought with some of the rentals alone.
func PickRental(content *loader.Content, forRent []battle.Rental, rule battle.Rule, done func(*game.Frame, Team)) game.Scene {
	return &picker{content: content, rule: rule, done: done, forRent: forRent, rentalsOnly: true}
}

func (*picker) Surface() game.Surface { return game.Desk }

func (p *picker) load(f *game.Frame) {
	p.loaded, p.rentals = true, nil
	for _, team := range rentals(f, p.content.Rules, p.forRent) {
		for i := range team.Creatures {
			fitLevel(p.content.Rules, &team.Creatures[i], p.rule)
		}
		if hasBans(p.rule) {
			whole := p.rule
			whole.PartySize = 0 // the player chooses from them
			team.Creatures = p.content.Rules.Adapt(team.Creatures, whole)
		}
		p.rentals = append(p.rentals, p.withProblem(offer{Team: team}))
	}
	if p.rentalsOnly {
		return
	}
	var slots []saves.SlotInfo
	var stored []saves.Team
	var slotsErr, storedErr error
	errand.Run(f, func() error {
		slots, slotsErr = p.app.Store.Slots(Shelf(p.content))
		stored, storedErr = p.app.Store.Teams(Shelf(p.content))
		return nil
	}, func(f *game.Frame) {
		tell(f, slotsErr)
		tell(f, storedErr)
		p.offerOwn(slots, stored)
	})
}

func (p *picker) offerOwn(slots []saves.SlotInfo, stored []saves.Team) {
	p.saved, p.stored = nil, nil
	for _, slot := range slots {
		if slot.Err != nil || len(slot.Save.State.Party) == 0 {
			continue
		}
		state := &slot.Save.State
		pool := slices.Concat(append([][]battle.Creature{state.Party}, state.Boxes...)...)
		saved := p.withProblem(offer{Team: Team{slot.Save.Title(), pool}, party: len(state.Party)})
		if slot.Save.SealBroken {
			saved.refusal = refusal("teams.seal_broken")
		}
		p.saved = append(p.saved, saved)
	}
	for _, team := range stored {
		p.stored = append(p.stored, p.withProblem(offer{Team: Team{team.Name, team.Creatures}}))
	}
}

func tell(f *game.Frame, err error) {
	if err != nil {
		f.Toast(f.Explain(err))
	}
}

// A refusal is a catalogue key as an error.
type refusal string

func (r refusal) Error() string                        { return string(r) }
func (r refusal) Message() (key string, args []string) { return string(r), nil }

func rentals(f *game.Frame, rules *battle.Rules, forRent []battle.Rental) []Team {
	var all []Team
	for _, rental := range forRent {
		creatures, err := rules.Rent(rental)
		if tell(f, err); err == nil {
			all = append(all, Team{f.T("teams.rental", "id", rental.ID), creatures})
		}
	}
	return all
}

// fitLevel brings a rented creature within a rule's levels, so that a player
// without a save always has a team.
func fitLevel(rules *battle.Rules, c *battle.Creature, rule battle.Rule) {
	level := max(c.Level, rule.MinLevel)
	if rule.MaxLevel > 0 {
		level = min(level, rule.MaxLevel)
	}
	if rule.ForceLevel == 0 && level != c.Level {
		c.Level = level
		keepLegalMoves(rules, c)
		refresh(rules, c)
	}
}

// withProblem finds why an offer is of no use, if it is not.
func (p *picker) withProblem(o offer) offer {
	if o.party == 0 && !p.needsChoosing(o) {
		o.refusal = p.content.Rules.CheckTeam(o.Creatures, p.rule)
		return o
	}
	usable := 0
	for _, c := range o.Creatures {
		if err := checkAlone(p.content.Rules, c, p.rule); err == nil {
			usable++
		} else if o.refusal == nil {
			o.refusal = err
		}
	}
	if usable >= max(p.rule.PartySize, 1) {
		o.refusal = nil
	} else if o.refusal == nil {
		o.refusal = p.content.Rules.CheckTeam(o.Creatures, p.rule)
	}
	return o
}

func (p *picker) needsChoosing(o offer) bool {
	return o.party > 0 || p.rule.PartySize > 0 && len(o.Creatures) > p.rule.PartySize
}

func (p *picker) Run(f *game.Frame) {
	if !p.loaded {
		p.load(f)
	}
	page.Run(f, f.T("teams.pick.title"), func(card image.Rectangle) {
		list, side, wide := page.Split(card, previewWidth)
		f.Column("offers", list, func(c *game.Column) {
			c.Note(RuleText(f, p.rule))
			c.Note(BansText(f.T, p.rule))
			if hasBans(p.rule) {
				c.Note(f.T("teams.bans.adapted"))
			}
			p.section(f, c, f.T("teams.pick.rentals"), p.rentals)
			p.section(f, c, f.T("teams.pick.saves"), p.saved)
			p.section(f, c, f.T("teams.pick.built"), p.stored)
			if !p.rentalsOnly && !p.rule.NoBuilt && c.Button(f.T("teams.pick.build")) {
				p.loaded = false // read again on coming back
				f.Push(New(p.app, p.content))
			}
		})
		if wide {
			preview(f, side, p.content.Rules, p.shown.lineUp())
		}
	})
}

// lineUp is the creatures that stand for an offer.
func (o offer) lineUp() []battle.Creature {
	if o.party > 0 {
		return o.Creatures[:o.party]
	}
	return o.Creatures
}

func (p *picker) section(f *game.Frame, c *game.Column, heading string, offers []offer) {
	if len(offers) > 0 {
		c.Heading(heading)
	}
	for _, o := range offers {
		details, row := game.CutRight(c.Row(teamRowHeight), f.RowHeight())
		row.Max.X--
		item := f.Item(row, o.Name, o.refusal == nil)
		drawTeamRow(f, item, o.Name, o.lineUp())
		about := f.Control(details, "? "+o.Name, true)
		f.TextIn(details, game.AlignCentre, f.ButtonFace(details, about, true), "?")
		if o.refusal != nil {
			c.Warn(f.Explain(o.refusal))
		}
		if item.Focused || about.Focused {
			p.shown = o
		}
		switch {
		case about.Pressed:
			f.Push(Sheet(o.Name, p.content.Rules, o.lineUp()))
		case item.Pressed && p.needsChoosing(o):
			f.Push(Choose(p.content.Rules, p.rule, o.Creatures, func(f *game.Frame, team []battle.Creature) {
				f.Pop()
				p.done(f, Team{o.Name, team})
			}))
		case item.Pressed:
			f.Pop()
			p.done(f, o.Team)
		}
	}
}

// drawTeamRow fills a list row with a team's name and icons.
func drawTeamRow(f *game.Frame, item game.Item, name string, team []battle.Creature) {
	const leastName = 84
	icons, words := game.CutRight(item.Rect, min(battle.MaxParty*IconSize, item.Rect.Dx()-leastName))
	Icons(f, icons, team)
	if lines := f.Wrap(name, words.Dx()); len(lines) == 2 {
		f.Paragraph(words.Min.X, words.Min.Y+6, words.Dx(), item.Ink, name)
	} else {
		f.TextIn(words, game.AlignLeft, item.Ink, name)
	}
}

// preview fills a side panel with a team's cards.
func preview(f *game.Frame, side image.Rectangle, rules *battle.Rules, team []battle.Creature) {
	f.Fill(side, backdrop)
	across := max(1, side.Dx()/cardWidth)
	down := min(3, side.Dy()/CardHeight)
	for i, c := range team[:min(len(team), across*down)] {
		Card(f, game.Cell(side.Inset(4), across, down, 3, i), rules, c)
	}
}

// RuleText words a team rule in one line; it is empty for the rule that admits any team.
func RuleText(f *game.Frame, rule battle.Rule) string {
	text := ""
	add := func(applies bool, key string, n int) {
		if applies && text != "" {
			text += " · "
		}
		if applies {
			text += f.T(key, "n", strconv.Itoa(n))
		}
	}
	add(rule.PartySize > 0, "teams.rule.size", rule.PartySize)
	add(rule.ForceLevel > 0, "teams.rule.forced", rule.ForceLevel)
	add(rule.ForceLevel == 0 && rule.MinLevel > 0, "teams.rule.least", rule.MinLevel)
	add(rule.ForceLevel == 0 && rule.MaxLevel > 0, "teams.rule.most", rule.MaxLevel)
	add(rule.UniqueSpecies, "teams.rule.unique", 0)
	add(rule.NoBuilt, "teams.rule.no_built", 0)
	add(rule.EvasionClause, "teams.rule.evasion", 0)
	add(rule.OneHitClause, "teams.rule.one_hit", 0)
	add(countBans(rule) > 0, "teams.rule.bans", countBans(rule))
	return text
}
