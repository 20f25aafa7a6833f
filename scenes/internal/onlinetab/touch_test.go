package onlinetab_test

import (
	"fmt"
	"image"
	"slices"
	"testing"

	"linklings/game"
	"linklings/online/protocol"
	"linklings/scenes/internal/app"
	"linklings/scenes/internal/drive"
	"linklings/scenes/internal/launcher"
)

func TestAFingerAloneJoinsPlaysAndWatchesTheReplay(t *testing.T) {
	for _, size := range []image.Point{{390, 844}, {844, 390}} {
		t.Run(fmt.Sprint(size), func(t *testing.T) {
			invite := startRelay(t)
			p := player{drive.Start(t, launcher.InBrowser, drive.Phone(size.X, size.Y), quick("Wren"), drive.Flags(app.Flags{Browser: true, Relay: invite.String()}))}
			p.do("Battle")
			p.Focus("Team size") // it is out of sight on a phone held sideways
			p.Press("Team size")
			p.Press("Team size")
			p.Press("Create")
			p.do("Invite")
			code := must(protocol.ParseInvite(p.Clipboard)).Code
			p.Tap(game.Back)
			connect(t, invite, "Bea", edition("dawn")).join(code).play()
			p.Press("Ready!")
			p.See("Pick your order")
			p.Press(p.Screen().Controls[1].Label)
			p.OnPhones("fight-order")
			p.Until("a choice", p.mayChoose)
			p.OnPhones("fight-commands")

			p.Press("TEAM")
			p.Tick(2)
			reserve := p.Screen().Controls[slices.IndexFunc(p.Screen().Controls, func(c game.ShownControl) bool { return !c.Focused })]
			p.TapAt(reserve.Centre)
			p.See("Tap the gold one")
			p.OnPhones("fight-team")
			p.TapAt(reserve.Centre)
			p.See("Send in")
			p.OnPhones("fight-inspect")
			p.Tap(game.Back)
			p.Tap(game.Right)
			p.See("Bea's team")
			p.Tap(game.Back)
			p.Press("FIGHT")
			p.OnPhones("fight-moves")
			p.Tap(game.Back)
			p.Press("MENU")
			p.OnPhones("fight-menu")
			p.Tap(game.Back)
			finish(p)

			p.Until("a replay is kept", func() bool { return len(must(p.App.Store.Replays())) > 0 })
			p.do("Leave")
			p.See("That closes the room")
			p.Press("Leave")
			p.do("Replays")
			p.OnPhones("replays")
			p.Press("Wren")
			p.Press("Watch")
			p.Press("Pause")
			p.Fill("Turn", "1")
			p.See("Turn 1/")
			p.OnPhones("fight-replay")
			p.Tap(game.Back)
		})
	}
}

func TestAFingerAlonePastesATeamAndSetsAnOption(t *testing.T) {
	p := player{drive.Start(t, launcher.InBrowser, drive.Phone(844, 390), quick("Wren"), drive.Flags(app.Flags{Browser: true, Relay: startRelay(t).String()}))}
	p.do("Teams")
	p.Press("Dawn")
	p.Fill("Paste text", "Kindlet\n- Singe")
	p.Until("the team is kept", func() bool { return p.Sees("Team 1") })
	p.Tap(game.Back)
	for !p.has("OPTIONS") {
		p.Tap(game.Back)
	}
	p.Press("OPTIONS")
	p.OnPhones("options")
	p.Press("Streamer mode")
	if !p.App.Options.StreamerMode {
		t.Error("the last option was not reached")
	}
}
