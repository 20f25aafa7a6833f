package store

import (
	"errors"
	"log/slog"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"linklings/link/ruling"
)

// listener notes the order in which jobs are followed up.
type listener struct{ heard []string }

func (l *listener) job(name, venue string, urgent bool, writes ...Write) Job {
	return Job{Writes: writes, Venue: venue, Urgent: urgent, Then: func() { l.heard = append(l.heard, name) }}
}

func (l *listener) expect(t *testing.T, when, want string) {
	t.Helper()
	if got := strings.Join(l.heard, " "); got != want {
		t.Fatalf("%s: heard %q, want %q", when, got, want)
	}
	l.heard = nil
}

func TestOnlyAnotherVenuesGamePassesAWaitingSync(t *testing.T) {
	var l listener
	held := newHolding(func() bool { return true })
	held.follow([]Job{
		l.job("before", "", false),
		l.job("result-A", "A", true, PutRuling(ruling.Ruling{Trade: "1"})),
		l.job("move-A", "A", true),
		l.job("move-B", "B", true),
		l.job("join-C", "C", false),
		l.job("move-C", "C", true),
		l.job("pong", "", false),
	})
	l.expect(t, "before the sync", "before move-B")

	// These were committed after the sync began, so it may not cover them.
	held.follow([]Job{l.job("join-D", "D", false), l.job("result-B", "B", true, PutRuling(ruling.Ruling{Trade: "2"})), l.job("move-E", "E", true)})
	l.expect(t, "during the sync", "move-E")
	held.release(<-held.synced)
	l.expect(t, "after the sync", "result-A move-A join-C move-C pong join-D")

	held.follow([]Job{l.job("move-A", "A", true), l.job("move-B", "B", true)})
	l.expect(t, "during the second", "move-A")
	held.drain()
	l.expect(t, "after the second", "result-B move-B")
}

func TestALastStepGoesAheadOfItsResultsSyncButOfNoEarlierJobOfItsVenue(t *testing.T) {
	var l listener
	ending := func(venue string) Job {
		j := l.job("result-"+venue, venue, false, PutRuling(ruling.Ruling{Trade: venue}))
		j.Ahead = l.job("step-"+venue, venue, true).Then
		return j
	}
	held := newHolding(func() bool { return true })
	held.follow([]Job{ending("A"), l.job("join-B", "B", false), ending("B")})
	l.expect(t, "before the sync", "step-A")
	held.follow([]Job{ending("C")})
	l.expect(t, "during the sync", "step-C")
	held.drain()
	l.expect(t, "after the syncs", "result-A join-B result-B result-C")
}

func TestNothingIsAnnouncedAfterAFailedSync(t *testing.T) {
	var l listener
	held := newHolding(func() bool { return false })
	held.follow([]Job{l.job("result", "A", true, PutRuling(ruling.Ruling{Trade: "1"})), l.job("pong", "", false)})
	held.drain()
	l.expect(t, "at the end", "")
}

func TestTheWriteAheadLogStaysBoundedAndIsTheFileThatIsSynced(t *testing.T) {
	path := filepath.Join(t.TempDir(), "relay.db")
	s, err := Open(path, slog.New(slog.DiscardHandler))
	if err != nil {
		t.Fatal(err)
	}
	defer s.Close()
	const limit, piece = walPages * 4096, 256 << 10
	for range 3 * limit / piece {
		if err := s.Wait(t.Context(), Append(1, make([]byte, piece))); err != nil {
			t.Fatal(err)
		}
	}
	onDisk, err := os.Stat(path + "-wal")
	if err != nil || onDisk.Size() > 2*limit {
		t.Fatalf("the log is %+v (%v), and its limit %d bytes", onDisk, err, limit)
	}
	if synced, err := s.wal.Stat(); err != nil || !os.SameFile(synced, onDisk) {
		t.Fatalf("the store syncs another file than SQLite writes (%v)", err)
	}
}

// A system may forget the pages that it failed to write, and report the next
// sync as a success.
func TestAFailedSyncIsNotMadeGoodByAnotherAlone(t *testing.T) {
	path := filepath.Join(t.TempDir(), "relay.db")
	s, err := Open(path, slog.New(slog.DiscardHandler))
	if err != nil {
		t.Fatal(err)
	}
	defer s.Close()
	if err := s.Wait(t.Context(), PutRuling(ruling.Ruling{Trade: "a precious trade"})); err != nil {
		t.Fatal(err)
	}
	outcome := errors.New("input/output error")
	safe := s.secure(func() (err error) {
		err, outcome = outcome, nil
		return err
	})
	database, _ := os.ReadFile(path)
	wal, _ := os.ReadFile(path + "-wal")
	if !safe || s.Failure() != nil || !strings.Contains(string(database), "a precious trade") || len(wal) > 0 {
		t.Fatalf("safe %v, failure %v, and %d bytes still rest on the log", safe, s.Failure(), len(wal))
	}
}
