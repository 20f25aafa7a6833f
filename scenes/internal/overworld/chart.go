package overworld

import (
	"cmp"
	"image"
	"slices"

	"linklings/game"
	"linklings/game/world"
)

// chartPage is the region map. Roads and places are drawn from the maps'
// records, so that a mod's own appear on it.
type chartPage struct {
	fullScreen
	s      *Scene
	marks  []world.Landmark
	stones []world.Stone
	quest  world.Quest // the one that it was opened for, if any
	opened bool
	chart  string   // in view
	charts []string // that can be turned to
}

func (p *chartPage) Run(f *game.Frame) {
	if !p.opened {
		p.open()
	}
	drawRegion(f, p.marks, p.chart, image.Point{})
	foot := game.Rect(0, 150, game.StageWidth, 30)
	f.Fill(foot, game.Ink0)
	id, _ := p.s.game.Goal()
	flag := "chart.goal"
	if p.quest.ID != "" {
		id, flag = p.quest.Current, "chart.quest"
	}
	if id != "" {
		f.Paragraph(16, 154, world.NoteWidth, game.Snow3, p.s.goalText(f, id))
		f.Draw(flag, 4, 153)
	}
	focused := -1
	for i, mark := range p.marks {
		if mark.Chart == p.chart && p.place(f, mark) {
			focused = i
		}
	}
	onSong := false
	if p.chart == "" {
		p.stones = p.s.game.AppendStones(p.stones[:0])
		onSong = p.s.chartStones(f, p.marks, p.stones)
	}
	onTurn := p.offerTurn(f)
	p.opened = true
	switch {
	case onTurn:
		drawChartHead(f, chartName(f, p.chart), f.T("chart.turn"))
	case onSong:
		drawChartHead(f, f.T("song.title"), f.T("song.listen"))
	case focused >= 0:
		p.caption(f, p.marks[focused])
	}
	if f.Pressed(game.Back) {
		f.Sound("ui.back")
		f.Pop()
	}
}

// startsAt tells whether a landmark is the one that the page was opened to show.
func (p *chartPage) startsAt(mark world.Landmark) bool {
	return mark.Map == p.quest.Landmark || mark.Player && p.quest.ID == ""
}

func (p *chartPage) open() {
	p.charts = world.KnownCharts(p.marks)
	if i := slices.IndexFunc(p.marks, p.startsAt); i >= 0 {
		p.chart = p.marks[i].Chart
	}
}

func chartName(f *game.Frame, chart string) string {
	return f.T(f.Join("chart.", cmp.Or(chart, "first")))
}

// offerTurn draws the way to the next chart, if there is one, and tells whether it has the focus.
func (p *chartPage) offerTurn(f *game.Frame) (focused bool) {
	at := slices.Index(p.charts, p.chart)
	if len(p.charts) == 0 || len(p.charts) == 1 && at == 0 {
		return false
	}
	next := p.charts[(at+1)%len(p.charts)]
	name := chartName(f, next)
	r := game.Rect(game.StageWidth-f.Width(name)-18, 19, f.Width(name)+16, 15)
	control := f.Control(r, name, true)
	f.TextIn(r, game.AlignCentre, f.ButtonFace(r, control, true), name)
	if slices.ContainsFunc(p.marks, func(mark world.Landmark) bool { return mark.NextGoal && mark.Chart == next }) {
		f.Draw("chart.goal", r.Min.X-11, r.Min.Y+2+f.Ticks()/20%2)
	}
	switch {
	case control.Pressed:
		p.turnTo(f, at+1)
	case f.Pressed(game.NextTab):
		f.Sound("ui.move")
		p.turnTo(f, at+1)
	case f.Pressed(game.PreviousTab):
		f.Sound("ui.move")
		p.turnTo(f, at+len(p.charts)-1)
	}
	return control.Focused
}

// turnTo leaves the focus on the button, so that pressing again turns again.
func (p *chartPage) turnTo(f *game.Frame, page int) {
	p.chart = p.charts[page%len(p.charts)]
	f.Focus(chartName(f, p.charts[(page+1)%len(p.charts)]))
}

