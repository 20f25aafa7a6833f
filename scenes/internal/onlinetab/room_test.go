package onlinetab_test

import (
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"testing/fstest"

	"linklings/game"
	"linklings/mods"
	"linklings/online/protocol"
	"linklings/scenes/internal/drive"
)

func TestCartArenaOnDusk(t *testing.T) {
	invite, cart, dir := startRelay(t), must(mods.BuildCart("../../../mods/examples/pond-cup/cart.toml")), t.TempDir()
	if err := (mods.Library{Dir: dir}).InstallCart(cart); err != nil {
		t.Fatal(err)
	}
	ann, bob := launch(t, "Ann", drive.Dir(dir)), launch(t, "Bob")
	drive.Together(ann.Player, bob.Player)
	options := must(os.ReadFile(filepath.Join(dir, "options.json")))
	ann.enter(invite, "")
	ann.do("Battle")
	for _, label := range []string{"Game", "Game", "Team size", "Create"} {
		ann.Press(label)
	}
	ann.See("Waiting for a second player")
	bob.enter(invite, "")
	bob.See("You do not have its cart")
	bob.Press("Ann")
	bob.look("no-cart")
	bob.Press("Install the cart")
	bob.Tick(3)
	bob.Drop(fstest.MapFS{"cup" + mods.CartExtension: {Data: must(cart.Packed())}})
	bob.Until("the cart is there", func() bool { return bob.has("Play") })
	bob.Press("Play")
	bob.See("Choose your team")
	bob.do("Say")
	bob.look("emotes")
	bob.Press("Good luck!")
	ann.See("Good luck!")
	ann.look("room")
	ann.do("Ready!")
	bob.do("Ready!")
	finish(ann, bob)
	for _, p := range []player{ann, bob} {
		p.See("(played out)")
		p.do("Rematch!")
	}
	ann.Until("the rematch", ann.InBattle)

	bob.Until("a replay is kept", func() bool { return len(must(bob.App.Store.Replays())) > 0 })
	replay := must(bob.App.Store.Replay(must(bob.App.Store.Replays())[0]))
	if replay.Profile.Cart.Hash != cart.Hash || replay.Profile.Engine != 2 {
		t.Errorf("the battle was played in %+v", replay.Profile)
	}
	if !slices.Equal(options, must(os.ReadFile(filepath.Join(dir, "options.json")))) {
		t.Error("the arena touched the player's options")
	}
}

func TestReopeningRestoresTheRelayAndTheBattle(t *testing.T) {
	dir := t.TempDir()
	p := launch(t, "Wren", drive.Dir(dir))
	p.hostNearby()
	p.do("Battle")
	p.Press("Team size")
	p.Press("Team size")
	p.Press("Create")
	p.do("Invite")
	p.Press("OK")
	invite := p.Clipboard
	p.do("Add a bot")
	p.Press("One bot")
	p.do("Ready!")
	p.Until("a choice", func() bool { return p.mayChoose() })
	p.Fight()
	p.CloseWindow()
	p.See("This game hosts a relay")
	p.Close()

	p = launch(t, "Wren", drive.Dir(dir))
	finish(p)
	p.See("(played out)")
	if p.do("Invite"); p.Clipboard != invite {
		t.Errorf("the invite was %s and is %s", invite, p.Clipboard)
	}
}

func TestSecondCopyOnOneFolderIsAnotherPlayer(t *testing.T) {
	dir := t.TempDir()
	host := launch(t, "Wren", drive.Dir(dir))
	host.hostNearby()
	host.do("Battle")
	host.Press("Create")
	host.do("Invite")
	host.Press("OK")
	guest := launch(t, "Wren", drive.Dir(dir))
	drive.Together(host.Player, guest.Player)
	guest.Clipboard = host.Clipboard
	guest.Press("Paste invite")
	guest.Press("Play")
	host.See("Choose your team")
	host.look("room-six")

	host.Close()
	guest.See("The relay was shut down")
	guest.look("reconnecting")
	guest.do("Disconnect")
	guest.Press("Disconnect")
	guest.See("Host here")
}

func TestMatchIsCalledInTheAdventure(t *testing.T) {
	invite, dawn := startRelay(t), edition("dawn")
	organiser := connect(t, invite, "Olive", dawn)
	code := organiser.organise(protocol.Settings{})
	p := launch(t, "Wren", drive.Dir(withSave(t, map[string]string{"Wren": "kindlet"})))
	p.enter(invite, code)
	p.Press("Enter")
	p.See("Waiting for Olive")
	p.Tap(game.PreviousTab)
	p.Press("1. Wren")
	p.Until("the adventure", func() bool { return !p.Sees("ONLINE") })
	p.See(" ms")
	connect(t, invite, "Bea", dawn).join(code).play()
	organiser.do(protocol.TourStart{})
	p.See("Your match with Bea is called")
	p.Tick(40)
	p.look("adventure")
	p.Press("Ready!")
	finish(p)
	if p.Tick(5); p.Sees("ONLINE") {
		p.Fatalf("the player did not return to the adventure")
	}
}

func TestLobbyPagesFiltersAndHides(t *testing.T) {
	invite, dawn, dusk := startRelay(t), edition("dawn"), edition("dusk")
	connect(t, invite, "Olive", dawn).organise(protocol.Settings{BestOf: 3})
	other := dawn.Profile()
	other.Fingerprint = strings.Repeat("0", 64)
	connect(t, invite, "Modder", dawn).do(protocol.Advertise{Intent: protocol.Battle, Profile: other})
	for i := range protocol.PageSize {
		connect(t, invite, "Host "+string(rune('A'+i)), dusk).do(protocol.RoomCreate{Intent: protocol.Battle, Profile: dusk.Profile(), Note: "All welcome, best of luck to everyone!"})
	}
	p := launch(t, "Wren")
	p.Press("Streamer mode")
	p.enter(invite, "")
	p.See("Its creatures or moves differ")
	p.do("Name and settings")
	p.look("account")
	p.See("This name is yours")
	p.Press("OK")
	p.See("Wren ✓")
	p.look("lobby")
	p.Press("→")
	p.See("2/2")
	p.See("Host T")
	p.Press("Filter")
	p.Press("Kind")
	p.look("filter")
	p.Press("OK")
	p.Until("only tournaments", func() bool { return p.Sees("Olive") && !p.Sees("Host ") })
	p.do("Join code")
	p.Type("ZZZZZZ")
	p.See("Nothing has that code")
	p.Press("OK")
	p.do("Invite")
	if p.Tick(3); p.Sees("127.0.0.1") || !strings.Contains(p.Clipboard, invite.Pin) {
		p.Fatalf("streamer mode shows the address, or copies %q", p.Clipboard)
	}
	p.Press("OK")
	p.do("Disconnect")
	p.Press("Relay 1")
	p.See("Wren ✓")
}

func TestChangedKeyIsALoudStop(t *testing.T) {
	invite := startRelay(t)
	invite.Pin = strings.Repeat("a", len(invite.Pin))
	p := launch(t, "Wren")
	p.Clipboard = "come and play!"
	p.Press("Paste invite")
	p.See("That is not an invite")
	p.Press("OK")
	p.enter(invite, "")
	p.See("STOP")
	p.look("key-changed")
}
