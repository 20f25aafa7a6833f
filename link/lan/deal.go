package lan

import (
	"crypto/sha256"
	"encoding/binary"
	"encoding/hex"
	"fmt"
	"slices"

	"linklings/link"
	"linklings/link/wire"
)

// deal is a round of terms on its way to a battle or trade. Each side seals its
// team before it sees the other's.
type deal struct {
	mayAsk    bool // the peer, about pending trades: on linking, and once a sitting
	asking    bool // this side has asked, and has had no rulings
	round     int  // as the wire numbers it, from 1 on each link
	stake     Stake
	team      team
	theirSeal string
	dropped   bool // the link, while teams were being shown
}

// token names the round's battle or sitting. Both hellos' nonces go into it, so
// neither side can make it repeat.
func (s *Session) token() string {
	nonces := [2]link.Nonce{}
	nonces[s.side], nonces[1-s.side] = s.ours.Nonce, s.theirs.Nonce
	sum := sha256.Sum256(slices.Concat(nonces[link.Host][:], nonces[link.Guest][:]))
	return fmt.Sprintf("%x-%d", sum[:16], s.deal.round)
}

func (s *Session) sealOf(side int, t team) string {
	sum := sha256.Sum256(fmt.Appendf(nil, "%s\n%d\n%s\n%s", s.token(), side, t.Nonce, t.Party))
	return hex.EncodeToString(sum[:])
}

// seal fixes the player's stake. A trade shows its party later, round by round.
func (s *Session) seal(stake Stake) string {
	var party sealedParty
	if !s.now.Terms.Trade {
		party.Creatures = stake.Party
	}
	s.deal.stake, s.deal.team = stake, team{s.deal.round, encode(party), link.NewNonce()}
	return s.sealOf(s.side, s.deal.team)
}

// contentFor gives the content that terms are played on, with their rules in its profile.
func (s *Session) contentFor(terms Terms) (Content, error) {
	peer := s.now.Peer
	if terms.Trade && peer.CanTrade {
		return s.config.Content, nil
	}
	i := slices.IndexFunc(peer.Contents, func(g Content) bool { return g.Profile.Fingerprint == terms.Fingerprint })
	if terms.Trade || i < 0 {
		return Content{}, s.aboutPeer("link.terms.unplayable")
	}
	game := peer.Contents[i]
	if _, known := game.Rules.Ruleset(terms.Ruleset); !known || terms.Rentals && len(game.Rentals) == 0 {
		return Content{}, s.aboutPeer("link.terms.unplayable")
	}
	game.Profile.Ruleset, game.Profile.Rule = terms.Ruleset, terms.Rule
	return game, terms.Rule.Check()
}

func checkStake(game Content, terms Terms, stake Stake) error {
	if terms.Trade {
		return nil
	}
	if terms.Rentals && !game.rents(stake.Party) {
		return &link.Refusal{Key: "link.terms.not_rented"}
	}
	return game.Rules.CheckTeam(stake.Party, terms.Rule)
}

func (s *Session) openRound(round int, terms Terms, game Content) {
	s.deal.round, s.deal.dropped = round, false
	s.now.Stage, s.now.Terms, s.now.Content = Proposed, terms, game
	s.now.Round++
	s.now.Rematch, s.now.BackedOut = false, nil
}

func (s *Session) propose(terms Terms, stake Stake) {
	if s.activity.over() {
		s.endActivity()
	}
	if s.side != link.Host || s.now.Stage != Linked {
		return
	}
	game, err := s.contentFor(terms)
	if err == nil {
		err = checkStake(game, terms, stake)
	}
	if err != nil {
		s.notice(err)
		return
	}
	s.openRound(s.deal.round+1, terms, game)
	s.send(propose{s.deal.round, terms, s.seal(stake)})
}

func (s *Session) proposed(m propose) bool {
	if s.side != link.Guest || m.Round <= s.deal.round || s.now.Stage != Linked && s.now.Stage != Playing {
		return false
	}
	s.followHost()
	if s.now.Stage == Closed {
		return true
	}
	game, err := s.contentFor(m.Terms)
	if err != nil {
		s.notice(err)
		s.send(withdraw{m.Round})
		return true
	}
	s.openRound(m.Round, m.Terms, game)
	s.deal.theirSeal = m.Seal
	return true
}

// followHost is for a host that has moved on. It has left what went before, if that was not over.
func (s *Session) followHost() {
	s.activity.deliver(link.Arrival{Side: link.Host, Line: link.Bye()})
	s.endActivity()
}

