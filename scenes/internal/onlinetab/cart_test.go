package onlinetab_test

import (
	"bytes"
	"errors"
	"math/rand/v2"
	"os"
	"path/filepath"
	"testing"
	"time"

	"linklings/battle"
	"linklings/game"
	"linklings/loader"
	"linklings/mods"
	"linklings/online/protocol"
	"linklings/online/relay"
	"linklings/scenes/internal/arena"
	"linklings/scenes/internal/drive"
)

// tinyCup builds a cart that changes no data. Padding, which does not pack, makes its file larger.
func tinyCup(t *testing.T, version string, padding int) *mods.Cart {
	dir, noise := t.TempDir(), make([]byte, padding)
	_, _ = rand.NewChaCha8([32]byte{}).Read(noise) // it never fails
	for name, text := range map[string]string{
		"cart.toml":      `id = "cup"` + "\ntitle = \"Tiny Cup\"\nauthor = \"Wren\"\nbase = \"dawn\"\nshell = \"#3074cc\"\nversion = \"" + version + "\"\n[[mods]]\npath = \"pad\"\n",
		"pad/mod.toml":   "api = 1\nid = \"pad\"\nname = \"Pad\"\nversion = \"1.0.0\"\n",
		"pad/README.txt": string(noise),
	} {
		path := filepath.Join(dir, name)
		if err := errors.Join(os.MkdirAll(filepath.Dir(path), 0o700), os.WriteFile(path, []byte(text), 0o600)); err != nil {
			t.Fatal(err)
		}
	}
	return must(mods.BuildCart(dir))
}

func installed(t *testing.T, cart *mods.Cart) mods.Library {
	library := mods.Library{Dir: t.TempDir()}
	if err := library.InstallCart(cart); err != nil {
		t.Fatal(err)
	}
	return library
}

// hostWith opens a private room for one cart, and leaves a file with it under a title.
func hostWith(t *testing.T, invite protocol.Invite, cart *mods.Cart, title string, file []byte) (host stranger, code string) {
	host = connect(t, invite, "Olive", must(loader.Shipped(cart)))
	left := must(host.Client.LeaveCart(t.Context(), title, cart.Author, file, func(int64) {}))
	host.do(protocol.RoomCreate{Profile: host.Profile, Public: new(false), Cart: left, Settings: protocol.Settings{Clock: 600}})
	return host, host.Client.State().Room.Code
}

func (p player) keptCarts() []string {
	return must(filepath.Glob(filepath.Join(p.App.Store.Dir(), "carts", "*")))
}

func TestATournamentsCartReachesAPlayerWhoLacksIt(t *testing.T) {
	invite, cart := startRelay(t), must(mods.BuildCart("../../../mods/examples/pond-cup/cart.toml"))
	ann, bob := launch(t, "Ann", drive.Dir(installed(t, cart).Dir)), launch(t, "Bob")
	drive.Together(ann.Player, bob.Player)
	options := filepath.Join(bob.App.Store.Dir(), "options.json")
	before := must(os.ReadFile(options))
	ann.enter(invite, "")
	ann.do("Tournament")
	ann.Press("Game")
	ann.Press("Game")
	ann.See("must get its file from you")
	ann.Press("Leave the cart with the relay")
	ann.See("Anyone in the lobby")
	ann.look("leave-cart")
	ann.Press("Team size")
	ann.Press("Create")
	ann.Until("the tournament", func() bool { return ann.has("Invite") })

	bob.enter(invite, "")
	bob.See("Comes with its cart: " + cart.Title)
	bob.look("cart-listed")
	bob.Press("Ann")
	bob.look("cart-on-offer")
	bob.Press("Enter")
	bob.See("by " + cart.Author)
	bob.See("It will be installed")
	bob.look("cart-consent")
	bob.Press("Cancel")
	if kept := bob.keptCarts(); len(kept) > 0 {
		t.Fatalf("%s came without consent", kept)
	}
	bob.Press("Ann")
	bob.Press("Enter")
	bob.Press("Get it and play")
	ann.See("Bob")
	ann.do("Start")
	for _, p := range []player{ann, bob} {
		p.do("Ready!")
	}
	finish(ann, bob)
	if got := must(mods.Library{Dir: bob.App.Store.Dir()}.Cart(cart.ID)); got.Hash != cart.Hash || !bytes.Equal(before, must(os.ReadFile(options))) {
		t.Error("another cart was installed, or the player's options were touched")
	}
}

