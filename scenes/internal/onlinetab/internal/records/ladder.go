package records

import (
	"image"
	"strconv"

	"linklings/game"
	"linklings/online/client"
	"linklings/online/protocol"
	"linklings/scenes/internal/app"
	"linklings/scenes/internal/page"
)

type ladder struct {
	*Records
	protocol.LadderPage
}

func (r *Records) openOwnLadder(f *game.Frame) {
	r.openLadder(f, protocol.LadderQuery{Ladder: r.quick.Chosen()})
}

func (r *Records) openLadder(f *game.Frame, q protocol.LadderQuery) {
	fetch(r, f, (*client.Client).Ladder, q, "records.ladder.missing", func(f *game.Frame, found protocol.LadderPage) { f.Push(&ladder{r, found}) })
}

func (*ladder) Surface() game.Surface { return game.Desk }

func (l *ladder) Run(f *game.Frame) {
	page.Run(f, f.T("records.ladder.title"), func(card image.Rectangle) {
		main, side, wide := page.Split(card, 190)
		f.Column("ladder "+strconv.Itoa(l.Page), main, func(c *game.Column) {
			l.choices(f, c)
			l.places(f, c)
			if step := turnPage(f, c, l.Page, l.More); step != 0 {
				l.show(f, protocol.LadderQuery{Ladder: l.Ladder, Season: l.Season, Page: l.Page + step})
			}
			if !wide {
				c.Note(f.T("records.ladder.about"))
			}
			if c.Button(f.T("records.ladder.find")) {
				entry := app.NameEntry(f)
				entry.Title, entry.Check, entry.Done = f.T("records.ladder.find"), nil, l.OpenProfile
				f.Push(game.NewEntry(entry))
			}
		})
		if wide {
			l.poster(f, side)
		}
	})
}

func (l *ladder) show(f *game.Frame, q protocol.LadderQuery) {
	fetch(l.Records, f, (*client.Client).Ladder, q, "records.ladder.missing", func(_ *game.Frame, found protocol.LadderPage) { l.LadderPage = found })
}

// choices has a button for each part of what is shown, which offers the others.
func (l *ladder) choices(f *game.Frame, c *game.Column) {
	const mostSeasons = 100
	var labels []string
	var queries []protocol.LadderQuery
	offer := func(label string, ladder protocol.Ladder, season int) {
		labels, queries = append(labels, label), append(queries, protocol.LadderQuery{Ladder: ladder, Season: season})
	}
	switch c.Buttons(f.T("online.edition", "id", l.Edition), queueText(f, l.Queue), seasonText(f, l.Season)) {
	case 0:
		for _, edition := range l.Editions {
			offer(f.T("online.edition", "id", edition), protocol.Ladder{Edition: edition, Queue: l.Queue}, l.Season)
		}
	case 1:
		for _, queue := range protocol.Queues() {
			offer(queueText(f, queue), protocol.Ladder{Edition: l.Edition, Queue: queue}, l.Season)
		}
	case 2:
		for season := l.Seasons; season > 0 && len(labels) < mostSeasons; season-- {
			offer(seasonText(f, season), l.Ladder, season)
		}
	}
	if labels != nil {
		f.Push(game.Pick("", labels, func(f *game.Frame, i int) { l.show(f, queries[i]) }))
	}
}

func (l *ladder) places(f *game.Frame, c *game.Column) {
	const ratingWidth, scoreWidth = 44, 66
	if l.Ended != 0 {
		c.Heading(f.T("records.ladder.ended", "date", dateText(l.Ended)))
	}
	if len(l.Places) == 0 {
		c.Text(f.T("records.ladder.empty"))
		return
	}
	head := c.Row(game.LineHeight - 2)
	head.Max.X -= 5
	putRight(f, putRight(f, head, ratingWidth, game.Gold1, f.T("records.ladder.rating")), scoreWidth, game.Gold1, f.T("records.ladder.score"))
	for _, p := range l.Places {
		item := c.Item(p.Name, f.RowHeight())
		if you := l.conn.State.You; you.Verified && p.Name == you.Name {
			item.Ink = game.Sea1
		}
		rest := putRight(f, item.Rect, ratingWidth, item.Ink, strconv.Itoa(p.Rating))
		rest = putRight(f, rest, scoreWidth, item.Dim, scoreText(p.Record))
		f.TextIn(putRank(f, rest, item.Dim, p.Rank), game.AlignLeft, item.Ink, p.Name)
		if item.Pressed {
			l.OpenProfile(f, p.Name)
		}
	}
}

func (l *ladder) poster(f *game.Frame, r image.Rectangle) {
	f.Box("panel.night", r)
	cup, rest := game.CutTop(r.Inset(8), 56)
	f.Draw("cup", cup.Min.X+cup.Dx()/2-24, cup.Min.Y+4)
	leader, rest := game.CutTop(rest, 2*game.LineHeight)
	if l.Page == 0 && len(l.Places) > 0 {
		f.TextIn(leader, game.AlignCentre, game.Gold3, l.Places[0].Name)
	}
	f.Clip(rest, func() { f.Paragraph(rest.Min.X, rest.Min.Y+4, rest.Dx(), game.Snow3, f.T("records.ladder.about")) })
}
