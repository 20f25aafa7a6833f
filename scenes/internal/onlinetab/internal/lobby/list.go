package lobby

import (
	"cmp"
	"errors"
	"image"
	"slices"
	"strconv"
	"time"

	"linklings/assets"
	"linklings/battle"
	"linklings/game"
	"linklings/link/wire"
	"linklings/online/client"
	"linklings/online/protocol"
	"linklings/scenes/internal/onlinetab/internal/connection"
	"linklings/scenes/internal/onlinetab/internal/library"
	"linklings/scenes/internal/onlinetab/internal/records"
	"linklings/scenes/internal/onlinetab/internal/table"
	"linklings/scenes/internal/onlinetab/internal/widgets"
)

// List is the page of what is on.
type List struct {
	conn    *connection.Connection
	ui      *widgets.Kit
	library *library.Library
	trades  *table.Trades
	records *records.Records
	form    *Form
	joiner  *Joiner
	advert  *Advert

	filter protocol.LobbyQuery
	// asked is the query that the relay is keeping current, or nil.
	asked  *protocol.LobbyQuery
	asking bool
}

// Subscribe has the relay send the list only while it is on screen, or an advert awaits a room.
func (page *List) Subscribe(shown bool) {
	c, query := page.conn.Client, page.filter
	if !shown && page.advert.current != nil {
		shown, query = true, page.advert.current.query()
	}
	upToDate := page.asked == nil
	if shown {
		upToDate = page.asked != nil && *page.asked == query
	}
	if upToDate || page.asking || page.conn.State.Status != client.Online {
		return
	}
	var request wire.Message = protocol.LobbyHide{}
	var asked *protocol.LobbyQuery
	if shown {
		request, asked = query, &query
	}
	if shown && page.asked == nil {
		page.fetchScheduled()
	}
	page.asking = true
	page.conn.Tasks.Go(func() func(*game.Frame) {
		err := c.Do(page.conn.Context, request)
		return func(*game.Frame) {
			page.asking = false
			if page.conn.Client == c && !errors.Is(err, client.Offline) {
				page.asked = asked
			}
		}
	})
}

// Run draws the page.
func (page *List) Run(f *game.Frame, card image.Rectangle) {
	list := page.conn.State.Lobby
	where := f.T("online.hall.on", "relay", page.conn.Secret(page.conn.State.Relay.Address()))
	if page.conn.Hosted != nil {
		where = f.T("online.hall.hosting")
	}
	who := f.T("online.hall.guest", "name", page.conn.State.You.Name)
	if page.conn.State.You.Verified {
		who = f.T("online.hall.verified", "name", page.conn.State.You.Name)
	}
	counts := f.T("online.hall.counts", "players", strconv.Itoa(list.Online), "rooms", strconv.Itoa(list.Rooms))
	pane := page.ui.Header(f, card, widgets.Headline{Title: widgets.Dotted(who, where), Detail: counts}, page.actions(f))

	filters, pane := game.CutTop(pane, f.RowHeight()+2)
	page.filterBar(f, filters)
	f.Column("lobby", pane, func(c *game.Column) {
		entries := page.entries()
		for _, entry := range entries {
			page.entryRow(f, c, entry)
		}
		if len(entries) == 0 {
			c.Space(max(0, pane.Dy()/2-40))
			r := c.Row(32)
			f.Draw("zipwit.icon", r.Min.X+r.Dx()/2-16, r.Min.Y)
			empty := f.T("online.hall.empty")
			if page.filter != (protocol.LobbyQuery{}) {
				empty = f.T("online.hall.filtered")
			}
			for _, line := range f.Wrap(empty, c.Width()) {
				f.TextIn(c.Row(game.LineHeight-2), game.AlignCentre, game.Ink2, line)
			}
		}
	})
}

