package overworld

import (
	"image"

	"linklings/game"
	"linklings/scenes/internal/difficulty"
	"linklings/scenes/internal/handbook"
	"linklings/scenes/internal/optiontab"
)

// startMenu lies over the map, beside the player's card and next goal.
type startMenu struct{ s *Scene }

func (*startMenu) Surface() game.Surface { return game.Overlay }

func (m *startMenu) Run(f *game.Frame) {
	s := m.s
	panel, rowHeight := game.Rect(220, 6, 96, 163), f.RowHeight()-2 // so that all the rows show
	if s.game.HasQuests() {
		panel, rowHeight = game.Rect(220, 6, 96, 170), rowHeight-1
	}
	f.Box("panel.paper", panel)
	m.drawCard(f, game.Rect(4, 6, 212, 59))
	m.drawGoal(f)
	f.Column("menu", panel.Inset(6), func(c *game.Column) {
		row := func(key string, enabled bool) bool {
			item := c.If(enabled).Item(f.T(key), rowHeight)
			f.TextIn(item.Rect, game.AlignLeft, item.Ink, f.T(key))
			return item.Pressed
		}
		hasParty := len(s.game.State().Party) > 0
		if row("world.menu.party", hasParty) {
			f.Push(&partyPage{s: s, title: f.T("world.menu.party")})
		}
		if row("world.menu.bag", true) {
			f.Push(&bagPage{s: s})
		}
		if row("world.menu.catalogue", true) {
			f.Push(new(s.catalogue()))
		}
		if row("world.menu.map", true) {
			f.Push(&chartPage{s: s, marks: s.game.Landmarks()})
		}
		if s.game.HasQuests() && row("world.menu.quests", true) {
			f.Push(s.questsPage())
		}
		if row("world.menu.handbook", true) {
			f.Push(handbook.New(s.content.Rules, s.content.Rules.DefaultRuleset()))
		}
		if row("world.menu.link", true) {
			s.link(f)
		}
		if row("world.menu.save", true) {
			s.save(f, func(f *game.Frame) {
				f.Sound("save")
				f.Toast(f.T("world.saved"))
				f.PopTo(s)
			})
		}
		if row("world.menu.options", true) {
			f.Push(optiontab.Dialog(f, s.app, s.content))
		}
		if row("world.menu.quit", true) {
			s.quit(f)
		}
	})
	if difficulty.Row(f, game.Rect(4, 67, 212, f.RowHeight()), s.game) {
		s.dirty = true
		f.Push(difficulty.Change(f, s.game))
	}
	s.offerCard(f, game.Rect(4, 69+f.RowHeight(), 212, f.RowHeight()))
	if f.Pressed(game.Back) || f.Pressed(game.Menu) {
		f.Sound("ui.back")
		f.Pop()
	}
}

func (m *startMenu) drawCard(f *game.Frame, card image.Rectangle) {
	state, start := m.s.game.State(), m.s.game.Data().Start
	f.Box("panel.paper", card)
	face, words := game.CutLeft(card.Inset(7), 22)
	drawWalker(f, face.Min.Add(image.Pt(9, 34)), m.s.game.Outfit(), image.Point{}, 1)
	top, words := game.CutTop(words, 15)
	middle, bottom := game.CutTop(words, 15)
	if start.DayMinutes > 0 {
		key := "world.menu.daytime"
		if m.s.game.Darkness(state) >= 50 {
			key = "world.menu.nighttime"
		}
		f.TextIn(top, game.AlignRight, game.Ink2, f.T(key))
	}
	f.TextIn(top, game.AlignLeft, game.Ink0, state.Name)
	f.TextIn(middle, game.AlignLeft, game.Ink2, f.T("world.menu.played", "time", PlayTime(f, state)))
	f.TextIn(bottom, game.AlignLeft, game.Gold1, moneyText(f, state.Money))
	if len(state.Badges) == 0 {
		f.TextIn(bottom, game.AlignRight, game.Ink2, f.T("world.menu.caught", "count", f.Digits(len(state.Caught))))
	}
	_, bottom = game.CutLeft(bottom, f.Width(moneyText(f, state.Money))+2)
	drawCrests(f, bottom, state.Badges)
}

func (m *startMenu) drawGoal(f *game.Frame) {
	id, _ := m.s.game.Goal()
	if id == "" {
		return
	}
	const width = 194
	words, title := m.s.goalText(f, id), f.T("world.menu.goal")
	height := f.Height(words, width) + 14
	card := game.Rect(4, 168-height, 212, height)
	tab := game.Rect(12, card.Min.Y-11, f.Width(title)+14, 15)
	f.Box("panel.paper", card)
	f.Box("button", tab)
	f.TextIn(tab, game.AlignCentre, game.Snow4, title)
	f.Paragraph(13, card.Min.Y+9, width, game.Ink1, words)
}

func (s *Scene) quit(f *game.Frame) {
	leave := func(f *game.Frame) {
		f.PopTo(s)
		f.Pop()
	}
	if !s.dirty {
		leave(f)
		return
	}
	f.Push(game.Dialog(f.T("world.menu.quit"), func(f *game.Frame, c *game.Column) {
		f.Irreversible(f.T("world.menu.just_quit"))
		switch {
		case c.Button(f.T("world.menu.save_quit")):
			f.Pop()
			s.save(f, leave)
		case c.Button(f.T("world.menu.just_quit")):
			leave(f)
		case c.Button(f.T("shell.cancel")):
			f.Pop()
		}
	}))
}
