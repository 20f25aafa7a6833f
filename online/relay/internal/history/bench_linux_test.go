package history

import (
	"fmt"
	"syscall"
	"testing"
	"time"

	"linklings/online/protocol"
	"linklings/online/relay/internal/rating"
	"linklings/online/relay/internal/store"
)

// measure also reports the process's CPU time, which takes in the store's goroutines.
func measure(b *testing.B, name string, work func(i int)) {
	used := func() float64 {
		var usage syscall.Rusage
		must(b, syscall.Getrusage(syscall.RUSAGE_SELF, &usage))
		return float64(usage.Utime.Nano()+usage.Stime.Nano()) / 1000
	}
	b.Run(name, func(b *testing.B) {
		before, i := used(), 0
		for ; b.Loop(); i++ {
			work(i)
		}
		b.ReportMetric((used()-before)/float64(i), "cpu-µs/op")
	})
}

// The larger relay has more players, and each has played more.
func BenchmarkHistory(b *testing.B) {
	for _, size := range []struct{ players, games int }{{1000, 100_000}, {4000, 1_000_000}} {
		h, prefix := filled(b, size.players, size.games), fmt.Sprint(size.games, " games/")
		scattered := func(i int) int { return i * 977 % size.players }
		measure(b, prefix+"ladder", func(i int) {
			page, err := h.Ladder(protocol.LadderQuery{Page: i % protocol.LadderPages})
			if err != nil || len(page.Places) != protocol.LadderPageSize {
				b.Fatal(page, err)
			}
		})
		measure(b, prefix+"profile", func(i int) {
			account, err := h.Find(nameOf(scattered(i)))
			must(b, err)
			career, err := h.Career(account)
			if err != nil || len(career.Ratings[0].Graph) != protocol.CareerGames+1 {
				b.Fatal(career, err)
			}
		})
		team := []string{"frondle", "kindlet", "sploop", "zipwit", "puffet", "tuffle"}
		measure(b, prefix+"rating a game", func(i int) {
			must(b, h.Store.Flush(store.PutGame(store.Game{
				Code: fmt.Sprint("G", i), At: time.Now(), Ladder: protocol.Ladder{Edition: "dawn", Queue: protocol.RandomTeams},
				Accounts: [2]string{accountOf(scattered(i)), accountOf(scattered(i + 1))}, Species: [2][]string{team, team}, Score: rating.Win,
			})))
		})
		measure(b, prefix+"a commit without one", func(i int) { must(b, h.Store.Flush(store.PutSession("id", fmt.Append(nil, i)))) })
	}
}
