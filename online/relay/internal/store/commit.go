package store

import (
	"context"
	"database/sql"
	"runtime"
	"slices"
	"time"
)

const (
	queueLength  = 1 << 14
	largestGroup = 2048
)

// Job is writes to be stored atomically, and what must follow them.
type Job struct {
	Writes []Write
	// Then runs once the writes and all that was queued before are stored, and
	// after the Then of each earlier job. It must not block or queue a job. While
	// the disk fails, the queue is retried and nothing runs.
	Then func()
	// Venue is the code of the room or tournament that the job is for, if any.
	Venue string
	// Urgent lets Then pass the jobs that are waiting for a sync, unless one of
	// them is its own venue's. So one game's result does not hold up all the others.
	Urgent bool
	// Ahead, if the job has to wait for a sync, is the part of Then that need not.
	// It passes others as an urgent job does, and may never run.
	Ahead func()
	// Size is how many bytes Then holds on to, if they may be many.
	Size int

	backlog *backlog // that it is counted in
}

func (j Job) synced() bool {
	return slices.ContainsFunc(j.Writes, func(w Write) bool { return w.synced })
}

func (j Job) follow() {
	if j.backlog != nil {
		j.backlog.remove(j.weight()) // first, since Then may reuse the writes
	}
	if j.Then != nil {
		j.Then()
	}
}

// Queue returns at once, unless the queue is full.
func (s *Store) Queue(j Job) {
	j.backlog = &s.backlog
	s.backlog.size.Add(j.weight())
	select {
	case s.jobs <- j:
	case <-s.closing:
	}
}

// Commit queues a job that is no venue's.
func (s *Store) Commit(writes []Write, then func()) { s.Queue(Job{Writes: writes, Then: then}) }

// Wait stores writes and returns when that is done or ctx ends.
func (s *Store) Wait(ctx context.Context, writes ...Write) error {
	if err := s.Failure(); err != nil {
		return err
	}
	stored := make(chan struct{})
	s.Commit(writes, func() { close(stored) })
	select {
	case <-stored:
		return nil
	case <-s.closed:
		return sql.ErrConnDone
	case <-ctx.Done():
		return ctx.Err()
	}
}

// Flush is Wait for the start, which must not be held up by a disk that refuses.
// The writes then stay queued.
func (s *Store) Flush(writes ...Write) error {
	stored := make(chan struct{})
	s.Commit(writes, func() { close(stored) })
	for {
		select {
		case <-stored:
			return nil
		case <-time.After(retryEvery):
		}
		if err := s.committing.failure.Load(); err != nil {
			return *err
		}
	}
}

func (s *Store) commitGroups() {
	defer close(s.closed)
	held := newHolding(func() bool { return s.secure(s.wal.Sync) })
	defer held.drain()
	var group []Job
	for {
		select {
		case first := <-s.jobs:
			group = append(group[:0], first)
		case ok := <-held.synced:
			held.release(ok)
			continue
		case <-s.closing:
			if len(s.jobs) == 0 {
				return
			}
			continue
		}
		s.awaitTheRound()
		for len(group) < largestGroup && len(s.jobs) > 0 {
			group = append(group, <-s.jobs)
		}
		s.committing.begin()
		s.awaitStalledWork(held)
		if !s.retry(&s.committing, func() error { return s.writer.store(group) }) {
			return
		}
		s.latest.note(group)
		s.finishErasing()
		held.follow(group)
		s.committing.end()
		s.checkpoints.consider(s.writer.commits)
		clear(group)
	}
}

// awaitTheRound lets the events that are ready to run queue their jobs, so that
// all the lines that came in together share one commit.
func (s *Store) awaitTheRound() {
	for queued := -1; queued != len(s.jobs) && len(s.jobs) < largestGroup; runtime.Gosched() {
		queued = len(s.jobs)
	}
}

// letTheWritesGoFirst is for work that waits on the disk. A new goroutine runs
// before those that are queued on its thread, who would then wait with it.
func letTheWritesGoFirst() { runtime.Gosched() }

// awaitStalledWork stops the commits behind a sync or a checkpoint that hangs.
// They need no sync themselves, so they would grow the write-ahead log for ever.
func (s *Store) awaitStalledWork(held *holding) {
	if s.syncing.waited() > longestStall {
		held.drain()
	}
	if s.checkpoints.progress.waited() > longestStall {
		s.checkpoints.running.Wait()
	}
}

// finishErasing empties the write-ahead log of what has been erased. A reader,
// such as a backup, can prevent that for a while, and each try waits for it.
func (s *Store) finishErasing() {
	w := s.writer
	if !w.erased || time.Now().Before(w.nextErasing) {
		return
	}
	s.checkpoints.running.Wait()
	w.erased = s.checkpoints.empty() != nil
	if w.erased {
		w.nextErasing = time.Now().Add(time.Minute)
	}
}

// secure retries a sync of the write-ahead log. A system may give up on the
// pages that it failed to write and call the next sync a success, so after a
// failure they are written again, into the database.
func (s *Store) secure(sync func() error) bool {
	s.syncing.begin()
	defer s.syncing.end()
	failed := false
	return s.retry(&s.syncing, func() error {
		if failed {
			if err := s.checkpoints.empty(); err != nil {
				return err
			}
		}
		err := sync()
		failed = err != nil
		return err
	})
}
