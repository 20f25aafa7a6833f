package records

import (
	"image"
	"strconv"

	"linklings/game"
	"linklings/online/client"
	"linklings/online/protocol"
	"linklings/scenes/internal/onlinetab/internal/widgets"
	"linklings/scenes/internal/page"
)

type events struct {
	*Records
	protocol.PastEvents
}

func (r *Records) openEvents(f *game.Frame) {
	fetch(r, f, (*client.Client).PastEvents, 0, "records.events.missing", func(f *game.Frame, list protocol.PastEvents) { f.Push(&events{r, list}) })
}

func (*events) Surface() game.Surface { return game.Desk }

func (l *events) Run(f *game.Frame) {
	page.Run(f, f.T("records.events.title"), func(card image.Rectangle) {
		f.Column("events "+strconv.Itoa(l.Page), card, func(c *game.Column) {
			if len(l.Events) == 0 {
				c.Text(f.T("records.events.empty"))
			}
			for _, e := range l.Events {
				l.row(f, c, e)
			}
			if step := turnPage(f, c, l.Page, l.More); step != 0 {
				fetch(l.Records, f, (*client.Client).PastEvents, l.Page+step, "records.events.missing", func(_ *game.Frame, list protocol.PastEvents) { l.PastEvents = list })
			}
		})
	})
}

func (l *events) row(f *game.Frame, c *game.Column, e protocol.PastEvent) {
	title := eventTitle(f, e)
	item := c.Item(title, 29)
	icon, words := game.CutLeft(item.Rect, 23)
	f.DrawWith("icon.cup", icon.Min.X, icon.Min.Y+3, game.Look{Zoom: 2})
	first, second := game.CutTop(words, 12)
	f.TextIn(putRight(f, first, 0, item.Dim, dateText(e.Ended)), game.AlignLeft, item.Ink, title)
	outcome := f.T("records.events.unfinished")
	if e.Champion.Name != "" {
		outcome = f.T("records.events.won_by", "name", e.Champion.Name)
	}
	f.TextIn(second, game.AlignLeft, item.Dim, widgets.Dotted(outcome, eventTerms(f, e)))
	if item.Pressed {
		l.openEvent(f, e.Code)
	}
}

func eventTitle(f *game.Frame, e protocol.PastEvent) string {
	if e.Title != "" {
		return e.Title
	}
	return f.T("online.join.title", "id", string(protocol.Tournament), "name", e.Founder)
}

func eventTerms(f *game.Frame, e protocol.PastEvent) string {
	return widgets.Dotted(f.T("online.hall.entrants", "n", strconv.Itoa(e.Entrants)), f.T("online.format_name", "id", string(e.Format)), f.T("online.edition", "id", e.Edition))
}

type event struct {
	*Records
	protocol.PastEvent
}

func (r *Records) openEvent(f *game.Frame, code string) {
	fetch(r, f, (*client.Client).PastEvent, code, "records.events.missing", func(f *game.Frame, e protocol.PastEvent) { f.Push(&event{r, e}) })
}

func (*event) Surface() game.Surface { return game.Desk }

func (e *event) Run(f *game.Frame) {
	page.Run(f, f.T("online.tour.standings"), func(card image.Rectangle) {
		top, card := game.CutTop(card, 33)
		top.Max.Y -= 3
		widgets.DrawHeadline(f, top, widgets.Headline{Title: widgets.Dotted(eventTitle(f, e.PastEvent), dateText(e.Ended)), Detail: eventTerms(f, e.PastEvent)})
		f.Column("standings", card, func(c *game.Column) {
			for _, s := range e.Standings {
				item := c.Item(s.Name, f.RowHeight())
				rest := putRight(f, item.Rect, 0, item.Dim, scoreText(s.Record))
				widgets.DrawPerson(f, putRank(f, rest, item.Dim, s.Rank), item.Ink, s.Person)
				if item.Pressed && s.Verified {
					e.OpenProfile(f, s.Name)
				}
			}
		})
	})
}
