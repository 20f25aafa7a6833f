package lobby

import (
	"linklings/game"
	"linklings/link/wire"
	"linklings/online/bracket"
	"linklings/online/client"
	"linklings/online/protocol"
	"linklings/scenes/internal/app"
	"linklings/scenes/internal/arena"
	"linklings/scenes/internal/fight"
)

// A visit is what the tab holds for one stay in a room or tournament.
type visit struct {
	code string
	// booted is the last game whose arena came up by itself.
	booted *client.Game
	// told is the last call that the player was told of.
	told      call
	partner   protocol.Seat // a room's other player, as last seen
	stage     protocol.Stage
	organiser string
	bubbles   map[string]bubble // by the speaker's id
	glance    glance
	view      view
	tree      treeView
	round     int      // the one that the list of matches shows, or 0 for the current
	seeds     []string // the organiser's order, or nil for a random one
	source    *source  // the save to trade from
	wanted    int      // a match to move the focus to
	// table is the standings of the bracket ranked, which are too slow for every tick.
	ranked  *bracket.Bracket
	table   []bracket.Standing
	awaited int // a match to watch as soon as its battle starts
}

// tick runs on every tick, whatever is on screen.
func (t *Tab) tick(f *game.Frame) {
	for range len(t.finished) {
		if then, ok := game.Poll(t.finished); ok {
			then(f)
		}
	}
	t.surveyed = t.surveyed && t.app.Tab == app.OnlineTab
	if t.refresh(f); t.client == nil {
		return
	}
	for _, notice := range t.client.Notices() {
		t.tell(f, notice)
	}
	t.subscribe(t.onScreen(f) && t.page == hallPage)
	if code := t.invite.Code; code != "" && t.state.Status == client.Online && t.arenas != nil {
		if t.invite.Code = ""; !t.state.Inside() {
			t.lookUp(code)
		}
	}
	t.announceAnswers(f)
	t.announceStage(f)
	t.announcePartner(f)
	t.answerCall(f)
	t.bootOwnGame(f)
	t.drawSignal(f)
}

// arrive starts a new visit when the player has moved.
func (t *Tab) arrive() {
	code := ""
	if s := t.state; s.Tour != nil {
		code = s.Tour.Code
	} else if s.Room != nil {
		code = s.Room.Code
	}
	if code != t.visit.code {
		t.endGlance()
		t.visit = visit{code: code, bubbles: map[string]bubble{}}
	}
}

func (t *Tab) tell(f *game.Frame, notice wire.Message) {
	switch m := notice.(type) {
	case protocol.RoomEmote:
		t.hear(f, m)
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
	case protocol.TourClosed:
		f.Toast(f.T("online.closed.tournament", "id", string(m.Reason)))
	}
}

func (t *Tab) announceStage(f *game.Frame) {
	tour := t.state.Tour
	if tour == nil {
		return
	}
	if t.organising() && t.visit.organiser != "" && t.visit.organiser != tour.Organiser && tour.Stage != protocol.Finished {
		f.Toast(f.T("online.tour.handed_over"))
	}
	if t.visit.organiser = tour.Organiser; tour.Stage == t.visit.stage {
		return
	}
	t.visit.stage, t.visit.view = tour.Stage, usualView
	switch {
	case t.onScreen(f):
		f.ResetFocus()
	case tour.Stage == protocol.Finished && !t.arena.Up():
		f.Toast(f.T("online.tour.champion", "name", t.nameOf(tour.ChampionID)))
	}
}

// bootOwnGame takes a player to their battle or trade as it starts, since their clock is running.
func (t *Tab) bootOwnGame(f *game.Frame) {
	if t.arena.Up() {
		t.leftArena = f.Ticks()
	}
	g := t.state.Game
	if g == nil || g == t.visit.booted || g.Over() || t.calling || t.arenas == nil {
		return
	}
	if t.state.Status != client.Online { // a resume names the game before requests can be made
		return
	}
	_, playing := g.Side()
	// A room's spectator came for this battle; a tournament's may prefer the bracket.
	if wanted := t.state.Tour == nil || t.state.Table == t.visit.awaited; playing || wanted && t.onScreen(f) && !t.arena.Up() {
		t.visit.booted = g
		f.Alert()
		t.boot(f, g)
	}
}

func (t *Tab) boot(f *game.Frame, g *client.Game) {
	if t.arena.Up() {
		t.arena.Leave(f)
	}
	if g.Room.Intent == protocol.Trade {
		t.openTrade(f, g)
		return
	}
	_, playing := g.Side()
	t.arena = arena.Boot(f, t.app, g, fight.LinkOptions{
		Bubble: func(f *game.Frame, side int) string { return t.saying(f, g.Room.Players[side].ID) },
		Over:   func(f *game.Frame) { t.drawTimeLimit(f, g) },
		Menu: func(f *game.Frame, c *game.Column) {
			if playing && c.Button(f.T("online.emote.button")) {
				f.Pop()
				t.pickEmote(f)
			}
			t.muteToggle(f, c)
		},
	})
}
