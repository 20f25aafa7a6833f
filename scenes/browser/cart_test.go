package browser_test

import (
	"flag"
	"testing"

	"linklings/battle"
	"linklings/loader"
	"linklings/mods"
	"linklings/online/bot"
	"linklings/online/client"
	"linklings/online/protocol"
	"linklings/scenes/browser/chromium"
)

var withCart = flag.Bool("cart", false, "play a cart in Chromium, which takes too long for make test")

func TestACartIsGotPlayedAndWatched(t *testing.T) {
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
	owner.readyIn(arena)
	tab.Press("FIGHT")
	tab.See("Belly Flop")
	tab.See("Ripples") // in what the move does
	look(tab, "cart-battle")
	finishBattle(t, tab, arena, owner)
	look(tab, "cart-result")
	tab.Press("Continue")
	tab.See("Rematch!")
	watchCart(t, tab, invite, arena, must(cart.Packed()))
}

func (h host) readyIn(arena *loader.Content) {
	h.do(protocol.RoomReady{Party: protocol.PackParty(must(arena.Rules.Rent(arena.Rentals[0]))[:1])})
}

// finishBattle has bots play for some hosts until the tab shows the result.
func finishBattle(t *testing.T, tab *chromium.Tab, arena *loader.Content, players ...host) {
	failures := make(chan error, len(players))
	for _, h := range players {
		go func() {
			_, err := (&bot.Bot{Client: h.Client, Rules: arena.Rules}).Play(t.Context())
			failures <- err
		}()
	}
	tab.Until("the battle is over", func(s chromium.Screen) bool {
		_, over := s.Offers("Continue")
		if !over {
			tab.Fight(s)
		}
		return over
	})
	for range players {
		if err := <-failures; err != nil {
			t.Fatal(err)
		}
	}
}

// watchCart comes to a battle in its middle, in a browser that has never had the cart.
func watchCart(t *testing.T, tab *chromium.Tab, invite protocol.Invite, arena *loader.Content, file []byte) {
	owner, rival := openCartRoom(t, invite, arena, file), connectHost(t, invite, 1)
	code := owner.State().Room.Code
	rival.do(protocol.RoomJoin{Code: code, As: protocol.Player, Profile: owner.profile})
	owner.readyIn(arena)
	rival.readyIn(arena)
	tab.Open("about:blank")
	tab.Forget(asSent(invite, "").Site())
	tab.Open(playLink(invite, code))
	tab.GiveName("Robin")
	tab.Press("Watch")
	tab.Press("Get it and watch")
	tab.Until("the battle is shown", chromium.Screen.InBattle)
	look(tab, "cart-watching")
	finishBattle(t, tab, arena, owner, rival)
	look(tab, "cart-watched")
}
