//go:build hosting

package onlinetab_test

import (
	"bufio"
	"fmt"
	"os"
	"testing"

	"linklings/game"
	"linklings/link/adapter"
	"linklings/saves"
	"linklings/scenes/internal/app"
	"linklings/scenes/internal/drive"
	"linklings/scenes/internal/launcher"
)

// TestHostInAHouse is a process for TestHostingFromTheGame in cmd/linklings-relay,
// which gives it a router. It prints what it has done, and waits for a line before it goes on.
func TestHostInAHouse(t *testing.T) {
	if os.Getenv("LINKLINGS_TEST_HOUSE") != adapter.BestIPv4().String() {
		t.Skip("this leaves loopback, so it runs only in that test's namespace")
	}
	unbound := func(a *app.App) game.Scene {
		a.LANBind, a.Tab = "", app.OnlineTab
		return launcher.New(a)
	}
	p := player{drive.Start(t, unbound, drive.Options(func(o *saves.Options) {
		o.OnlineName, o.TextSpeed, o.GameSpeed, o.Animations = "Wren", saves.MaxTextSpeed, saves.MaxGameSpeed, false
	}))}
	checked := bufio.NewReader(os.Stdin)
	report := func(line string) {
		fmt.Println(line)
		must(checked.ReadString('\n'))
	}
	stopHosting := func() {
		p.do("Stop hosting")
		p.Press("Stop hosting")
		p.Until("hosting has stopped", func() bool { return p.Offers("Host here") })
	}

	p.hostNearby()
	p.do("Invite")
	report(p.copied("http://", "house-network").Link())
	p.Press("Invite friends elsewhere")
	p.See("It works from anywhere")
	p.Press("OK")
	report("opened")
	stopHosting()
	report("stopped")

	p.hostForElsewhere()
	p.See("It works from anywhere")
	p.Press("OK")
	p.do("Battle")
	p.Press("Team size")
	p.Press("Create")
	p.Clipboard = ""
	p.do("Invite")
	report(p.copied("http://", "house-elsewhere").Link())
	p.Press("OK")
	p.do("Ready!")
	finish(p)
	p.See("(played out)")
	report("played")
	p.Close()
	report("quit")
}
