package lan

import (
	"context"
	"errors"
	"log/slog"
	"net/netip"
	"os"
	"slices"
	"testing"
	"time"

	"linklings/battle"
	"linklings/link"
	"linklings/link/internal/enet"
	"linklings/link/internal/linktest"
)

const patience = 2 * time.Minute

func TestMain(m *testing.M) {
	slog.SetDefault(slog.New(slog.DiscardHandler))
	os.Exit(m.Run())
}

func gameOf(t testing.TB, engine int) Content {
	rules := linktest.Compile(t, linktest.Dataset(t, "../../battle", engine))
	return Content{Rules: rules, Profile: rules.Profile([]string{1: "dawn", 2: "dusk"}[engine])}
}

// player links over TCP, which needs no library.
func player(name string, game Content) Config {
	return Config{Name: name, Bind: "127.0.0.1", Content: game, Journal: &linktest.Journal{Seed: name[0]}, withoutENet: true}
}

func bot(config Config) Config {
	config.Auto = battle.NewAI(battle.Skilled, 1).Choose
	return config
}

func withENet(t *testing.T, config Config) Config {
	if !enet.Available() {
		t.Skip("the ENet library is not installed")
	}
	config.withoutENet = false
	return config
}

func until(t testing.TB, what string, done func() bool) {
	t.Helper()
	for deadline := time.Now().Add(patience); !done(); time.Sleep(time.Millisecond) {
		if time.Now().After(deadline) {
			t.Fatal("timed out waiting for " + what)
		}
	}
}

// end is a session, and the notices that it has given.
type end struct {
	*Session
	t       testing.TB
	notices []error
}

func started(t testing.TB) func(*Session, error) *end {
	return func(s *Session, err error) *end {
		t.Helper()
		linktest.Must(t, err)
		t.Cleanup(s.Close)
		return &end{Session: s, t: t}
	}
}

func (e *end) status() Status {
	status := e.Poll()
	e.notices = append(e.notices, status.Notices...)
	return status
}

func (e *end) reach(stage Stage) (status Status) {
	e.t.Helper()
	until(e.t, "a stage", func() bool {
		if status = e.status(); status.Stage == Closed && stage != Closed {
			e.t.Fatalf("closed: %v", status.Err)
		}
		return status.Stage == stage
	})
	return status
}

func keyOf(err error) string {
	if refusal, ok := errors.AsType[*link.Refusal](err); ok {
		return refusal.Key
	}
	return ""
}

func (e *end) hear(key string) {
	e.t.Helper()
	until(e.t, key, func() bool {
		e.status()
		return slices.ContainsFunc(e.notices, func(err error) bool { return keyOf(err) == key })
	})
}

func direct(address netip.AddrPort) netip.AddrPort { return address }

// pair links two players, through whatever via puts in front of the host.
func pair(t testing.TB, hosts, guests Config, via func(netip.AddrPort) netip.AddrPort) (host, guest *end) {
	t.Helper()
	host = started(t)(Listen(hosts, 0, 0))
	guest = started(t)(Join(guests, via(host.Addresses()[0])))
	host.Admit(host.reach(Knocking).Peer)
	host.reach(Linked)
	guest.reach(Linked)
	return host, guest
}

func termsOn(game Content) Terms {
	return Terms{Fingerprint: game.Profile.Fingerprint, Ruleset: game.Profile.Ruleset}
}

// agree starts a battle or a trade.
func agree(host, guest *end, terms Terms, parties [2][]battle.Creature) (started [2]Status) {
	host.t.Helper()
	before := [2]Status{host.status(), guest.status()}
	host.Propose(terms, Stake{Party: parties[link.Host]})
	guest.Accept(guest.reach(Proposed).Round, Stake{Party: parties[link.Guest]})
	for side, e := range []*end{host, guest} {
		until(e.t, "a start", func() bool {
			started[side] = e.status()
			return started[side].Match != before[side].Match || started[side].Trade != before[side].Trade
		})
	}
	return started
}

func teamsOf(game Content, size int) [2][]battle.Creature {
	return [2][]battle.Creature{game.Rules.RandomTeam(1, size, 50), game.Rules.RandomTeam(2, size, 50)}
}

