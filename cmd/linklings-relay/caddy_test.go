//go:build hosting

package main

import (
	"crypto/tls"
	"net"
	"net/http"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/chromedp/chromedp"

	"linklings/link"
	"linklings/online/bot"
	"linklings/online/client"
	"linklings/online/protocol"
	"linklings/scenes/browser"
	"linklings/scenes/browser/chromium"
)

// caddyOptions keep Caddy from a real authority, and from the system's list of them.
const caddyOptions = "{\n\tlocal_certs\n\tskip_install_trust\n\tadmin off\n}\n"

// documentedProxy gives the manual's Caddyfile and relay flags, for the host relay.test.
func documentedProxy(t *testing.T) (caddyfile string, flags []string) {
	manual, err := os.ReadFile("../../docs/hosting.md")
	must(t, err)
	text := strings.ReplaceAll(string(manual), "relay.example.org", "relay.test")
	found := regexp.MustCompile("(?s)```caddyfile\n(.*?)```.*?\nlinklings-relay ([^\n]*)").FindStringSubmatch(text)
	equal(t, "the manual has a set-up", found != nil, true)
	return found[1], strings.Fields(found[2])
}

// startCaddy returns once it serves the relay, with a certificate that this process trusts.
func startCaddy(t *testing.T, caddyfile string) {
	dir := t.TempDir()
	must(t, os.WriteFile(filepath.Join(dir, "Caddyfile"), []byte(caddyOptions+caddyfile), 0o600))
	caddy := exec.Command("caddy", "run")
	caddy.Dir, caddy.Stderr = dir, t.Output()
	caddy.Env = append(os.Environ(), "XDG_DATA_HOME="+dir, "XDG_CONFIG_HOME="+dir)
	must(t, caddy.Start())
	t.Cleanup(func() {
		_ = caddy.Process.Kill() // it may have failed
		_ = caddy.Wait()
	})
	var root []byte
	eventually(t, "Caddy made its authority", func() bool {
		root, _ = os.ReadFile(filepath.Join(dir, "caddy", "pki", "authorities", "local", "root.crt"))
		return strings.Contains(string(root), "END CERTIFICATE")
	})
	must(t, os.WriteFile(os.Getenv("SSL_CERT_FILE"), root, 0o600))
	eventually(t, "Caddy served the relay", func() bool {
		response, err := http.Get("https://relay.test/healthz")
		return err == nil && response.Body.Close() == nil && response.StatusCode == http.StatusOK
	})
}

// claimFrom asks Caddy for an account from a loopback address, and lies about that address.
func claimFrom(t *testing.T, address, name string) (status int) {
	request, err := http.NewRequestWithContext(t.Context(), http.MethodPost, "https://relay.test"+protocol.AccountPath, strings.NewReader(`{"name":"`+name+`"}`))
	must(t, err)
	request.Header.Set("X-Forwarded-For", "192.0.2.1")
	dialer := net.Dialer{LocalAddr: &net.TCPAddr{IP: net.ParseIP(address)}}
	response, err := (&http.Transport{DialContext: dialer.DialContext, DisableKeepAlives: true}).RoundTrip(request)
	must(t, err)
	defer response.Body.Close()
	return response.StatusCode
}

