package venue_test

import (
	"testing"

	"linklings/link"
	"linklings/online/protocol"
	"linklings/online/relay/internal/refereed"
	"linklings/online/relay/internal/venue"
)

func TestALastStepMayGoBeforeTheSyncAndItsResultMayNot(t *testing.T) {
	r := refereedRig(t)
	r.room()
	r.ready("Ann", "Bob")
	match, players := last[protocol.MatchStart](r, "Ann").Match, []string{"Ann", "Bob"}
	for _, id := range players {
		r.must(ask(r, id, venue.Seated, refereed.Order, protocol.BattleOrder{Match: match, Order: []int{0, 1}}))
	}
	for turn := 0; ; turn++ {
		id := players[turn%2]
		open := last[protocol.BattleStep](r, id)
		if len(open.Options) == 0 {
			continue
		}
		choice := protocol.BattleChoice{Match: match, Step: open.Step, Choice: open.Options[0], Nonce: link.NewNonce()}
		var out venue.Effects
		r.must(r.v.Step(r.now, &out, func() error {
			return r.v.Act(id, venue.Seated, func(c venue.Caller) error { return refereed.Choose(c, choice) })
		}))
		if out.Endings == nil {
			equal(r, "the lines to send ahead of an ordinary step", out.LastStep, 0)
			out.Deliver()
			continue
		}
		out.DeliverLastStep()
		for _, id := range []string{"Ann", "Bob", "Sam"} {
			equal(r, id+"'s step before the sync", last[protocol.BattleStep](r, id).Step, open.Step+1)
			equal(r, id+"'s result before the sync", last[protocol.RoomResult](r, id).Match, "")
		}
		r.inboxes["Ann"].lines = nil
		out.Deliver()
		equal(r, "the result after the sync", last[protocol.RoomResult](r, "Ann").Match, match)
		equal(r, "a step sent twice", last[protocol.BattleStep](r, "Ann").Match, "")
		return
	}
}