func partiesOf(game Content) [2][]battle.Creature {
	return [2][]battle.Creature{linktest.Party(game.Rules, "Ann"), linktest.Party(game.Rules, "Bo")}
}

// finish waits for two matches to be played to the same end, and gives its replay.
func finish(t testing.TB, a, b *link.Match) battle.Replay {
	t.Helper()
	until(t, "the end of the battle", func() bool { return a.Poll().Outcome != nil && b.Poll().Outcome != nil })
	if first, second := *a.Poll().Outcome, *b.Poll().Outcome; first != second || first.How != link.Played {
		t.Fatalf("%+v and %+v", first, second)
	}
	return a.Replay()
}

func tradeAt(t testing.TB, trade *link.Trade, stage link.TradeStage) (status link.TradeStatus) {
	t.Helper()
	until(t, "a stage of the trade", func() bool { status = trade.Poll(); return status.Stage == stage })
	return status
}

func swapFirsts(t testing.TB, sitting [2]Status) {
	t.Helper()
	for _, s := range sitting {
		tradeAt(t, s.Trade, link.Picking)
		s.Trade.Pick(1, 0)
	}
	for _, s := range sitting {
		tradeAt(t, s.Trade, link.Confirming)
		s.Trade.Confirm(1)
	}
	for side, want := range []string{"Bo0", "Ann0"} {
		if got := tradeAt(t, sitting[side].Trade, link.Picking).Mine[0].ID; got != want {
			t.Fatalf("side %d has %s", side, got)
		}
	}
	sitting[link.Guest].Trade.Close()
	tradeAt(t, sitting[link.Host].Trade, link.TradeOver)
}

func TestBattleTradeAndRematchOnEachTransport(t *testing.T) {
	for name, c := range map[string]struct {
		host, guest bool
		want        string
	}{
		"both have ENet": {true, true, "ENet"}, "only the host": {true, false, "TCP"},
		"only the guest": {false, true, "TCP"}, "neither": {false, false, "TCP"},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			game := gameOf(t, 2)
			hosts, guests, via := bot(player("Ann", game)), bot(player("Bo", game)), direct
			if c.host {
				hosts = withENet(t, hosts)
			}
			if c.guest {
				guests = withENet(t, guests)
			}
			if c.want == "ENet" { // or a busy machine might fall back to TCP
				via = lossy(t, 0, 0)
			}
			host, guest := pair(t, hosts, guests, via)
			if a, b := host.status().Peer, guest.status().Peer; a.Transport != c.want || b.Transport != c.want || b.compatibility != full || b.Name != "Ann" {
				t.Fatalf("%+v and %+v", a, b)
			}
			first := agree(host, guest, termsOn(game), teamsOf(game, 2))
			replay := finish(t, first[0].Match, first[1].Match)
			linktest.Must(t, replay.Verify(game.Rules))
			swapFirsts(t, agree(host, guest, Terms{Trade: true}, partiesOf(game)))
			again := agree(host, guest, termsOn(game), teamsOf(game, 2))
			if finish(t, again[0].Match, again[1].Match).Match == replay.Match {
				t.Error("the rematch has the same token")
			}
			guest.Close()
			host.hear("link.left")
			host.reach(Waiting)
		})
	}
}

func TestENetThroughLossDelayAndReordering(t *testing.T) {
	t.Parallel()
	game := gameOf(t, 1)
	host, guest := pair(t, withENet(t, bot(player("Ann", game))), withENet(t, bot(player("Bo", game))), lossy(t, 20, 30*time.Millisecond))
	fight := agree(host, guest, termsOn(game), teamsOf(game, 1))
	finish(t, fight[0].Match, fight[1].Match)
	swapFirsts(t, agree(host, guest, Terms{Trade: true}, partiesOf(game)))
}

func TestBotsPlayOne(t *testing.T) {
	game := gameOf(t, 1)
	host := started(t)(Listen(bot(player("Ann", game)), 0, 0))
	guest := started(t)(Join(bot(player("Bo", game)), host.Addresses()[0]))
	ctx, cancel := context.WithTimeout(t.Context(), patience)
	defer cancel()
	matches := make(chan Result)
	for _, e := range []*end{host, guest} {
		go func() {
			match, _ := e.PlayOne(ctx)
			e.Close()
			matches <- match
		}()
	}
	if first, second := <-matches, <-matches; first != second || first.Result == battle.Undecided {
		t.Errorf("%+v and %+v", first, second)
	}
}

