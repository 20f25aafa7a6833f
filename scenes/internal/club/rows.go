package club

import (
	"linklings/battle"
	"linklings/game"
	"linklings/link"
	"linklings/link/lan"
	"linklings/scenes/internal/errand"
)

// rows fills the page for the stage that the session is at.
func (v *visit) rows(f *game.Frame, c *game.Column) {
	s, hosting := v.status, v.session.Side() == link.Host
	for _, notice := range v.notices {
		c.Coloured(game.Sea1, f.Explain(notice))
	}
	decides := v.asked() || s.Stage == lan.Linked && hosting
	if s.Stage != lan.Waiting && (!decides || v.last != nil) {
		parkFocus(f, c)
	}
	switch {
	case s.Stage == lan.Waiting && hosting:
		v.waiting(f, c)
	case s.Stage == lan.Knocking && hosting:
		v.linkRequested(f, c)
	case s.Stage == lan.Connecting:
		c.Text(f.T("club.connecting", "address", v.calling))
	case s.Stage == lan.Knocking:
		c.Text(f.T("club.knocking"))
		drawCode(f, c, s.Code)
	case s.Stage == lan.Linked:
		v.linked(f, c, hosting)
	case s.Stage == lan.Offering && hosting:
		v.offering(f, c)
	case s.Stage == lan.Offering:
		v.offered(f, c)
	case s.Stage == lan.Proposed && hosting:
		c.Heading(f.T("club.offered", "peer", s.Peer.Name))
		v.describe(f, c)
		if c.Button(f.T("club.withdraw")) {
			v.session.Withdraw(s.Round)
		}
	case s.Stage == lan.Proposed:
		v.proposed(f, c)
	default:
		c.Text(f.T("club.moment"))
	}
}

// parkFocus gives the focus a place that does nothing, so that one press too
// many takes nothing back while the peer is waited for, and starts no rematch.
func parkFocus(f *game.Frame, c *game.Column) { f.Control(c.Row(3), "", true) }

func (v *visit) waiting(f *game.Frame, c *game.Column) {
	c.Heading(f.T("club.waiting"))
	c.Note(f.T("club.addresses"))
	for _, address := range v.session.Addresses() {
		if text := lan.ShowAddress(address); c.Link(v.club.hiddenIfStreaming(f, text), f.T("club.copy")) {
			f.Copy(text)
		}
	}
	if v.portTrouble != nil {
		c.Note(f.Explain(v.portTrouble) + " " + f.T("club.other_port"))
	}
}

func (v *visit) linkRequested(f *game.Frame, c *game.Column) {
	guest := v.status.Peer
	c.Heading(f.T("club.knock", "peer", guest.Name))
	drawCode(f, c, v.status.Code)
	switch c.Buttons(f.T("club.admit"), f.T("club.decline")) {
	case 0:
		v.session.Admit(guest)
	case 1:
		v.session.Decline(guest)
	}
	c.Note(f.T("club.from", "address", v.club.hiddenIfStreaming(f, guest.Address.Addr().String()), "transport", guest.Transport))
	v.differences(f, c)
}

func (v *visit) differences(f *game.Frame, c *game.Column) {
	if peer := v.status.Peer; peer.Borrowed {
		v.sharedGame(f, c, peer)
		return
	}
	for _, difference := range v.status.Peer.Differences {
		c.Warn(f.Explain(difference))
	}
}

// sharedGame stands for the differences once the guest has borrowed the host's game.
func (v *visit) sharedGame(f *game.Frame, c *game.Column, peer *lan.Peer) {
	key := "club.offer.borrowed"
	if v.session.Side() == link.Host {
		key = "club.offer.lent"
	}
	c.Coloured(game.Moss1, f.T(key, "peer", peer.Name))
	if peer.CanTrade && peer.Fingerprint != v.club.seat.Content.Profile().Fingerprint {
		c.Note(f.T("club.offer.trades"))
	}
}

