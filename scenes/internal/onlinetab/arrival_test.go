package onlinetab_test

import (
	"strings"
	"testing"

	"linklings/battle"
	"linklings/game"
	"linklings/online/client"
	"linklings/online/protocol"
	"linklings/scenes/internal/app"
	"linklings/scenes/internal/drive"
	"linklings/scenes/internal/launcher"
)

// arrive starts a browser's scenes as "Play here" does.
func arrive(t *testing.T, invite protocol.Invite, query, code string, options ...drive.Option) player {
	t.Helper()
	invite.Code = code
	flags := app.BrowserFlags(strings.Replace(invite.Link(), "/join", "/play"+query, 1))
	return player{drive.Start(t, launcher.InBrowser, append(options, drive.Flags(flags))...)}
}

func (s stranger) openRoom(intent protocol.Intent) string {
	s.do(protocol.RoomCreate{Intent: intent, Profile: s.Profile})
	return s.Client.State().Room.Code
}

// openTable opens a room in which the stranger takes neither seat.
func (s stranger) openTable() string {
	s.Profile.Rule = battle.Rule{PartySize: 1, ForceLevel: 50}
	s.do(protocol.RoomCreate{Intent: protocol.Battle, Profile: s.Profile, Playing: new(false)})
	return s.Client.State().Room.Code
}

func TestALinkToARoomAsksOnlyForANameAndReadiness(t *testing.T) {
	invite, dir := startRelay(t), t.TempDir()
	host := connect(t, invite, "Olive", edition("dusk"))
	code := host.openTable()
	connect(t, invite, "Bea", edition("dusk")).join(code).play()
	p := arrive(t, invite, "", code, drive.Dir(dir))
	p.See("What is your name?")
	p.Type("Wren")
	p.Press("Ready")
	p.Until("a choice", p.mayChoose)
	host.await(func(s client.State) bool { return len(s.Room.Players) == 2 && s.Room.Players[1].Name == "Wren" })
	p.Close()

	p = arrive(t, invite, "", code, drive.Dir(dir))
	p.Until("the same seat, with nothing pressed", func() bool { return p.Offers("FIGHT") })
}

func TestALinkForWatchingTakesNoSeat(t *testing.T) {
	invite := startRelay(t)
	host := connect(t, invite, "Olive", edition("dawn"))
	p := arrive(t, invite, "?watch=1", host.openRoom(protocol.Battle))
	p.Type("Sam")
	p.See("Watching: Sam")
}

func TestALinkToAReplayShowsItAndAsksForNoName(t *testing.T) {
	invite, dawn := startRelay(t), edition("dawn")
	host := connect(t, invite, "Olive", dawn)
	code := host.openTable()
	connect(t, invite, "Bea", dawn).join(code).play()
	connect(t, invite, "Cy", dawn).join(code).play()
	replay := host.await(func(s client.State) bool { return s.Room.Last.Replay != "" }).Room.Last.Replay
	dir := t.TempDir()
	p := arrive(t, invite, "?replay="+replay, "", drive.Dir(dir))
	p.Until("the replay", p.InBattle)
	p.Close()

	arrive(t, invite, "", "", drive.Dir(dir)).See("What is your name?")
}

func TestABrowserIsToldWhatNeedsTheDesktopGame(t *testing.T) {
	invite, dawn := startRelay(t), edition("dawn")
	trade := connect(t, invite, "Olive", dawn).openRoom(protocol.Trade)
	withCart := connect(t, invite, "Bea", dawn)
	withCart.Profile.Kind, withCart.Profile.Cart = battle.KindCart, battle.CartPin{ID: "isle", Version: "1.0.0", Hash: strings.Repeat("a", 64)}
	for code, words := range map[string]string{trade: "Trading needs the desktop game", withCart.openRoom(protocol.Battle): "needs the desktop game: the host has not left"} {
		p := arrive(t, invite, "", code)
		p.See("What is your name?")
		p.Button("Escape") // a name is made up
		p.See("Olive")
		p.Until("the link's dialog", func() bool { return p.Sees(words) && !p.Offers("Tournament") })
		if len(p.Screen().Controls) > 1 {
			p.Fatalf("there is a way in")
		}
		p.Tap(game.Back)
		if p.has("Trade") || p.has("PLAY") || p.has("MODS") || !p.has("Battle") {
			p.Fatalf("the lobby offers the wrong things")
		}
	}
}

func TestABrowserReachesOnlyTheRelayThatServedIt(t *testing.T) {
	p := arrive(t, startRelay(t), "", "")
	p.Type("Wren")
	p.do(p.T("online.hall.join"))
	p.Type("relay.example.org")
	p.See("That invite is for another relay")
	p.Press("OK")
	p.do("Disconnect")
	p.Press("Connect")
	p.See("Nothing is on yet")
}
