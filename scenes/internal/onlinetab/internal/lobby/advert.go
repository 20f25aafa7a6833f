package lobby

import (
	"linklings/game"
	"linklings/loader"
	"linklings/online/protocol"
	"linklings/scenes/internal/onlinetab/internal/connection"
	"linklings/scenes/internal/onlinetab/internal/library"
)

// An Advert is the player's standing request for a partner. The protocol has
// no answer to one but to open a room, so the game looks out for those.
type Advert struct {
	conn    *connection.Connection
	library *library.Library
	current *wish // or nil
}

// A wish is what was advertised, and the rooms that the player has been told of.
type wish struct {
	protocol.Advertise
	told map[string]bool // by the room's code
}

// query asks for the rooms that might suit.
func (a *wish) query() protocol.LobbyQuery {
	return protocol.LobbyQuery{Intent: a.Intent, Edition: a.Profile.Edition, Kind: a.Profile.Kind, Open: true}
}

func (ad *Advert) place(f *game.Frame) {
	intents := []protocol.Intent{protocol.Battle, protocol.Trade}
	ad.library.PickArena(f, func(f *game.Frame, content *loader.Content) {
		advertise := func(_ *game.Frame, i int) {
			m := protocol.Advertise{Intent: intents[i], Profile: content.Profile()}
			ad.conn.Request(m, func(*game.Frame) { ad.current = &wish{m, map[string]bool{}} })
		}
		if ad.conn.App.InBrowser() { // which cannot trade
			advertise(f, 0)
			return
		}
		f.Push(game.Pick(f.T("online.hall.advertise"), []string{f.T("online.hall.wants.battle"), f.T("online.hall.wants.trade")}, advertise))
	})
}

// AnnounceAnswers tells the player, wherever they are, of each room that suits their advert.
func (ad *Advert) AnnounceAnswers(f *game.Frame) {
	a := ad.current
	if a == nil {
		return
	}
	fresh := false
	for _, e := range ad.conn.State.Lobby.Entries {
		if e.Code == "" || a.told[e.Code] || !e.Open || e.Intent != a.Intent || e.Profile.Fingerprint != a.Profile.Fingerprint {
			continue
		}
		a.told[e.Code] = true
		if !fresh {
			fresh = true
			f.Alert()
			f.Toast(f.T("online.hall.answered", "name", e.Name))
		}
	}
}
