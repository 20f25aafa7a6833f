package link

import (
	"errors"

	"linklings/battle"
)

// A DrawWord is what a player says about a draw.
type DrawWord string

// The words. The last two answer the other side's offer.
const (
	OfferDraw   DrawWord = "offer"
	AcceptDraw  DrawWord = "accept"
	DeclineDraw DrawWord = "decline"
)

// Check refuses a word that is none of the three.
func (w DrawWord) Check() error {
	if w != OfferDraw && w != AcceptDraw && w != DeclineDraw {
		return errors.New("say: must be offer, accept or decline")
	}
	return nil
}

const (
	// MaxDrawOffers is how many each player may make in one battle.
	MaxDrawOffers = 3
	// offerSteps is how long an offer stands. One step would not do, since the
	// other side may have chosen already.
	offerSteps = 2
)

// A DrawOffer is one side's latest.
type DrawOffer struct {
	// Count is how many the side has made.
	Count int `json:"count,omitempty"`
	// Until is the last step in which it can be accepted.
	Until    int  `json:"until,omitempty"`
	Declined bool `json:"declined,omitempty"`
}

// Stands reports whether the offer can be answered in a step.
func (o DrawOffer) Stands(step int) bool { return o.Count > 0 && step <= o.Until && !o.Declined }

// MayFollow reports whether the side may make another in a step.
func (o DrawOffer) MayFollow(step int) bool { return o.Count < MaxDrawOffers && step > o.Until }

// DrawOffers are both sides', on a LAN and on a relay alike.
type DrawOffers [2]DrawOffer

// Take hears a side's word, and reports whether it counts. An AcceptDraw that counts ends the battle.
func (d *DrawOffers) Take(side, step int, word DrawWord) bool {
	own, theirs := &d[side], &d[other(side)]
	switch {
	case word == OfferDraw && own.MayFollow(step):
		*own = DrawOffer{Count: own.Count + 1, Until: step + offerSteps - 1}
		return true
	case word == DeclineDraw && theirs.Stands(step):
		theirs.Declined = true
		return true
	}
	return word == AcceptDraw && theirs.Stands(step)
}

// Draws is what a player's scene needs to agree a draw.
type Draws struct {
	// Say is nil where there can be none. It does not block.
	Say func(DrawWord)
	// From is the first step in which one may be offered.
	From   int
	Offers DrawOffers
}

// drawMessage is a LAN player's word on a draw.
type drawMessage struct {
	Step int      `json:"step" wire:"required,min=1"`
	Say  DrawWord `json:"say" wire:"required,max=16"`
}

func (drawMessage) Type() string { return "draw" }

func (m drawMessage) Check() error { return m.Say.Check() }

// takeDrawWord counts a word only before its sender's reveal. The other game
// cannot have played the step by then, so both hear it in the same one.
func (f *Follower) takeDrawWord(side int, m drawMessage) error {
	if m.Step != f.Step() || f.seats[side].revealed != nil || !f.offers.Take(side, m.Step, m.Say) {
		return ErrStale
	}
	if m.Say == AcceptDraw {
		f.cutShort(battle.Draw, DrawAgreed)
	}
	return nil
}

// sayDraw is never said again after a reconnection, when offers have lapsed.
func (m *Match) sayDraw(word DrawWord) {
	if m.timing.interrupted {
		return
	}
	line := encode(drawMessage{m.follower.Step(), word})
	if _, err := m.follower.Feed(m.config.Side, line); err == nil {
		m.config.Channel.Send(line)
	}
}

// lapseOffers is for a link that goes or returns: a relaunched game would not know its own offer.
func (m *Match) lapseOffers() {
	for side := range m.follower.offers {
		m.follower.offers[side].Until = 0
	}
}

func (m *Match) draws() Draws {
	say := func(word DrawWord) { m.actor.Do(func() { m.sayDraw(word) }) }
	return Draws{Say: say, From: 1, Offers: m.follower.offers}
}
