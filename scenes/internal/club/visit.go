package club

import (
	"image"
	"maps"
	"slices"

	"linklings/battle"
	"linklings/game"
	"linklings/game/world"
	"linklings/link"
	"linklings/link/lan"
	"linklings/link/wire"
	"linklings/scenes/internal/errand"
	"linklings/scenes/internal/fight"
	"linklings/scenes/internal/linkbook"
	"linklings/scenes/internal/page"
	"linklings/scenes/internal/review"
	"linklings/scenes/internal/trade"
	"linklings/scenes/internal/versus"
)

// maxNotices is how many of the latest notices stay on the page.
const maxNotices = 3

// visit is one session, from hosting or calling until leaving.
type visit struct {
	club        *club
	session     *lan.Session
	calling     string // whom a guest is trying to reach
	rejoining   bool   // until its battle is back on screen
	portTrouble error

	status  lan.Status
	notices []error
	// match and trade are the latest that have been put on screen.
	match   *link.Match
	trade   *link.Trade
	kept    *link.Match // the latest whose replay is stored
	last    *lastBattle
	settled int // as in the status that was last acted on
	// reviewBattle opens the review of the latest match.
	reviewBattle func(*game.Frame)
	reviewing    bool
	// partner is the species that leads the peer's party.
	partner string

	lending    *lending   // a host's game, once it has been offered
	considered *lan.Offer // the latest that a guest has opened
}

// lastBattle is the last battle with this peer, for a rematch.
type lastBattle struct {
	terms  lan.Terms
	team   []battle.Creature
	result string // "" until it has been fought
}

func (*visit) Surface() game.Surface { return game.Desk }

// Close has work to do only if the game is ending, or unwinding from a bug.
func (v *visit) Close() (finish func()) {
	v.club.entered = false
	return func() {
		if err := v.hangUp(); err != nil {
			v.club.app.Log.Warn("the replay was not kept", "error", err)
		}
	}
}

// hangUp may wait two seconds for a peer that does not answer.
func (v *visit) hangUp() error {
	v.session.Close()
	v.lending.discard()
	return v.keepReplay()
}

// keepReplay stores the battle on screen, once it is over.
func (v *visit) keepReplay() error {
	if v.match == v.kept || v.match == nil {
		return nil
	}
	replay := v.match.Replay()
	if replay.Format == 0 {
		return nil
	}
	v.kept = v.match
	_, err := v.club.app.Store.AddReplay(replay)
	return err
}

// end goes back to the club's front, and gives the reason if there is one.
func (v *visit) end(f *game.Frame, reason error) {
	var unkept error
	errand.Run(f, func() error { unkept = v.hangUp(); return nil }, func(f *game.Frame) {
		f.PopTo(v.club)
		errand.Failed(f, unkept)
		errand.Failed(f, reason)
	})
}

// follow acts on what the session has done since the last frame.
func (v *visit) follow(f *game.Frame) {
	v.poll(f)
	switch {
	case v.status.Settled != v.settled:
		v.settled = v.status.Settled
		trade.Keep(f, func(*game.Frame) { v.club.readSave() }, v.club.seat)
	case v.status.Match != v.match || v.status.Trade != v.trade:
		v.showActivity(f)
	case v.status.Stage == lan.Closed:
		v.end(f, v.status.Err)
	case v.status.Stage == lan.Offering && v.session.Side() == link.Guest:
		v.followOffer(f)
	}
}

// Pin tells a player who is reviewing the last battle that the peer is waiting for them.
func (v *visit) Pin(f *game.Frame, room image.Rectangle) {
	if !v.reviewing {
		return
	}
	v.poll(f)
	var text string
	switch s := v.status; {
	case s.Peer == nil:
		return
	case v.asked():
		text = f.T("club.awaits_answer", "peer", s.Peer.Name)
	case s.Rematch && v.session.Side() == link.Host:
		text = f.T("club.wants_rematch", "peer", s.Peer.Name)
	default:
		return
	}
	top, _ := game.CutTop(room, 19)
	top = game.Centred(top, min(f.Width(text)+14, room.Dx()), 15)
	f.Box("button.on", top)
	f.TextIn(top, game.AlignCentre, game.Gold0, text)
}

func (v *visit) Run(f *game.Frame) {
	v.reviewing = false
	if !f.Covered() {
		v.follow(f)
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
		card = drawBanner(f, card, v.club.player, peer, state)
		f.Column("visit", card, func(c *game.Column) { v.rows(f, c) })
	})
	if back {
		v.leave(f)
	}
}

