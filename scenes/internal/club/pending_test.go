package club

import (
	"testing"

	"linklings/game"
	"linklings/link/ruling"
	"linklings/scenes/internal/drive"
)

func TestGuestIsToldOfAnUnknownTradeAndStopsWaiting(t *testing.T) {
	dawn, port := edition(t, "dawn"), freePort(t)
	ann := arrive(t, "Ann", dawn, port, []string{"kindlet"})
	bo := arrive(t, "Bo", dawn, port, []string{"sploop"}, drive.Pad(), drive.Window(640, 480))
	key, err := ann.App.Store.Journal().Key()
	must(t, err)
	must(t, bo.Slot.Journal().Promise("lost/1", ruling.Name(key), bo.stored(t).Party[0], ann.stored(t).Party[0]))
	meet(ann, bo)
	bo.See("no record of your pending trade")
	bo.Shot("club-unknown-trade")
	bo.Tap(game.Back)
	bo.Press("Leave")
	bo.Focus("Sploop is in a pending trade")
	bo.Shot("club-pending")
	for _, label := range []string{"Sploop is in a pending trade", "Stop waiting", "Keep Sploop"} {
		bo.Press(label)
	}
	bo.Until("the row has gone", func() bool { return bo.Offers("Host a link") && !bo.Sees("pending trade") })
	if bo.Slot.Journal().Locked("Bo0") {
		t.Error("Sploop is still held back")
	}
}

func TestALateRulingIsNotSaidToHaveGoneThrough(t *testing.T) {
	dawn, port := edition(t, "dawn"), freePort(t)
	ann := arrive(t, "Ann", dawn, port, []string{"kindlet"})
	bo := arrive(t, "Bo", dawn, port, []string{"sploop"})
	done, err := ann.App.Store.Journal().Decide("late/1", true)
	must(t, err)
	released := bo.stored(t).Party[0]
	released.ID = "released"
	must(t, bo.Slot.Journal().Promise(done.Trade, done.Decider, released, ann.stored(t).Party[0]))
	_, err = bo.Slot.Journal().StopWaiting(done.Trade)
	must(t, err)
	meet(ann, bo)
	bo.See("if you still have that creature")
	bo.Shot("club-late-trade")
}
