package store

import (
	"context"
	"database/sql"
	"errors"
	"log/slog"
	"time"
)

// Write is one change to the database.
type Write struct {
	query string
	args  []any
	// A write with no query is damage to set aside, a game, or else an entry for a log.
	damage  *damage
	game    *Game
	log     int64
	entry   []byte
	size    int // in bytes, roughly
	erasing bool
	// synced writes must survive a power cut, not only a killed process.
	synced bool
	match  *finished // that it stores, if any
}

func (w *Write) isEntry() bool { return w.query == "" && w.damage == nil && w.game == nil }

func write(query string, args ...any) Write {
	w := Write{query: query, args: args}
	for _, arg := range args {
		if doc, ok := arg.([]byte); ok {
			w.size += len(doc)
		}
	}
	return w
}

// erasing is a write that leaves no trace of what it deletes.
func erasing(query string, args ...any) Write { return Write{query: query, args: args, erasing: true} }

// writer is the one connection that writes.
type writer struct {
	conn       *sql.Conn
	log        *slog.Logger
	statements map[string]*sql.Stmt
	commits    int
	batch      batch
	unswept    int     // batches since the last sweep
	sweptTo    int64   // the last batch that a sweep looked at
	found      []found // by the transaction in hand

	erased      bool // and still in the write-ahead log
	nextErasing time.Time
}

func (w *writer) store(group []Job) error {
	if w.unswept >= sweepEvery || !w.batch.gather(group) {
		w.batch.reset()
		return w.transact(group)
	}
	// Most commits are one row of entries, which needs no BEGIN and COMMIT around it.
	if len(w.batch.logs) > 0 {
		w.commits++
	}
	return w.storeBatch()
}

func (w *writer) transact(group []Job) (err error) {
	if err := w.exec("BEGIN IMMEDIATE"); err != nil {
		return err
	}
	defer func() {
		w.found = nil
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
	if err := w.exec("COMMIT"); err != nil {
		return err
	}
	for _, f := range w.found {
		f.report(w.log, f.rows)
	}
	return nil
}

func (w *writer) apply(change Write) error {
	switch {
	case change.isEntry():
		return w.append(change.log, change.entry)
	case change.damage != nil:
		return w.setAside(change.damage)
	case change.game != nil:
		return w.storeGame(change.game)
	case change.erasing:
		return w.erase(change)
	}
	return w.exec(change.query, change.args...)
}

// erase turns secure_delete on for one write, since for all it would double the
// cost of sweeping. A pragma acts as it is prepared, so it cannot be kept ready.
func (w *writer) erase(change Write) error {
	w.erased = true
	if _, err := w.conn.ExecContext(context.Background(), "PRAGMA secure_delete = ON"); err != nil {
		return err
	}
	err := w.exec(change.query, change.args...)
	_, reset := w.conn.ExecContext(context.Background(), "PRAGMA secure_delete = OFF")
	return errors.Join(err, reset)
}

func (w *writer) exec(query string, args ...any) error {
	statement, err := w.prepared(query)
	if err == nil {
		_, err = statement.Exec(args...)
	}
	return err
}

func (w *writer) prepared(query string) (*sql.Stmt, error) {
	if statement := w.statements[query]; statement != nil {
		return statement, nil
	}
	statement, err := w.conn.PrepareContext(context.Background(), query)
	if err == nil {
		w.statements[query] = statement
	}
	return statement, err
}

func (w *writer) close() (err error) {
	for _, statement := range w.statements {
		err = errors.Join(err, statement.Close())
	}
	return errors.Join(err, w.conn.Close())
}