func (v *visit) peerTrainer() trainer {
	peer := trainer{name: v.status.Peer.Name}
	if _, known := v.club.seat.Content.Rules.Species(v.partner); known {
		peer.species = v.partner
	}
	return peer
}

func (v *visit) leave(f *game.Frame) {
	if v.status.Stage < lan.Linked {
		v.end(f, nil)
		return
	}
	f.Push(game.Ask(f.T("club.really_leave", "peer", v.status.Peer.Name), f.T("club.leave"), func(f *game.Frame) { v.end(f, nil) }))
}

func (v *visit) poll(f *game.Frame) {
	before := v.status
	v.status = v.session.Poll()
	now := v.status
	if now.Peer != before.Peer {
		if v.last = nil; now.Peer != nil {
			v.partner = now.Peer.Partner
		}
	}
	if now.Round != before.Round || now.Offer != before.Offer || now.Peer != before.Peer && now.Peer != nil {
		v.notices = nil
	}
	if now.Stage != before.Stage || now.Peer != before.Peer {
		f.ResetFocus()
		if v.asked() {
			f.Alert()
		}
	}
	if now.BackedOut != nil && v.last != nil && now.Stage == lan.Linked {
		v.last.result = "win"
	}
	v.notices = append(v.notices, now.Notices...)
	if now.Rematch && !before.Rematch {
		f.Alert()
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
	if seat := v.club.seat; seat.Content.Hooks != nil && v.club.hasSave() {
		seat.Content.Hooks.Notify(&seat.Slot.Save.State, "link_message", pairs...)
	}
}

// asked reports that the peer is waiting for this player's answer.
func (v *visit) asked() bool {
	if v.session.Side() == link.Host {
		return v.status.Stage == lan.Knocking
	}
	return v.status.Stage == lan.Proposed || v.status.Stage == lan.Offering
}

// showActivity puts a battle or trade that has just started on screen.
func (v *visit) showActivity(f *game.Frame) {
	s, a := v.status, v.club.app
	v.match, v.trade = s.Match, s.Trade
	if s.Match != nil || s.Trade != nil {
		f.Alert()
	}
	var peer linkbook.Peer
	if s.Peer != nil {
		peer = linkbook.Peer{Name: s.Peer.Name, Card: s.Peer.Card}
	}
	switch {
	case s.Match != nil:
		content, _ := v.club.contentOf(s.Content)
		v.reviewBattle = func(f *game.Frame) {
			v.reviewing = true
			review.Open(f, a, content, s.Match.Replay(), v.session.Side())
		}
		options := v.linkOptions(s.Match)
		if !v.rejoining {
			options.Versus = versus.New(s.Match.Names(), v.session.Side())
		}
		v.rejoining = false
		// It counts from its start, so that no crash loses it.
		errand.Run(f, func() error {
			if s.Peer != nil {
				v.club.credited.NoteBattle(s.Match.Token(), peer, world.OpenTeam(s.Match.Team(1-v.session.Side())))
			}
			return nil
		}, func(f *game.Frame) { f.PushSkinned(fight.Link(a, s.Match, options), game.NewSkin(a.Localise(content))) })
	case s.Trade != nil:
		before := slices.Clone(v.club.seat.Slot.Save.State.Party)
		f.Push(trade.New(a, v.club.seat, s.Trade, peer, func(*game.Frame) { v.afterTrade(before) }))
	}
}

func (v *visit) linkOptions(match *link.Match) fight.LinkOptions {
	unclocked := match.Unclocked()
	return fight.LinkOptions{
		Done: v.afterBattle, Review: v.reviewBattle,
		Menu: func(f *game.Frame, c *game.Column) {
			if match.Unclocked() && c.Button(f.T("club.start_clock")) {
				f.Pop()
				match.StartClock()
			}
		},
		Over: func(f *game.Frame) {
			if unclocked && !match.Unclocked() {
				unclocked = false
				f.Toast(f.T("club.clock_started"))
			}
		},
	}
}

// afterTrade brings the banner up to date, which could otherwise show one creature at both ends.
func (v *visit) afterTrade(before []battle.Creature) {
	v.club.readSave()
	for place, c := range v.club.seat.Slot.Save.State.Party {
		if place < len(before) && c.ID != before[place].ID && c.Species == v.partner {
			v.partner = before[place].Species
			return
		}
	}
}

func (v *visit) afterBattle(f *game.Frame) {
	errand.Run(f, v.keepReplay, nil)
	if v.last != nil {
		v.last.result = link.Outcome{Result: v.match.Replay().Result}.Word(v.session.Side())
	}
}
