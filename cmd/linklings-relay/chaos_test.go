package main

import (
	"context"
	"errors"
	"flag"
	"fmt"
	"io"
	"math"
	"math/rand/v2"
	"net"
	"reflect"
	"slices"
	"sync"
	"testing"
	"time"

	"linklings/battle"
	"linklings/link"
	"linklings/online/bot"
	"linklings/online/bracket"
	"linklings/online/client"
	"linklings/online/protocol"
)

var (
	tournaments = flag.Int("tournaments", 6, "how many tournaments the chaos test plays")
	chaosSeed   = flag.Uint64("seed", 1, "what the chaos test draws from")
)

// patchPanel stands between the clients and the relay, so that it can cut any
// connection, and so that the relay's address outlasts its process.
type patchPanel struct {
	net.Listener
	mu     sync.Mutex
	target string
	cables []net.Conn
}

// panelBefore also gives the invite that leads through the panel.
func panelBefore(t *testing.T, relay *process) (*patchPanel, protocol.Invite) {
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	must(t, err)
	t.Cleanup(func() { _ = listener.Close() })
	panel := &patchPanel{Listener: listener}
	panel.lead(relay)
	go panel.serve()
	invite := relay.invite
	invite.Port = listener.Addr().(*net.TCPAddr).Port
	return panel, invite
}

func (p *patchPanel) serve() {
	for near, err := p.Accept(); err == nil; near, err = p.Accept() {
		p.mu.Lock()
		far, err := net.Dial("tcp", p.target)
		if err == nil {
			p.cables = append(p.cables, near)
			go p.carry(near, far)
			go p.carry(far, near)
		} else {
			_ = near.Close()
		}
		p.mu.Unlock()
	}
}

func (p *patchPanel) carry(to, from net.Conn) {
	_, _ = io.Copy(to, from)
	_, _ = to.Close(), from.Close()
	p.mu.Lock()
	defer p.mu.Unlock()
	p.cables = slices.DeleteFunc(p.cables, func(c net.Conn) bool { return c == to })
}

func (p *patchPanel) lead(to *process) {
	p.mu.Lock()
	defer p.mu.Unlock()
	p.target = to.address("tls")
}

// cut reports whether there was a connection to cut.
func (p *patchPanel) cut(luck *rand.Rand) bool {
	p.mu.Lock()
	defer p.mu.Unlock()
	return len(p.cables) > 0 && p.cables[luck.IntN(len(p.cables))].Close() == nil
}

// countMoves signals each turn that reaches a bot, in its first battles.
func countMoves(ctx context.Context, b *bot.Bot, battles int, moves chan<- struct{}) {
	var last *client.Match
	for range battles {
		s, err := b.Client.Await(ctx, func(s client.State) bool { return s.Match != last })
		if err != nil {
			return
		}
		last = s.Match
		source, err := last.Source(b.Rules)
		for status := (link.Status{}); err == nil && status.Outcome == nil; status, err = source.Next(ctx) {
			for _, event := range status.Events {
				if event.Kind != battle.EventTurn {
					continue
				}
				select {
				case moves <- struct{}{}:
				case <-ctx.Done():
				}
			}
		}
	}
}

// Faults come with the progress of play, so a fast machine gets as many as a slow one.
func TestChaos(t *testing.T) {
	t.Parallel()
	const atOnce, movesPerCut, movesPerKill = 10, 7, 55
	dir, luck := t.TempDir(), rand.New(rand.NewPCG(*chaosSeed, 0))
	relay := launch(t, relayCommand(dir, ""))
	panel, invite := panelBefore(t, relay)

	outcomes, moves := make(chan error), make(chan struct{})
	about := func(n int) int { return n/2 + luck.IntN(n) }
	started, ended, cuts, kills := 0, 0, 0, 0
	for toCut, toKill := about(movesPerCut), about(movesPerKill/4); ended < *tournaments; {
		for ; started < *tournaments && started-ended < atOnce; started++ {
			settings, battles := chaosSettings(started, luck)
			bots := make([]*bot.Bot, 2+luck.IntN(4))
			for i := range bots {
				bots[i] = newBot(t, invite, []string{"dawn", "dusk"}[started/4%2], fmt.Sprint("Bot ", i), luck.IntN(1000))
				go countMoves(t.Context(), bots[i], battles, moves)
			}
			ctx, timed := patiently(t), started%3 == 1
			go func() { outcomes <- hold(ctx, settings, timed, bots) }()
		}
		select {
		case err := <-outcomes:
			if ended++; err != nil {
				t.Errorf("seed %d: %v", *chaosSeed, err)
			}
		case <-moves:
			toCut, toKill = toCut-1, toKill-1
		}
		if toCut <= 0 && panel.cut(luck) {
			cuts, toCut = cuts+1, about(movesPerCut)
		}
		if toKill <= 0 {
			relay.kill()
			relay, kills = launch(t, relayCommand(dir, "")), kills+1
			panel.lead(relay)
			toKill = about(movesPerKill)
		}
	}
	t.Logf("%d tournaments through %d cut connections and %d kills of the relay", ended, cuts, kills)
	equal(t, "there were three cuts to a tournament, and a kill to every two", cuts >= 3*ended && 2*kills >= ended, true)
}

