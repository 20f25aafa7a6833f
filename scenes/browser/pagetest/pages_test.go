// Package pagetest reads a relay's pages in Chromium. They need no build of the game.
package pagetest

import (
	"cmp"
	"flag"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"linklings/battle"
	"linklings/loader"
	"linklings/online/bot"
	"linklings/online/bracket"
	"linklings/online/client"
	"linklings/online/protocol"
	"linklings/online/relay"
	"linklings/scenes/browser/chromium"
)

var gallery = flag.Bool("gallery", false, "save a screenshot of every kind of page, with up to 256 entrants")

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// A club is a relay, and a browser that visits it.
type club struct {
	*chromium.Tab
	t       *testing.T
	content *loader.Content
	invite  protocol.Invite
	build   string // where the relay looks for the game
}

func openClub(t *testing.T) *club {
	content, err := loader.Edition("dusk")
	must(t, err)
	c := &club{t: t, content: content, build: t.TempDir()}
	r, err := relay.Open(relay.Config{
		Dir: t.TempDir(), Rules: []*battle.Rules{content.Rules}, Browser: c.build, BotPace: time.Millisecond,
	})
	must(t, err)
	t.Cleanup(func() { must(t, r.Close()) })
	c.invite, err = r.Listen(relay.Addresses{TLS: "127.0.0.1:0"})
	must(t, err)
	c.Tab = chromium.Start(t, chromium.Phone)
	return c
}

// awkwardNames are as wide, as foreign and as much like markup as a relay allows.
var awkwardNames = []string{"WWWWWWWWWWWWWWWW", "Wren", "{{.}}=1+1`%s", "مرحبا بالعالم", "漢字漢字漢字漢字漢字", "Zoë Ñúñez", "Ольга", "javascript:x()"}

// An event is a tournament of bots, and its organiser.
type event struct {
	*client.Client
	c *club
}

func (c *club) hold(create protocol.TourCreate, bots int) event {
	e := event{client.Connect(client.Config{Invite: c.invite, Name: "Marigold"}), c}
	c.t.Cleanup(e.Close)
	e.await(func(s client.State) bool { return s.Status == client.Online })
	create.Profile, create.Playing = c.content.Profile(), new(false)
	create.Profile.Rule = battle.Rule{PartySize: 2, ForceLevel: 50}
	must(c.t, cmp.Or(e.Create(c.t.Context(), create, c.content.Rules), e.Do(c.t.Context(), protocol.TourWatch{Match: -1})))
	for i := range bots {
		party := protocol.PackParty(bot.Team(c.content.Rules, c.content.Rentals, create.Profile.Rule, i))
		must(c.t, e.Do(c.t.Context(), protocol.AddBot{Name: bot.Name(awkwardNames, i), Party: party, Strength: protocol.Novice}))
	}
	return e
}

func (e event) await(ready func(client.State) bool) client.State {
	state, err := e.Await(e.c.t.Context(), ready)
	must(e.c.t, err)
	return state
}

func (e event) page() string { return "/t/" + e.State().Codes.Watch }

func (e event) playOut() event {
	must(e.c.t, e.Do(e.c.t.Context(), protocol.TourStart{}))
	e.await(func(s client.State) bool { return s.Tour.Stage == protocol.Finished })
	return e
}

func (e event) firstReplay() string {
	for _, m := range e.State().Tour.Bracket.Matches {
		if len(m.Games) > 0 {
			return "/r/" + m.Games[0].Replay
		}
	}
	return ""
}

func (c *club) expect(expression, want string) {
	c.t.Helper()
	if got := c.Eval(expression); got != want {
		c.t.Errorf("at %s, %s is %q, want %q", c.Eval("location.href"), expression, got, want)
	}
}

// visit opens a page, which must be in the game's letters, have all its pictures and fit the screen.
func (c *club) visit(path string) {
	c.t.Helper()
	c.Open(c.invite.Site() + path)
	c.expect(`document.fonts.load("20px Linklings").then(fonts => fonts.length)`, "1")
	c.expect(`[...document.images].filter(image => !image.naturalWidth).map(image => image.src)`, "")
	c.expect(`document.documentElement.scrollWidth <= document.documentElement.clientWidth`, "true")
	c.expect(`[...document.querySelectorAll(".button")].filter(b => b.scrollWidth > b.clientWidth).map(b => b.textContent)`, "")
}

func (c *club) link(id string) string { return c.Eval(`document.getElementById("` + id + `")?.href`) }

