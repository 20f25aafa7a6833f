package client

import (
	"context"
	"database/sql"
	"errors"
	"path/filepath"
	"slices"
	"sync"
	"testing"
	"time"

	_ "modernc.org/sqlite" // to read the relay's records

	"linklings/battle"
	"linklings/link"
	"linklings/link/wire"
	"linklings/online/internal/relaytest"
	"linklings/online/protocol"
)

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// startRelay runs the real program. It has to be sent the tests' rules, as it would a cart's.
func startRelay(t *testing.T) protocol.Invite {
	t.Helper()
	return relaytest.Start(t, t.TempDir(), nil).Invite
}

// A player is a client, and what its game keeps on disk.
type player struct {
	*Client
	t       *testing.T
	mu      sync.Mutex
	memory  Memory
	secrets [][]byte
}

func join(t *testing.T, invite protocol.Invite, name string) *player {
	p := &player{t: t}
	p.launch(invite, name)
	p.await("online", func(s State) bool { return s.Status == Online })
	return p
}

func (p *player) launch(invite protocol.Invite, name string) {
	p.Client = Connect(Config{Invite: invite, Name: name, Memory: p.remembered(), Remember: func(m Memory) {
		p.mu.Lock()
		defer p.mu.Unlock()
		p.memory = m
	}})
	p.t.Cleanup(p.Close)
}

func (p *player) remembered() Memory {
	p.mu.Lock()
	defer p.mu.Unlock()
	return p.memory
}

func (p *player) Keep(record []byte) error { p.secrets = append(p.secrets, record); return nil }
func (p *player) Kept() ([][]byte, error)  { return p.secrets, nil }
func (p *player) Forget() error            { return nil }

func (p *player) await(what string, ready func(State) bool) State {
	p.t.Helper()
	ctx, cancel := context.WithTimeout(p.t.Context(), time.Minute)
	defer cancel()
	s, err := p.Await(ctx, ready)
	if err != nil {
		p.t.Fatalf("waiting for %s: %v, in %+v", what, err, s)
	}
	return s
}

func (p *player) do(m wire.Message) {
	p.t.Helper()
	if err := p.Do(p.t.Context(), m); err != nil {
		p.t.Fatalf("%s: %v", m.Type(), err)
	}
}

func (p *player) cut() {
	p.change(func() {
		if p.line != nil {
			p.line.hangUp(Offline)
		}
	})
}

// play starts the player's match. before runs ahead of each choice.
func (p *player) play(rules *battle.Rules, before func()) *link.Match {
	g := p.await("a game", func(s State) bool { return s.Game != nil }).Game
	setup, err := g.Setup(rules)
	must(p.t, err)
	side, _ := g.Side()
	match, err := link.Play(link.MatchConfig{Setup: setup, Side: side, Channel: g.Open(p.t.Context()), Keeper: p, Auto: func(b *battle.Battle, side int) battle.Choice {
		before()
		return battle.NewAI(battle.Skilled, 1).Choose(b, side)
	}})
	must(p.t, err)
	p.t.Cleanup(match.Close)
	return match
}

func seatBoth(t *testing.T, invite protocol.Invite, rules *battle.Rules, profile battle.Profile) (ann, bo *player) {
	ann, bo = join(t, invite, "Ann"), join(t, invite, "Bob")
	must(t, ann.Create(t.Context(), protocol.RoomCreate{Intent: protocol.Battle, Profile: profile}, rules))
	bo.do(protocol.RoomJoin{Code: ann.State().Room.Code, As: protocol.Player, Profile: profile})
	ann.do(protocol.RoomReady{Party: protocol.PackParty(rules.RandomTeam(1, 6, 50))})
	bo.do(protocol.RoomReady{Party: protocol.PackParty(rules.RandomTeam(2, 6, 50))})
	return ann, bo
}

func checkRefereed(t *testing.T, rules *battle.Rules, players [2]*player, matches [2]*link.Match) {
	t.Helper()
	for i, p := range players {
		p.await("the result", func(s State) bool { return s.Room != nil && s.Room.Last.How != "" })
		<-matches[i].Done()
		replay, err := p.Replay(t.Context(), p.State().Room.Last.Replay)
		must(t, errors.Join(err, replay.Verify(rules)))
		if outcome := matches[i].Poll().Outcome; outcome.How != link.Played || outcome.Result != replay.Result || len(matches[i].Replay().Steps) != len(replay.Steps) {
			t.Fatalf("player %d ended with %+v; the relay has %s after %d steps", i, outcome, replay.Result, len(replay.Steps))
		}
	}
}

