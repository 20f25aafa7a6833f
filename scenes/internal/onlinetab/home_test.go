package onlinetab_test

import (
	"fmt"
	"image"
	"image/color"
	"net/http/httptest"
	"net/http/httputil"
	"net/netip"
	"net/url"
	"strings"
	"testing"

	"github.com/makiuchi-d/gozxing"
	"github.com/makiuchi-d/gozxing/qrcode"

	"linklings/game"
	"linklings/online/protocol"
	"linklings/online/reach"
	"linklings/saves"
	"linklings/scenes/internal/app"
	"linklings/scenes/internal/drive"
	"linklings/scenes/internal/onlinetab"
	"linklings/scenes/internal/onlinetab/hosting"
	"linklings/scenes/internal/onlinetab/internal/connection"
)

func (p player) hostNearby() {
	p.Press("Host here")
	p.Press("This network")
}

func (p player) hostForElsewhere() {
	p.Press("Host here")
	p.Press("Friends elsewhere")
}

// copied waits for a link that starts so, and checks that the QR code on screen holds it.
func (p player) copied(start, shot string) protocol.Invite {
	p.Until("a link to "+start+" is copied", func() bool { return strings.HasPrefix(p.Clipboard, start) })
	if scanned := scan(p.Shot("online-" + shot)); scanned != p.Clipboard {
		p.Fatalf("the code for %s scans as %q", p.Clipboard, scanned)
	}
	return must(protocol.ParseInvite(p.Clipboard))
}

// scan reads a screenshot's QR code, if it has one with a clear border. The reader's own search
// misses a few perfect codes, so it is shown where this one is: nothing else on screen is pure black.
func scan(shot *image.RGBA) string {
	const border = 16 // four modules
	var code image.Rectangle
	for y := range shot.Rect.Dy() {
		for x := range shot.Rect.Dx() {
			if shot.RGBAAt(x, y) == (color.RGBA{A: 255}) {
				code = code.Union(image.Rect(x, y, x+1, y+1))
			}
		}
	}
	if code.Empty() {
		return ""
	}
	picture := must(gozxing.NewBinaryBitmapFromImage(shot.SubImage(code.Inset(-border))))
	scanned, err := qrcode.NewQRCodeReader().Decode(picture, map[gozxing.DecodeHintType]any{gozxing.DecodeHintType_PURE_BARCODE: true})
	if err != nil {
		return err.Error()
	}
	return scanned.GetText()
}

// A scriptedRouter stands in front of a real relay. Real routers are in cmd/linklings-relay.
type scriptedRouter struct {
	connection.Hosted
	host   connection.Host
	status reach.Status
	asked  int
}

func (r *scriptedRouter) Open(stored saves.Online) (_ connection.Hosted, err error) {
	r.Hosted, err = r.host.Open(stored)
	return r, err
}

func (r *scriptedRouter) OpenRouter() {
	r.asked++
	r.status = reach.Status{State: reach.Asking}
}

func (r *scriptedRouter) Router() reach.Status { return r.status }

func (r *scriptedRouter) answer(state reach.State, outside string) {
	r.status = reach.Status{
		State: state, Inside: netip.MustParseAddrPort("192.168.1.20:7779"), Outside: netip.MustParseAddrPort(outside),
		IPv6: netip.MustParseAddr("2001:db8:85a3:1234:5678:8a2e:370:7334"),
	}
}

func launchAtHome(t *testing.T, options ...drive.Option) (player, *scriptedRouter) {
	router := &scriptedRouter{}
	atHome := func(a *app.App) game.Scene {
		a.Tab, router.host = app.OnlineTab, hosting.New(a)
		return tabAlone{onlinetab.New(a, router)}
	}
	named := drive.Options(func(o *saves.Options) { o.OnlineName = "Wren" })
	return player{drive.Start(t, atHome, append([]drive.Option{named, drive.Window(640, 480)}, options...)...)}, router
}

func TestFriendsElsewhereGetOneLinkThatScans(t *testing.T) {
	p, router := launchAtHome(t, drive.Pad())
	p.Press("Host here")
	p.Shot("online-who-is-coming")
	p.Press("Friends elsewhere")
	p.See("Asking your router")
	p.Shot("online-router-asking")
	if p.Clipboard != "" {
		t.Errorf("%s was copied before the router answered", p.Clipboard)
	}
	router.answer(reach.Open, "203.0.113.7:7780")
	p.See("It works from anywhere")
	p.copied("http://203.0.113.7:7780/join#.", "invite-elsewhere")
	p.Press("OK")

	p.do("Tournament")
	p.Press("Create")
	p.Clipboard = ""
	p.do("Invite")
	entry := p.copied("http://203.0.113.7:7780/join#", "invite-tournament")
	p.OnPhones("online-invite")
	p.Clipboard = ""
	p.Press("Invite to watch only")
	watch := p.copied("http://203.0.113.7:7780/join#", "invite-watch")
	p.Press("Invite on this network")
	local := p.copied("http://192.168.1.20:", "invite-network")
	if entry.Code == "" || watch.Code == "" || watch.Code == entry.Code || local.Code != watch.Code || entry.Pin != router.OwnInvite().Pin {
		t.Errorf("the invites are %v, %v and %v", entry, watch, local)
	}
}