func TestHostAcceptsOrDeclinesEachGuest(t *testing.T) {
	game := gameOf(t, 1)
	host := started(t)(Listen(player("Ann", game), 0, 0))
	call := func(name string) *end { return started(t)(Join(player(name, game), host.Addresses()[0])) }
	stranger := call("Eve\x1b")
	eve := host.reach(Knocking).Peer
	friend := call("Bo")
	host.Decline(eve)
	if err := stranger.reach(Closed).Err; eve.Name != "Eve" || keyOf(err) != "link.declined" {
		t.Fatalf("%q: %v", eve.Name, err)
	}
	host.Admit(eve) // a late press admits nobody else
	until(t, "the next knock", func() bool { peer := host.status().Peer; return peer != nil && peer.Name == "Bo" })
	host.Admit(host.reach(Knocking).Peer)
	friend.reach(Linked)
	if err := call("Cy").reach(Closed).Err; keyOf(err) != "link.busy" {
		t.Fatal(err)
	}
}

func TestBothPlayTheHostsRuleset(t *testing.T) {
	hosts, guests := gameOf(t, 1), gameOf(t, 1)
	hosts.Profile.Ruleset, guests.Profile.Ruleset = "modern_clean", "gen1_faithful"
	host, guest := pair(t, bot(player("Ann", hosts)), bot(player("Bo", guests)), direct)
	host.Propose(termsOn(hosts), Stake{Party: teamsOf(hosts, 2)[0]})
	held := guest.reach(Proposed)
	if held.Peer.compatibility != rulesetSkew || held.Match != nil {
		t.Fatalf("%+v", held)
	}
	guest.Withdraw(held.Round)
	host.hear("link.terms.withdrawn")
	fight := agree(host, guest, termsOn(hosts), teamsOf(hosts, 2))
	if got := finish(t, fight[link.Guest].Match, fight[link.Host].Match).Profile.Ruleset; got != "modern_clean" {
		t.Fatal(got)
	}
}

func TestF2EveryLevelRule(t *testing.T) {
	game := gameOf(t, 1)
	host, guest := pair(t, player("Ann", game), player("Bo", game), direct)
	team := slices.Concat(game.Rules.RandomTeam(1, 1, 7), game.Rules.RandomTeam(2, 1, 19))
	for rule, want := range map[battle.Rule][2]int{
		{}: {7, 19}, {ForceLevel: 50}: {50, 50}, {ForceLevel: 100}: {100, 100}, {MaxLevel: 20}: {7, 19}, {MaxLevel: 50}: {7, 19},
	} {
		terms := termsOn(game)
		terms.Rule = rule
		fight := agree(host, guest, terms, [2][]battle.Creature{team, team})
		for _, s := range fight {
			for _, side := range s.Match.Poll().View.Sides {
				if got := [2]int{side.Party[0].Level, side.Party[1].Level}; got != want || team[0].Level != 7 {
					t.Errorf("%+v: levels %v", rule, got)
				}
			}
		}
		fight[link.Guest].Match.Forfeit()
		host.reach(Linked)
		guest.reach(Linked)
	}
}

func TestEditionsFightWithRentalsOnEitherEngine(t *testing.T) {
	arenas := []Content{gameOf(t, 1), gameOf(t, 2)}
	hosts, guests := bot(player("Ann", arenas[0])), bot(player("Bo", arenas[1]))
	hosts.Arenas, guests.Arenas = arenas, arenas
	host, guest := pair(t, hosts, guests, direct)
	peer := host.status().Peer
	if peer.compatibility != subset || !peer.CanTrade || len(peer.Contents) != 2 {
		t.Fatalf("%+v", peer)
	}
	for _, game := range peer.Contents {
		fight := agree(host, guest, termsOn(game), teamsOf(game, 1))
		finish(t, fight[0].Match, fight[1].Match)
	}
}

