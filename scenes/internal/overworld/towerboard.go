package overworld

import (
	"image"

	"linklings/battle"
	"linklings/game"
	"linklings/game/world"
)

// boardPage shows a tower's best streaks: with the player's own teams, and with dealt ones.
type boardPage struct {
	fullScreen
	s          *Scene
	id         string
	own, dealt []world.Streak
}

func (s *Scene) board(id string) *boardPage {
	streaks := s.game.State().Towers[id]
	return &boardPage{s: s, id: id, own: streaks.Board(false), dealt: streaks.Board(true)}
}

func (p *boardPage) Run(f *game.Frame) {
	page(f, f.T("tower.records", "tower", f.T(f.Join("tower.", p.id, ".name"))), "", func(r image.Rectangle) {
		p.column(f, game.Cell(r, 2, 1, 4, 0), "tower.own_teams", p.own)
		p.column(f, game.Cell(r, 2, 1, 4, 1), "tower.dealt_teams", p.dealt)
	})
	if f.Pressed(game.Confirm) || f.Clicked() {
		f.Sound("ui.back")
		f.Pop()
	}
}

func (p *boardPage) column(f *game.Frame, r image.Rectangle, heading string, best []world.Streak) {
	head, r := game.CutTop(r, line)
	f.TextIn(head.Sub(image.Pt(0, 2)), game.AlignCentre, game.Snow3, f.T(heading))
	for place := range world.BoardSize {
		cell := game.Cell(r, 1, world.BoardSize, 1, place)
		if place >= len(best) {
			f.Fill(cell.Inset(1), game.Ink0.Alpha(90))
			f.TextIn(cell, game.AlignCentre, game.Ink3, f.T("tower.no_record"))
			continue
		}
		p.record(f, cell, place, best[place])
	}
}

func (p *boardPage) record(f *game.Frame, r image.Rectangle, place int, streak world.Streak) {
	f.Box("panel.card", r)
	f.Clip(r.Inset(2), func() {
		for i, species := range streak.Team {
			if _, known := p.s.content.Rules.Species(species); known { // its mod may have gone
				f.Draw(f.Join(f.Figure(species), ".icon"), r.Min.X+2+i*(r.Dx()-36)/(battle.MaxParty-1), r.Max.Y-34)
			}
		}
	})
	f.DrawWith("tower.medals", r.Min.X+5, r.Min.Y+3, game.Look{From: game.Rect(9*place, 0, 9, 9)})
	top := game.Rect(r.Min.X+17, r.Min.Y+4, r.Dx()-23, 7)
	f.TextIn(top, game.AlignLeft, game.Ink0, f.T("tower.wins", "wins", f.Digits(streak.Wins)))
	f.TextIn(top, game.AlignRight, game.Ink2, PlayTime(f, &world.State{Ticks: streak.Ticks}))
}