// drawRegion draws a chart's land and its roads.
func drawRegion(f *game.Frame, marks []world.Landmark, chart string, shift image.Point) {
	f.Fill(f.Bounds(), game.Moss4)
	picture := "region"
	if chart != "" {
		picture = f.Join("region.", chart)
	}
	if f.HasPicture(picture) {
		f.Draw(picture, shift.X, shift.Y)
	}
	for _, road := range [...]struct {
		colour game.Colour
		width  int
	}{{game.Cream1, 5}, {game.Cream4, 3}} {
		for _, mark := range marks {
			if mark.Chart != chart {
				continue
			}
			for _, end := range mark.Roads {
				drawRoad(f, mark.Spot.Add(shift), end.Add(shift), road.width, 1, road.colour)
			}
			for _, end := range mark.Crossings {
				drawRoad(f, mark.Spot.Add(shift), end.Add(shift), road.width-2, crossingGap, road.colour)
			}
		}
	}
}

func drawLandmark(f *game.Frame, mark world.Landmark, shift image.Point) {
	picture, look := "chart.route", game.Look{}
	if mark.Town {
		picture = "chart.town"
	}
	if !mark.Visited {
		look.Cover = game.Stone3.Alpha(200)
	}
	drawCentred(f, game.Rect(mark.Spot.X-5, mark.Spot.Y-5, 11, 11).Add(shift), picture, look)
}

const crossingGap = 6 // pixels from one of its dots to the next

func drawRoad(f *game.Frame, from, to image.Point, width, gap int, colour game.Colour) {
	// Both ends may draw it, and their dots must agree.
	if cmp.Or(to.X-from.X, to.Y-from.Y) < 0 {
		from, to = to, from
	}
	way := to.Sub(from)
	steps := max(way.X, -way.X, way.Y, -way.Y, 1)
	for i := 0; i <= min(steps, game.StageWidth); i += gap {
		at := from.Add(way.Mul(i).Div(steps))
		f.Fill(game.Rect(at.X-width/2, at.Y-width/2, width, width), colour)
	}
}

// place draws a landmark, and tells whether it has the focus.
func (p *chartPage) place(f *game.Frame, mark world.Landmark) bool {
	name, r := f.T("map."+mark.Map), game.Rect(mark.Spot.X-5, mark.Spot.Y-5, 11, 11)
	if !p.opened && p.startsAt(mark) {
		f.Focus(name)
	}
	control := f.Control(r, name, true)
	drawLandmark(f, mark, image.Point{})
	if control.Focused {
		drawCentred(f, r, "chart.cursor", game.Look{})
	}
	bob := f.Ticks() / 20 % 2
	if mark.Player {
		f.DrawWith(p.s.game.Look()+".sheet", r.Min.X-2, r.Min.Y-13-bob, game.Look{From: image.Rect(0, 0, 16, 15)})
	}
	if mark.SideQuest && mark.NextGoal {
		f.DrawWith("chart.quest", r.Min.X-12, r.Min.Y-6+bob, game.Look{Flip: true})
	} else if mark.SideQuest {
		f.Draw("chart.quest", r.Max.X+1, r.Min.Y-6+bob)
	}
	if mark.NextGoal {
		f.Draw("chart.goal", r.Max.X+1, r.Min.Y-6+bob)
	}
	if control.Pressed && mark.Town && p.s.allowed(f, p.s.game.Travel(mark.Map)) {
		f.PopTo(p.s)
	}
	return control.Focused
}

func (p *chartPage) caption(f *game.Frame, mark world.Landmark) {
	confirm := ""
	if mark.Town && mark.Visited {
		confirm = f.T("world.travel")
	}
	drawChartHead(f, f.T("map."+mark.Map), confirm)
}

// drawChartHead names what has the focus, and says what Confirm does there, if anything.
func drawChartHead(f *game.Frame, title, confirm string) {
	head := game.Rect(0, 0, game.StageWidth, 18)
	f.Fill(head, game.Ink0)
	f.TextIn(head.Add(image.Pt(7, 0)), game.AlignLeft, game.Gold3, title)
	hint := func(a game.Action, does string) {
		var r image.Rectangle
		r, head = game.CutRight(head, f.Width(does)+f.Width(f.ButtonFor(a))+21)
		f.Hint(r.Add(image.Pt(0, 1)), a, does)
	}
	hint(game.Back, f.T("world.back"))
	if confirm != "" {
		hint(game.Confirm, confirm)
	}
}