func TestASpectatorKeepsTheirOwnCartOfTheSameName(t *testing.T) {
	invite, own, hosts := startRelay(t), tinyCup(t, "1.0.0", 1), tinyCup(t, "1.1.0", 1)
	library := installed(t, own)
	host, code := hostWith(t, invite, hosts, hosts.Title, must(hosts.Packed()))
	p := launch(t, "Bob", drive.Dir(library.Dir))
	p.enter(invite, code)
	p.Press("Watch")
	p.See("Your own cart of that name stays")
	p.Press("Get it and watch")
	p.See("Waiting for a second player")
	host.do(protocol.AddBot{Party: protocol.PackParty(host.Rules.RandomTeam(1, 1, 50))})
	host.do(protocol.RoomReady{Party: protocol.PackParty(host.Rules.RandomTeam(2, 1, 50))})
	p.Until("the battle, in the host's arena", p.InBattle)
	if !bytes.Equal(must(os.ReadFile(library.CartPath("cup"))), must(own.Packed())) {
		t.Error("the player's own cart was replaced")
	}
}

func TestOnlyTheCartThatWasOfferedIsKept(t *testing.T) {
	invite, cart := startRelay(t), tinyCup(t, "1.0.0", 1)
	p := launch(t, "Bob")
	p.enter(invite, "")
	for _, c := range []struct {
		title string
		file  []byte
		want  string
	}{
		{"Big\u202e\n Cup", must(cart.Packed()), "not the cart that was offered"},
		{cart.Title, must(tinyCup(t, "1.0.0", 2).Packed()), "not the cart that was offered"},
		{cart.Title, []byte("no zip"), "not the cart that was offered"},
	} {
		host := connect(t, invite, "Olive", must(loader.Shipped(cart)))
		left := must(host.Client.LeaveCart(t.Context(), c.title, cart.Author, c.file, func(int64) {}))
		host.do(protocol.RoomCreate{Profile: host.Profile, Cart: left})
		p.See(" Cup, ")
		if p.Sees("\u202e") {
			t.Error("a direction code of the host's is drawn")
		}
		p.Press("Olive")
		p.Press("Play")
		p.Press("Get it and play")
		p.See(c.want)
		p.Press("Cancel")
		if kept, seats := p.keptCarts(), host.Client.State().Room.Players; len(kept) > 0 || len(seats) > 1 {
			t.Fatalf("%s was kept, and %v are seated", kept, seats)
		}
		host.do(protocol.RoomClose{})
		p.Until("the room has gone", func() bool { return !p.has("Olive") })
	}
}

func TestACancelledCartLeavesNothing(t *testing.T) {
	onePart := relay.Limits{Rates: map[string]relay.Rate{"cart_parts": {Burst: 1, Every: time.Hour}}}
	invite, cart := startRelayWith(t, relay.Config{Dir: t.TempDir(), Limits: onePart}), tinyCup(t, "1.0.0", 2*protocol.PartSize)
	_, code := hostWith(t, invite, cart, cart.Title, must(cart.Packed()))
	p := launch(t, "Bob")
	p.enter(invite, code)
	p.Press("Play")
	p.Press("Get it and play")
	p.See("96 KiB of 19")
	p.look("cart-progress")
	p.Tap(game.Back)
	p.Until("the lobby", func() bool { return p.has("Battle") })
	if kept := p.keptCarts(); len(kept) > 0 {
		t.Errorf("%s was kept", kept)
	}
}