func (page *List) actions(f *game.Frame) []widgets.Action {
	making := func(intent protocol.Intent) func(*game.Frame) {
		return func(*game.Frame) { page.form.open(draft{intent: intent}) }
	}
	advertise := widgets.Action{Label: f.T("online.hall.advertise"), Do: page.advert.place}
	if page.advert.current != nil {
		advertise = widgets.Action{Label: f.T("online.hall.unadvertise"), Do: func(*game.Frame) {
			page.conn.Request(protocol.Unadvertise{}, func(*game.Frame) { page.advert.current = nil })
		}}
	}
	leave := widgets.Action{Label: f.T("online.hall.disconnect"), Do: page.conn.Disconnect}
	if page.conn.Hosted != nil {
		leave.Label = f.T("online.hall.stop")
		leave.Do = func(f *game.Frame) {
			f.Push(game.Ask(f.T("online.hall.really_stop", "others", strconv.Itoa(page.conn.Hosted.Others())), leave.Label, page.conn.Disconnect))
		}
	}
	var tradeRoom, ownTrade []widgets.Action
	if !page.conn.App.InBrowser() {
		tradeRoom = []widgets.Action{{Label: f.T("online.hall.trade"), Do: making(protocol.Trade)}}
		ownTrade = []widgets.Action{{Label: f.T("online.own_trade.button"), Do: page.trades.BetweenOwnSaves}}
	}
	return slices.Concat([]widgets.Action{
		{Label: f.T("online.hall.tournament"), Do: making(protocol.Tournament)},
		{Label: f.T("online.hall.battle"), Do: making(protocol.Battle)},
	}, tradeRoom, []widgets.Action{
		{Label: f.T("online.hall.join"), Do: func(f *game.Frame) { askInvite(f, page.conn) }},
		{Label: f.T("online.invite.button"), Do: page.ui.ShowInvite},
	}, page.ui.Talk.LobbyActions(f), page.records.Actions(f), []widgets.Action{
		{Label: f.T("online.teams"), Do: page.library.OpenTeams},
		{Label: f.T("online.replays"), Do: page.library.OpenReplays},
		page.ui.AccountAction(f),
		advertise,
	}, ownTrade, []widgets.Action{leave})
}

func (page *List) filterBar(f *game.Frame, r image.Rectangle) {
	r.Max.Y -= 2
	filter, list := &page.filter, page.conn.State.Lobby
	if pages := (list.Total + protocol.PageSize - 1) / protocol.PageSize; pages > 1 {
		var pager, back, next image.Rectangle
		pager, r = game.CutRight(r, 84)
		r.Max.X -= 2
		back, pager = game.CutLeft(pager, 20)
		next, pager = game.CutRight(pager, 20)
		f.TextIn(pager, game.AlignCentre, game.Ink1, strconv.Itoa(list.Page+1)+"/"+strconv.Itoa(pages))
		if f.Button(back, "←", list.Page > 0) {
			filter.Page = list.Page - 1
		}
		if f.Button(next, "→", list.Page+1 < pages) {
			filter.Page = list.Page + 1
		}
	}
	label := f.T("online.filter.title")
	item := f.Item(r, label, true)
	var shown []string
	if filter.Intent != "" {
		shown = append(shown, f.T("online.intent_name", "id", string(filter.Intent)))
	}
	if filter.Edition != "" {
		shown = append(shown, f.T("online.edition", "id", filter.Edition))
	}
	if filter.Kind != "" {
		shown = append(shown, f.T("online.kind_name", "id", filter.Kind))
	}
	if filter.Open {
		shown = append(shown, f.T("online.filter.open"))
	}
	name, value := game.CutLeft(item.Rect, f.Width(label)+8)
	f.TextIn(name, game.AlignLeft, item.Ink, label)
	f.TextIn(value, game.AlignRight, item.Dim, cmp.Or(widgets.Dotted(shown...), f.T("online.filter.all")))
	if item.Pressed {
		f.Push(game.Dialog(label, page.filters))
	}
}

