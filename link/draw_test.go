package link

import (
	"testing"
	"testing/synctest"

	"linklings/battle"
	"linklings/link/internal/linktest"
)

func say(m *Match, word DrawWord) {
	settled(m).Draws.Say(word)
	synctest.Wait()
}

func stepBoth(host, guest *Match) {
	for _, m := range []*Match{host, guest} {
		if status := settled(m); len(status.Options) > 0 {
			m.Choose(status.Step, status.Options[len(status.Options)-1])
		}
	}
	synctest.Wait()
}

func TestBothGamesAgreeOnADrawWhoeverHasChosen(t *testing.T) {
	for chosen := range 3 {
		synctest.Test(t, func(t *testing.T) {
			rules := rulesOf(t, 2)
			host, guest := playPair(t, setupOf(rules, 3, 3), 0)
			say(host, OfferDraw)
			stepBoth(host, guest)
			if chosen < 2 {
				[]*Match{host, guest}[chosen].Choose(2, battle.UseMove(0))
			}
			say(guest, AcceptDraw)
			for _, m := range []*Match{host, guest} {
				if end := settled(m).Outcome; end == nil || *end != (Outcome{Result: battle.Draw, How: DrawAgreed, Step: 2}) {
					t.Fatalf("the outcome is %+v", end)
				}
				replay := m.Replay()
				linktest.Must(t, replay.Verify(rules))
				replay.Result = battle.Side0Wins
				if replay.Verify(rules) == nil {
					t.Error("an agreed draw with a winner verifies")
				}
			}
		})
	}
}

func TestNoDrawWithoutAStandingOffer(t *testing.T) {
	for name, before := range map[string]func(host, guest *Match){
		"none":     func(_, _ *Match) {},
		"its own":  func(_, guest *Match) { say(guest, OfferDraw) },
		"declined": func(host, guest *Match) { say(host, OfferDraw); say(guest, DeclineDraw); say(host, OfferDraw) },
		"lapsed":   func(host, guest *Match) { say(host, OfferDraw); stepBoth(host, guest); stepBoth(host, guest) },
		"a fourth": func(host, guest *Match) {
			for range MaxDrawOffers {
				say(host, OfferDraw)
				stepBoth(host, guest)
				stepBoth(host, guest)
			}
			say(host, OfferDraw)
		},
	} {
		synctest.Test(t, func(t *testing.T) {
			host, guest := playPair(t, setupOf(rulesOf(t, 1), 3, 3), 0)
			before(host, guest)
			say(guest, AcceptDraw)
			if settled(host).Outcome != nil || settled(guest).Outcome != nil {
				t.Errorf("%s: the battle ended", name)
			}
		})
	}
}

func TestAnAcceptanceCountsNeitherAfterAnOutageNorAfterARevealNorForAnotherStep(t *testing.T) {
	accept := func(step int) Arrival { return Arrival{Side: Guest, Line: encode(drawMessage{step, AcceptDraw})} }
	synctest.Test(t, func(t *testing.T) {
		peer := newTap()
		host := play(t, MatchConfig{Setup: setupOf(rulesOf(t, 1), 3, 3), Channel: peer})
		say(host, OfferDraw)
		for _, arrival := range []Arrival{accept(2), {Dropped: true}, {Restored: true}, accept(1)} {
			peer.in <- arrival
		}
		if end := settled(host).Outcome; end != nil {
			t.Errorf("the outcome is %+v", end)
		}
	})

	f, err := NewFollower(setupOf(rulesOf(t, 1), 3, 3))
	linktest.Must(t, err)
	secret := Secret{Choice: battle.UseMove(0)}
	_, err = f.Feed(Host, encode(drawMessage{1, OfferDraw}))
	linktest.Must(t, err)
	for _, side := range []int{Host, Guest, Guest} {
		_, err = f.Feed(side, f.Speak(side, secret))
		linktest.Must(t, err)
	}
	if _, err = f.Feed(Guest, accept(1).Line); err == nil || f.Outcome() != nil {
		t.Error("a draw was accepted after the reveal")
	}
}

func TestABotDeclinesADraw(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		pipe, setup := Pipe(), setupOf(rulesOf(t, 1), 3, 3)
		host := play(t, MatchConfig{Setup: setup, Channel: pipe[Host]})
		play(t, MatchConfig{Setup: setup, Side: Guest, Channel: pipe[Guest], Auto: battle.NewAI(battle.Novice, 1).Choose})
		say(host, OfferDraw)
		if status := settled(host); !status.Draws.Offers[Host].Declined || status.Outcome != nil {
			t.Errorf("the offers are %+v", status.Draws.Offers)
		}
	})
}