func (c *club) addBuild() {
	must(c.t, os.WriteFile(filepath.Join(c.build, "index.html.gz"), nil, 0o600))
}

func TestPagesInABrowser(t *testing.T) {
	c := openClub(t)
	c.BeforeEachPage(`{ const wait = setTimeout; setTimeout = (then, ms) => wait(then, Math.min(ms, 300)) }`)
	site, pin := c.invite.Site(), c.invite.Pin

	c.visit("/join#ABC234." + pin)
	c.Read("put the folder linklings-browser beside the program")
	c.addBuild()
	for _, asked := range []struct{ link, play, code string }{
		{"?a#ABC234." + pin, "/play#ABC234." + pin, "ABC234"},
		{"?watch=1#ABC234", "/play?watch=1#ABC234." + pin, "ABC234"},
		{"", "/play#." + pin, ""},
	} {
		c.visit("/join" + asked.link)
		want := c.invite
		want.Code = asked.code
		if play, desktop := c.link("play-here"), c.link("open-in-game"); play != site+asked.play || desktop != want.String() {
			t.Errorf("/join%s leads to %s and %s", asked.link, play, desktop)
		}
	}
	c.Resize(chromium.Device{Width: 844, Height: 340, Scale: 1, Touch: true}) // a phone held sideways, less its address bar
	c.expect(`document.getElementById("play-here").getBoundingClientRect().bottom <= 340`, "true")
	c.Resize(chromium.Phone)
	c.visit("/join#ABC234." + pin[:30])
	c.Read("cut short")

	e := c.hold(protocol.TourCreate{Note: strings.Repeat("W", 40), Public: new(false), Settings: protocol.Settings{Format: bracket.Double}}, 5)
	c.visit(e.page())
	c.Read("5 entrants")
	c.Eval(`window.sameDocument = true`)
	if got, want := c.link("watch-by-address"), site+"/join?watch=1#"+e.State().Codes.Watch+"."+pin; got != want {
		t.Errorf("Watch leads to %s, want %s", got, want)
	}
	e.playOut()
	c.Read("CHAMPION")
	c.expect(`window.sameDocument`, "true")
	for _, path := range []string{e.page(), e.firstReplay(), "/", "/t/222222"} {
		c.visit(path)
	}
}

func TestGallery(t *testing.T) {
	if !*gallery {
		t.Skip("give -gallery to take these pictures")
	}
	c := openClub(t)
	shoot := func(name, path string) {
		for size, device := range map[string]chromium.Device{"phone": {Width: 390, Height: 844, Scale: 1, Touch: true}, "laptop": chromium.Laptop} {
			c.Resize(device)
			c.visit(path)
			_, _ = fmt.Sscan(c.Eval("Math.min(document.documentElement.scrollHeight, 2000)"), &device.Height)
			c.Resize(device)
			c.Shot("page-" + name + "-" + size)
		}
	}
	hold := func(note string, format bracket.Format, bestOf, bots int) event {
		return c.hold(protocol.TourCreate{Note: note, Settings: protocol.Settings{Format: format, BestOf: bestOf}}, bots)
	}
	shoot("empty", "/")
	shoot("no-build", "/join")
	c.addBuild()
	shoot("join", "/join?again#ABC234")
	shoot("not-found", "/t/222222")
	pair := hold("", bracket.Single, 3, 2).playOut()
	shoot("pair", pair.page())
	shoot("replay", pair.firstReplay())
	shoot("double", hold("Friday Night Cup", bracket.Double, 1, 7).playOut().page())
	shoot("swiss", c.hold(protocol.TourCreate{Note: "Club league", Settings: protocol.Settings{Format: bracket.Swiss, Cut: 4}}, 9).playOut().page())
	shoot("open", hold(strings.Repeat("W", 40), bracket.RoundRobin, 1, 9).page())

	large := hold("The Great Open", bracket.Single, 1, 256)
	must(t, large.Do(t.Context(), protocol.TourStart{}))
	must(t, large.Do(t.Context(), protocol.TourPause{Paused: true}))
	large.await(func(s client.State) bool { return s.Tour.Bracket != nil && len(s.Tour.Bracket.Live()) == 0 })
	shoot("large", large.page())
	shoot("hidden", large.firstReplay())
	shoot("front", "/")
	must(t, large.Do(t.Context(), protocol.TourPause{}))
	large.await(func(s client.State) bool { return s.Tour.Stage == protocol.Finished })
	shoot("large-over", large.page())
}
