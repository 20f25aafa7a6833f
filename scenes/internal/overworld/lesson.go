package overworld

import (
	"image"
	"slices"

	"linklings/game"
	"linklings/game/world"
)

// lessonPage picks a move: one to learn again, or one to forget.
type lessonPage struct {
	fullScreen
	s      *Scene
	prompt *world.Prompt
	picked func(f *game.Frame, n int)
}

func (p *lessonPage) Run(f *game.Frame) {
	s := p.s
	page(f, s.words(f, p.prompt), "", func(r image.Rectangle) {
		about, r := game.CutBottom(r, 52)
		r.Max.Y -= 2
		face, list := game.CutLeft(r, 92)
		list.Min.X += 2
		f.Box("panel.paper", about)
		f.Box("panel.card", face)
		f.Box("panel.card", list)
		drawCentred(f, face, s.picture(*p.prompt.Creature, ""), game.Look{})
		moves := p.prompt.Options
		if p.prompt.Subject != "" {
			moves = append(slices.Clip(moves), p.prompt.Subject)
		}
		chosen, focused := -1, ""
		f.Column("moves", list.Inset(4), func(c *game.Column) {
			for i, id := range moves {
				if i == len(p.prompt.Options) {
					f.Fill(c.Row(1), game.Gold2)
				}
				move, _ := s.content.Rules.Move(id)
				item := s.moveRow(f, c, id, f.Digits(move.PP))
				if item.Focused {
					focused = id
				}
				if item.Pressed {
					chosen = i
				}
			}
		})
		s.describeMove(f, about.Inset(6), focused)
		// The new move is one past the options, and so cancels.
		if chosen >= 0 {
			p.picked(f, chosen)
		}
	})
}
