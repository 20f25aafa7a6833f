package client

import (
	"context"
	"slices"
	"sync"
	"testing"
	"time"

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
	t      *testing.T
	mu     sync.Mutex
	memory Memory
	kept   chan battle.Replay
}

func join(t *testing.T, invite protocol.Invite, name string) *player {
	p := &player{t: t, kept: make(chan battle.Replay, 8)}
	p.launch(invite, name)
	p.await("online", func(s State) bool { return s.Status == Online })
	return p
}

func (p *player) launch(invite protocol.Invite, name string) {
	p.Client = Connect(Config{Invite: invite, Name: name, Memory: p.remembered(), Replays: p, Remember: func(m Memory) {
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

func (p *player) AddReplay(r battle.Replay) (string, error) { p.kept <- r; return "", nil }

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

// play answers each step of the player's battle, after calling before, and gives how it ended.
func (p *player) play(rules *battle.Rules, before func()) <-chan link.Status {
	g := p.await("a game", func(s State) bool { return s.Match != nil }).Match
	source, err := g.Source(rules)
	must(p.t, err)
	ended, ai := make(chan link.Status, 1), battle.NewAI(battle.Skilled, 1)
	go func() {
		var events []battle.Event
		for {
			status, err := source.Next(p.t.Context())
			switch events = append(events, status.Events...); {
			case err != nil || status.Outcome != nil:
				status.Events = events
				ended <- status
				return
			case status.Chosen:
			case status.Ordering:
				before()
				status.Order(ai.Order(rules, status.View))
			case len(status.Options) > 0:
				before()
				source.Choose(status.Step, ai.ChooseFrom(rules, status.View, status.Options))
			}
		}
	}()
	return ended
}

func seatBoth(t *testing.T, invite protocol.Invite, rules *battle.Rules, profile battle.Profile) (ann, bo *player) {
	ann, bo = join(t, invite, "Ann"), join(t, invite, "Bob")
	must(t, ann.Create(t.Context(), protocol.RoomCreate{Intent: protocol.Battle, Profile: profile}, rules))
	bo.do(protocol.RoomJoin{Code: ann.State().Room.Code, As: protocol.Player, Profile: profile})
	ann.do(protocol.RoomReady{Party: protocol.PackParty(rules.RandomTeam(1, 6, 50))})
	bo.do(protocol.RoomReady{Party: protocol.PackParty(rules.RandomTeam(2, 6, 50))})
	return ann, bo
}

// checkRefereed wants each player to have seen every event once, and to be given a replay that verifies.
func checkRefereed(t *testing.T, rules *battle.Rules, players [2]*player, endings [2]<-chan link.Status) {
	t.Helper()
	for i, p := range players {
		p.await("the result", func(s State) bool { return s.Room != nil && s.Room.Last.How != "" })
		status, replay := <-endings[i], <-p.kept
		must(t, replay.Verify(rules))
		events := len(replay.Opening)
		for _, step := range replay.Steps {
			events += len(step.Events)
		}
		if status.Outcome.How != link.Played || status.Outcome.Result != replay.Result || len(status.Events) != events {
			t.Fatalf("player %d ended with %+v after %d events; the relay has %s after %d", i, status.Outcome, len(status.Events), replay.Result, events)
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
	checkRefereed(t, rules, [2]*player{ann, bo}, [2]<-chan link.Status{ann.play(rules, cutting(ann, 1)), bo.play(rules, cutting(bo, 3))})
}

func TestRelaunchedGameTakesItsSeatInACartRoom(t *testing.T) {
	t.Parallel()
	invite, rules := startRelay(t), relaytest.Rules(t, 2)
	profile := rules.Profile("test")
	profile.Kind, profile.Cart = battle.KindCart, battle.CartPin{ID: "cup", Version: "1.0.0", Hash: "abc"}
	ann, bo := seatBoth(t, invite, rules, profile)
	choices, crashed, first := 0, make(chan struct{}), ann.Client
	doomed := ann.play(rules, func() {
		if choices++; choices == 3 { // its choice never leaves
			first.Close()
			close(crashed)
		}
	})
	theirs := bo.play(rules, func() {})
	<-crashed
	<-doomed
	ann.launch(invite, "Ann")
	checkRefereed(t, rules, [2]*player{ann, bo}, [2]<-chan link.Status{ann.play(rules, func() {}), theirs})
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

func TestANameIsNotStrandedByAClaimWhoseAnswerWasLost(t *testing.T) {
	invite := startRelay(t)
	memories := make(chan Memory, 16)
	first := Connect(Config{Invite: invite, Name: "Ann", Claim: true, Remember: func(m Memory) { memories <- m }})
	claimed, err := first.Await(t.Context(), func(s State) bool { return s.Status == Online })
	must(t, err)
	first.Close()
	unanswered := <-memories
	if unanswered.Account.ID != "" || unanswered.Account.Token == "" {
		t.Fatalf("before asking, it remembered %+v", unanswered)
	}

	second := Connect(Config{Invite: invite, Name: "Ann", Claim: true, Memory: unanswered})
	defer second.Close()
	again, err := second.Await(t.Context(), func(s State) bool { return s.Status == Online })
	must(t, err)
	if !again.You.Verified || again.You.Account != claimed.You.Account {
		t.Errorf("she was %+v, and is now %+v", claimed.You, again.You)
	}
}
