package devmenu

import (
	"cmp"
	"image"
	"maps"
	"slices"
	"strconv"
	"strings"

	"linklings/battle"
	"linklings/game"
	"linklings/game/world"
	"linklings/scenes/internal/teams"
)

const (
	// The least widths of rows, which decide how many stand side by side.
	speciesRow, textRow, trainerRow = 145, 200, 290
	iconRow                         = teams.IconSize + 4
)

func (m *menu) pickMap(f *game.Frame) {
	l := &list{title: f.T("develop.warp"), width: textRow}
	for _, id := range slices.Sorted(maps.Keys(m.Game.Data().Maps)) {
		name := f.T("map." + id)
		l.rows = append(l.rows, row{name: name, id: id, chosen: func(f *game.Frame) { m.pickSpot(f, id, name) }})
	}
	l.open(f)
}

func (m *menu) pickSpot(f *game.Frame, mapID, mapName string) {
	warp := func(f *game.Frame, cell image.Point) {
		m.change(f, func() error { return m.developer.Warp(mapID, cell) }, m.backToMap)
	}
	size := m.developer.Size(mapID)
	l := &list{title: mapName, width: textRow, extra: f.T("develop.cell"), onExtra: func(f *game.Frame) {
		x, y := &number{"x", size.X / 2, 0, size.X - 1, 10}, &number{"y", size.Y / 2, 0, size.Y - 1, 10}
		askNumbers(f, mapName, f.T("develop.go"), []*number{x, y}, func(f *game.Frame) { warp(f, image.Pt(x.value, y.value)) })
	}}
	for _, spot := range append(m.developer.Spots(mapID), world.Spot{Thing: f.T("develop.middle"), Cell: size.Div(2)}) {
		cell := strconv.Itoa(spot.Cell.X) + "," + strconv.Itoa(spot.Cell.Y)
		l.rows = append(l.rows, row{name: spot.Thing, id: cell, chosen: func(f *game.Frame) { warp(f, spot.Cell) }})
	}
	l.open(f)
}

// pickSpecies lists every species, and asks the level of the one chosen.
func (m *menu) pickSpecies(f *game.Frame, title, agree string, then func(f *game.Frame, species string, level int)) {
	const usualLevel = 5
	l := &list{title: title, width: speciesRow, height: iconRow}
	for _, id := range m.Game.Species() {
		species, _ := m.Rules.Species(id)
		r := row{name: f.T("teams.species", "id", id), id: id}
		for _, kind := range species.Types {
			r.tags += " " + f.T("teams.type", "id", kind)
		}
		icon := f.Figure(id) + ".icon"
		r.draw = func(f *game.Frame, item game.Item) image.Rectangle {
			return drawIcon(f, item.Rect, teams.IconSize, icon)
		}
		r.chosen = func(f *game.Frame) {
			level := number{f.T("develop.level"), cmp.Or(m.level, usualLevel), 1, battle.MaxLevel, 10}
			level.ask(f, r.name, agree, func(f *game.Frame, level int) {
				m.level = level
				then(f, id, level)
			})
		}
		l.rows = append(l.rows, r)
	}
	l.open(f)
}

func (m *menu) pickGift(f *game.Frame) {
	m.pickSpecies(f, f.T("develop.creature"), f.T("develop.give"), func(f *game.Frame, species string, level int) {
		box := 0
		m.change(f, func() (err error) {
			box, err = m.developer.GiveCreature(species, level)
			return err
		}, func(f *game.Frame) {
			key := "develop.joined"
			if box >= 0 {
				key = "develop.boxed"
			}
			f.Sound("cry." + species)
			f.Toast(f.T(key, "id", species, "box", f.Digits(box+1)))
		})
	})
}

func (m *menu) pickWild(f *game.Frame) {
	m.pickSpecies(f, f.T("develop.wild"), f.T("develop.fight"), func(f *game.Frame, species string, level int) {
		m.change(f, func() error { return m.developer.FightWild(species, level) }, m.backToMap)
	})
}