func (page *List) filters(f *game.Frame, c *game.Column) {
	filter, before := &page.filter, page.filter
	orAll := func(key string) func(string) string {
		return func(id string) string {
			if id == "" {
				return f.T("online.filter.all")
			}
			return f.T(key, "id", id)
		}
	}
	intent := string(filter.Intent)
	game.Choose(c, f.T("online.filter.intent"), &intent, orAll("online.intent_name"), "", string(protocol.Tournament), string(protocol.Battle), string(protocol.Trade))
	filter.Intent = protocol.Intent(intent)
	game.Choose(c, f.T("online.filter.edition"), &filter.Edition, orAll("online.edition"), append([]string{""}, assets.Editions()...)...)
	game.Choose(c, f.T("online.filter.kind"), &filter.Kind, orAll("online.kind_name"), "", battle.KindVanilla, battle.KindCart)
	c.Toggle(f.T("online.filter.open"), &filter.Open)
	if *filter != before {
		filter.Page = 0
	}
	if c.Button(f.T("shell.ok")) {
		f.Pop()
	}
}

func (page *List) entryRow(f *game.Frame, c *game.Column, e protocol.Entry) {
	_, differs := page.library.ArenaFor(e)
	offered := library.Offers(e, differs)
	r := c.Row(29)
	person, remark := e.Person, e.Note
	if e.Regular.ID != "" {
		person.Name, remark = e.Note, widgets.RegularText(f, e.Regular)
	}
	if page.joiner.hasEntered(e.Code) {
		remark = widgets.Dotted(f.T("online.when.entered"), remark)
	}
	if page.joiner.organises(e.Code) {
		remark = widgets.Dotted(f.T("online.when.yours"), remark)
	}
	item := f.Item(r, person.Name, true)
	if differs != nil && !offered { // greyed, though it opens to say more and to offer a remedy
		item.Ink = f.ButtonFace(r, item.Control, false)
		item.Dim = item.Ink
	}
	icon, words := game.CutLeft(item.Rect, 23)
	picture := map[protocol.Intent]string{protocol.Tournament: "icon.cup", protocol.Trade: "icon.link"}[e.Intent]
	f.DrawWith(cmp.Or(picture, "icon.fight"), icon.Min.X, icon.Min.Y+3, game.Look{Zoom: 2})
	first, second := game.CutTop(words, 12)
	status := entryStatus(f, e)
	place, first := game.CutRight(first, f.Width(status)+6)
	f.TextIn(place, game.AlignRight, item.Dim, status)
	name, note := game.CutLeft(first, f.Width(person.Name)+18)
	widgets.DrawPerson(f, name, item.Ink, person)
	f.TextIn(note, game.AlignLeft, item.Dim, remark)
	switch {
	case offered:
		f.TextIn(second, game.AlignLeft, game.Sea1, library.OfferText(f, "online.left_cart.brief", e.Cart))
	case differs != nil:
		f.TextIn(second, game.AlignLeft, game.Flame0, widgets.Dotted(page.library.ArenaText(f, e.Profile), f.Explain(differs)))
	default:
		f.TextIn(second, game.AlignLeft, item.Dim, page.library.Summary(f, e.Intent, e.Profile, e.Settings))
	}
	if item.Pressed {
		f.Push(page.joiner.entryDialog(f, protocol.CodeInfo{Entry: e}))
	}
}

func entryStatus(f *game.Frame, e protocol.Entry) string {
	switch {
	case e.Code == "" && e.Intent == protocol.Trade:
		return f.T("online.hall.wants.trade")
	case e.Code == "":
		return f.T("online.hall.wants.battle")
	case e.Queue != "":
		return widgets.Dotted(f.T("quick.queue_name", "id", string(e.Queue)), f.T("online.stage_name", "id", string(e.Stage)))
	case e.Stage == protocol.Registering && e.Settings.Starts.Wall().After(time.Now()):
		return widgets.Dotted(f.T("online.hall.entrants", "n", strconv.Itoa(e.Players)), widgets.WhenText(f, e.Settings.Starts))
	case e.Intent == protocol.Tournament:
		return widgets.Dotted(f.T("online.hall.entrants", "n", strconv.Itoa(e.Players)), f.T("online.stage_name", "id", string(e.Stage)))
	}
	return widgets.Dotted(strconv.Itoa(e.Players)+"/2", f.T("online.stage_name", "id", string(e.Stage)))
}
