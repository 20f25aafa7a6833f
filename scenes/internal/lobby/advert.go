package lobby

import (
	"slices"

	"linklings/game"
	"linklings/loader"
	"linklings/online/protocol"
)

// An advert is the player's standing request for a partner. The protocol has
// no answer to one but to open a room, so the tab looks out for those.
type advert struct {
	protocol.Advertise
	told map[string]bool // by the room's code
}

// query asks for the rooms that might suit.
func (a *advert) query() protocol.LobbyQuery {
	return protocol.LobbyQuery{Intent: a.Intent, Edition: a.Profile.Edition, Kind: a.Profile.Kind, Open: true}
}

func (t *Tab) advertise(f *game.Frame) {
	intents := []protocol.Intent{protocol.Battle, protocol.Trade}
	t.pickArena(f, func(f *game.Frame, content *loader.Content) {
		f.Push(game.Pick(f.T("online.hall.advertise"), []string{f.T("online.hall.wants.battle"), f.T("online.hall.wants.trade")}, func(_ *game.Frame, i int) {
			wish := protocol.Advertise{Intent: intents[i], Profile: content.Profile()}
			t.request(wish, func(*game.Frame) { t.hall.advert = &advert{wish, map[string]bool{}} })
		}))
	})
}

// announceAnswers tells the player, wherever they are, of each room that suits their advert.
func (t *Tab) announceAnswers(f *game.Frame) {
	a := t.hall.advert
	if a == nil {
		return
	}
	fresh := false
	for _, e := range t.state.Lobby.Entries {
		if e.Code == "" || a.told[e.Code] || !e.Open || e.Intent != a.Intent || e.Profile.Fingerprint != a.Profile.Fingerprint {
			continue
		}
		if a.told[e.Code] = true; !fresh {
			fresh = true
			f.Alert()
			f.Toast(f.T("online.hall.answered", "name", e.Name))
		}
	}
}

func (t *Tab) answerAdvert(f *game.Frame, c *game.Column, e protocol.Entry, content *loader.Content) {
	if c.If(e.ID != t.state.You.ID).Button(f.T("online.join.make_room")) {
		f.Pop()
		t.form = &form{intent: e.Intent, answers: e.ID, note: protocol.CleanNote(f.T("online.join.for", "name", e.Name))}
		t.setup.arena, t.setup.public, t.setup.playing = slices.Index(t.arenas, content), true, true
	}
}
