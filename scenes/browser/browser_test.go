package browser_test

import (
	"context"
	"strings"
	"testing"
	"time"

	"linklings/assets"
	"linklings/battle"
	"linklings/link/wire"
	"linklings/loader"
	"linklings/online/client"
	"linklings/online/protocol"
	"linklings/online/relay"
	"linklings/scenes/browser/chromium"
	"linklings/scenes/internal/drive"
)

func TestMain(m *testing.M) { drive.Main(m) }

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func startRelay(t testing.TB, build string) protocol.Invite {
	var editions []relay.Edition
	for _, name := range assets.Editions() {
		content := must(loader.Edition(name))
		editions = append(editions, relay.Edition{Rules: content.Rules, Profile: content.Profile(), Dealer: content.Dealer()})
	}
	r := must(relay.Open(relay.Config{Dir: t.TempDir(), Editions: editions, Browser: build}))
	t.Cleanup(func() { r.Close() })
	return must(r.Listen(relay.Addresses{TLS: "127.0.0.1:0"}))
}

// asSent is an invite as Host here gives it: plain HTTP, with the pin. It names no
// loopback address, to which a browser would grant what it keeps from other such pages.
func asSent(invite protocol.Invite, code string) protocol.Invite {
	invite.Host, invite.Code = "relay.test", code
	return invite
}

// playLink is where "Play here" leads.
func playLink(invite protocol.Invite, code string) string {
	return strings.Replace(asSent(invite, code).Link(), "/join", "/play", 1)
}

// A host is a player with no screen, who opens what the others join.
type host struct {
	*client.Client
	t       testing.TB
	profile battle.Profile
}

func connectHost(t testing.TB, invite protocol.Invite, teamSize int) host {
	h := host{client.Connect(client.Config{Invite: invite, Name: "Olive"}), t, must(loader.Edition("dusk")).Profile()}
	t.Cleanup(h.Close)
	h.profile.Rule = battle.Rule{PartySize: teamSize}
	h.await(func(s client.State) bool { return s.Status == client.Online })
	return h
}

func (h host) await(ready func(client.State) bool) client.State {
	ctx, cancel := context.WithTimeout(h.t.Context(), 3*time.Minute)
	defer cancel()
	return must(h.Await(ctx, ready))
}

func (h host) do(m wire.Message) {
	h.t.Helper()
	if err := h.Do(h.t.Context(), m); err != nil {
		h.t.Fatalf("%s: %v", m.Type(), err)
	}
}

// TestInChromium shares one build and one browser, which are most of its cost.
func TestInChromium(t *testing.T) {
	invite, first := startRelay(t, chromium.Build(t)), chromium.Start(t, chromium.Small)
	for _, part := range []struct {
		name   string
		device chromium.Device
		run    func(*testing.T, *chromium.Tab, protocol.Invite)
	}{
		{"the lobby waits for little", chromium.Small, reachLobby}, // first, while nothing is cached
		{"a browser and a desktop finish a tournament", tournamentDevice(), finishTournament},
		{"the seat outlasts a locked screen, and moves to the newest tab", chromium.Small, keepSeat},
		{"a reload keeps the seat though storage is refused", chromium.Small, refuseStorage},
		{"Play now finds an opponent", chromium.Small, playNow},
		{"Practice deals a battle", chromium.Small, practise},
		{"a start time allows for a change of the clocks", chromium.Small, showStartAfterClockChange},
		{"a browser that cannot play is told why", chromium.Small, lackSomething},
	} {
		t.Run(part.name, func(t *testing.T) {
			tab := first.NewTab(t, part.device)
			tab.Forget(asSent(invite, "").Site())
			part.run(t, tab, invite)
		})
	}
}

func reachLobby(t *testing.T, tab *chromium.Tab, invite protocol.Invite) {
	tab.Block(afterLobby...)
	tab.Open(playLink(invite, ""))
	tab.GiveName("Moss")
	tab.See("Nothing is on yet")
	if sent := tab.Transferred(); sent > mostOnFirstVisit || sent < mostOnFirstVisit/10 {
		t.Errorf("the first visit took %d bytes", sent)
	}
	owner := connectHost(t, invite, 6)
	owner.do(protocol.RoomCreate{Intent: protocol.Battle, Profile: owner.profile})
	tab.Open(playLink(invite, owner.State().Room.Code))
	tab.Read("The game did not arrive") // since a room shows the player's team
}