// chaosSettings takes the formats in turn, and says how many of each bot's battles bring
// faults. A kill takes back a few seconds of uptime, so endless ones would keep an arena open.
func chaosSettings(n int, luck *rand.Rand) (settings protocol.Settings, battles int) {
	formats := append(bracket.Formats(), bracket.Marathon)
	settings = protocol.Settings{
		Format: formats[n%len(formats)], BestOf: 1 + 2*luck.IntN(2), NoShow: 120, Rounds: luck.IntN(3), Cut: 2 * luck.IntN(3), Duration: 5,
	}.ForFormat()
	if settings.Format == bracket.Marathon {
		return settings, 3
	}
	return settings, math.MaxInt
}

// requestUntil repeats a request, whose answer may be lost, until its effect shows.
func requestUntil(ctx context.Context, b *bot.Bot, done func(client.State) bool, request func() error) error {
	for {
		s, err := b.Client.Await(ctx, online)
		if err != nil || done(s) {
			return err
		}
		_ = request()
	}
}

// open makes a tournament and gives those who got in. One with a start time is left
// to start by itself, unless the faults kept anyone out until then.
func open(ctx context.Context, settings protocol.Settings, timed bool, bots []*bot.Bot) ([]*bot.Bot, error) {
	host, entered := bots[0], []*bot.Bot{bots[0]}
	party := protocol.PackParty(bot.Team(host.Rules, host.Rentals, host.Profile.Rule, host.Seed))
	err := requestUntil(ctx, host, client.State.Inside, func() error {
		if timed {
			settings.Starts = protocol.Time(time.Now().Add(2 * time.Second).UnixMilli())
		}
		return host.Client.Do(ctx, protocol.TourCreate{Profile: host.Profile, Party: party, Settings: settings})
	})
	if err != nil {
		return nil, err
	}
	code, starts := host.Client.State().Codes.Entry, host.Client.State().Tour.Settings.Starts.Wall()
	for _, b := range bots[1:] {
		late := false
		err = errors.Join(err, requestUntil(ctx, b, func(s client.State) bool { return s.Inside() || late }, func() error {
			err := b.Join(ctx, code)
			late = timed && (client.RefusedFor(err, protocol.TourStarted) || client.RefusedFor(err, protocol.NotFound))
			return err
		}))
		if b.Client.State().Inside() {
			entered = append(entered, b)
		}
	}
	begun := func(s client.State) bool { return s.Tour == nil || s.Tour.Bracket != nil }
	if time.Now().After(starts) {
		return entered, errors.Join(err, requestUntil(ctx, host, begun, func() error { return host.Client.Do(ctx, protocol.TourStart{}) }))
	}
	_, waitErr := host.Client.Await(ctx, begun)
	if time.Until(starts) > time.Second {
		waitErr = errors.New("it started before its time")
	}
	return entered, errors.Join(err, waitErr)
}

// hold plays one tournament, and checks that all who played saw the same one.
func hold(ctx context.Context, settings protocol.Settings, timed bool, bots []*bot.Bot) error {
	for _, b := range bots {
		defer b.Client.Close()
	}
	host := bots[0]
	bots, err := open(ctx, settings, timed, bots)
	results, errs := make([]string, len(bots)), make([]error, len(bots))
	announced := make([][]protocol.RoomResult, len(bots))
	var playing sync.WaitGroup
	for i, b := range bots {
		playing.Go(func() {
			results[i], errs[i] = b.Play(ctx)
			for _, notice := range b.Client.Notices() {
				if result, ok := notice.(protocol.RoomResult); ok {
					announced[i] = append(announced[i], result)
				}
			}
		})
	}
	playing.Wait()
	if settings.Format == bracket.Marathon && err == nil && !host.Client.State().Inside() && len(slices.Concat(announced...)) == 0 {
		return nil // on a slow machine its time ran out before any battle began
	}
	if err := errors.Join(err, errors.Join(errs...)); err != nil {
		for _, b := range bots {
			s := b.Client.State()
			err = fmt.Errorf("%w\n%s: status %d, room %+v, tournament %+v", err, s.You.Name, s.Status, s.Room, s.Tour)
		}
		return err
	}
	final := host.Client.State().Tour
	for i, b := range bots {
		s := b.Client.State()
		if !reflect.DeepEqual(s.Tour.Bracket, final.Bracket) || s.Tour.ChampionID != final.Bracket.Champion() || (results[i] == protocol.Win) != (s.You.ID == final.ChampionID) {
			return fmt.Errorf("one bot has %+v and another %+v", s.Tour, final)
		}
	}
	return stands(final.Bracket, slices.Concat(announced...))
}

// stands checks that the bracket holds every result that was announced, and that
// the chaos decided none.
func stands(b *bracket.Bracket, announced []protocol.RoomResult) error {
	games := map[string]bracket.Battle{}
	for _, match := range b.Matches {
		for _, game := range match.Games {
			games[game.Replay] = game
		}
		if match.State == bracket.Done && match.How != link.Played && match.How != link.BySeed {
			return fmt.Errorf("a match was not played out: %+v", match)
		}
	}
	for _, result := range announced {
		if game := games[result.Replay]; game.How != link.BySeed && game != (bracket.Battle{Winner: result.WinnerID, How: result.How, Replay: result.Replay}) {
			return fmt.Errorf("%+v was announced, but the bracket has %+v", result, game)
		}
	}
	return nil
}
