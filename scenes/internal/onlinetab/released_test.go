package onlinetab_test

import (
	"os"
	"path/filepath"
	"slices"
	"testing"

	"linklings/battle"
	"linklings/online/protocol"
	"linklings/saves"
	"linklings/scenes/internal/drive"
)

// released copies a folder that 1.0.0 wrote. Its README says what is there.
func released(t *testing.T, folder string) string {
	dir := t.TempDir()
	if err := os.CopyFS(dir, os.DirFS(filepath.Join("../../../saves/testdata/1.0.0", folder))); err != nil {
		t.Fatal(err)
	}
	return dir
}

// relaunchReleased starts a player's 1.0.0 folder, whose relay is now on another port.
func relaunchReleased(t *testing.T, folder, name string, invite protocol.Invite) player {
	dir := released(t, folder)
	must(must(saves.Open(dir)).UpdateOnline(func(o *saves.Online) { o.Relays[0].Port = invite.Port }))
	return launch(t, name, drive.Dir(dir))
}

func TestAReleasedTournamentIsPlayedToItsEnd(t *testing.T) {
	wren := relaunchReleased(t, "wren", "Wren", startRelayIn(t, released(t, "relay")))
	finish(wren)
	wren.See("CHAMPION")
	wren.do("Standings")
	for _, name := range []string{"Wren", "Bea", "Cyril", "Dot"} {
		wren.See(name)
	}
	wren.Until("the replay is kept", func() bool { return len(must(wren.App.Store.Replays())) == 3 })
}

func TestAReleasedPendingTradeIsSettledByItsRelay(t *testing.T) {
	robin := relaunchReleased(t, "robin", "Robin", startRelayIn(t, released(t, "relay")))
	robin.See("Your pending trade went through")
	party := must(robin.App.Store.Slots(saves.Shelf{Edition: "dawn"}))[0].Save.State.Party
	fromWren := slices.DeleteFunc(slices.Clone(party), func(c battle.Creature) bool { return c.Trainer != "Wren" })
	if len(party) != 6 || len(fromWren) != 2 {
		t.Errorf("the party is %+v", party)
	}
}
