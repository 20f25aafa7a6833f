package onlinetab_test

import (
	"testing"

	"linklings/game"
	"linklings/online/client"
	"linklings/online/protocol"
	"linklings/scenes/internal/drive"
)

func TestAdvertIsAnsweredAndItsMakerKicked(t *testing.T) {
	invite := startRelay(t)
	ann, bob := launch(t, "Ann"), launch(t, "Bob")
	drive.Together(ann.Player, bob.Player)
	ann.enter(invite, "")
	ann.do("Ask for a partner")
	ann.Press("Dusk")
	ann.Press("Wants a battle")
	ann.See("Wants a battle")
	ann.Tap(game.PreviousTab)
	bob.enter(invite, "")
	bob.Press("Ann")
	bob.look("advert")
	bob.Press("Make a room for them")
	ann.AlertedBy("the answer", func() { bob.Press("Create") })
	ann.See("Bob has a room for you")
	ann.Tap(game.NextTab)
	ann.See("For Ann")
	ann.Press("Bob")
	ann.See("Dusk")
	ann.Press("Play")
	bob.See("Choose your team")
	bob.do("Kick")
	bob.Press("Ann")
	ann.See("You were put out of the room")
	bob.See("Waiting for a second player")
	ann.do("Ask for a partner") // joining withdrew the advert

	bob.do("Leave")
	bob.Press("Leave")
	bob.do("Battle")
	if bob.See("New battle room"); bob.Sees("For Ann") {
		bob.Fatalf("the next room is still for Ann")
	}
	bob.Press("Cancel")
	bob.See("Nothing is on yet")
}

func TestForgottenRelayLosesItsKeyAndAccount(t *testing.T) {
	invite := startRelay(t)
	p := launch(t, "Wren")
	p.enter(invite, "")
	p.See("Wren ✓")
	p.do("Disconnect")
	p.See(invite.Address())
	p.Press("Forget")
	p.See("Forget this relay?")
	p.Press("Forget")
	p.See("Host a relay on this computer")
	p.Close()
	if stored := must(p.App.Store.Online()); len(stored.Relays) > 0 || stored.Connected {
		t.Errorf("the game remembers %+v", stored)
	}
}

func TestSecondCopyDoesNotUndoAClaimedName(t *testing.T) {
	invite, dir := startRelay(t), t.TempDir()
	first, second := launch(t, "Wren", drive.Dir(dir)), launch(t, "Sam", drive.Dir(dir))
	first.enter(invite, "")
	first.See("Wren ✓")
	first.Close()
	second.enter(invite, "")
	second.See("Sam (guest)")
	second.Close()
	if relays := must(first.App.Store.Online()).Relays; len(relays) != 1 || relays[0].AccountName != "Wren" || relays[0].Token == "" {
		t.Errorf("the game remembers %+v", relays)
	}
}

func TestTeamsAndAReplayFetchedByItsCode(t *testing.T) {
	invite, dawn := startRelay(t), edition("dawn")
	organiser := connect(t, invite, "Olive", dawn)
	code := organiser.organise(protocol.Settings{})
	connect(t, invite, "Bea", dawn).join(code).play()
	connect(t, invite, "Cyril", dawn).join(code).play()
	organiser.do(protocol.TourStart{})
	tour := organiser.await(func(s client.State) bool { return s.Tour.Stage == protocol.Finished }).Tour

	p := launch(t, "Wren")
	p.Press("Replays")
	p.Press("Fetch by code")
	p.See("Connect to it on the ONLINE tab")
	p.Press("OK")
	p.Tap(game.Back)
	p.enter(invite, "")
	p.do("Teams")
	p.Press("Dusk")
	p.See("Teams for Linklings Dusk")
	p.Tap(game.Back)
	p.do("Replays")
	p.Fill("Fetch by code", "ZZZZZZ")
	p.See("Nothing has that code")
	p.Press("OK")
	p.Fill("Fetch by code", tour.Bracket.Matches[0].Games[0].Replay)
	p.Press("Verify")
	p.See("went just as this replay shows")
	if kept := must(p.App.Store.Replays()); len(kept) != 1 {
		t.Errorf("the replays are %v", kept)
	}
}

func TestHostingAgainBringsBackTheTournament(t *testing.T) {
	p := launch(t, "Wren")
	p.hostNearby()
	p.do("Invite")
	p.Press("OK")
	invite := must(protocol.ParseInvite(p.Clipboard))
	connect(t, invite, "Olive", edition("dawn")).organise(protocol.Settings{})
	p.do("Stop hosting")
	p.See("with 1 more connected")
	p.Press("Stop hosting")
	p.hostNearby()
	p.See("Friday club night")
}
