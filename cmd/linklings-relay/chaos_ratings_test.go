package main

import (
	"context"
	"database/sql"
	"errors"
	"fmt"
	"math/rand/v2"
	"net"
	"path/filepath"
	"sync"
	"testing"

	"linklings/online/bot"
	"linklings/online/client"
	"linklings/online/protocol"
)

// Battles here are given up at once, and often by both sides, so that the faults fall on results.
func TestChaosCountsEachRatingOnce(t *testing.T) {
	t.Parallel()
	const endsPerKill = 9
	dir, luck := t.TempDir(), rand.New(rand.NewPCG(*chaosSeed, 1))
	relay := launch(t, relayCommand(dir, ""))
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	must(t, err)
	defer listener.Close()
	panel := &patchPanel{Listener: listener}
	panel.lead(relay)
	go panel.serve()
	invite := relay.invite
	invite.Port = listener.Addr().(*net.TCPAddr).Port

	bots := make([]*bot.Bot, 8+*tournaments/8*2)
	for i := range bots {
		bots[i] = newBot(t, invite, "dawn", fmt.Sprint("Player ", i), i)
		must(t, bots[i].Client.Register(patiently(t)))
	}
	ctx, stop := context.WithCancel(t.Context())
	defer stop()
	ending, told := make(chan struct{}), make([][]string, len(bots))
	var playing sync.WaitGroup
	for i, b := range bots {
		playing.Go(func() { told[i] = giveUpOften(ctx, t, b, ending) })
	}
	kills := 0
	for end := 1; end <= 8**tournaments && !t.Failed(); end++ {
		select {
		case <-ending:
		case <-patiently(t).Done():
			t.Fatal("no battle begins")
		}
		if end%endsPerKill == 0 {
			relay.kill()
			relay, kills = launch(t, relayCommand(dir, "")), kills+1
			panel.lead(relay)
		} else if luck.IntN(3) == 0 {
			panel.cut(luck)
		}
	}
	stop()
	playing.Wait()
	relay.kill()
	t.Logf("%d rated games through %d kills of the relay", auditRatings(t, filepath.Join(dir, "relay", "relay.db"), told), kills)
}

// giveUpOften queues and forfeits until ctx ends. It gives the replay of each
// battle against a person whose result it was told.
func giveUpOften(ctx context.Context, t *testing.T, b *bot.Bot, ending chan<- struct{}) (replays []string) {
	for {
		err := b.Queue(ctx)
		match := b.Client.State().Match
		if err == nil {
			select {
			case ending <- struct{}{}:
			case <-ctx.Done():
			}
			err = requestUntil(ctx, b, func(client.State) bool { return match.Over() || ctx.Err() != nil }, func() error {
				return b.Client.Do(ctx, protocol.Forfeit{Match: match.Start.Match})
			})
		}
		if ctx.Err() != nil || errors.Is(err, context.Canceled) {
			return replays
		}
		if err != nil {
			t.Error(err)
			return replays
		}
		room := b.Client.State().Room
		if room != nil && room.Last.Replay != "" && !match.Room.Players[1].Bot {
			replays = append(replays, room.Last.Replay)
		}
	}
}

// auditRatings holds the ratings to the stored matches, and gives the number of rated games.
func auditRatings(t *testing.T, path string, told [][]string) int {
	db, err := sql.Open("sqlite", path)
	must(t, err)
	defer db.Close()
	count := func(query string, args ...any) (n int) {
		must(t, db.QueryRow("SELECT count(*) FROM "+query, args...).Scan(&n))
		return n
	}
	const games = "FROM games g WHERE g.account = s.account AND g.rating > 0"
	for fault, query := range map[string]string{
		"matches of two names without one win and one loss": `matches WHERE CAST(doc AS TEXT) ->> '$.sides[0].verified' AND CAST(doc AS TEXT) ->> '$.sides[1].verified'
			AND (SELECT count(*) || sum(halves) FROM games WHERE games.code = matches.code) IS NOT '22'`,
		"games of no match":                        "games WHERE code NOT IN (SELECT code FROM matches)",
		"games rated for one side":                 "games a JOIN games b USING (code) WHERE (a.rating > 0) != (b.rating > 0)",
		"unrated games before a pair's third":      "games a WHERE rating = 0 AND (SELECT count(*) FROM games WHERE account = a.account AND opponent = a.opponent AND rating > 0) != 3",
		"rated games of no standing":               "games WHERE rating > 0 AND account NOT IN (SELECT account FROM standings WHERE queue != '')",
		"records that are not their games'":        "standings s WHERE queue != '' AND wins + losses != (SELECT count(*) " + games + ")",
		"ratings that their changes do not sum to": "standings s WHERE queue != '' AND round(rating) != 1500 + (SELECT sum(change) " + games + ")",
	} {
		equal(t, fault, count(query), 0)
	}
	for _, replays := range told {
		for _, code := range replays {
			equal(t, "rows for a result that was announced", count("games WHERE code = ?", code), 2)
		}
	}
	rated := count("games WHERE rating > 0") / 2
	equal(t, "some games were rated", rated > 0, true)
	return rated
}
