package overworld

import (
	"image"

	"linklings/battle"
	"linklings/game"
	"linklings/game/world"
)

// partyPage shows the party: to manage it, or to pick a member.
type partyPage struct {
	fullScreen
	s      *Scene
	title  string
	picked func(f *game.Frame, slot int) // nil to manage
	suits  func(slot int) bool           // if set, marks those that picking would do nothing for
}

func (p *partyPage) Run(f *game.Frame) {
	page(f, p.title, "", func(r image.Rectangle) {
		p.s.drawEggs(f)
		party := p.s.game.State().Party
		for slot := range battle.MaxParty {
			cell := game.Cell(r, 2, 3, 3, slot)
			if slot >= len(party) {
				f.Fill(cell.Inset(1), game.Ink0.Alpha(90))
				continue
			}
			if !p.card(f, cell, slot, party[slot]) {
				continue
			}
			if p.picked != nil {
				p.picked(f, slot)
				return
			}
			p.manage(f, slot)
		}
	})
}

func (p *partyPage) card(f *game.Frame, r image.Rectangle, slot int, c battle.Creature) (pressed bool) {
	item := f.Item(r, f.Join(f.Digits(slot+1), " ", creatureName(f, c)), true)
	icon, words := game.CutLeft(item.Rect, 36)
	look := game.Look{}
	if c.HP == 0 {
		look.Cover = game.Ink3.Alpha(150)
	} else if item.Focused && p.s.app.Options.Animations {
		icon = icon.Sub(image.Pt(0, f.Ticks()/12%2))
	}
	drawCentred(f, icon.Sub(image.Pt(2, 0)), p.s.picture(c, ".icon"), look)
	most := p.s.content.Rules.Stats(c).HP
	top, words := game.CutTop(words.Add(image.Pt(0, 2)), 13)
	level, top := game.CutRight(top, f.Width(levelText(f, c.Level))+2)
	f.TextIn(top, game.AlignLeft, item.Ink, creatureName(f, c))
	f.TextIn(level, game.AlignRight, item.Dim, levelText(f, c.Level))
	f.Gauge(game.Rect(words.Min.X, words.Min.Y+3, words.Dx(), 7), c.HP, most)
	bottom := game.Rect(words.Min.X, words.Min.Y+14, words.Dx(), line)
	health, bottom := game.CutRight(bottom, f.Width(fraction(f, c.HP, most))+2)
	f.TextIn(health, game.AlignRight, item.Ink, fraction(f, c.HP, most))
	switch {
	case p.suits != nil && !p.suits(slot):
		f.TextIn(bottom, game.AlignLeft, item.Dim, f.T("world.party.no_use"))
	case ailment(f, c) != "":
		f.TextIn(bottom, game.AlignLeft, game.Flame1, ailment(f, c))
	case c.Item != "" && p.s.content.Rules.Engine() > 1:
		f.TextIn(bottom, game.AlignLeft, item.Dim, f.T("item."+c.Item))
	}
	return item.Pressed
}

func ailment(f *game.Frame, c battle.Creature) string {
	switch {
	case c.HP == 0:
		return f.T("world.party.fainted")
	case c.Status != battle.Healthy:
		return f.T("battle.tag." + string(c.Status))
	}
	return ""
}

func (p *partyPage) manage(f *game.Frame, slot int) {
	s, party := p.s, p.s.game.State().Party
	at := world.Slot{Box: world.InParty, Index: slot}
	choices := []choice{{f.T("world.party.summary"), func(f *game.Frame) { f.Push(&summaryPage{s: s, at: at}) }}}
	if len(party) > 1 {
		choices = append(choices, choice{f.T("world.party.swap"), func(f *game.Frame) {
			f.Push(&partyPage{s: s, title: f.T("world.party.swap_with", "name", creatureName(f, party[slot])), picked: func(f *game.Frame, other int) {
				s.allowed(f, s.game.Move(at, world.Slot{Box: world.InParty, Index: other}))
				f.Pop()
			}})
		}})
	}
	if party[slot].Item != "" && s.content.Rules.Engine() > 1 {
		choices = append(choices, choice{f.T("world.party.take", "id", party[slot].Item), func(f *game.Frame) {
			s.withJournal(f, party[slot], func(f *game.Frame) { s.allowed(f, s.game.Hold("", slot)) })
		}})
	}
	offer(f, creatureName(f, party[slot]), choices...)
}
