package onlinetab_test

import (
	"testing"

	"linklings/game"
	"linklings/online/bracket"
	"linklings/online/client"
	"linklings/online/protocol"
)

// playAndReview plays a battle out, and takes the offer at its end.
func (p player) playAndReview() {
	p.Until("the offer of a review", func() bool { p.Fight(); return p.InBattle() && p.Offers("Review") })
	p.Press("Review")
}

func TestATournamentWithholdsAReviewAndCallsThePlayerOutOfIt(t *testing.T) {
	invite, dawn := startRelay(t), edition("dawn")
	organiser := connect(t, invite, "Olive", dawn)
	code := organiser.organise(protocol.Settings{Format: bracket.RoundRobin, BestOf: 3, NoShow: 3600, Clock: 600})
	p := launch(t, "Wren")
	p.enter(invite, code)
	p.Press("Enter")
	organiser.await(func(s client.State) bool { return len(s.Tour.Players) == 1 })
	connect(t, invite, "Bea", dawn).join(code).play()
	organiser.do(protocol.TourStart{})
	p.Press("Ready!")
	p.playAndReview()
	p.See("both teams are secret")
	p.See("Your match with Bea is called")
	p.Tick(40)
	p.Shot("online-review-withheld")
	p.Press("Ready!")
	p.Until("the next game", p.InBattle)
}

func TestARoomsBattleIsReviewedAndItsReplayKeepsTheSignalOffTheNames(t *testing.T) {
	p := launch(t, "Wren")
	p.enter(startRelay(t), "")
	p.do("Battle")
	for _, label := range []string{"Team size", "Create"} {
		p.Press(label)
	}
	p.do("Add a bot")
	p.Press("One bot")
	p.do("Ready!")
	p.playAndReview()
	p.See("Review · Wren v ")
	p.Until("the review", func() bool { return p.Offers("Watch turn") })
	p.look("review")

	p.Press("Watch turn")
	p.Press("Pause")
	shot := p.StageShot("online-signal-replay")
	dark := func(x, y int) bool { return shot.RGBAAt(x, y).G < 128 }
	if !dark(game.StageWidth-2, 37) || dark(game.StageWidth-2, 1) {
		p.Fatalf("the signal is not under the far name alone")
	}
}
