package lobby

import (
	"cmp"
	"errors"
	"image"

	"linklings/assets"
	"linklings/battle"
	"linklings/game"
	"linklings/link/wire"
	"linklings/online/client"
	"linklings/online/protocol"
)

// hall is the state of the lobby's list.
type hall struct {
	filter protocol.LobbyQuery
	// asked is the query that the relay is keeping current, or nil.
	asked  *protocol.LobbyQuery
	asking bool
	advert *advert
}

// subscribe has the relay send the list only while it is on screen, or an advert awaits a room.
func (t *Tab) subscribe(shown bool) {
	h, c, query := &t.hall, t.client, t.hall.filter
	if !shown && h.advert != nil {
		shown, query = true, h.advert.query()
	}
	if h.asking || t.state.Status != client.Online || shown == (h.asked != nil) && (!shown || *h.asked == query) {
		return
	}
	var request wire.Message = protocol.LobbyHide{}
	var asked *protocol.LobbyQuery
	if shown {
		request, asked = query, &query
	}
	h.asking = true
	t.background(func() func(*game.Frame) {
		err := c.Do(t.ctx, request)
		return func(*game.Frame) {
			if h.asking = false; t.client == c && !errors.Is(err, client.Offline) {
				h.asked = asked
			}
		}
	})
}

func (t *Tab) runHall(f *game.Frame, card image.Rectangle) {
	list := t.state.Lobby
	where := f.T("online.hall.on", "relay", t.secret(t.state.Relay.Address()))
	if t.hosted != nil {
		where = f.T("online.hall.hosting")
	}
	who := f.T("online.hall.guest", "name", t.state.You.Name)
	if t.state.You.Verified {
		who = f.T("online.hall.verified", "name", t.state.You.Name)
	}
	counts := f.T("online.hall.counts", "players", number(list.Online), "rooms", number(list.Rooms))
	pane := t.frame(f, card, headline{title: dotted(who, where), detail: counts}, t.hallActions(f))

	filters, pane := game.CutTop(pane, rowHeight+2)
	t.filterBar(f, filters)
	f.Column("hall", pane, func(c *game.Column) {
		for _, entry := range list.Entries {
			t.entryRow(f, c, entry)
		}
		if len(list.Entries) == 0 {
			c.Space(max(0, pane.Dy()/2-40))
			r := c.Row(32)
			f.Draw("zipwit.icon", r.Min.X+r.Dx()/2-16, r.Min.Y)
			empty := f.T("online.hall.empty")
			if t.hall.filter != (protocol.LobbyQuery{}) {
				empty = f.T("online.hall.filtered")
			}
			for _, line := range f.Wrap(empty, c.Width()) {
				f.TextIn(c.Row(game.LineHeight-2), game.AlignCentre, game.Ink2, line)
			}
		}
	})
}

func (t *Tab) hallActions(f *game.Frame) []action {
	making := func(intent protocol.Intent) func(*game.Frame) {
		return func(*game.Frame) { t.form = &form{intent: intent} }
	}
	advert := action{label: f.T("online.hall.advertise"), do: t.advertise}
	if t.hall.advert != nil {
		advert = action{label: f.T("online.hall.unadvertise"), do: func(*game.Frame) {
			t.request(protocol.Unadvertise{}, func(*game.Frame) { t.hall.advert = nil })
		}}
	}
	leave := action{label: f.T("online.hall.disconnect"), do: t.disconnect}
	if t.hosted != nil {
		leave.label = f.T("online.hall.stop")
		leave.do = func(f *game.Frame) {
			f.Push(game.Ask(f.T("online.hall.really_stop", "others", t.hosted.others()), leave.label, t.disconnect))
		}
	}
	return []action{
		{label: f.T("online.hall.tournament"), do: making(protocol.Tournament)},
		{label: f.T("online.hall.battle"), do: making(protocol.Battle)},
		{label: f.T("online.hall.trade"), do: making(protocol.Trade)},
		{label: f.T("online.hall.join"), do: t.askInvite},
		{label: f.T("online.invite.button"), do: t.showInvite},
		{label: f.T("online.teams"), do: t.openTeams},
		{label: f.T("online.replays"), do: t.openReplays},
		{label: f.T("online.hall.you"), do: t.showAccount},
		advert,
		{label: f.T("online.own_trade.button"), do: t.tradeOwn},
		leave,
	}
}

func (t *Tab) showAccount(f *game.Frame) {
	f.Push(game.Dialog(f.T("online.hall.you"), func(f *game.Frame, c *game.Column) {
		t.nameField(f, c)
		switch relay := t.client; {
		case t.state.You.Verified:
			c.Note(f.T("online.account.verified"))
		case t.state.Accounts:
			f.Irreversible(f.T("online.account.claim"))
			if c.If(t.busy == 0).Button(f.T("online.account.claim")) {
				t.attempt(func() error { return relay.Register(t.ctx) }, nil)
			}
			c.Note(f.T("online.account.about"))
		}
		t.preferences(f, c)
		if c.Button(f.T("shell.ok")) {
			f.Pop()
		}
	}))
}

func (t *Tab) filterBar(f *game.Frame, r image.Rectangle) {
	r.Max.Y -= 2
	filter, list := &t.hall.filter, t.state.Lobby
	if pages := (list.Total + protocol.PageSize - 1) / protocol.PageSize; pages > 1 {
		var pager, back, next image.Rectangle
		pager, r = game.CutRight(r, 84)
		r.Max.X -= 2
		back, pager = game.CutLeft(pager, 20)
		next, pager = game.CutRight(pager, 20)
		f.TextIn(pager, game.AlignCentre, game.Ink1, number(list.Page+1)+"/"+number(pages))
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
	f.TextIn(value, game.AlignRight, item.Dim, cmp.Or(dotted(shown...), f.T("online.filter.all")))
	if item.Pressed {
		f.Push(game.Dialog(label, t.filters))
	}
}

func (t *Tab) filters(f *game.Frame, c *game.Column) {
	filter, before := &t.hall.filter, t.hall.filter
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

func (t *Tab) entryRow(f *game.Frame, c *game.Column, e protocol.Entry) {
	_, differs := t.arenas.Find(e.Profile)
	r := c.Row(29)
	item := f.Item(r, e.Name, true)
	if differs != nil { // greyed, though it opens to say more and to offer a remedy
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
	name, note := game.CutLeft(first, f.Width(e.Name)+18)
	drawPerson(f, name, item.Ink, e.Person)
	f.TextIn(note, game.AlignLeft, item.Dim, e.Note)
	if differs != nil {
		f.TextIn(second, game.AlignLeft, game.Flame0, dotted(t.arenaText(f, e.Profile), f.Explain(differs)))
	} else {
		f.TextIn(second, game.AlignLeft, item.Dim, t.summary(f, e.Intent, e.Profile, e.Settings))
	}
	if item.Pressed {
		f.Push(t.entryDialog(f, protocol.CodeInfo{Entry: e}))
	}
}

func entryStatus(f *game.Frame, e protocol.Entry) string {
	switch {
	case e.Code == "" && e.Intent == protocol.Trade:
		return f.T("online.hall.wants.trade")
	case e.Code == "":
		return f.T("online.hall.wants.battle")
	case e.Intent == protocol.Tournament:
		return dotted(f.T("online.hall.entrants", "n", number(e.Players)), f.T("online.stage_name", "id", string(e.Stage)))
	}
	return dotted(number(e.Players)+"/2", f.T("online.stage_name", "id", string(e.Stage)))
}
