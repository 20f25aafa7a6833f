package fight

import (
	"image"

	"linklings/game"
)

// logPage shows the transcript over the whole window, between the teams if there is room.
type logPage struct {
	fight *scene
	view  logView
}

func (s *scene) openLog(f *game.Frame) { f.Push(&logPage{fight: s}) }

func (*logPage) Surface() game.Surface { return game.Desk }

func (p *logPage) Run(f *game.Frame) {
	const logWidth, teamWidth = 316, 130
	f.Fill(f.Bounds(), game.Ink0)
	room := f.Bounds().Inset(2)
	middle := game.Centred(room, min(room.Dx(), logWidth), room.Dy())
	head, rest := game.CutTop(middle, 13)
	foot, body := game.CutBottom(rest, f.RowHeight())
	if team := game.Rect(middle.Min.X-teamWidth-2*wingGap, body.Min.Y, teamWidth, body.Dy()-2); team.In(room) {
		roster{f, p.fight, p.fight.Side}.draw(team)
		roster{f, p.fight, 1 - p.fight.Side}.draw(team.Add(image.Pt(teamWidth+logWidth+4*wingGap, 0)))
	}
	f.TextIn(head.Add(image.Pt(3, -1)), game.AlignLeft, game.Snow4, f.T("fight.log.title"))
	for _, way := range [...]struct {
		line, page game.Action
		by         int
	}{{game.Up, game.PreviousTab, -1}, {game.Down, game.NextTab, 1}} {
		if f.Repeated(way.line) {
			p.view.scroll(2 * way.by)
		}
		if f.Repeated(way.page) {
			p.view.turnPage(way.by)
		}
	}
	body.Max.Y -= 2
	pill(f, body, game.Ink1)
	p.view.draw(f, p.fight, game.Centred(body, body.Dx()-10, body.Dy()))
	if f.Button(game.Cell(foot, 3, 1, 1, 0), f.T("fight.log.close"), true) || f.Pressed(game.Back) {
		f.Pop()
		return
	}
	if f.Button(game.Cell(foot, 3, 1, 1, 1), f.T("fight.log.earlier"), p.view.top != logPlace{}) {
		p.view.turnPage(-1)
	}
	if f.Button(game.Cell(foot, 3, 1, 1, 2), f.T("fight.log.later"), p.view.held) {
		p.view.turnPage(1)
	}
}