func TestHostingBehindCaddy(t *testing.T) {
	if !cutOff(t) {
		return
	}
	program, err := os.Executable()
	must(t, err)
	build := filepath.Join(filepath.Dir(program), "linklings-browser")
	t.Cleanup(func() { must(t, os.RemoveAll(build)) })
	must(t, browser.Build(build))
	caddyfile, flags := documentedProxy(t)
	dir := t.TempDir()
	relay := launch(t, relayCommand(dir, "", append(flags, "--max-accounts-per-address", "3")...))
	startCaddy(t, caddyfile)
	equal(t, "the invite", relay.invite.String(), "linklings://relay.test:443/")
	site := protocol.Invite{Host: "relay.test", Port: 443, HTTPS: true}

	desktop := newBot(t, relay.invite, "dusk", "Ann", 1)
	must(t, desktop.Client.Register(patiently(t)))
	s, err := desktop.Client.Await(patiently(t), func(s client.State) bool { return online(s) && s.You.Verified })
	must(t, err)
	equal(t, "the invite that a game passes on", s.Relay, site)

	tab := chromium.Start(t, chromium.Small, chromedp.IgnoreCertErrors)
	tab.BeforeEachPage(`{
		const send = WebSocket.prototype.send;
		WebSocket.prototype.send = function(frame) { globalThis.frameKind = typeof frame; send.call(this, frame); };
	}`)
	playHere(tab, site)
	tab.GiveName("Wren")
	tab.Choose("Name and settings")
	tab.See("This name is yours")
	equal(t, "what the browser sends over HTTPS", tab.Eval("frameKind"), "string")
	battleInBrowser(t, desktop, tab)

	playHere(tab, protocol.Invite{Host: "relay.test", Port: protocol.DefaultPort})
	tab.GiveName("Pip")
	tab.Choose("Name and settings")
	tab.See("Streamer mode")
	_, offered := tab.Screen().Offers("Claim this name")
	equal(t, "an account is offered over plain HTTP", offered, false)
	equal(t, "what the browser sends over plain HTTP", tab.Eval("frameKind"), "object")

	// A tunnel's link keeps the pin.
	ownKey := filepath.Join(dir, "relay", "relay.pem")
	own, err := tls.LoadX509KeyPair(ownKey, ownKey)
	must(t, err)
	site.Pin = protocol.PinOf(own.Leaf)
	tab.Open(site.Link())
	tab.Eval(`localStorage.clear(), sessionStorage.clear(), ""`)
	playHere(tab, site)
	tab.GiveName("Moss")
	tab.Choose("Name and settings")
	tab.See("This name is yours")
	equal(t, "what the browser sends over HTTPS with a pin", tab.Eval("frameKind"), "object")

	equal(t, "a fourth account from one address", claimFrom(t, "127.0.0.1", "Cyd"), http.StatusTooManyRequests)
	equal(t, "one from another", claimFrom(t, "127.0.0.2", "Cyd"), http.StatusOK)
}

func playHere(tab *chromium.Tab, invite protocol.Invite) {
	tab.Open(invite.Link())
	tab.Open(tab.Eval(`document.getElementById("play-here").href`))
}

// battleInBrowser has the browser follow the link to the desktop's room, and finish a battle there.
func battleInBrowser(t *testing.T, desktop *bot.Bot, tab *chromium.Tab) {
	ctx := patiently(t)
	desktop.Profile.Rule.PartySize, desktop.Profile.Rule.ForceLevel = 1, 50
	must(t, desktop.Client.Do(ctx, protocol.RoomCreate{Intent: protocol.Battle, Profile: desktop.Profile}))
	must(t, desktop.Client.Do(ctx, protocol.RoomReady{Party: protocol.PackParty(bot.Team(desktop.Rules, desktop.Rentals, desktop.Profile.Rule, 1))}))
	invite := desktop.Client.State().Relay
	invite.Code = desktop.Client.State().Room.Code
	playHere(tab, invite)
	tab.Press("Ready")
	played := make(chan error, 1)
	go func() {
		_, err := desktop.Play(ctx)
		played <- err
	}()
	tab.Until("the battle ends", func(s chromium.Screen) bool {
		tab.Fight(s)
		return len(played) > 0
	})
	must(t, <-played)
	s, err := desktop.Client.Await(ctx, func(s client.State) bool { return s.Room.Last.How != "" })
	must(t, err)
	equal(t, "how it ended", s.Room.Last.How, link.Played)
	equal(t, "the browser's player is verified", s.Room.Players[1].Verified, true)
}
