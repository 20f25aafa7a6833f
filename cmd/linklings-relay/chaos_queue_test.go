package main

import (
	"context"
	"errors"
	"fmt"
	"math/rand/v2"
	"testing"

	"linklings/link"
	"linklings/link/wire"
	"linklings/online/bot"
	"linklings/online/client"
	"linklings/online/protocol"
)

// A quickPlayer has a new name, queues once, and plays whoever it is given.
type quickPlayer struct {
	*bot.Bot
	match  *client.Match
	result string
}

// Each wave is of new names, so that one game's ratings are known beforehand.
func TestChaosInTheQueue(t *testing.T) {
	t.Parallel()
	const tournamentsPerWave, waveSize, momentsPerCut, momentsPerKill = 10, 4, 8, 60
	dir, luck := t.TempDir(), rand.New(rand.NewPCG(*chaosSeed, 1))
	start := func() *process { return launch(t, relayCommand(dir, "", "--max-accounts-per-address=100000")) }
	relay := start()
	panel, invite := panelBefore(t, relay)

	waves, cuts, kills := max(1, *tournaments/tournamentsPerWave), 0, 0
	for wave := range waves {
		ctx, moments, outcomes := patiently(t), make(chan struct{}), make(chan error, waveSize)
		players := make([]*quickPlayer, waveSize)
		for i := range players {
			players[i] = &quickPlayer{Bot: newBot(t, invite, []string{"dawn", "dusk"}[wave%2], fmt.Sprint("Quick ", wave*waveSize+i), luck.IntN(1000))}
			must(t, players[i].Client.Register(ctx))
			_, err := players[i].Client.Await(ctx, func(s client.State) bool { return online(s) && s.You.Verified })
			must(t, err)
		}
		for _, p := range players {
			go p.signalMoments(ctx, moments)
			go func() { outcomes <- p.queueAndPlay(ctx) }()
		}
		// The first kill comes as the first of them begins to search.
		for playing, toKill := waveSize, 1; playing > 0; {
			select {
			case err := <-outcomes:
				must(t, err)
				playing--
				continue
			case <-moments:
				toKill--
			}
			if luck.IntN(momentsPerCut) == 0 && panel.cut(luck) {
				cuts++
			}
			if toKill == 0 {
				relay.kill()
				relay, kills, toKill = start(), kills+1, momentsPerKill/2+luck.IntN(momentsPerKill)
				panel.lead(relay)
			}
		}
		for _, p := range players {
			must(t, errors.Join(p.agreesWithOpponent(players), p.wasRatedOnce(ctx)))
			p.Client.Close()
		}
	}
	t.Logf("%d players queued, through %d cut connections and %d kills of the relay", waves*waveSize, cuts, kills)
}

// signalMoments signals the start of the player's search, and then each turn.
func (p *quickPlayer) signalMoments(ctx context.Context, moments chan<- struct{}) {
	if _, err := p.Client.Await(ctx, func(s client.State) bool { return s.Search.Waiting() || s.Match != nil }); err != nil {
		return
	}
	select {
	case moments <- struct{}{}:
		countMoves(ctx, p.Bot, 1, moments)
	case <-ctx.Done():
	}
}

func (p *quickPlayer) queueAndPlay(ctx context.Context) (err error) {
	if err := p.Queue(ctx); err != nil {
		return err
	}
	p.match = p.Client.State().Match
	if p.result, err = p.Play(ctx); err != nil {
		return err
	}
	s, err := p.Client.Await(ctx, func(s client.State) bool { return online(s) && (s.Room == nil || s.Room.Last.Match != "") })
	if err == nil && (s.Room == nil || s.Room.Last.Match != p.match.Start.Match || s.Room.Last.How != link.Played) {
		err = fmt.Errorf("the battle that %s was given was not played out: %+v", s.You.Name, s.Room)
	}
	return err
}

// metBot is for a machine so slow that the relay's was offered first.
func (p *quickPlayer) metBot() bool { return p.match.Room.Players[1].Bot }

func (p *quickPlayer) agreesWithOpponent(all []*quickPlayer) error {
	opposite := map[string]string{protocol.Win: protocol.Lose, protocol.Lose: protocol.Win, protocol.Draw: protocol.Draw}
	agreeing := 0
	for _, other := range all {
		if other != p && other.match.Start.Match == p.match.Start.Match && other.result == opposite[p.result] {
			agreeing++
		}
	}
	if agreeing != 1 && !p.metBot() {
		return fmt.Errorf("%d players agree with a %s in %+v", agreeing, p.result, p.match.Start)
	}
	return nil
}

// wasRatedOnce reads the player's rating from a new search, which nobody else is in.
func (p *quickPlayer) wasRatedOnce(ctx context.Context) error {
	want := map[string]int{protocol.Win: 1662, protocol.Lose: 1338, protocol.Draw: 1500}[p.result]
	if p.metBot() {
		want = 1500
	}
	waiting := func(s client.State) bool { return s.Search.Waiting() }
	request := func(m wire.Message) func() error { return func() error { return p.Client.Do(ctx, m) } }
	err := requestUntil(ctx, p.Bot, waiting, request(protocol.QueueJoin{Profile: p.Profile}))
	if got := p.Client.State().Search.Rating; err == nil && got != want {
		return fmt.Errorf("after one %s, the rating is %d", p.result, got)
	}
	return errors.Join(err, requestUntil(ctx, p.Bot, func(s client.State) bool { return !waiting(s) }, request(protocol.QueueLeave{})))
}
