package teams

import (
	"image"
	"slices"
	"strconv"
	"strings"

	"linklings/battle"
	"linklings/battle/teamtext"
	"linklings/game"
	"linklings/loader"
	"linklings/saves"
	"linklings/scenes/internal/app"
	"linklings/scenes/internal/browse"
	"linklings/scenes/internal/errand"
	"linklings/scenes/internal/page"
)

const (
	maxTeamName  = 40
	defaultLevel = 50
)

// An editor shows one built team. Changes are stored without asking.
type editor struct {
	app     *app.App
	content *loader.Content
	team    saves.Team
	changed bool
}

func (*editor) Surface() game.Surface { return game.Desk }

// store writes a copy of the team, which is drawn meanwhile.
func (e *editor) store(f *game.Frame) {
	team := e.team
	e.changed = false
	errand.Run(f, func() error { return e.app.Store.WriteTeam(Shelf(e.content), &team) }, func(*game.Frame) { e.team.ID = team.ID })
}

// Close stores what was changed on a member's page when the game is closed there.
func (e *editor) Close() (finish func()) {
	if !e.changed {
		return nil
	}
	return func() {
		if err := e.app.Store.WriteTeam(Shelf(e.content), &e.team); err != nil {
			e.app.Log.Error("store team", "error", err)
		}
	}
}

func (e *editor) Run(f *game.Frame) {
	if e.changed && !f.Covered() {
		e.store(f)
	}
	page.Run(f, e.team.Name, func(card image.Rectangle) {
		main, side, wide := page.Split(card, 220)
		f.Column("team", main, func(c *game.Column) {
			e.members(f, c)
			e.commands(f, c)
			if !wide {
				drawCoverage(f, c, e.content.Rules, e.team.Creatures)
			}
		})
		if wide {
			f.Fill(side, backdrop)
			f.Column("coverage", side.Inset(5), func(c *game.Column) { drawCoverage(f, c, e.content.Rules, e.team.Creatures) })
		}
	})
}

func (e *editor) members(f *game.Frame, c *game.Column) {
	rules := e.content.Rules
	for i, creature := range e.team.Creatures {
		item := c.Item(memberLabel(f, i, creature), teamRowHeight)
		icon, words := game.CutLeft(item.Rect, IconSize+4)
		drawIcon(f, icon.Sub(image.Pt(2, 0)), creature.Species)
		top, bottom := game.CutTop(words.Inset(2), words.Dy()/2-2)
		species, _ := rules.Species(creature.Species)
		types, top := game.CutRight(top, 112)
		drawTypes(f, types, item.Dim, species.Types)
		f.TextIn(top, game.AlignLeft, item.Ink, creatureName(f, creature)+"  "+levelText(f, creature.Level))
		var moves []string
		for _, move := range creature.Moves {
			moves = append(moves, moveName(f, move.ID))
		}
		f.TextIn(bottom, game.AlignLeft, item.Dim, strings.Join(moves, " · "))
		if item.Pressed {
			f.Push(&member{editor: e, index: i})
		}
	}
	if len(e.team.Creatures) < battle.MaxParty && c.Button(f.T("teams.editor.add")) {
		f.Push(speciesSearch(f, rules, e.add))
	}
	if err := rules.CheckTeam(e.team.Creatures, battle.Rule{}); err != nil && len(e.team.Creatures) > 0 {
		c.Warn(f.Explain(err))
	}
}

func memberLabel(f *game.Frame, i int, c battle.Creature) string {
	return strconv.Itoa(i+1) + ". " + creatureName(f, c)
}

// add makes a fully trained creature, at the level of the one before it.
func (e *editor) add(f *game.Frame, species string) {
	const most, best = battle.MaxStatExp, battle.MaxDV
	level := defaultLevel
	if n := len(e.team.Creatures); n > 0 {
		level = e.team.Creatures[n-1].Level
	}
	c, err := e.content.Rules.NewCreature(species, level, battle.DVs{Atk: best, Def: best, Spe: best, Spc: best})
	if tell(f, err); err != nil {
		return
	}
	c.Built, c.Friendship = true, battle.MaxFriendship
	c.StatExp = battle.StatExp{HP: most, Atk: most, Def: most, Spe: most, Spc: most}
	refresh(e.content.Rules, &c)
	e.team.Creatures, e.changed = append(e.team.Creatures, c), true
	f.Push(&member{editor: e, index: len(e.team.Creatures) - 1})
}

func (e *editor) commands(f *game.Frame, c *game.Column) {
	switch c.Buttons(f.T("teams.editor.rename"), f.T("teams.editor.copy"), f.T("teams.editor.export"),
		f.T("teams.editor.duplicate"), f.T("teams.editor.delete")) {
	case 0:
		f.Push(game.NewEntry(game.Entry{Title: f.T("teams.editor.rename"), Text: e.team.Name, Max: maxTeamName,
			Done: func(_ *game.Frame, name string) {
				if name != "" {
					e.team.Name, e.changed = name, true
				}
			}}))
	case 1:
		f.Copy(e.text())
	case 2:
		name, text := e.team.Name, []byte(e.text())
		browse.Export(f, func() (string, error) { return e.app.Store.Export(name, textExtension, text) })
	case 3:
		name := []rune(f.T("teams.editor.copy_of", "name", e.team.Name))
		e.team.ID, e.team.Name, e.changed = "", string(name[:min(len(name), maxTeamName)]), true
		f.Toast(f.T("teams.library.added", "names", e.team.Name))
	case 4:
		f.Push(game.Ask(f.T("teams.editor.really_delete", "name", e.team.Name), f.T("teams.editor.delete"), func(f *game.Frame) {
			errand.Run(f, func() error { return e.app.Store.DeleteTeam(Shelf(e.content), e.team.ID) }, (*game.Frame).Pop)
		}))
	}
}

// text is in English, which every copy of the game can read.
func (e *editor) text() string {
	team := teamtext.Team{Name: e.team.Name, Creatures: e.team.Creatures}
	return teamtext.Format(team, e.content.Rules, e.content.Catalogue(loader.English))
}

// refresh makes what follows from a creature's species, level and moves agree with them.
func refresh(rules *battle.Rules, c *battle.Creature) {
	c.Exp = rules.ExpAt(c.Species, c.Level)
	rules.Heal(c)
}

// keepLegalMoves replaces the moves that a creature may not know with its latest.
func keepLegalMoves(rules *battle.Rules, c *battle.Creature) {
	legal, count := rules.LegalMoves(c.Species, c.Level), max(len(c.Moves), 1)
	c.Moves = slices.DeleteFunc(slices.Clone(c.Moves), func(m battle.KnownMove) bool { return !slices.Contains(legal, m.ID) })
	fresh, _ := rules.NewCreature(c.Species, c.Level, c.DVs) // an unknown species has no moves to offer
	for _, move := range slices.Backward(fresh.Moves) {
		if len(c.Moves) < count && moveSlot(c, move.ID) < 0 {
			c.Moves = append(c.Moves, move)
		}
	}
}

func moveSlot(c *battle.Creature, id string) int {
	return slices.IndexFunc(c.Moves, func(m battle.KnownMove) bool { return m.ID == id })
}
