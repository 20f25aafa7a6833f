package club

import (
	"testing"

	"linklings/game"
)

func TestAGuestWhoIsReviewingIsToldOfARematch(t *testing.T) {
	dawn, port := edition(t, "dawn"), freePort(t)
	ann, bo := arrive(t, "Ann", dawn, port, []string{"kindlet"}), arrive(t, "Bo", dawn, port, []string{"sploop"})
	meet(ann, bo)
	for _, label := range []string{"Battle", "Teams", "Challenge", "My party"} {
		ann.Press(label)
	}
	bo.See("Ann challenges you")
	bo.Press("Accept")
	bo.Press("My party")
	bo.Until("the offer of a review", func() bool {
		ann.Fight()
		bo.Fight()
		return bo.InBattle() && bo.Offers("Review")
	})
	bo.Shot("club-ending")
	bo.Press("Review")
	bo.See("Review · Bo v Ann")
	bo.See("What decided it")
	ann.Until("the club", func() bool { ann.Fight(); return ann.Offers("Review the battle") })
	ann.Press("Rematch")
	bo.See("Ann is waiting for your answer")
	bo.Shot("club-review")
	bo.Tap(game.Back)
	bo.See("Ann challenges you")
}
