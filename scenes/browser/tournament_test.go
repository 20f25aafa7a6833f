package browser_test

import (
	"encoding/base64"
	"flag"
	"fmt"
	"image"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/chromedp/chromedp/kb"

	"linklings/game"
	"linklings/link"
	"linklings/online/client"
	"linklings/online/protocol"
	"linklings/saves"
	"linklings/scenes/browser/chromium"
	"linklings/scenes/internal/app"
	"linklings/scenes/internal/drive"
	"linklings/scenes/internal/launcher"
)

var lookOn = flag.String("look", "", "play the tournament on a phone, sideways or on a laptop, and save its screens in .build/shots")

func tournamentDevice() chromium.Device {
	return map[string]chromium.Device{
		"": chromium.SmallPhone, "phone": chromium.Phone, "sideways": chromium.PhoneSideways, "laptop": chromium.Laptop,
	}[*lookOn]
}

func look(tab *chromium.Tab, name string) {
	if *lookOn != "" {
		tab.Shot("browser-" + name + "-" + *lookOn)
	}
}

// With these teams the battle is two turns long.
const (
	strongTeam = "Pyrondo\nLevel: 100\n- Nudge\n\nPyrondo\nLevel: 100\n- Nudge"
	weakTeam   = "Kindlet\nLevel: 2\n- Nudge\n\nSploop\nLevel: 2\n- Nudge"
)

func hurry(o *saves.Options) {
	o.TextSpeed, o.GameSpeed, o.Animations = saves.MaxTextSpeed, saves.MaxGameSpeed, false
}

// hurryBrowser is a script that gives a browser with no options those of hurry.
func hurryBrowser(t *testing.T) string {
	dir := t.TempDir()
	must(must(saves.Open(dir)).UpdateOptions(hurry))
	file := base64.StdEncoding.EncodeToString(must(os.ReadFile(filepath.Join(dir, "options.json"))))
	return fmt.Sprintf(`if (origin !== "null") localStorage["/linklings/options.json"] ??= %q`, file)
}

// noteSound notes the loudest sample that the page has played.
const noteSound = `{
	globalThis.loudest = 0;
	const start = AudioBufferSourceNode.prototype.start;
	AudioBufferSourceNode.prototype.start = function (when) {
		loudest = Math.max(loudest, ...this.buffer.getChannelData(0));
		start.call(this, when);
	};
}`

func finishTournament(t *testing.T, tab *chromium.Tab, invite protocol.Invite) {
	const longest = 600 // seconds for each choice, so that no clock runs out on a busy machine
	organiser := connectHost(t, invite, 2)
	organiser.do(protocol.TourCreate{Profile: organiser.profile, Playing: new(false), Settings: protocol.Settings{Clock: longest, NoShow: 6 * longest}})
	invite.Code = organiser.State().Codes.Entry

	tab.BeforeEachPage(hurryBrowser(t))
	tab.BeforeEachPage(noteSound)
	enterInBrowser(tab, asSent(invite, invite.Code).Link())
	tab.Until("there is sound", func(chromium.Screen) bool { return tab.Eval("loudest > 0.001 && loudest <= 1") == "true" })
	desktop := enterOnDesktop(t, invite.Link())
	organiser.await(func(s client.State) bool { return len(s.Tour.Players) == 2 })
	organiser.do(protocol.TourStart{})
	desktop.Press("Ready!")
	tab.Press("Ready!")

	// Neither game waits on the other in a step of its own, so each takes turns with the other.
	await := func(label string) {
		tab.Until(label+" is on offer", func(s chromium.Screen) bool {
			desktop.Tick(30)
			desktop.Fight()
			control, ok := s.Offers(label)
			return ok && control.Label == label && s.InBattle()
		})
	}
	press := func(labels ...string) {
		for _, label := range labels {
			await(label)
			look(tab, strings.ToLower(label))
			tab.Press(label)
		}
	}
	press("Ready", "FIGHT", "Nudge")
	await("FIGHT")
	before := tab.Transferred()
	tab.Reload()
	press("FIGHT") // with nothing pressed first
	if again := tab.Transferred() - before; again > mostOnSecondVisit {
		t.Errorf("the reload took %d bytes", again)
	}
	press("Nudge")
	tab.Until("both see the champion", func(s chromium.Screen) bool {
		desktop.Tick(30)
		if desktop.InBattle() && desktop.Offers("Continue") {
			desktop.Tap(game.Confirm)
		}
		desktop.Fight()
		tab.Fight(s)
		return s.Shows("You are the champion!") && desktop.Sees("CHAMPION")
	})
	look(tab, "champion")

	end := organiser.await(func(s client.State) bool { return s.Tour.Stage == protocol.Finished }).Tour
	final := end.Bracket.Matches[0]
	if final.How != link.Played || final.Winner != end.Players[0].ID || end.Players[0].Name != "Wren" {
		t.Errorf("the final was %+v, between %+v", final, end.Players)
	}
	watchAndVerify(tab, desktop, asSent(invite, "").Site()+"/r/"+final.Games[0].Replay)
}

func enterInBrowser(tab *chromium.Tab, link string) {
	tab.Open(link)
	tab.Follow("Play here")
	tab.See("What is your name?")
	look(tab, "name")
	tab.Type("Wren")
	tab.See("Rental")
	look(tab, "entry")
	tab.Press("Team")
	tab.Press("Build or paste a team")
	tab.Press("Paste text")
	tab.Write(strongTeam) // plain HTTP has no clipboard
	look(tab, "paste")
	tab.Press("OK")
	tab.Until("the team is kept", func(s chromium.Screen) bool {
		_, listed := s.Offers("Team 1")
		return listed
	})
	goBack(tab)
	tab.See("Choose a team")
	look(tab, "teams")
	tab.Press("Team 1")
	tab.Press("Enter")
	tab.See("Waiting for Olive")
	look(tab, "entered")
}

func goBack(tab *chromium.Tab) {
	if !tournamentDevice().Touch {
		tab.Key(kb.Escape)
		return
	}
	var spot image.Point
	tab.Until("Back is on the bar", func(s chromium.Screen) (onBar bool) {
		spot, onBar = s.Bar[int(game.Back)]
		return onBar
	})
	tab.PressAt(spot)
}

func enterOnDesktop(t *testing.T, link string) *drive.Player {
	p := drive.Start(t, launcher.New, drive.Flags(app.Flags{Relay: link}), drive.Options(func(o *saves.Options) {
		hurry(o)
		o.OnlineName = "Ann"
	}))
	p.Clipboard = weakTeam
	p.See("Rental")
	for _, label := range []string{"Team", "Build or paste a team", "Paste text"} {
		p.Press(label)
	}
	p.See("Team 1")
	p.Tap(game.Back)
	p.See("Built teams")
	p.Press("Team 1")
	p.Press("Enter")
	return p
}

// watchAndVerify goes by the button on a replay's page. The browser then plays the battle
// again by its baked rules, and compares each step's hash with the relay's.
func watchAndVerify(tab *chromium.Tab, words *drive.Player, page string) {
	tab.Choose("Leave")
	tab.See("Rooms and tournaments")
	tab.Open(page)
	tab.Follow("Watch")
	tab.Until("the replay", chromium.Screen.InBattle)
	look(tab, "replay")
	tab.Press("Close")
	tab.See("Rooms and tournaments")
	look(tab, "lobby")
	tab.Choose("Replays")
	tab.Press("Wren")
	tab.Press(words.T("replays.verify"))
	tab.See(words.T("replays.verified"))
}