func TestAFirstTimeHostGetsTheLinkAfterGivingTheirName(t *testing.T) {
	p, router := launchAtHome(t, quick("Trainer#174"))
	p.hostForElsewhere()
	p.See("What is your name?")
	router.answer(reach.Open, "203.0.113.7:7779")
	p.Type("Wren")
	p.See("It works from anywhere")
	p.copied("http://203.0.113.7:7779/join#.", "invite-first")
}

func TestOnlyFriendsElsewhereOpenTheRouter(t *testing.T) {
	dir := t.TempDir()
	reopen := func(p player, asked int) (player, *scriptedRouter) {
		p.Close()
		p, router := launchAtHome(t, drive.Dir(dir))
		p.See("hosting here")
		if router.asked != asked {
			t.Errorf("on reopening, the router was asked %d times", router.asked)
		}
		return p, router
	}
	p, router := launchAtHome(t, drive.Dir(dir))
	p.hostNearby()
	p.do("Invite")
	p.See("this network only")
	if router.asked != 0 {
		t.Error("the router was asked")
	}
	p, router = reopen(p, 0)
	p.do("Invite")
	p.Press("Invite friends elsewhere")
	p.See("Asking your router")
	router.answer(reach.Open, "203.0.113.7:7779")
	p.See("It works from anywhere")

	p, router = reopen(p, 1)
	router.answer(reach.Open, "203.0.113.8:7779")
	p.See("Your public address has changed")
	router.answer(reach.NoAnswer, "203.0.113.8:7779")
	p.See("not letting friends elsewhere in")
	router.answer(reach.Open, "203.0.113.8:7779")
	p.See("in again")
}

func TestEachFailureSaysWhatToDo(t *testing.T) {
	p, router := launchAtHome(t, drive.Pad())
	p.hostForElsewhere()
	p.See("Asking your router")
	port := router.OwnInvite().Port
	for _, c := range []struct {
		state       reach.State
		cause, cure string
	}{
		{reach.NoRouter, "has no router", "Join one"},
		{reach.NoAnswer, "did not answer", fmt.Sprintf("port %d to 192.168.1.20", port)},
		{reach.Refused, "refused", fmt.Sprintf("port %d to 192.168.1.20", port)},
		{reach.NoAddress, "no public address", "on each"},
		{reach.BehindRouter, "10.0.0.9, is private", "to 10.0.0.9, port 7780"},
		{reach.CarrierGrade, "carrier-grade", "cannot help"},
	} {
		router.answer(c.state, "10.0.0.9:7780")
		p.See(c.cause)
		p.See(c.cure)
		p.See(fmt.Sprintf("tunnel to port %d", port))
		p.Shot("online-router-" + string(c.state))
	}
	p.Press("Invite by IPv6")
	p.copied("http://[2001:db8:85a3:1234:5678:8a2e:370:7334]:", "invite-ipv6")
	p.Press("Invite friends elsewhere")
	p.Clipboard = "my house"
	p.Press("Paste my address")
	p.See("Give a name or an IP address")
	p.Press("OK")
	p.Clipboard = "Your tunnel is at https://red-fox-jumps-over-the-hill.tunnel.example.com/"
	p.Press("Paste my address")
	p.copied("https://red-fox-jumps-over-the-hill.tunnel.example.com/join#.", "invite-tunnel")
	p.Press("Remove my address")
	p.See("carrier-grade")
	p.Fill("Type my address", "a.org")
	p.Until("the typed address is copied", func() bool { return strings.HasPrefix(p.Clipboard, "http://a.org:") })
}

func TestATunnelIsPastedWhileGuestsPlay(t *testing.T) {
	p := launch(t, "Wren")
	p.hostForElsewhere()
	p.See("No router was asked") // tests are held to loopback
	p.Press("Invite on this network")
	local := p.copied("http://127.0.0.1:", "invite-loopback")
	early := connect(t, local, "Olive", edition("dawn"))
	you := early.Client.State().You.ID

	tunnel := lay(t, local)
	p.Press("Invite friends elsewhere")
	p.Clipboard = "tcp://" + tunnel.invite.Address()
	p.Press("Paste my address")
	connect(t, p.copied("http://"+tunnel.invite.Address(), "invite-tcp-tunnel"), "Piers", edition("dawn"))

	web := httptest.NewTLSServer(httputil.NewSingleHostReverseProxy(must(url.Parse(local.Site()))))
	t.Cleanup(web.Close)
	p.Clipboard = web.URL
	p.Press("Paste my address")
	connect(t, p.copied(web.URL+"/join#.", "invite-web-tunnel"), "Quinn", edition("dawn"))
	p.Press("OK")
	p.See("Players online: 4")
	if early.Client.State().You.ID != you {
		t.Error("the first guest lost their place")
	}
}

func TestStreamerModeShowsNoLinkOrCode(t *testing.T) {
	p, router := launchAtHome(t)
	p.Press("Streamer mode")
	p.hostForElsewhere()
	p.See("Asking your router")
	for state, words := range map[reach.State]string{reach.BehindRouter: "another router", reach.Open: "works from anywhere"} {
		router.answer(state, "203.0.113.7:7779")
		p.See(words)
		if scan(p.Shot("online-streamer-"+string(state))) != "" || p.Sees("203.0") || p.Sees("192.168") || p.Sees("2001:") {
			p.Fatalf("an address is on screen")
		}
	}
	if !strings.HasPrefix(p.Clipboard, "http://203.0.113.7:7779/") {
		t.Errorf("%q was copied", p.Clipboard)
	}
}
