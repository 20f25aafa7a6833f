package teams

import (
	"image"
	"slices"
	"strconv"

	"linklings/battle"
	"linklings/game"
	"linklings/scenes/internal/describe"
	"linklings/scenes/internal/page"
)

const portraitSize = 64

// A member is the page of one creature of a built team.
type member struct {
	editor *editor
	index  int
	about  explanation
}

// An explanation is of the move or item in focus.
type explanation struct {
	name, text string
	box        describe.Box
}

func (e *explanation) draw(f *game.Frame, r image.Rectangle) {
	head, rest := game.CutTop(r, tightLine)
	f.TextIn(head, game.AlignLeft, game.Sea1, e.name)
	e.box.Draw(f, rest, game.Ink1, e.text)
}

func (*member) Surface() game.Surface { return game.Desk }

func (m *member) rules() *battle.Rules       { return m.editor.content.Rules }
func (m *member) creature() *battle.Creature { return &m.editor.team.Creatures[m.index] }

// note records a change, if there was one.
func (m *member) note(changed bool) {
	if changed {
		refresh(m.rules(), m.creature())
		m.editor.changed = true
	}
}

func (m *member) Run(f *game.Frame) {
	page.Run(f, m.editor.team.Name+" · "+memberLabel(f, m.index, *m.creature()), func(card image.Rectangle) {
		main, side, wide := page.Split(card, 220)
		if !wide {
			side, main = game.CutTop(card, 6*tightLine+2)
			main.Min.Y += 2
		}
		m.about.name, m.about.text = "", ""
		f.Column("member", main, func(c *game.Column) {
			m.basics(f, c)
			m.moves(f, c)
			m.gifts(f, c)
			m.commands(f, c)
		})
		f.Fill(side, backdrop)
		if wide || m.about.text == "" {
			m.drawLive(f, side, wide)
		} else {
			m.about.draw(f, image.Rect(side.Min.X+4, side.Min.Y+1, side.Max.X-4, side.Max.Y))
		}
	})
}

// drawLive draws the creature and the stats that it has as it stands.
func (m *member) drawLive(f *game.Frame, r image.Rectangle, wide bool) {
	c, zoom := *m.creature(), 1
	stand, words := game.CutLeft(r.Inset(1), portraitSize+8)
	species, known := m.rules().Species(c.Species)
	if wide {
		const roomForAll = 290
		if m.about.text == "" || r.Dy() >= roomForAll {
			zoom = 2
		}
		stand, words = game.CutTop(r.Inset(8), zoom*portraitSize+4)
		var line image.Rectangle
		line, words = game.CutTop(words, game.LineHeight+6)
		drawTypes(f, line, game.Ink0, species.Types)
	}
	if !known {
		return
	}
	size := f.Picture(f.Figure(c.Species)).Rect.Size().Mul(zoom)
	at := game.Centred(stand, size.X, size.Y).Min
	f.Clip(stand, func() { f.DrawWith(f.Figure(c.Species), at.X, at.Y, game.Look{Zoom: zoom}) })
	marks := map[battle.Gender]string{battle.Male: "♂", battle.Female: "♀"}[m.rules().Gender(c)]
	if m.rules().Shiny(c) {
		marks += "★"
	}
	f.Text(stand.Min.X+2, stand.Min.Y+2, game.Ink1, marks)
	words.Max.X -= 3
	drawStats(f, words, m.rules(), c)
	if wide {
		_, words = game.CutTop(words, 6*tightLine+4)
		m.about.draw(f, words)
	}
}

func (m *member) basics(f *game.Frame, col *game.Column) {
	c := m.creature()
	if col.Link(f.T("teams.member.species"), speciesName(f, c.Species)) {
		f.Push(speciesSearch(f, m.rules(), func(_ *game.Frame, id string) {
			c.Species = id
			keepLegalMoves(m.rules(), c)
			m.note(true)
		}))
	}
	m.note(col.Field(f.T("teams.member.nickname"), &c.Nickname, game.Entry{Max: battle.MaxNickname}))
	m.note(col.Number(f.T("teams.member.level"), &c.Level, 1, battle.MaxLevel, 1))
	if m.rules().Engine() == 1 {
		return
	}
	held := f.T("teams.none")
	if c.Item != "" {
		held = itemName(f, c.Item)
	}
	if col.Link(f.T("teams.member.item"), held) {
		f.Push(itemSearch(f, m.rules(), func(_ *game.Frame, id string) {
			c.Item = id
			m.note(true)
		}))
	}
	if c.Item != "" && f.Focused() == f.T("teams.member.item") {
		m.about.name, m.about.text = held, describe.Item(f, m.rules(), c.Item)
	}
}

