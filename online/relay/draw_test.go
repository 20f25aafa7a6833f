package relay

import (
	"testing"
	"time"

	"linklings/battle"
	"linklings/link"
	"linklings/online/bracket"
	"linklings/online/protocol"
)

func (p *player) draw(word link.DrawWord) protocol.BattleDraw {
	return protocol.BattleDraw{Match: p.match, Say: word}
}

func (p *player) sayDraw(word link.DrawWord) {
	p.send(p.draw(word))
	followAll(p)
}

// dawdle has both players switch back and forth until a step is open, so that nobody wins first.
func dawdle(step int, ann, bob *player) {
	playUntil(func() bool { return ann.atStep(1)() && bob.owes() }, ann, bob)
	for ann.step < step {
		ann.choose(ann.options[len(ann.options)-1])
		bob.choose(bob.options[len(bob.options)-1])
		followAll(ann, bob)
	}
}

func TestAnAgreedDrawEndsTheBattleAndItsReplayVerifies(t *testing.T) {
	onFakeClock(t, Limits{}, func(r *rig) {
		ann, bob := r.duel(protocol.Settings{})
		sam := r.player("Sam")
		sam.send(protocol.RoomJoin{Code: ann.room.Code, As: protocol.Spectator, Profile: r.profile()})
		ann.refused(ann.draw(link.OfferDraw), protocol.WrongStage) // while orders are picked
		dawdle(2, ann, bob)
		followAll(sam)
		bob.sayDraw(link.AcceptDraw)
		ann.sayDraw(link.OfferDraw)
		ann.sayDraw(link.AcceptDraw)
		sam.sayDraw(link.AcceptDraw)
		equal(r.t, "the result before Bob accepts", bob.result(), "none")
		equal(r.t, "the offers that Sam heard of", sam.offers, link.DrawOffers{})

		bob.drop()
		bob.offers = link.DrawOffers{}
		bob.comeBack()
		equal(r.t, "the offer stands after a resume", bob.offers[0].Stands(bob.step), true)
		bob.sayDraw(link.AcceptDraw)
		equal(r.t, "the result", sam.result(), "draw_agreed")
		replay := sam.fetch(sam.results[0].Replay)
		must(r.t, replay.Verify(r.rules))
		equal(r.t, "the replay's result", replay.Result, battle.Draw)
	})
}

func TestOffersLapseAndCannotBeUsedToPester(t *testing.T) {
	onFakeClock(t, Limits{}, func(r *rig) {
		ann, bob := r.duel(protocol.Settings{})
		dawdle(1, ann, bob)
		ann.sayDraw(link.OfferDraw)
		r.outage(time.Second)
		ann.comeBack()
		bob.comeBack()
		bob.sayDraw(link.AcceptDraw)
		equal(r.t, "the result after a restart", bob.result(), "none")

		for step := 1; step < 10; step++ {
			dawdle(step, ann, bob)
			ann.sayDraw(link.OfferDraw)
			if step == 1 {
				bob.sayDraw(link.DeclineDraw)
				bob.sayDraw(link.AcceptDraw)
			}
		}
		bob.sayDraw(link.AcceptDraw)
		equal(r.t, "the result", bob.result(), "none")
		equal(r.t, "Ann's last offer", bob.offers[0], link.DrawOffer{Count: link.MaxDrawOffers, Until: 6})
	})
}

func TestADrawIsOfferedOnlyWhereTheFormatAllowsOne(t *testing.T) {
	for format, allowed := range map[bracket.Format]bool{bracket.Single: false, bracket.Double: false, bracket.Swiss: true} {
		onFakeClock(t, Limits{}, func(r *rig) {
			players := r.tournament(protocol.Settings{Format: format}, "Ann", "Bob")
			ann, bob := players[0], players[1]
			start(players...)
			dawdle(5, ann, bob)
			ann.refused(ann.draw(link.OfferDraw), protocol.WrongStage)
			dawdle(6, ann, bob)
			equal(r.t, "the players are told that they may", ann.drawsFrom > 0, allowed)
			if !allowed {
				ann.refused(ann.draw(link.OfferDraw), protocol.WrongStage)
				return
			}
			ann.sayDraw(link.OfferDraw)
			bob.sayDraw(link.AcceptDraw)
			match := bob.tour.Bracket.Matches[0]
			if !match.Drawn || match.How != link.DrawAgreed {
				r.t.Fatalf("the match is %+v", match)
			}
		})
	}
	onFakeClock(t, Limits{}, func(r *rig) {
		ann := r.player("Ann")
		ann.send(protocol.RoomCreate{Profile: r.profile()}, protocol.AddBot{Party: ann.party()}, protocol.RoomReady{Party: ann.party()})
		playUntil(ann.atStep(1), ann)
		ann.refused(ann.draw(link.OfferDraw), protocol.WrongStage)
	})
}

func TestAnAgreedDrawIsRatedButNotAtOnce(t *testing.T) {
	onFakeClock(t, Limits{}, func(r *rig) {
		ann, bob := r.named("Ann"), r.named("Bob")
		r.meet(ann, bob, protocol.OwnTeams, false)
		dawdle(1, ann, bob)
		ann.refused(ann.draw(link.OfferDraw), protocol.WrongStage)
		dawdle(6, ann, bob)
		ann.sayDraw(link.OfferDraw)
		bob.sayDraw(link.AcceptDraw)
		equal(r.t, "Ann's standing", ann.rated(), "1500 0-0-1")
	})
}