func TestAPlayerWhoComesBackWithoutTheCartIsOfferedItAgain(t *testing.T) {
	invite, cart := startRelay(t), tinyCup(t, "1.0.0", 1)
	library := installed(t, cart)
	host, code := hostWith(t, invite, cart, cart.Title, must(cart.Packed()))
	p := launch(t, "Bob", drive.Dir(library.Dir))
	p.enter(invite, code)
	p.Press("Play")
	p.do("Ready!")
	p.Until("the room is ready", func() bool { return host.Client.State().Room.Stage == protocol.Ready })
	p.Close()
	if err := library.RemoveCart(cart); err != nil {
		t.Fatal(err)
	}

	p = launch(t, "Bob", drive.Dir(library.Dir))
	p.See("Get this cart?")
	host.do(protocol.RoomReady{Party: protocol.PackParty(host.Rules.RandomTeam(2, 1, 50))})
	p.Press("Cancel")
	p.do("Get the cart")
	p.See("Get this cart?")
	p.Press("Get the cart")
	p.Until("the battle", p.InBattle)
}

func TestADamagedCartIsNotCalledMissing(t *testing.T) {
	invite, cart := startRelay(t), tinyCup(t, "1.0.0", 1)
	host := connect(t, invite, "Olive", must(loader.Shipped(cart)))
	host.do(protocol.RoomCreate{Profile: host.Profile})
	library := installed(t, cart)
	if err := os.Truncate(library.CartPath(cart.ID), 100); err != nil {
		t.Fatal(err)
	}
	p := launch(t, "Bob", drive.Dir(library.Dir))
	p.enter(invite, host.Client.State().Room.Code)
	p.See("cup 1.0.0 is damaged")
	p.look("cart-damaged")
}

func TestTheGameSaysWhyNoneOfItsArenasWillDo(t *testing.T) {
	dawn, cup := edition("dawn"), must(loader.Shipped(tinyCup(t, "1.0.0", 1)))
	all := arena.Installed{Arenas: []*loader.Content{dawn, edition("dusk"), cup}, Damaged: []string{"torn"}}
	for _, c := range []struct {
		host   *loader.Content
		change func(*battle.Profile)
		want   battle.Cause
	}{
		{cup, func(p *battle.Profile) { p.Cart.ID, p.Cart.Hash = "isle", "x" }, battle.MissingCart},
		{cup, func(p *battle.Profile) { p.Cart.ID, p.Cart.Hash = "torn", "x" }, battle.DamagedCart},
		{cup, func(p *battle.Profile) { p.Cart.Version, p.Cart.Hash, p.Edition = "2.0.0", "x", "dusk" }, battle.OtherCartVersion},
		{cup, func(p *battle.Profile) { p.Cart.Hash, p.Fingerprint = "x", "x" }, battle.AlteredCart},
		{cup, func(p *battle.Profile) { p.Fingerprint = "x" }, battle.OtherData},
		{cup, func(p *battle.Profile) { p.Cart.ID, p.Cart.Hash, p.EngineVersion = "isle", "x", "9.0.0" }, battle.OtherRulesVersion},
		{dawn, func(p *battle.Profile) { p.Edition = "noon" }, battle.MissingEdition},
		{dawn, func(p *battle.Profile) { p.Engine = 2 }, battle.OtherData},
		{dawn, func(p *battle.Profile) { p.Ruleset = "x" }, battle.MissingRuleset},
		{dawn, func(p *battle.Profile) { p.Kind = "x" }, battle.OtherKind},
	} {
		wanted := c.host.Profile()
		c.change(&wanted)
		_, err := all.Find(wanted)
		difference, _ := errors.AsType[battle.Difference](err)
		if key, _ := difference.Message(); difference.Cause != c.want || !dawn.Catalogue(loader.English).Has(key) {
			t.Errorf("got %q, want %q in words", difference.Cause, c.want)
		}
	}
}
