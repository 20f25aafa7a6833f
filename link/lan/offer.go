package lan

import (
	"encoding/json"
	"io"

	"linklings/link"
	"linklings/link/wire"
)

// Recipe says how a host's game is made.
type Recipe struct {
	Edition string `json:"edition" wire:"required,max=64"`
	Cart    string `json:"cart,omitempty" wire:"max=64"`
	// Mods are ids in load order, the cart's pins among them.
	Mods []string `json:"mods,omitempty" wire:"max=256,each=64"`
}

// Offer is the mods and the cart of a host's game, for a guest who lacks them.
type Offer struct {
	Recipe Recipe `json:"recipe" wire:"required"`
	// Files describe each as an index does. The session does not read them.
	Files []json.RawMessage `json:"files" wire:"min=1,max=64"`
}

// Borrowed is a host's game as its guest has loaded it, for battles on one link.
type Borrowed struct {
	Recipe  Recipe
	Content Content
}

// Sent is how far a host has come with one file of its offer.
type Sent struct {
	File  int
	Bytes int64
}

// filesOffer opens an offer. Those of one link are numbered from 1.
type filesOffer struct {
	Number int `json:"offer" wire:"required,min=1"`
	Offer
}

// filesEnd takes back or turns down an offer.
type filesEnd struct {
	Number int `json:"offer" wire:"required,min=1"`
}

// filesTaken tells the host of the game that its guest can now battle on too.
type filesTaken struct {
	Number      int      `json:"offer" wire:"required,min=1"`
	Fingerprint string   `json:"fingerprint" wire:"required,max=64"`
	Rentals     []string `json:"rentals,omitempty" wire:"max=256,each=64"`
}

func (filesOffer) Type() string { return "files_offer" }
func (filesEnd) Type() string   { return "files_end" }
func (filesTaken) Type() string { return "files_taken" }

// offering is a link's latest offer.
type offering struct {
	number int
	files  []*io.SectionReader // the host's
	// receipt came with the last piece, and must come back with the next request.
	receipt link.Nonce
	awaited *awaitedPiece // by the guest
}

// Offer tells the guest of files that it may fetch, which must stay readable
// while the stage is Offering.
func (s *Session) Offer(offer *Offer, files []*io.SectionReader) {
	s.actor.Do(func() { s.offer(offer, files) })
}

// EndOffer takes back or turns down an offer that a status showed.
func (s *Session) EndOffer(offer *Offer) {
	s.actor.Do(func() {
		if s.stands(offer) {
			s.send(filesEnd{s.offering.number})
			s.closeOffer()
		}
	})
}

// Borrow ends an offer whose game the guest has loaded. Both can then battle on it.
func (s *Session) Borrow(offer *Offer, game Content) { s.actor.Do(func() { s.borrow(offer, game) }) }

// Stands reports that neither player has ended an offer.
func (s *Session) Stands(offer *Offer) bool {
	s.mu.Lock()
	defer s.mu.Unlock()
	return s.status.Stage == Offering && s.status.Offer == offer
}

func (s *Session) stands(offer *Offer) bool { return s.now.Stage == Offering && s.now.Offer == offer }

func (s *Session) isOpen(number int) bool {
	return s.now.Stage == Offering && number == s.offering.number
}

func (s *Session) offer(offer *Offer, files []*io.SectionReader) {
	if s.activity.over() {
		s.endActivity()
	}
	if s.side != link.Host || s.now.Stage != Linked {
		return
	}
	number := s.offering.number + 1
	line, err := wire.Encode(filesOffer{number, *offer})
	if err == nil {
		_, err = s.messages.Decode(line)
	}
	if err != nil {
		s.notice(&link.Refusal{Key: "link.offer.too_long", Cause: err})
		return
	}
	s.conn.Send(line)
	s.openOffer(number, offer)
	s.offering.files = files
}

func (s *Session) offered(m filesOffer) bool {
	free := s.now.Stage == Linked || s.now.Stage == Playing
	if s.side != link.Guest || !free || m.Number <= s.offering.number || s.config.Borrowed != nil {
		return false
	}
	s.followHost()
	if s.now.Stage != Closed {
		s.openOffer(m.Number, &m.Offer)
	}
	return true
}

func (s *Session) openOffer(number int, offer *Offer) {
	s.offering = offering{number: number}
	s.now.Stage, s.now.Offer, s.now.Sent = Offering, offer, Sent{}
}

func (s *Session) closeOffer() {
	s.offering.abandon()
	s.now.Stage = Linked
}

func (s *Session) offerEnded(m filesEnd) bool {
	if !s.isOpen(m.Number) {
		return false
	}
	s.closeOffer()
	if s.side == link.Host {
		s.notice(s.aboutPeer("link.offer.declined"))
	} else {
		s.notice(s.aboutPeer("link.offer.withdrawn"))
	}
	return true
}

func (s *Session) borrow(offer *Offer, game Content) {
	if s.side != link.Guest || !s.stands(offer) {
		return
	}
	s.config.Borrowed = &Borrowed{offer.Recipe, game}
	s.ours.Borrowed, s.ours.Rentals = game.Profile.Fingerprint, s.config.rentalDigests()
	s.send(filesTaken{s.offering.number, s.ours.Borrowed, s.ours.Rentals})
	s.now.Peer = s.describe(s.conn, s.theirs)
	s.closeOffer()
}

// offerTaken may have crossed the host's taking the offer back, and whatever it
// offered or proposed next. A guest who has taken one offer ignores any other.
func (s *Session) offerTaken(m filesTaken) bool {
	between := s.now.Stage == Linked || s.now.Stage == Offering || s.now.Stage == Proposed
	if s.side != link.Host || !between || s.theirs.Borrowed != "" || m.Number > s.offering.number {
		return false
	}
	s.theirs.Borrowed, s.theirs.Rentals = m.Fingerprint, m.Rentals
	s.now.Peer = s.describe(s.conn, s.theirs)
	if s.now.Stage == Offering {
		s.closeOffer()
	}
	return true
}
