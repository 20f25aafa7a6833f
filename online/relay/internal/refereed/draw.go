package refereed

import (
	"linklings/link"
	"linklings/online/protocol"
	"linklings/online/relay/internal/venue"
)

// firstCountedDraw is the first step for an offer in a game that earns a rating
// or points, so that two friends cannot collect them without playing.
const firstCountedDraw = 6

// drawsFrom gives the first step in which a draw may be offered, or 0 if none may.
func drawsFrom(t *venue.Table) int {
	v := t.Venue
	switch {
	case v.Intent == protocol.Trade, t.Player(0).Bot, t.Player(1).Bot:
		return 0
	case v.Tournament != nil:
		if match, _ := v.Tournament.Bracket.Match(t.Pairing); match.Knockout() {
			return 0
		}
		return firstCountedDraw
	case v.Queue != "":
		return firstCountedDraw
	}
	return 1
}

// Draw answers battle_draw. Offers are not stored, so they lapse with a restart.
func Draw(c venue.Caller, m protocol.BattleDraw) error {
	r := battleOf(c, m.Match)
	if r == nil {
		return nil
	}
	t, step := r.t, r.referee.Step()
	if from := drawsFrom(t); from == 0 || step < from {
		return protocol.Refusal{Reason: protocol.WrongStage}
	}
	t.Play(func() {
		switch {
		case !r.offers.Take(t.Side(c.Member()), step, m.Say):
		case m.Say == link.AcceptDraw:
			r.referee.AgreeDraw()
			r.followUp()
		default:
			r.tellOffers(t.Players()...)
		}
	})
	return nil
}

func (r *battleRunner) tellOffers(players ...*venue.Member) {
	if r.offers != (link.DrawOffers{}) {
		r.t.Venue.Send(protocol.DrawOffers{Match: r.t.Match.Token, Sides: r.offers}, players...)
	}
}
