package store

import (
	"context"
	"database/sql"
	"errors"
)

// sweepEvery is how many writes earn one sweep of twice as many log entries,
// which keeps the dead ones fewer than the live.
const sweepEvery = 512

// Write is one change to the database.
type Write struct {
	query string
	args  []any
	// synced writes must survive a power cut, not only a killed process.
	synced bool
}

func write(query string, args ...any) Write { return Write{query: query, args: args} }

// writer is the one connection that writes.
type writer struct {
	conn       *sql.Conn
	statements map[string]*sql.Stmt
	commits    int
	unswept    int   // writes since the last sweep
	sweptTo    int64 // the last entry that a sweep looked at
}

func (w *writer) store(group []Job) (err error) {
	count := 0
	for _, j := range group {
		count += len(j.Writes)
	}
	if count == 0 {
		return nil
	}
	if err := w.exec("BEGIN IMMEDIATE"); err != nil {
		return err
	}
	defer func() {
		if err != nil {
			_ = w.exec("ROLLBACK") // SQLite has often rolled back by itself
		}
	}()
	for _, j := range group {
		for _, change := range j.Writes {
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
	w.commits++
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