func (s *Session) accept(round int, stake Stake) {
	if s.side != link.Guest || s.now.Stage != Proposed || round != s.now.Round {
		return
	}
	if err := checkStake(s.now.Content, s.now.Terms, stake); err != nil {
		s.notice(err)
		return
	}
	s.send(accept{s.deal.round, s.seal(stake)})
	s.await(Starting)
}

func (s *Session) accepted(m accept) bool {
	if s.side != link.Host || s.now.Stage != Proposed || m.Round != s.deal.round {
		return false
	}
	s.deal.theirSeal = m.Seal
	s.send(s.deal.team)
	s.await(Starting)
	return true
}

func (s *Session) withdraw(round int) {
	if s.now.Stage == Proposed && round == s.now.Round {
		s.send(withdraw{s.deal.round})
		s.now.Stage = Linked
	}
}

func (s *Session) withdrawn(m withdraw) bool {
	if m.Round == s.deal.round && s.side == link.Host && s.showingTeams() {
		s.claimForfeit()
		return true
	}
	// A host's withdrawal may cross the guest's acceptance.
	crossed := s.now.Stage == Starting && s.side == link.Guest
	if m.Round != s.deal.round || s.now.Stage != Proposed && !crossed {
		return false
	}
	s.now.Stage = Linked
	s.notice(s.aboutPeer("link.terms.withdrawn"))
	return true
}

// showingTeams reports that a battle is agreed, and that a seal is still to be opened.
func (s *Session) showingTeams() bool { return s.now.Stage == Starting && !s.now.Terms.Trade }

// claimForfeit gives the battle to a host that has shown its team and will not see the guest's.
func (s *Session) claimForfeit() {
	if s.side == link.Host && s.showingTeams() {
		s.now.Stage, s.now.BackedOut = Linked, s.now.Peer
		s.notice(s.aboutPeer("link.terms.backed_out"))
	}
}

func (s *Session) revealed(m team) bool {
	switch {
	case m.Round != s.deal.round:
		return false
	case s.now.Stage != Starting:
		return s.activity.isMatch() // it is sent again after an outage
	case s.sealOf(1-s.side, m) != s.deal.theirSeal:
		s.part(s.aboutPeer("link.terms.false_team"))
	case s.now.Terms.Trade:
		s.answerTeam()
		s.startTrade()
	default:
		if err := s.startBattle(m); err != nil {
			s.refuseTeam(err)
		}
	}
	return true
}

func (s *Session) refuseTeam(fault error) {
	if s.side == link.Host {
		s.conn.Send(link.Bye())
	} else {
		s.send(withdraw{s.deal.round})
	}
	s.notice(s.aboutPeer("link.terms.illegal_team"))
	s.notice(fault)
	s.claimForfeit()
	s.now.Stage = Linked
}

// answerTeam opens the guest's seal. The host's is opened first.
func (s *Session) answerTeam() {
	if s.side == link.Guest {
		s.send(s.deal.team)
	}
}

func (s *Session) startBattle(theirs team) error {
	setup := link.Setup{Token: s.token(), Rules: s.now.Content.Rules, Profile: s.now.Content.Profile}
	setup.Names[s.side], setup.Names[1-s.side] = s.ours.Name, s.now.Peer.Name
	// The player's own team is read back from the wire too, so both games start from the same bytes.
	for side, shown := range map[int]team{s.side: s.deal.team, 1 - s.side: theirs} {
		party, err := wire.Decode[sealedParty](shown.Party)
		if err != nil {
			return &link.Refusal{Key: "link.terms.unreadable_team", Cause: err}
		}
		// An illegal team must not buy the host a look at the guest's.
		if err := checkStake(s.now.Content, s.now.Terms, Stake{Party: party.Creatures}); err != nil {
			return err
		}
		setup.Teams[side] = party.Creatures
		setup.Seed ^= int(binary.BigEndian.Uint32(shown.Nonce[:]) >> 2)
	}
	s.answerTeam()
	return s.startMatch(setup)
}

func (s *Session) askRematch() {
	if s.side == link.Guest && s.wishFor(s.deal.round) {
		s.send(rematch{s.deal.round})
	}
}

// wishFor notes that the guest would like a round's battle again.
func (s *Session) wishFor(round int) bool {
	if round == 0 || round != s.deal.round || s.now.Stage != Linked && s.now.Stage != Playing {
		return false
	}
	s.now.Rematch = true
	return true
}
