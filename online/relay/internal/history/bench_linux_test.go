package history

import (
	"database/sql"
	"fmt"
	"log/slog"
	"path/filepath"
	"syscall"
	"testing"
	"time"

	"linklings/online/protocol"
	"linklings/online/relay/internal/rating"
	"linklings/online/relay/internal/store"
)

func must(b *testing.B, err error) {
	b.Helper()
	if err != nil {
		b.Fatal(err)
	}
}

func accountOf(player int) string { return fmt.Sprintf("%012d", player) }
func nameOf(player int) string    { return fmt.Sprint("Player ", player) }

// filled gives the history of a relay whose players are all on one ladder. Its
// rows are made in SQL, since rating a million games would take minutes.
func filled(b *testing.B, players, games int) *History {
	path := filepath.Join(b.TempDir(), "relay.db")
	s, err := store.Open(path, slog.New(slog.DiscardHandler))
	must(b, err)
	b.Cleanup(func() { must(b, s.Close()) })
	var accounts []store.Write
	for player := range players {
		accounts = append(accounts, store.PutAccount(store.Account{ID: accountOf(player), Name: nameOf(player)}, time.Now())...)
	}
	must(b, s.Flush(accounts...))

	db, err := sql.Open("sqlite", path+"?_pragma=synchronous(OFF)&_pragma=busy_timeout(60000)")
	must(b, err)
	defer db.Close()
	count := func(to int) string {
		return fmt.Sprintf("WITH RECURSIVE n(i) AS (SELECT 0 UNION ALL SELECT i + 1 FROM n WHERE i + 1 < %d) ", to)
	}
	each := 2 * games / players
	for _, statement := range []string{
		count(players) + `INSERT INTO standings SELECT format('%012d', i), 'dawn', 'random', 1, 2200 - i / 4.0, 60, 0.06, unixepoch() * 1000, 50, 9e12, 90, 90, 1 FROM n`,
		count(2*games) + fmt.Sprintf(`INSERT INTO games SELECT format('%%012d', i / %[1]d), i %% %[1]d, format('%%010d', i / 2), format('%%012d', i %% %[2]d), 2, 'dawn', 'random', '',
			'frondle kindlet sploop zipwit puffet tuffle', 1500 + i %% 99, 7 FROM n`, each, players),
		count(100000) + `INSERT INTO matches (code, disputed, doc) SELECT format('%010d', i), 0, '{}' FROM n`,
		"PRAGMA wal_checkpoint(TRUNCATE)",
	} {
		_, err := db.Exec(statement)
		must(b, err)
	}
	return &History{Store: s, Editions: []string{"dawn"}, Now: time.Now}
}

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
