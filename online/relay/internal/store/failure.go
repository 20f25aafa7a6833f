package store

import (
	"cmp"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"sync/atomic"
	"syscall"
	"time"

	"modernc.org/sqlite"
	sqlite3 "modernc.org/sqlite/lib"
)

const (
	retryEvery = 500 * time.Millisecond
	// longestStall is how long new work is let in to wait for the disk. It is less
	// than a client's patience, so that the player is told why.
	longestStall = 10 * time.Second
)

// The failures that have words of their own.
var (
	ErrFull    = errors.New("the disk is full")
	ErrStalled = errors.New("the disk is not answering")
)

// Failure is why writes cannot be stored just now, or nil.
func (s *Store) Failure() error { return cmp.Or(s.committing.failing(), s.syncing.failing()) }

// Waited is how long the commit or sync in hand has taken so far.
func (s *Store) Waited() time.Duration { return max(s.committing.waited(), s.syncing.waited()) }

// progress is how one kind of work for the disk is going.
type progress struct {
	inHand  atomic.Pointer[attempt]
	failure atomic.Pointer[error]
}

type attempt struct {
	began time.Time
	// overdue is when it was first seen to have taken too long.
	overdue atomic.Pointer[time.Time]
}

func (p *progress) begin() { p.inHand.Store(&attempt{began: time.Now()}) }
func (p *progress) end()   { p.inHand.Store(nil) }

func (p *progress) waited() time.Duration {
	if a := p.inHand.Load(); a != nil {
		return time.Since(a.began)
	}
	return 0
}

func (p *progress) failing() error {
	if err := p.failure.Load(); err != nil {
		return *err
	}
	a := p.inHand.Load()
	if a == nil || time.Since(a.began) < longestStall {
		return nil
	}
	// It may be the whole process that was paused, so the disk gets a moment more.
	a.overdue.CompareAndSwap(nil, new(time.Now()))
	if time.Since(*a.overdue.Load()) < time.Second {
		return nil
	}
	return ErrStalled
}

// retry tries a write until it works, or the store is closed.
func (s *Store) retry(p *progress, write func() error) bool {
	for {
		err := write()
		if err == nil {
			if p.failure.Swap(nil) != nil {
				s.log.Info("the database can be written again")
			}
			return true
		}
		s.noteFailure(p, err)
		select {
		case <-time.After(retryEvery):
		case <-s.closing:
			return false
		}
	}
}

func (s *Store) noteFailure(p *progress, err error) {
	if s.isFull(err) {
		err = fmt.Errorf("%w: %w", ErrFull, err)
	}
	if p.failure.Swap(&err) == nil {
		s.log.Error("the database cannot be written; refusing new work until it can", "error", err)
	}
}

// isFull also knows a quota, or a limit on a file's size. SQLite reports those
// like any failing disk, so it tries such a write itself to learn the cause.
func (s *Store) isFull(err error) bool {
	if failure, ok := errors.AsType[*sqlite.Error](err); ok {
		const primaryCode = 0xff
		switch failure.Code() & primaryCode {
		case sqlite3.SQLITE_FULL:
			return true
		case sqlite3.SQLITE_IOERR:
			err = s.tryGrowing()
		}
	}
	return errors.Is(err, syscall.ENOSPC) || errors.Is(err, syscall.EDQUOT) || errors.Is(err, syscall.EFBIG)
}

// tryGrowing writes a page to a scratch file, where the write-ahead log ends.
func (s *Store) tryGrowing() error {
	wal, err := s.wal.Stat()
	if err != nil {
		return err
	}
	scratch, err := os.CreateTemp(filepath.Dir(s.wal.Name()), "scratch")
	if err != nil {
		return err
	}
	_, err = scratch.WriteAt(make([]byte, 4096), wal.Size())
	return errors.Join(err, scratch.Close(), os.Remove(scratch.Name()))
}
