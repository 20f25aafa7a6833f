package store

import (
	"context"
	"database/sql"
	"errors"
	"slices"
)

// Write is one change to the database.
type Write struct {
	query string
	args  []any
	// A write with no query is an entry for a log.
	log   int64
	entry []byte
	// synced writes must survive a power cut, not only a killed process.
	synced bool
}

func write(query string, args ...any) Write { return Write{query: query, args: args} }

// writer is the one connection that writes.
type writer struct {
	conn       *sql.Conn
	statements map[string]*sql.Stmt
	commits    int
	batch      batch
	unswept    int   // batches since the last sweep
	sweptTo    int64 // the last batch that a sweep looked at
}

func (w *writer) store(group []Job) (err error) {
	if !slices.ContainsFunc(group, func(j Job) bool { return len(j.Writes) > 0 }) {
		return nil
	}
	if err := w.exec("BEGIN IMMEDIATE"); err != nil {
		return err
	}
	defer func() {
		if err != nil {
			w.batch.reset()
			_ = w.exec("ROLLBACK") // SQLite has often rolled back by itself
		}
	}()
	for _, j := range group {
		for _, change := range j.Writes {
			if err := w.apply(change); err != nil {
				return err
			}
		}
	}
	if err := w.storeBatch(); err != nil {
		return err
	}
	for ; w.unswept >= sweepEvery; w.unswept -= sweepEvery {
		if err := w.sweep(); err != nil {
			return err
		}
	}
	w.commits++
	return w.exec("COMMIT")
}

func (w *writer) apply(change Write) error {
	if change.query == "" {
		return w.append(change.log, change.entry)
	}
	return w.exec(change.query, change.args...)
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
