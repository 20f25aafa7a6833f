package club

import (
	"image"
	"maps"
	"slices"

	"linklings/battle"
	"linklings/game"
	"linklings/link"
	"linklings/link/lan"
	"linklings/link/wire"
	"linklings/scenes/internal/fight"
	"linklings/scenes/internal/page"
	"linklings/scenes/internal/trade"
)

// maxNotices is how many of the latest notices stay on the page.
const maxNotices = 3

// visit is one session, from hosting or calling until leaving.
type visit struct {
	club        *club
	session     *lan.Session
	calling     string // whom a guest is trying to reach
	portTrouble error

	status  lan.Status
	notices []error
	// match and trade are the latest that have been put on screen.
	match *link.Match
	trade *link.Trade
	last  *bout
}

// bout is the last battle with this peer, for a rematch.
type bout struct {
	terms  lan.Terms
	team   []battle.Creature
	result string // "" until it has been fought
}

func (*visit) Surface() game.Surface { return game.Desk }

func (v *visit) Close() {
	v.session.Close()
	v.keepReplay()
	v.club.entered = false
}

// keepReplay stores the battle on screen, once it is over. Doing so twice is harmless.
func (v *visit) keepReplay() {
	if v.match == nil {
		return
	}
	if replay := v.match.Replay(); replay.Format != 0 {
		if _, err := v.club.app.Store.AddReplay(replay); err != nil {
			v.notices = append(v.notices, err)
		}
	}
}

func (v *visit) Run(f *game.Frame) {
	if !f.Covered() {
		if v.poll(f); v.status.Stage == lan.Closed && v.match == v.status.Match && v.trade == v.status.Trade {
			f.Pop()
			f.Push(game.Notice(f.Explain(v.status.Err)))
			return
		}
		v.showActivity(f)
	}
	f.Music("hall")
	back := page.Draw(f, f.T("club.title"), func(card image.Rectangle) {
		peer, state := trainer{}, searching
		if v.status.Peer != nil {
			peer, state = v.peerTrainer(), calling
		}
		if v.status.Stage >= lan.Linked {
			state = joined
		}
		card = drawBanner(f, card, v.club.player(), peer, state)
		f.Column("visit", card, func(c *game.Column) { v.rows(f, c) })
	})
	if back {
		v.leave(f)
	}
}

func (v *visit) peerTrainer() trainer {
	peer := trainer{name: v.status.Peer.Name}
	if _, known := v.club.seat.Content.Rules.Species(v.status.Peer.Partner); known {
		peer.species = v.status.Peer.Partner
	}
	return peer
}

func (v *visit) leave(f *game.Frame) {
	if v.status.Stage < lan.Linked {
		f.Pop()
		return
	}
	f.Push(game.Ask(f.T("club.really_leave", "peer", v.status.Peer.Name), f.T("club.leave"), func(f *game.Frame) { f.PopTo(v.club) }))
}

func (v *visit) poll(f *game.Frame) {
	before := v.status
	v.status = v.session.Poll()
	now := v.status
	if now.Peer != before.Peer {
		v.last = nil
	}
	if now.Round != before.Round || now.Peer != before.Peer && now.Peer != nil {
		v.notices = nil
	}
	if now.Stage != before.Stage || now.Peer != before.Peer {
		f.ResetFocus()
		if v.asked() {
			f.Sound("notice")
		}
	}
	v.notices = append(v.notices, now.Notices...)
	if len(now.Notices) > 0 {
		// One of them may be a pending trade's settling.
		if err := v.club.seat.Settle(); err != nil {
			v.notices = append(v.notices, err)
		}
	}
	v.notices = v.notices[max(len(v.notices)-maxNotices, 0):]
	for _, message := range now.Unknown {
		v.tellMods(message)
	}
}

func (v *visit) tellMods(message wire.Unknown) {
	pairs := []string{"type", message.Name}
	for _, field := range slices.Sorted(maps.Keys(message.Fields)) {
		pairs = append(pairs, field, message.Fields[field])
	}
	if seat := v.club.seat; seat.Content.Hooks != nil {
		seat.Content.Hooks.Notify(&seat.Slot.Save.State, "link_message", pairs...)
	}
}

// asked reports that the peer is waiting for this player's answer.
func (v *visit) asked() bool {
	if v.session.Side() == link.Host {
		return v.status.Stage == lan.Knocking
	}
	return v.status.Stage == lan.Proposed
}

// showActivity puts a battle or trade that has just started on screen.
func (v *visit) showActivity(f *game.Frame) {
	s, a := v.status, v.club.app
	fresh := s.Match != v.match || s.Trade != v.trade
	v.match, v.trade = s.Match, s.Trade
	switch {
	case fresh && s.Match != nil:
		content, _ := v.club.contentOf(s.Game)
		f.PushSkinned(fight.Link(a, s.Match, fight.LinkOptions{Done: v.fought}), game.NewSkin(a.Dress(content)))
	case fresh && s.Trade != nil:
		peer := ""
		if s.Peer != nil {
			peer = s.Peer.Name
		}
		f.Push(trade.New(a, v.club.seat, s.Trade, peer, nil))
	}
}

func (v *visit) fought(*game.Frame) {
	v.keepReplay()
	if v.last != nil {
		v.last.result = link.Outcome{Result: v.match.Replay().Result}.Word(v.session.Side())
	}
}
