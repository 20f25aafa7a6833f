package onlinetab

import (
	"linklings/game"
	"linklings/link/wire"
	"linklings/online/client"
	"linklings/online/protocol"
	"linklings/scenes/internal/app"
)

// tick runs on every tick, whatever is on screen.
func (t *Tab) tick(f *game.Frame) {
	conn := t.conn
	if !t.started {
		t.started = true
		if conn.Resume(f) {
			t.library.Load()
		}
	}
	conn.Tasks.Finish(f)
	if conn.App.Tab != app.OnlineTab { // another tab may install a cart
		t.library.Current = false
	}
	conn.Refresh(f)
	if !conn.App.InBrowser() {
		t.meetings.Tick()
	}
	t.quick.Tick(f, t.onScreen(f) && t.page == listPage && !f.Covered() && t.naming.settled())
	t.lobby.Reminders.Announce(f, t.onScreen(f))
	if conn.Client == nil {
		return
	}
	for _, notice := range conn.Client.Notices() {
		t.tell(f, notice)
		t.talk.Tell(f, notice)
	}
	shown := t.onScreen(f)
	t.lobby.List.Subscribe(shown && t.page == listPage)
	conn.AnnounceRouter(f)
	t.naming.check(f)
	t.useInviteCode()
	if shown && t.page == roomPage {
		t.records.AnnounceRating()
	}
	t.showLinkedReplay()
	t.lobby.Advert.AnnounceAnswers(f)
	t.tournament.AnnounceStage(f, shown)
	t.tournament.Remind(f)
	t.room.AnnouncePartner(f)
	t.talk.Tick(f, shown)
	t.calls.Announce(f, shown && !t.talk.ChatOpen())
	t.library.OfferMissingCart(f)
	t.table.OpenWhenDue(f, shown, t.calls.Showing)
	t.badge.draw(f)
}

// useInviteCode offers the venue that an invite named, once that can be asked.
func (t *Tab) useInviteCode() {
	code := t.conn.Invite.Code
	if code == "" || !t.naming.settled() || t.conn.State.Status != client.Online || t.library.Arenas == nil {
		return
	}
	t.conn.Invite.Code = ""
	switch {
	case t.conn.State.Inside():
	case t.conn.App.InBrowser() && code == t.linkedCode():
		t.lobby.Joiner.Arrive(code, t.conn.App.Watch)
	default:
		t.lobby.Joiner.LookUp(code)
	}
}

// tellFailure says why the connection ended, unless the start page is about to.
func (t *Tab) tellFailure(f *game.Frame) {
	if t.conn.App.Tab != app.OnlineTab || t.seenAt < f.Ticks()-1 {
		f.Toast(f.Explain(t.conn.Problem))
	}
}

func (t *Tab) tell(f *game.Frame, notice wire.Message) {
	switch m := notice.(type) {
	case protocol.RoomEmote:
		t.table.Emotes.Receive(f, m, t.onScreen(f) && t.page == roomPage || t.table.Arena.Up())
	case protocol.RoomClosed:
		f.Toast(f.T("online.closed.room", "id", string(m.Reason)))
	case protocol.TradeOutcome:
		f.Sound("notice")
		if m.Done {
			f.Toast(f.T("online.trade.went_through"))
		} else {
			f.Toast(f.T("online.trade.fell_through"))
		}
	case client.LateTrade:
		f.Sound("notice")
		f.Toast(f.T("link.trade.settled_late"))
	case protocol.Refusal:
		if m.Reason == protocol.TradeUnknown {
			f.Toast(f.T("online.trade.unknown"))
		}
	case protocol.TourReadmitted:
		t.lobby.Joiner.OfferReturn(f, m)
	case protocol.TourSummons:
		t.lobby.Reminders.Summon(f, m)
	case protocol.TourPlaceLost:
		t.lobby.Joiner.LosePlace(f, m)
	case protocol.TourClosed:
		f.Toast(f.T("online.closed.tournament", "id", string(m.Reason)))
	}
}