// takeSeat follows the link to a new room, and gives the player's id there.
func takeSeat(t *testing.T, tab *chromium.Tab, invite protocol.Invite) (owner host, id string) {
	owner = connectHost(t, invite, 1)
	owner.do(protocol.RoomCreate{Intent: protocol.Battle, Profile: owner.profile})
	tab.Open(playLink(invite, owner.State().Room.Code))
	tab.GiveName("Wren みそ") // which the browser's own fonts draw
	tab.See("Ready!")       // the lobby shows both names too, before the game knows of its seat
	tab.See("Wren みそ")
	tab.See("Olive")
	look(tab, "room")
	return owner, owner.await(func(s client.State) bool { return len(s.Room.Players) == 2 }).Room.Players[1].ID
}

// checkSeat has the player get ready, which shows whose seat they are in.
func checkSeat(t *testing.T, tab *chromium.Tab, owner host, id string) {
	t.Helper()
	tab.Press("Ready!")
	if seat := owner.await(func(s client.State) bool { return s.Room.Players[1].Ready }).Room.Players[1]; seat.ID != id {
		t.Errorf("the seat is now %+v's, and was %s's", seat.Person, id)
	}
}

// fillStorage leaves no room for one more character.
const fillStorage = `(() => {
	let filler = "";
	for (let size = 1 << 23; size > 0; size >>= 1) {
		try {
			localStorage.setItem("filler", filler + "x".repeat(size));
			filler += "x".repeat(size);
		} catch {}
	}
})()`

// noteSocket keeps the page's latest WebSocket within a test's reach.
const noteSocket = `WebSocket = class extends WebSocket {
	constructor(...given) { globalThis.socket = super(...given); }
}`

func keepSeat(t *testing.T, tab *chromium.Tab, invite protocol.Invite) {
	tab.BeforeEachPage(noteSocket)
	owner, id := takeSeat(t, tab, invite)
	thaw := tab.Freeze()
	tab.Eval("socket.close()")
	owner.await(func(s client.State) bool { return !s.Room.Players[1].Online })
	thaw()
	owner.await(func(s client.State) bool { return s.Room.Players[1].Online })
	from := tab.Screen().Ticks
	tab.Until("the game ticks though it is hidden", func(s chromium.Screen) bool { return s.Ticks > from+1 })
	if tab.Eval("document.hidden") != "true" {
		t.Error("the page is not hidden")
	}

	second := tab.NewTab(t, chromium.Small)
	second.Open(playLink(invite, owner.State().Room.Code))
	tab.Read("The game has moved to another tab")
	checkSeat(t, second, owner, id)

	// What no longer fits stays with the tab.
	second.Eval(`localStorage.removeItem("/linklings/options.json")`)
	second.Eval(fillStorage)
	second.Key("e") // the next tab
	second.Press("Streamer mode")
	second.Until("the options are kept in the tab", func(chromium.Screen) bool {
		return strings.Contains(second.Eval("Object.keys(history.state ?? {})"), "options.json")
	})
}

func refuseStorage(t *testing.T, tab *chromium.Tab, invite protocol.Invite) {
	tab.BeforeEachPage(`for (const name of ["localStorage", "sessionStorage"]) {
		Object.defineProperty(window, name, {get() { throw new DOMException("refused", "SecurityError"); }});
	}`)
	owner, id := takeSeat(t, tab, invite)
	tab.Reload()
	checkSeat(t, tab, owner, id)
}

func lackSomething(_ *testing.T, tab *chromium.Tab, invite protocol.Invite) {
	tab.BeforeEachPage("HTMLCanvasElement.prototype.getContext = () => null")
	tab.Open(playLink(invite, ""))
	tab.Read("it has no WebGL 2")
	tab.BeforeEachPage("delete globalThis.WebAssembly")
	tab.Reload()
	tab.Read("it has no WebAssembly")
}
