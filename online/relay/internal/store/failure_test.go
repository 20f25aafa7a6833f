package store

import (
	"errors"
	"log/slog"
	"path/filepath"
	"syscall"
	"testing"
	"testing/synctest"
	"time"
)

func openForTest(t *testing.T) *Store {
	t.Helper()
	s, err := Open(filepath.Join(t.TempDir(), "relay.db"), slog.New(slog.DiscardHandler))
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { _ = s.Close() }) // with the failure, if the test left one
	return s
}

func TestOnlyAFullDiskIsCalledFull(t *testing.T) {
	for name, c := range map[string]struct {
		writes []Write
		full   bool
	}{
		"no room":         {[]Write{write("PRAGMA max_page_count = 1"), Append(1, make([]byte, 1<<20))}, true},
		"a table is gone": {[]Write{write("DELETE FROM missing")}, false},
		"bad JSON":        {[]Write{write("SELECT json('{')")}, false},
		"read-only":       {[]Write{write("PRAGMA query_only = ON"), Append(1, nil)}, false},
	} {
		t.Run(name, func(t *testing.T) {
			synctest.Test(t, func(t *testing.T) {
				err := openForTest(t).Flush(c.writes...)
				if err == nil || errors.Is(err, ErrFull) != c.full {
					t.Fatalf("the failure is %v", err)
				}
			})
		})
	}
	s := openForTest(t)
	for err, full := range map[error]bool{syscall.ENOSPC: true, syscall.EDQUOT: true, syscall.EIO: false} {
		if s.isFull(err) != full {
			t.Errorf("a sync that fails with %q is a full disk: %v", err, !full)
		}
	}
}

func TestASyncThatHangsIsAStall(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		s := openForTest(t)
		const length = time.Minute
		go s.secure(func() error {
			time.Sleep(length)
			return nil
		})
		time.Sleep(length / 2)
		if s.Waited() != length/2 || s.Failure() != nil {
			t.Fatalf("at the first look, it has waited %v and the failure is %v", s.Waited(), s.Failure())
		}
		time.Sleep(time.Second)
		if err := s.Failure(); !errors.Is(err, ErrStalled) {
			t.Fatalf("the failure is %v", err)
		}
		time.Sleep(length)
		if s.Waited() != 0 || s.Failure() != nil {
			t.Fatalf("afterwards it has waited %v and the failure is %v", s.Waited(), s.Failure())
		}
	})
}

func TestCommitsStopBehindACheckpointThatHangs(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		s := openForTest(t)
		if err := s.Flush(); err != nil {
			t.Fatal(err)
		}
		const length = time.Minute
		began := time.Now()
		s.checkpoints.progress.begin()
		s.checkpoints.running.Go(func() {
			defer s.checkpoints.progress.end()
			time.Sleep(length)
		})
		time.Sleep(length / 2)
		if err := s.Flush(Append(1, nil)); err != nil || time.Since(began) < length {
			t.Fatalf("a commit went on after %v (%v)", time.Since(began), err)
		}
	})
}

func TestJobsThatAreHeldForASyncStillCountAsBacklog(t *testing.T) {
	var b backlog
	job := Job{Writes: []Write{PutMatch(Match{}, make([]byte, maxBacklog), 1)[0]}, backlog: &b}
	b.size.Add(job.weight())
	held := newHolding(func() bool { return true })
	held.follow([]Job{job})
	room := b.full()
	if room == nil {
		t.Fatal("there is room before the sync")
	}
	held.drain()
	<-room
	if b.size.Load() != 0 {
		t.Fatalf("%d bytes are left after the sync", b.size.Load())
	}
}
