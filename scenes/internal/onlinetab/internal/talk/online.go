package talk

import (
	"strconv"

	"linklings/game"
	"linklings/online/protocol"
	"linklings/scenes/internal/onlinetab/internal/widgets"
)

// refreshTicks is how often the list is asked for again while it is open.
const refreshTicks = 10 * 60

// onlineList is a page of those who are online.
type onlineList struct {
	talk    *Talk
	query   protocol.PeopleQuery
	page    protocol.PeoplePage
	problem error
	askedAt int
	asking  bool
	// shown is the query that page answers, or nil before the first answer.
	shown *protocol.PeopleQuery
}

// ShowOnline implements widgets.Talk.
func (t *Talk) ShowOnline(f *game.Frame) {
	list := &onlineList{talk: t}
	f.Push(t.dialog(f.T("talk.online.title"), list.run))
}

func (list *onlineList) refresh(f *game.Frame) {
	if list.asking || list.shown != nil && *list.shown == list.query && f.Ticks()-list.askedAt < refreshTicks {
		return
	}
	conn, relay, query := list.talk.conn, list.talk.conn.Client, list.query
	list.asking = true
	conn.Tasks.Go(func() func(*game.Frame) {
		page, err := relay.People(conn.Context, query)
		return func(f *game.Frame) {
			list.page, list.problem, list.shown, list.askedAt, list.asking = page, err, &query, f.Ticks(), false
		}
	})
}

func (list *onlineList) run(f *game.Frame, c *game.Column) {
	list.refresh(f)
	if c.Field(f.T("talk.online.find"), &list.query.Prefix, game.Entry{Max: protocol.MaxName}) {
		list.query.Page = 0
	}
	switch {
	case list.problem != nil:
		c.Warn(f.Explain(list.problem))
	case list.shown != nil:
		c.Heading(f.T("talk.online.count", "n", strconv.Itoa(list.page.Total)))
	}
	for _, p := range list.page.People {
		list.row(f, c, p)
	}
	if page := list.page; page.Total > protocol.PeoplePageSize {
		row := c.Row(f.RowHeight())
		if f.Button(game.Cell(row, 2, 1, 2, 0), "←", page.Page > 0) {
			list.query.Page = page.Page - 1
		}
		if f.Button(game.Cell(row, 2, 1, 2, 1), "→", (page.Page+1)*protocol.PeoplePageSize < page.Total) {
			list.query.Page = page.Page + 1
		}
	}
	switch c.Buttons(f.T("talk.settings.title"), f.T("talk.close")) {
	case 0:
		list.talk.showSettings(f)
	case 1:
		f.Pop()
	}
}

func (list *onlineList) row(f *game.Frame, c *game.Column, p protocol.Presence) {
	item, status := c.Item(p.Name, f.RowHeight()), "talk.online.free"
	switch {
	case p.ID == list.talk.conn.State.You.ID:
		status = "talk.online.you"
	case p.Busy:
		status = "talk.online.busy"
	case p.Unwilling:
		status = "talk.online.unwilling"
	}
	place, name := game.CutRight(item.Rect, f.Width(f.T(status))+6)
	f.TextIn(place, game.AlignRight, item.Dim, f.T(status))
	widgets.DrawPerson(f, name, item.Ink, p.Person)
	if item.Pressed {
		list.talk.showPerson(f, p, false)
	}
}