// step has both players make their first choice until the battle has moved on.
func step(t *testing.T, matches ...*link.Match) {
	t.Helper()
	from := matches[0].Poll().Step
	until(t, "the next step", func() bool {
		moved := true
		for _, m := range matches {
			status := m.Poll()
			if len(status.Options) > 0 && status.Step == from {
				m.Choose(from, status.Options[0])
			}
			moved = moved && status.Step > from
		}
		return moved
	})
}

func TestGuestRejoinsAfterEachCut(t *testing.T) {
	game := gameOf(t, 2)
	cable := newCable(t)
	host, guest := pair(t, bot(player("Ann", game)), bot(player("Bo", game)), cable.via)
	cable.cutEvery.Store(9) // even the shortest battle has twice as many lines
	fight := agree(host, guest, termsOn(game), teamsOf(game, 6))
	until(t, "two cuts", func() bool { return cable.cuts.Load() >= 2 })
	cable.cutEvery.Store(0)
	finish(t, fight[0].Match, fight[1].Match)
}

func TestRelaunchedGuestRejoinsWithItsKey(t *testing.T) {
	game, keeper, cable := gameOf(t, 1), &linktest.Keeper{}, newCable(t)
	guests := player("Bo", game)
	guests.Keeper = keeper
	host, guest := pair(t, player("Ann", game), guests, cable.via)
	fight := agree(host, guest, termsOn(game), teamsOf(game, 6))
	hosts := fight[link.Host].Match
	step(t, hosts, fight[link.Guest].Match)

	// The crash: nothing more gets out, and the disk stays as it is.
	guests.Keeper = keeper.Snapshot()
	cable.unplug()
	guest.Close()
	until(t, "the host to miss its guest", func() bool { return hosts.Poll().Clock.Sides[link.Guest].Away })
	cable.unplugged.Store(false)

	if name, ok := Unfinished(guests.Keeper); name != "Ann" || !ok {
		t.Fatalf("unfinished: %q", name)
	}
	back := started(t)(Rejoin(guests))
	again := back.reach(Playing).Match
	until(t, "the guest to catch up", func() bool { return again.Poll().Step == hosts.Poll().Step })
	for hosts.Poll().Outcome == nil {
		for _, m := range []*link.Match{hosts, again} {
			if status := m.Poll(); len(status.Options) > 0 {
				m.Choose(status.Step, status.Options[0])
			}
		}
		time.Sleep(time.Millisecond)
	}
	finish(t, hosts, again)
	<-again.Done()
	if _, ok := Unfinished(guests.Keeper); ok {
		t.Error("the seat outlived the battle")
	}
	swapFirsts(t, agree(host, back, Terms{Trade: true}, partiesOf(game)))
}

func TestClosingTheGameLosesTheBattle(t *testing.T) {
	game := gameOf(t, 1)
	host, guest := pair(t, player("Ann", game), player("Bo", game), direct)
	fight := agree(host, guest, termsOn(game), teamsOf(game, 2))
	host.Close()
	guest.reach(Closed)
	for _, s := range fight {
		if got := s.Match.Poll().Outcome; got.Result != battle.Side1Wins {
			t.Errorf("%+v", got)
		}
	}
}

func TestGuestThatConfirmsAndGetsUpIsToldAtOnce(t *testing.T) {
	game := gameOf(t, 1)
	guests := player("Bo", game)
	host, guest := pair(t, player("Ann", game), guests, direct)
	sitting := agree(host, guest, Terms{Trade: true}, partiesOf(game))
	for _, s := range sitting {
		tradeAt(t, s.Trade, link.Picking)
		s.Trade.Pick(1, 0)
	}
	trade := sitting[link.Guest].Trade
	tradeAt(t, trade, link.Confirming)
	trade.Confirm(1)
	tradeAt(t, trade, link.AwaitingRuling)
	trade.Close()
	if guest.hear("link.trade.settled_off"); guests.Journal.Locked("Bo0") {
		t.Fatal("the creature is still promised")
	}
	host.reach(Linked)
	swapFirsts(t, agree(host, guest, Terms{Trade: true}, partiesOf(game)))
}
