package history

import (
	"database/sql"
	"fmt"
	"log/slog"
	"path/filepath"
	"testing"
	"time"

	"linklings/online/protocol"
	"linklings/online/relay/internal/rating"
	"linklings/online/relay/internal/store"
)

func must(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func accountOf(player int) string { return fmt.Sprintf("%012d", player) }
func nameOf(player int) string    { return fmt.Sprint("Player ", player) }

// filled gives the history of a relay whose players are all on one ladder. Its
// rows are made in SQL, since rating a million games would take minutes.
func filled(t testing.TB, players, games int) *History {
	path := filepath.Join(t.TempDir(), "relay.db")
	s, err := store.Open(path, slog.New(slog.DiscardHandler))
	must(t, err)
	t.Cleanup(func() { must(t, s.Close()) })
	var accounts []store.Write
	for player := range players {
		accounts = append(accounts, store.PutAccount(store.Account{ID: accountOf(player), Name: nameOf(player)}, time.Now())...)
	}
	must(t, s.Flush(accounts...))

	db, err := sql.Open("sqlite", path+"?_pragma=synchronous(OFF)&_pragma=busy_timeout(60000)")
	must(t, err)
	defer db.Close()
	count := func(to int) string {
		return fmt.Sprintf("WITH RECURSIVE n(i) AS (SELECT 0 UNION ALL SELECT i + 1 FROM n WHERE i + 1 < %d) ", to)
	}
	each := 2 * games / players
	for _, statement := range []string{
		count(players) + `INSERT INTO standings SELECT format('%012d', i), 'dawn', 'random', 1, 2200 - i / 4.0, 60, 0.06, unixepoch() * 1000, 50, 9e12, 90, 90, 1 FROM n`,
		count(2*games) + fmt.Sprintf(`INSERT INTO games SELECT format('%%012d', i / %[1]d), i %% %[1]d, format('%%010d', i / 2), format('%%012d', i %% %[2]d), 2, 'dawn', 'random', '',
			'frondle kindlet sploop zipwit puffet tuffle', 1500 + i %% 99, 7 FROM n`, each, players),
		count(min(games, 100000)) + `INSERT INTO matches (code, disputed, doc) SELECT format('%010d', i), 0, '{}' FROM n`,
		"PRAGMA wal_checkpoint(TRUNCATE)",
	} {
		_, err := db.Exec(statement)
		must(t, err)
	}
	return &History{Store: s, Editions: []string{"dawn"}, Now: time.Now}
}

func TestALaddersPagesAgreeWithItsProfiles(t *testing.T) {
	h := filled(t, 60, 60)
	for number, want := range []string{"50 places from 1, more true", "10 places from 51, more false"} {
		page, err := h.Ladder(protocol.LadderQuery{Page: number})
		must(t, err)
		if got := fmt.Sprintf("%d places from %d, more %v", len(page.Places), page.Places[0].Rank, page.More); got != want {
			t.Fatalf("page %d has %s, want %s", number, got, want)
		}
		account, err := h.Find(page.Places[7].Name)
		must(t, err)
		career, err := h.Career(account)
		must(t, err)
		if r := career.Ratings[0]; r.Rank != page.Places[7].Rank || r.Rating != page.Places[7].Rating {
			t.Errorf("the ladder has %+v, and the profile %+v", page.Places[7], r)
		}
	}
}

func TestADrawBringsTwoRatingsCloser(t *testing.T) {
	h, ladder := filled(t, 2, 2), protocol.Ladder{Edition: "dawn", Queue: protocol.RandomTeams}
	must(t, h.Store.Flush(store.PutGame(store.Game{Code: "A", At: time.Now(), Ladder: ladder, Accounts: [2]string{accountOf(0), "new"}, Score: rating.Draw})))
	strong, err := h.Store.Standing(accountOf(0), ladder)
	must(t, err)
	weak, err := h.Store.Standing("new", ladder)
	must(t, err)
	if strong.Value >= 2200 || weak.Value <= 1500 || weak.Record != (protocol.Record{Draws: 1}) {
		t.Errorf("they are now %+v and %+v", strong, weak)
	}
}