func (v *visit) linked(f *game.Frame, c *game.Column, hosting bool) {
	peer, afterBattle := v.status.Peer, v.last != nil && v.last.result != ""
	c.Heading(f.T("club.linked", "peer", peer.Name) + " · " + f.T("club.over", "transport", peer.Transport))
	if afterBattle {
		c.Text(f.T("club.result." + v.last.result))
	}
	if !hosting {
		c.Text(f.T("club.host_chooses", "peer", peer.Name))
		if afterBattle && v.status.Rematch {
			c.Note(f.T("club.rematch_asked"))
		} else if afterBattle && c.Button(f.T("club.ask_rematch")) {
			v.session.AskRematch()
		}
		v.offerReview(f, c, afterBattle)
		drawCode(f, c, v.status.Code)
		v.differences(f, c)
		v.whyNoTrades(f, c)
		return
	}
	if afterBattle && v.status.Rematch {
		c.Coloured(game.Sea1, f.T("club.wants_rematch", "peer", peer.Name))
	}
	if afterBattle && c.Button(f.T("club.rematch")) {
		v.session.Propose(v.last.terms, lan.Stake{Party: v.last.team})
	}
	if c.If(len(peer.Contents) > 0).Button(f.T("club.battle")) {
		f.Push(v.termsDialog(f, peer))
	}
	if c.If(peer.CanTrade).Button(f.T("club.trade")) {
		v.withParty(f, func(stake lan.Stake) { v.session.Propose(lan.Terms{Trade: true}, stake) })
	}
	v.offerButton(f, c)
	v.offerReview(f, c, afterBattle)
	drawCode(f, c, v.status.Code)
	v.differences(f, c)
	v.whyNoTrades(f, c)
}

func (v *visit) offerReview(f *game.Frame, c *game.Column, afterBattle bool) {
	if afterBattle && v.reviewBattle != nil && c.Button(f.T("review.last")) {
		v.reviewBattle(f)
	}
}

func (v *visit) whyNoTrades(f *game.Frame, c *game.Column) {
	switch peer := v.status.Peer; {
	case !v.club.hasSave():
		c.Note(f.T("club.no_save"))
	case !peer.CanTrade && len(peer.Contents) > 0:
		c.Note(f.T("club.peer_no_save", "peer", peer.Name))
	}
}

// withParty saves the game and puts its party forward for trading.
func (v *visit) withParty(f *game.Frame, then func(lan.Stake)) {
	var stake lan.Stake
	errand.Run(f, func() (err error) {
		stake.Party, stake.Boxed, err = v.club.seat.Ready()
		return err
	}, func(*game.Frame) { then(stake) })
}

func (v *visit) proposed(f *game.Frame, c *game.Column) {
	s := v.status
	heading, again := "club.offers_battle", ""
	if s.Terms.Trade {
		heading = "club.offers_trade"
	} else if v.last != nil && v.last.terms == s.Terms {
		again = f.T("club.same_team")
	}
	c.Heading(f.T(heading, "peer", s.Peer.Name))
	v.describe(f, c)
	if usual := gameOf(v.club.seat.Content, v.club.app.Options.Rulesets).Profile; s.Terms.Fingerprint == usual.Fingerprint && s.Terms.Ruleset != usual.Ruleset {
		c.Warn(f.T("club.other_ruleset", "id", usual.Ruleset))
	}
	accept := func(stake lan.Stake) { v.session.Accept(s.Round, stake) }
	switch pressed := c.Buttons(again, f.T("club.accept"), f.T("club.decline")); {
	case pressed == 0:
		accept(lan.Stake{Party: v.last.team})
	case pressed == 1 && s.Terms.Trade:
		v.withParty(f, accept)
	case pressed == 1:
		v.pickTeam(f, s.Content, s.Terms, func(team []battle.Creature) { accept(lan.Stake{Party: team}) })
	case pressed == 2:
		v.session.Withdraw(s.Round)
	}
	// Someone in the middle could accept and propose before the guest has looked.
	drawCode(f, c, s.Code)
	if s.Terms.Trade {
		v.differences(f, c)
	}
}
