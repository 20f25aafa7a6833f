// Package devmenu is the developer menu, which an adventure has while a linked mod
// is loaded. Its rules are [world.Developer].
package devmenu

import (
	"linklings/battle"
	"linklings/game"
	"linklings/game/world"
)

// openWith opens the menu from the map, where it has no other use.
const openWith = game.PreviousTab

// Tools are what lasts from one opening of the menu to the next. The zero value is ready to use.
type Tools struct {
	coordinates bool
	level       int // last asked for
}

// A Subject is the adventure that the menu works on.
type Subject struct {
	Game    *world.Adventure
	Rules   *battle.Rules
	Changed func() // so that there is something to save
	Reload  func(*game.Frame)
}

// Asked draws the menu's button in a corner of the map, with the coordinates if they are
// on, and reports a press. A player who is walking cannot press it.
func (t *Tools) Asked(f *game.Frame, g *world.Adventure) bool {
	label := f.T("develop.title")
	width := f.Width(f.ButtonFor(openWith)) + f.Width(label) + 22
	button := game.Rect(game.StageWidth-width-2, game.StageHeight-20, width, 18)
	f.Box("panel.night", button)
	f.Hint(game.Rect(button.Min.X+4, button.Min.Y+1, width, 16), openWith, label)
	if t.coordinates {
		drawCoordinates(f, g)
	}
	return g.Free() && (f.Pressed(openWith) || f.ClickedIn(button))
}

func drawCoordinates(f *game.Frame, g *world.Adventure) {
	at := g.State().Place
	under, ahead := g.Developer().Surroundings()
	cell := f.Join(f.Digits(at.X), ",", f.Digits(at.Y))
	tiles := f.T("develop.surroundings", "under", under, "ahead", ahead)
	if ahead == "" {
		tiles = f.T("develop.underfoot", "under", under)
	}
	panel := game.Rect(2, game.StageHeight-31, max(f.Width(at.Map)+f.Width(cell)+5, f.Width(tiles))+14, 29)
	f.Box("panel.night", panel)
	x, y := panel.Min.X+7, panel.Min.Y+6
	f.Text(x, y, game.Snow4, at.Map)
	f.Text(x+f.Width(at.Map)+5, y, game.Foam3, cell)
	f.Text(x, y+11, game.Ink4, tiles)
}

// Open shows the menu over the map.
func (t *Tools) Open(f *game.Frame, subject Subject) {
	m := &menu{Tools: t, Subject: subject, developer: subject.Game.Developer()}
	m.dialog = game.Dialog(f.T("develop.title"), m.rows)
	f.Push(m.dialog)
}

type menu struct {
	*Tools
	Subject
	developer world.Developer
	dialog    game.Scene
}

func (m *menu) rows(f *game.Frame, c *game.Column) {
	for _, pair := range [...][2]struct {
		key string
		do  func(*game.Frame)
	}{
		{{"develop.warp", m.pickMap}, {"develop.flags", m.pickFlag}},
		{{"develop.creature", m.pickGift}, {"develop.item", m.pickItem}},
		{{"develop.money", m.askMoney}, {"develop.heal", m.heal}},
		{{"develop.wild", m.pickWild}, {"develop.trainer", m.pickTrainer}},
	} {
		if i := c.Buttons(f.T(pair[0].key), f.T(pair[1].key)); i >= 0 {
			pair[i].do(f)
		}
	}
	c.Toggle(f.T("develop.coordinates"), &m.coordinates)
	c.Space(3)
	switch c.Buttons(f.T("modtab.reload"), f.T("modtab.close")) {
	case 0:
		f.Pop()
		m.Reload(f)
	case 1:
		f.Pop()
	}
}

// change does something to the adventure and then calls done, or tells why it cannot.
// Before the first change to a save it asks.
func (m *menu) change(f *game.Frame, do func() error, done func(*game.Frame)) {
	carryOut := func(f *game.Frame) {
		if err := do(); err != nil {
			f.Sound("ui.refuse")
			f.Toast(f.Explain(err))
			return
		}
		m.Changed()
		done(f)
	}
	if m.Game.State().TestSave {
		carryOut(f)
		return
	}
	f.Push(game.Ask(f.T("develop.really_change"), f.T("develop.make_test_save"), carryOut))
}

// backToMap closes the menu and all that it has opened.
func (m *menu) backToMap(f *game.Frame) {
	f.PopTo(m.dialog)
	f.Pop()
}

func (m *menu) heal(f *game.Frame) {
	m.change(f, m.developer.Heal, func(f *game.Frame) {
		f.Sound("heal")
		f.Toast(f.T("develop.healed"))
	})
}

func (m *menu) askMoney(f *game.Frame) {
	amount := number{f.T("develop.amount"), m.Game.State().Money, 0, world.MaxMoney, 1000}
	amount.ask(f, f.T("develop.money"), f.T("develop.set"), func(f *game.Frame, money int) {
		m.change(f, func() error { return m.developer.SetMoney(money) }, func(f *game.Frame) {
			f.Toast(f.T("develop.money_set", "money", f.Digits(money)))
		})
	})
}
