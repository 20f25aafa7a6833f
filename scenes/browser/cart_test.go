package browser_test

import (
	"flag"
	"testing"

	"linklings/battle"
	"linklings/loader"
	"linklings/mods"
	"linklings/online/client"
	"linklings/online/protocol"
	"linklings/scenes/browser/chromium"
)

var withCart = flag.Bool("cart", false, "play a cart in Chromium, which takes too long for make test")

func TestACartAndTheChosenTeamOutlastAReload(t *testing.T) {
	if !*withCart {
		t.Skip("`make browser-cart` runs it")
	}
	playCart(t, chromium.Start(t, tournamentDevice()), startRelay(t, chromium.Build(t)))
}

// openCartRoom opens a room for an arena, and leaves a file as its cart.
func openCartRoom(t *testing.T, invite protocol.Invite, arena *loader.Content, file []byte) host {
	owner := connectHost(t, invite, 1)
	owner.profile = arena.Profile()
	owner.profile.Rule = battle.Rule{PartySize: 1}
	const longest = 600 // seconds for each choice, so that no clock runs out on a busy machine
	create := protocol.RoomCreate{
		Intent: protocol.Battle, Profile: owner.profile, Settings: protocol.Settings{Clock: longest},
		Cart: must(owner.LeaveCart(t.Context(), arena.Cart.Title, arena.Cart.Author, file, func(int64) {})),
	}
	if err := owner.Create(t.Context(), create, arena.Rules); err != nil {
		t.Fatal(err)
	}
	return owner
}

func playCart(t *testing.T, tab *chromium.Tab, invite protocol.Invite) {
	cart := must(mods.BuildCart("testdata/cart"))
	arena := must(loader.Shipped(cart))
	tab.BeforeEachPage(hurryBrowser(t))

	forger := openCartRoom(t, invite, arena, []byte("no cart at all"))
	tab.Open(playLink(invite, forger.State().Room.Code))
	tab.GiveName("Wren")
	tab.Eval(`document.getElementById("baker-js").value += "-gone"`) // Block does not reach a worker
	tab.Press("Get it and play")
	tab.See("did not arrive")
	tab.Eval(`document.getElementById("baker-js").value = document.getElementById("baker-js").value.replace("-gone", "")`)
	failedAt := tab.Screen().Ticks
	tab.Until("a second tap on the spot counts", func(s chromium.Screen) bool { return s.Ticks > failedAt+60 })
	tab.Press("Try again")
	tab.See("not the cart that was offered")
	look(tab, "cart-refused")
	tab.Open("about:blank")

	owner := openCartRoom(t, invite, arena, must(cart.Packed()))
	tab.Open(playLink(invite, owner.State().Room.Code))
	tab.See("by Olive")
	look(tab, "cart-offer")
	tab.Press("Get it and play")
	tab.Choose("Team")
	tab.Press("Lone Duck")
	tab.Until("the team is stored", func(chromium.Screen) bool {
		return tab.Eval(`atob(localStorage["/linklings/online.json"] ?? "").includes("Lone Duck")`) == "true"
	})

	tab.Reload() // after which nothing is asked, since the cart has been kept
	tab.See("Olive")
	look(tab, "cart-room")
	tab.Press("Ready!")
	// The relay seats only a player whose fingerprint is the room's.
	owner.await(func(s client.State) bool { return s.Room.Players[1].Ready })
	foe := must(arena.Rules.Rent(arena.Rentals[0]))[:1]
	owner.do(protocol.RoomReady{Party: protocol.PackParty(foe)})
	tab.Press("FIGHT")
	tab.See("Belly Flop")
	tab.See("Ripples") // in what the move does
	look(tab, "cart-battle")
}
