package store

import (
	"context"
	"database/sql"
	"errors"
	"time"
)

const (
	queueLength  = 1 << 14
	largestGroup = 2048
	// groupGap is the least time between commits. Under load it gathers many
	// writes into each; a quiet relay never waits for it.
	groupGap   = 2 * time.Millisecond
	retryEvery = 500 * time.Millisecond
	// sweepEvery is how many writes earn one sweep of twice as many log
	// entries, which keeps the dead ones fewer than the live.
	sweepEvery = 512
)

// Write is one change to the database.
type Write struct {
	query string
	args  []any
	// synced writes must survive a power cut, not only a killed process.
	synced bool
}

func write(query string, args ...any) Write { return Write{query: query, args: args} }

type job struct {
	writes []Write
	then   func()
}

// Commit queues writes to be stored atomically, and then to be run once they
// and all that was queued before are stored. then must not block or commit.
// While the disk fails, the queue is retried and nothing runs.
func (s *Store) Commit(writes []Write, then func()) {
	select {
	case s.jobs <- job{writes, then}:
	case <-s.closing:
	}
}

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

func (s *Store) commitGroups() {
	defer close(s.closed)
	var group []job
	var last time.Time
	for {
		select {
		case first := <-s.jobs:
			group = append(group[:0], first)
		case <-s.closing:
			if len(s.jobs) == 0 {
				return
			}
			continue
		}
		if len(group[0].writes) > 0 {
			time.Sleep(groupGap - time.Since(last))
			last = time.Now()
		}
		for len(group) < largestGroup && len(s.jobs) > 0 {
			group = append(group, <-s.jobs)
		}
		if !s.persist(group) {
			return
		}
		for _, j := range group {
			if j.then != nil {
				j.then()
			}
		}
		clear(group)
	}
}

// persist tries until the group is stored, or the store is closed.
func (s *Store) persist(group []job) bool {
	for {
		err := s.writer.store(group)
		if err == nil {
			if s.failure.Swap(nil) != nil {
				s.log.Info("the database can be written again")
			}
			return true
		}
		s.failures.Add(1)
		if s.failure.Swap(&err) == nil {
			s.log.Error("the database cannot be written; refusing new work until it can (is the disk full?)", "error", err)
		}
		select {
		case <-time.After(retryEvery):
		case <-s.closing:
			return false
		}
	}
}

// writer is the one connection that writes.
type writer struct {
	conn       *sql.Conn
	statements map[string]*sql.Stmt
	unswept    int   // writes since the last sweep
	sweptTo    int64 // the last entry that a sweep looked at
}

func (w *writer) store(group []job) error {
	count, synced := 0, false
	for _, j := range group {
		count += len(j.writes)
		for _, change := range j.writes {
			synced = synced || change.synced
		}
	}
	if count == 0 {
		return nil
	}
	if !synced {
		return w.transact(group, count)
	}
	// A pragma acts when it is compiled, so it is never kept prepared.
	if _, err := w.conn.ExecContext(context.Background(), "PRAGMA synchronous = FULL"); err != nil {
		return err
	}
	defer w.conn.ExecContext(context.Background(), "PRAGMA synchronous = NORMAL") //nolint:errcheck // staying at FULL is only slower
	return w.transact(group, count)
}

func (w *writer) transact(group []job, count int) (err error) {
	if err := w.exec("BEGIN IMMEDIATE"); err != nil {
		return err
	}
	defer func() {
		if err != nil {
			_ = w.exec("ROLLBACK") // SQLite has often rolled back by itself
		}
	}()
	for _, j := range group {
		for _, change := range j.writes {
			if err := w.exec(change.query, change.args...); err != nil {
				return err
			}
		}
	}
	for w.unswept += count; w.unswept >= sweepEvery; w.unswept -= sweepEvery {
		if err := w.sweep(); err != nil {
			return err
		}
	}
	return w.exec("COMMIT")
}

// sweep deletes the entries of finished logs from the next stretch of the
// table, and starts over when it reaches the end.
func (w *writer) sweep() error {
	var end sql.NullInt64
	var seen int
	err := w.conn.QueryRowContext(context.Background(),
		"SELECT max(id), count(*) FROM (SELECT id FROM entries WHERE id > ? ORDER BY id LIMIT ?)", w.sweptTo, 2*sweepEvery).Scan(&end, &seen)
	if err != nil {
		return err
	}
	err = w.exec("DELETE FROM entries WHERE id > ? AND id <= ? AND NOT EXISTS (SELECT 1 FROM logs WHERE logs.id = entries.log)", w.sweptTo, end.Int64)
	w.sweptTo = end.Int64
	if seen < 2*sweepEvery {
		w.sweptTo = 0
	}
	return err
}

func (w *writer) exec(query string, args ...any) (err error) {
	statement := w.statements[query]
	if statement == nil {
		if statement, err = w.conn.PrepareContext(context.Background(), query); err != nil {
			return err
		}
		w.statements[query] = statement
	}
	_, err = statement.Exec(args...)
	return err
}

func (w *writer) close() (err error) {
	for _, statement := range w.statements {
		err = errors.Join(err, statement.Close())
	}
	return errors.Join(err, w.conn.Close())
}
