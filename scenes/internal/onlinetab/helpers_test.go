package onlinetab_test

import (
	"context"
	"errors"
	"io"
	"net"
	"slices"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"linklings/battle"
	"linklings/game"
	"linklings/link/wire"
	"linklings/loader"
	"linklings/online/bot"
	"linklings/online/client"
	"linklings/online/protocol"
	"linklings/online/relay"
	"linklings/saves"
	"linklings/scenes/internal/app"
	"linklings/scenes/internal/drive"
	"linklings/scenes/internal/errand"
	"linklings/scenes/internal/launcher"
)

func TestMain(m *testing.M) { drive.Main(m) }

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

// A player is a game with the ONLINE tab open, played by pad alone.
type player struct{ *drive.Player }

func quick(name string) drive.Option {
	return drive.Options(func(o *saves.Options) {
		o.OnlineName, o.TextSpeed, o.GameSpeed, o.Animations = name, saves.MaxTextSpeed, saves.MaxGameSpeed, false
	})
}

func launch(t testing.TB, name string, options ...drive.Option) player {
	t.Helper()
	p := player{drive.Start(t, launcher.New, append([]drive.Option{drive.Pad(), quick(name)}, options...)...)}
	if p.Tick(2); p.App.Tab != app.OnlineTab {
		p.Tap(game.NextTab)
	}
	return p
}

// do presses one of a page's actions, behind More if it is not on the bar.
func (p player) do(label string) {
	p.Until(label+" is on offer", func() bool {
		if !p.has(label) {
			p.PressIfOffered("More…") // which does nothing while a request is under way
			if !p.has(label) && p.inMoreMenu() {
				p.Tap(game.Back)
			}
		}
		return p.has(label)
	})
	p.Press(label)
}

// inMoreMenu looks once, since Back would leave the room if the menu were not open after all.
func (p player) inMoreMenu() bool {
	screen := p.Screen()
	onBar := slices.ContainsFunc(screen.Controls, func(c game.ShownControl) bool { return c.Label == "More…" })
	return screen.Settled && !errand.Is(screen.Top) && !onBar && slices.Contains(screen.Texts, "More…")
}

func (p player) has(label string) bool {
	p.Tick(2)
	return slices.ContainsFunc(p.Screen().Controls, func(c game.ShownControl) bool { return c.Label == label && c.Enabled })
}

func (p player) enter(invite protocol.Invite, code string) {
	invite.Code = code
	p.Clipboard = invite.String()
	p.Press("Paste invite")
}

// look takes a screenshot in the smallest window and in a large one. There and
// on a phone, it checks that no control is cut off or overlaps another.
func (p player) look(name string) {
	for size, window := range map[string][2]int{"small": {640, 480}, "large": {1920, 1080}} {
		p.Resize(window[0], window[1])
		p.Tick(3)
		p.Shot("online-" + name + "-" + size)
	}
	p.Resize(1280, 720)
	p.OnPhones("online-" + name)
}

// finish plays the battles of some players to their results, and goes on.
func finish(players ...player) {
	for _, p := range players {
		p.Until("the arena boots", p.InBattle)
	}
	players[0].Until("the battle is over", func() bool {
		for _, p := range players {
			if p.InBattle() && p.Offers("Continue") {
				p.Press("Continue")
			}
			p.Fight()
		}
		return !slices.ContainsFunc(players, player.InBattle)
	})
}

// mayChoose reports whether the player is offered a turn's choice, and keeps their order on the way.
func (p player) mayChoose() bool {
	if p.InBattle() && p.Offers("Ready") {
		p.Fight()
	}
	return p.Offers("FIGHT")
}

func edition(name string) *loader.Content { return must(loader.Edition(name)) }

func startRelay(t testing.TB) protocol.Invite { return startRelayIn(t, t.TempDir()) }

func startRelayIn(t testing.TB, dir string) protocol.Invite {
	return startRelayWith(t, relay.Config{Dir: dir})
}

