package drive

import (
	"errors"
	"image"
	"log/slog"
	"slices"
	"testing"

	"github.com/hajimehoshi/ebiten/v2"

	"linklings/game"
	"linklings/saves"
	"linklings/scenes/internal/app"
)

// A Player is one copy of the game, and the hands on it.
type Player struct {
	App *app.App
	// Clipboard is what the player has copied, or will paste.
	Clipboard string

	t       testing.TB
	shell   *game.Shell
	dir     string
	flags   app.Flags
	options func(*saves.Options)
	pad     bool
	finger  bool
	devices game.Devices
	others  []*Player
	ended   bool
	// unwatched has the toasts that were shown while another player was being driven, since the last press.
	unwatched []string
	screen    *ebiten.Image
	cost      *Cost // while frames are measured
	// allocated is what Garbage has already counted.
	allocated map[string]int64
}

// An Option changes how a player starts.
type Option func(*Player)

// Pad has the player use a pad and no keyboard.
func Pad() Option { return func(p *Player) { p.pad = true } }

// Window sets the window's size, which is otherwise 1280 by 720.
func Window(w, h int) Option { return func(p *Player) { p.Resize(w, h) } }

// Layout gives the player a keyboard that has other characters on some keys.
func Layout(characters map[string]string) Option {
	return func(p *Player) { p.devices.Character = func(key string) string { return characters[key] } }
}

// Dir sets the data folder, to start again on an earlier player's.
func Dir(dir string) Option { return func(p *Player) { p.dir = dir } }

// Flags sets the command line. LAN play is always confined to loopback.
func Flags(flags app.Flags) Option { return func(p *Player) { p.flags = flags } }

// Options changes the stored options before the game starts.
func Options(change func(*saves.Options)) Option { return func(p *Player) { p.options = change } }

// Start starts a game on a first scene, such as launcher.New. It ends with the test.
func Start(t testing.TB, first func(*app.App) game.Scene, options ...Option) *Player {
	t.Helper()
	p := &Player{t: t, dir: t.TempDir(), devices: game.Devices{Window: image.Pt(1280, 720)}}
	for _, option := range options {
		option(p)
	}
	p.flags.LANBind = "127.0.0.1"
	store, err := saves.Open(p.dir)
	p.must(err)
	if p.options != nil {
		_, err = store.UpdateOptions(p.options)
		p.must(err)
	}
	p.App, err = app.New(store, slog.New(slog.NewTextHandler(t.Output(), nil)), p.flags)
	p.must(err)
	config := p.App.Shell(first(p.App))
	config.Clipboard = clipboard{p}
	p.shell = game.NewShell(config)
	t.Cleanup(p.Close)
	p.settle()
	return p
}

// Together has the players' games run side by side: a tick of one ticks all.
func Together(players ...*Player) {
	for _, p := range players {
		p.others = players
	}
}

// Close ends the game without asking, as the end of the test does.
func (p *Player) Close() {
	p.t.Helper()
	if p.shell == nil {
		return
	}
	if missing := p.Screen().Missing; len(missing) > 0 {
		p.t.Errorf("asked for, and not there: %q", missing)
	}
	p.shell.Close()
	p.App.Close()
	p.shell.AwaitAbandoned()
	p.shell, p.ended = nil, true
}

// Ended reports that the game has quit.
func (p *Player) Ended() bool { return p.ended }

// AlertedBy fails unless what happens has the game call for the player's attention.
func (p *Player) AlertedBy(what string, happen func()) {
	p.t.Helper()
	before := p.Screen().Alerts
	happen()
	p.Until("the player is alerted by "+what, func() bool { return p.Screen().Alerts > before })
}

// Resize changes the window's size.
func (p *Player) Resize(w, h int) { p.devices.Window = image.Pt(w, h) }

// Tick lets some ticks pass.
func (p *Player) Tick(n int) {
	for range n {
		p.tick()
		for _, other := range p.others {
			if other != p && !other.ended {
				other.tickUnwatched()
			}
		}
	}
}

// tickUnwatched keeps the toasts, which would expire during a long wait for another player.
func (p *Player) tickUnwatched() {
	p.tick()
	for _, toast := range p.shell.Toasts() {
		if !slices.Contains(p.unwatched, toast) {
			p.unwatched = append(p.unwatched, toast)
		}
	}
}

func (p *Player) tick() {
	if p.ended {
		return
	}
	if p.cost != nil {
		p.ended = !p.measuredTick()
	} else {
		p.ended = !p.shell.Tick(p.devices)
	}
	p.shell.Await()
	d := p.devices
	p.devices = game.Devices{
		Window: d.Window, Held: d.Held, Mouse: d.Mouse, Character: d.Character,
		Handheld: d.Handheld, Density: d.Density, Touch: d.Touch, HasTextBox: d.HasTextBox,
	}
}

func (p *Player) must(err error) {
	p.t.Helper()
	if err != nil {
		p.t.Fatal(err)
	}
}

type clipboard struct{ player *Player }

// Read is refused on a phone, as on plain HTTP.
func (c clipboard) Read() (string, error) {
	if c.player.finger {
		return "", errors.ErrUnsupported
	}
	return c.player.Clipboard, nil
}

func (c clipboard) Write(text string) error {
	c.player.Clipboard = text
	return nil
}
