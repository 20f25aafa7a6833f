package overworld

import (
	"image"
	"slices"

	"linklings/game"
	"linklings/game/world"
	"linklings/scenes/internal/describe"
)

// lessonPage picks a move: one to learn again, or one to forget.
type lessonPage struct {
	fullScreen
	s      *Scene
	prompt *world.Prompt
	picked func(f *game.Frame, n int)
	about  describe.Box
}

func (p *lessonPage) Run(f *game.Frame) {
	s := p.s
	if p.prompt.Subject != "" && f.Pressed(game.Back) {
		p.ask(f, len(p.prompt.Options))
	}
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
				move, _ := s.content.Rules.MoveFor(*p.prompt.Creature, id)
				item := moveRow(f, c, s.content.Rules, move, f.Digits(move.PP))
				if item.Focused {
					focused = id
				}
				if item.Pressed {
					chosen = i
				}
			}
		})
		describeMove(f, game.Centred(about, world.NoteWidth, 4*describe.TightLine), &p.about, s.content.Rules, *p.prompt.Creature, focused)
		switch {
		case chosen < 0:
		case p.prompt.Subject == "":
			p.picked(f, chosen)
		default:
			p.ask(f, chosen)
		}
	})
}

// ask makes sure before a move is lost. The new move is one past the options, and so cancels.
func (p *lessonPage) ask(f *game.Frame, chosen int) {
	name, move := creatureName(f, *p.prompt.Creature), p.prompt.Subject
	question, agree := f.T("world.learn.really_skip", "name", name, "move", move), f.T("world.learn.skip")
	if chosen < len(p.prompt.Options) {
		question = f.T("world.learn.really_forget", "name", name, "move", move, "old", p.prompt.Options[chosen])
		agree = f.T("world.learn.forget_it")
	}
	f.Push(game.Ask(question, agree, func(f *game.Frame) { p.picked(f, chosen) }))
}
