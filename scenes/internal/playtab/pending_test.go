package playtab_test

import (
	"testing"

	"linklings/game"
	"linklings/scenes/internal/drive"
)

// waitingPlayer has a save whose first creature, Pip, is promised to a relay that is gone.
func waitingPlayer(t *testing.T) (p *drive.Player, locked func() bool) {
	store := newStore(t)
	adventure(t, store, dawn(), "Wren", 2)
	slot, err := store.OpenSlot(dawn(), 1)
	must(t, err)
	defer slot.Close()
	mine, theirs := slot.Save.State.Party[0], slot.Save.State.Party[1]
	mine.Nickname, theirs.ID = "Pip", "theirs"
	journal := slot.Journal()
	must(t, journal.Promise("gone/1", "a relay", mine, theirs))
	return start(t, store), func() bool { return journal.Locked(mine.ID) }
}

func TestAPlayerCanStopWaitingForATrade(t *testing.T) {
	p, locked := waitingPlayer(t)
	p.Focus("Pip is in a pending trade")
	p.Shot("play-pending")
	p.Press("Pip is in a pending trade")
	p.Shot("pending-trade")
	p.Press("Stop waiting")
	p.Press("Keep Pip")
	p.See("You keep Pip.")
	p.Until("the row has gone", func() bool { return !p.Sees("pending trade") })
	if locked() {
		t.Error("Pip is still held back")
	}
}

func TestNoRunOfOneButtonStopsWaiting(t *testing.T) {
	p, locked := waitingPlayer(t)
	open := func() {
		if !p.Offers("Go on waiting") {
			p.Press("Pip is in a pending trade")
		}
	}
	for _, label := range []string{"Go on waiting", "Stop waiting"} {
		for _, button := range []game.Action{game.Confirm, game.Down, game.Up, game.Right} {
			open()
			p.Focus(label)
			for range 8 {
				p.Tap(button)
			}
		}
	}
	open()
	for _, control := range p.Screen().Controls {
		if control.Label == "Stop waiting" || control.Label == "Keep Pip" {
			for range 4 {
				p.ClickAt(control.Centre)
			}
		}
	}
	p.See("Go on waiting")
	if !locked() {
		t.Error("Pip was set free")
	}
}