func (m *member) moves(f *game.Frame, col *game.Column) {
	c := m.creature()
	col.Heading(f.T("teams.member.moves"))
	for slot := range min(len(c.Moves)+1, battle.MaxMoves) {
		item := col.Item(f.T("teams.member.move", "n", strconv.Itoa(slot+1)), f.RowHeight())
		if slot < len(c.Moves) {
			drawMove(f, item, m.rules(), *c, c.Moves[slot].ID)
			if move, known := m.rules().MoveFor(*c, c.Moves[slot].ID); known && item.Focused {
				m.about.name, m.about.text = moveName(f, move.ID), aboutMove(f, m.rules(), move)
			}
		} else {
			f.TextIn(item.Rect, game.AlignLeft, item.Dim, f.T("teams.member.add_move"))
		}
		if item.Pressed {
			f.Push(moveSearch(f, m.rules(), *c, slot, func(_ *game.Frame, id string) {
				setMove(c, slot, id)
				m.note(true)
			}))
		}
	}
	if err := checkAlone(m.rules(), *c, battle.Rule{}); err != nil {
		col.Warn(f.Explain(err))
	}
}

// setMove fills a slot, or empties it if id is "". A move that is in another
// slot changes places with this one's.
func setMove(c *battle.Creature, slot int, id string) {
	other := moveSlot(c, id)
	switch {
	case slot == len(c.Moves) && id != "" && other < 0:
		c.Moves = append(c.Moves, battle.KnownMove{ID: id})
	case slot == len(c.Moves):
	case id == "":
		c.Moves = slices.Delete(c.Moves, slot, slot+1)
	case other >= 0:
		c.Moves[slot], c.Moves[other] = c.Moves[other], c.Moves[slot]
	default:
		c.Moves[slot].ID = id
	}
}

func (m *member) gifts(f *game.Frame, col *game.Column) {
	c := m.creature()
	col.Heading(f.T("teams.member.dvs"))
	m.note(col.Number(f.T("teams.stat.atk"), &c.DVs.Atk, 0, battle.MaxDV, 1))
	m.note(col.Number(f.T("teams.stat.def"), &c.DVs.Def, 0, battle.MaxDV, 1))
	m.note(col.Number(f.T("teams.stat.spc"), &c.DVs.Spc, 0, battle.MaxDV, 1))
	m.note(col.Number(f.T("teams.stat.spe"), &c.DVs.Spe, 0, battle.MaxDV, 1))
	col.Heading(f.T("teams.member.raising"))
	const most = battle.MaxStatExp
	full := battle.StatExp{HP: most, Atk: most, Def: most, Spe: most, Spc: most}
	if c.StatExp != full && c.StatExp != (battle.StatExp{}) { // a spread from a text, which the switch cannot bring back
		f.Irreversible(f.T("teams.member.trained"))
	}
	if trained := c.StatExp == full; col.Toggle(f.T("teams.member.trained"), &trained) {
		if c.StatExp = (battle.StatExp{}); trained {
			c.StatExp = full
		}
		m.note(true)
	}
	if m.rules().Engine() > 1 {
		m.note(col.Number(f.T("teams.member.friendship"), &c.Friendship, 0, battle.MaxFriendship, 15))
	}
}

func (m *member) commands(f *game.Frame, col *game.Column) {
	team := &m.editor.team
	col.Heading(f.T("teams.member.in_team"))
	if place := m.index + 1; col.Number(f.T("teams.member.place"), &place, 1, len(team.Creatures), 1) {
		c := *m.creature()
		team.Creatures = slices.Insert(slices.Delete(team.Creatures, m.index, m.index+1), place-1, c)
		m.index, m.editor.changed = place-1, true
	}
	if col.Button(f.T("teams.member.remove")) {
		f.Push(game.Ask(f.T("teams.member.really_remove", "name", creatureName(f, *m.creature())), f.T("teams.member.remove"), func(f *game.Frame) {
			team.Creatures, m.editor.changed = slices.Delete(team.Creatures, m.index, m.index+1), true
			f.Pop()
		}))
	}
}