func startRelayWith(t testing.TB, config relay.Config) protocol.Invite {
	config.BotPace = time.Millisecond
	for _, content := range []*loader.Content{edition("dawn"), edition("dusk")} {
		config.Editions = append(config.Editions, relay.Edition{Rules: content.Rules, Profile: content.Profile(), Dealer: content.Dealer()})
	}
	r := must(relay.Open(config))
	t.Cleanup(func() { r.Close() })
	return must(r.Listen(relay.Addresses{TLS: "127.0.0.1:0"}))
}

// A stranger is another player, with no screen.
type stranger struct {
	*bot.Bot
	t testing.TB
}

func connect(t testing.TB, invite protocol.Invite, name string, content *loader.Content) stranger {
	c := client.Connect(client.Config{Invite: invite, Name: name})
	t.Cleanup(c.Close)
	s := stranger{&bot.Bot{Client: c, Rules: content.Rules, Profile: content.Profile(), Rentals: content.Rentals, Seed: len(name)}, t}
	s.await(func(s client.State) bool { return s.Status == client.Online })
	return s
}

func (s stranger) await(ready func(client.State) bool) client.State {
	ctx, cancel := context.WithTimeout(s.t.Context(), time.Minute)
	defer cancel()
	return must(s.Client.Await(ctx, ready))
}

func (s stranger) do(m wire.Message) {
	s.t.Helper()
	if err := s.Client.Do(s.t.Context(), m); err != nil {
		s.t.Fatalf("%s: %v", m.Type(), err)
	}
}

func (s stranger) join(code string) stranger {
	s.t.Helper()
	if err := s.Join(s.t.Context(), code); err != nil {
		s.t.Fatal(err)
	}
	return s
}

// play has the stranger play on in the background.
func (s stranger) play() {
	var playing sync.WaitGroup
	playing.Go(func() {
		if _, err := s.Play(s.t.Context()); err != nil && !errors.Is(err, context.Canceled) {
			s.t.Error(err)
		}
	})
	s.t.Cleanup(playing.Wait)
}

// organise opens a tournament of one-creature teams, and returns its code.
func (s stranger) organise(settings protocol.Settings) string {
	profile := s.Profile
	profile.Rule = battle.Rule{PartySize: 1, ForceLevel: 50}
	s.do(protocol.TourCreate{Profile: profile, Playing: new(false), Settings: settings, Note: "Friday club night"})
	return s.Client.State().Codes.Entry
}

// A cable carries one game's connections to a relay, and can be cut.
type cable struct {
	invite protocol.Invite
	mu     sync.Mutex
	conns  []net.Conn
	// deaf loses all that the relay sends.
	deaf atomic.Bool
}

func lay(t testing.TB, to protocol.Invite) *cable {
	listener := must(net.Listen("tcp", "127.0.0.1:0"))
	c := &cable{invite: to}
	c.invite.Port = listener.Addr().(*net.TCPAddr).Port
	t.Cleanup(func() { listener.Close(); c.cut() })
	go func() {
		for {
			near, err := listener.Accept()
			if err != nil {
				return
			}
			far := must(net.Dial("tcp", to.Address()))
			c.mu.Lock()
			c.conns = append(c.conns, near)
			c.mu.Unlock()
			go func() {
				_, _ = io.Copy(far, near) // it ends with the cut
				far.Close()
			}()
			go func() {
				_, _ = io.Copy(ear{c, near}, far)
				near.Close()
			}()
		}
	}()
	return c
}

// An ear is the game's end of a cable.
type ear struct {
	cable *cable
	conn  net.Conn
}

func (e ear) Write(data []byte) (int, error) {
	if e.cable.deaf.Load() {
		return len(data), nil
	}
	return e.conn.Write(data)
}

// cut closes every connection, and returns how many there have ever been.
func (c *cable) cut() int {
	c.mu.Lock()
	defer c.mu.Unlock()
	for _, conn := range c.conns {
		conn.Close()
	}
	return len(c.conns)
}