func (m *menu) pickTrainer(f *game.Frame) {
	l := &list{title: f.T("develop.trainer"), width: trainerRow, height: iconRow}
	for _, id := range slices.Sorted(maps.Keys(m.Game.Data().Trainers)) {
		team := m.developer.Team(id)
		r := row{name: f.T("trainer." + id + ".name"), id: id}
		highest := 0
		for _, c := range team {
			r.tags, highest = r.tags+" "+f.T("teams.species", "id", c.Species), max(highest, c.Level)
		}
		r.draw = func(f *game.Frame, item game.Item) image.Rectangle {
			level, rest := game.CutRight(item.Rect, 32)
			drawFigure(f, level, item.Dim, f.T("world.lv", "level", f.Digits(highest)))
			icons, rest := game.CutRight(rest, min(battle.MaxParty*teams.IconSize, rest.Dx()/2))
			teams.Icons(f, icons, team)
			return rest
		}
		r.chosen = func(f *game.Frame) { m.change(f, func() error { return m.developer.FightTrainer(id) }, m.backToMap) }
		l.rows = append(l.rows, r)
	}
	l.open(f)
}

func (m *menu) pickItem(f *game.Frame) {
	l := &list{title: f.T("develop.item"), width: textRow}
	for _, stock := range m.developer.Items() {
		r := row{name: f.T("teams.item", "id", stock.ID), id: stock.ID}
		r.draw = func(f *game.Frame, item game.Item) image.Rectangle {
			count, rest := game.CutRight(drawIcon(f, item.Rect, 14, stock.Icon), 24)
			if had := m.Game.State().Bag[stock.ID]; had > 0 {
				drawFigure(f, count, item.Ink, f.Join("×", f.Digits(had)))
			}
			return rest
		}
		r.chosen = func(f *game.Frame) {
			number{f.T("develop.count"), 1, 1, world.MaxStack, 10}.ask(f, r.name, f.T("develop.give"), func(f *game.Frame, count int) {
				m.change(f, func() error { return m.developer.GiveItem(stock.ID, count) }, func(f *game.Frame) { f.Sound("item") })
			})
		}
		l.rows = append(l.rows, r)
	}
	l.open(f)
}

func (m *menu) pickFlag(f *game.Frame) {
	l := &list{title: f.T("develop.flags"), width: textRow, extra: f.T("develop.other_flag")}
	var askValue func(f *game.Frame, flag string)
	fill := func() {
		l.rows = nil
		for _, flag := range m.developer.Flags() {
			l.rows = append(l.rows, row{
				name: flag, chosen: func(f *game.Frame) { askValue(f, flag) },
				draw: func(f *game.Frame, item game.Item) image.Rectangle { return m.drawFlag(f, item, flag) },
			})
		}
		l.search()
	}
	askValue = func(f *game.Frame, flag string) {
		// Most flags are on or off, so the other of the two is offered.
		value := number{f.T("develop.value"), 0, -world.MaxFlag, world.MaxFlag, 10}
		if m.developer.Flag(flag) == 0 {
			value.value = 1
		}
		value.ask(f, flag, f.T("develop.set"), func(f *game.Frame, value int) {
			m.change(f, func() error { return m.developer.SetFlag(flag, value) }, func(f *game.Frame) {
				fill()
				f.Toast(f.Join(flag, " = ", f.Digits(m.developer.Flag(flag))))
			})
		})
	}
	l.onExtra = func(f *game.Frame) {
		notFlag := f.T("develop.not_flag")
		f.Push(game.NewEntry(game.Entry{Title: l.extra, Text: strings.TrimSpace(l.query), Max: 40, Done: askValue, Check: func(name string) string {
			if !world.IsFlag(name) {
				return notFlag
			}
			return ""
		}}))
	}
	fill()
	f.Push(l)
}

func (m *menu) drawFlag(f *game.Frame, item game.Item, flag string) image.Rectangle {
	value := m.developer.Flag(flag)
	if value == 0 {
		return drawFigure(f, item.Rect, item.Dim.Alpha(130), f.Digits(value))
	}
	return drawFigure(f, item.Rect, game.Moss1, f.Join("✓ ", f.Digits(value)))
}