func TestBattleOutlivesCutSockets(t *testing.T) {
	t.Parallel()
	rules := relaytest.Rules(t, 1)
	ann, bo := seatBoth(t, startRelay(t), rules, rules.Profile("test"))
	cutting := func(p *player, at int) func() {
		choices := 0
		return func() {
			if choices++; choices == at || choices == at+2 {
				p.cut()
			}
		}
	}
	checkRefereed(t, rules, [2]*player{ann, bo}, [2]*link.Match{ann.play(rules, cutting(ann, 1)), bo.play(rules, cutting(bo, 3))})
}

func TestEachPlayersReportIsKeptWithTheMatch(t *testing.T) {
	t.Parallel()
	rules, dir := relaytest.Rules(t, 1), t.TempDir()
	ann, bo := seatBoth(t, relaytest.Start(t, dir, nil).Invite, rules, rules.Profile("test"))
	matches := [2]*link.Match{ann.play(rules, func() {}), bo.play(rules, func() {})}
	checkRefereed(t, rules, [2]*player{ann, bo}, matches)

	db, err := sql.Open("sqlite", filepath.Join(dir, "relay", "relay.db"))
	must(t, err)
	defer db.Close()
	var reports [2]string
	var disputed bool
	const query = "SELECT CAST(doc AS TEXT) ->> '$.sides[0].report', CAST(doc AS TEXT) ->> '$.sides[1].report', disputed FROM matches"
	must(t, db.QueryRow(query).Scan(&reports[0], &reports[1], &disputed))
	if outcome := matches[0].Poll().Outcome; disputed || reports != [2]string{outcome.Word(0), outcome.Word(1)} {
		t.Fatalf("a battle that ended %+v is kept with the reports %q", outcome, reports)
	}
}

func TestRelaunchedGameTakesItsSeatInACartRoom(t *testing.T) {
	t.Parallel()
	invite, rules := startRelay(t), relaytest.Rules(t, 2)
	profile := rules.Profile("test")
	profile.Kind, profile.Cart = battle.KindCart, battle.CartPin{ID: "cup", Version: "1.0.0", Hash: "abc"}
	ann, bo := seatBoth(t, invite, rules, profile)
	choices, crashed, first := 0, make(chan struct{}), ann.Client
	doomed := ann.play(rules, func() {
		if choices++; choices == 3 { // its secret is kept, and its commit never leaves
			first.Close()
			close(crashed)
		}
	})
	theirs := bo.play(rules, func() {})
	<-crashed
	doomed.Close()
	ann.launch(invite, "Ann")
	checkRefereed(t, rules, [2]*player{ann, bo}, [2]*link.Match{ann.play(rules, func() {}), theirs})
}

func TestAdvertAndLobbyOutliveAFailedResume(t *testing.T) {
	t.Parallel()
	rules := relaytest.Rules(t, 1)
	ann := join(t, startRelay(t), "Ann")
	ann.do(protocol.Advertise{Intent: protocol.Trade, Profile: rules.Profile("test")})
	ann.do(protocol.LobbyQuery{})
	old := ann.State().You.ID
	ann.change(func() { ann.Client.memory.Session = "forgotten" })
	ann.cut()
	ann.await("the new advert", func(s State) bool {
		return s.You.ID != old && slices.ContainsFunc(s.Lobby.Entries, func(e protocol.Entry) bool { return e.ID == s.You.ID })
	})
	if _, err := ann.Look(t.Context(), "ZZZZZZ"); !RefusedFor(err, protocol.NotFound) {
		t.Fatalf("an unknown code gave %v", err)
	}
}

func TestASeatKeptForAnotherIsShownAsTaken(t *testing.T) {
	t.Parallel()
	invite, rules := startRelay(t), relaytest.Rules(t, 1)
	ann, bob, cyd := join(t, invite, "Ann"), join(t, invite, "Bob"), join(t, invite, "Cyd")
	must(t, bob.Create(t.Context(), protocol.RoomCreate{Profile: rules.Profile("test"), For: ann.State().You.ID}, rules))
	for p, want := range map[*player]bool{ann: true, cyd: false} {
		if p.do(protocol.LobbyQuery{}); p.State().Lobby.Entries[0].Open != want {
			t.Errorf("%s sees %+v", p.State().You.Name, p.State().Lobby.Entries[0])
		}
	}
}
