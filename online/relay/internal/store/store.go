// Package store is the relay's SQLite database. Writes go through one queue
// and are committed in groups; what must follow a write, such as telling the
// players, runs only once it is stored.
package store

import (
	"context"
	"database/sql"
	"errors"
	"fmt"
	"log/slog"
	"net/url"
	"os"
	"path/filepath"
	"strings"

	_ "modernc.org/sqlite" // the driver
)

// Store is an open database.
type Store struct {
	db     *sql.DB
	log    *slog.Logger
	writer *writer
	// wal is SQLite's write-ahead log, on which it keeps no lock. Syncing that from
	// outside does what synchronous=FULL would, and the writer need not wait.
	wal         *os.File
	checkpoints checkpoints
	latest      latest

	jobs    chan Job
	closing chan struct{}
	closed  chan struct{}
	backlog backlog

	committing, syncing progress
}

// Open opens the database at path, making it if need be.
func Open(path string, log *slog.Logger) (*Store, error) {
	db, err := connect(path, fmt.Sprintf("_pragma=busy_timeout(2000)&_pragma=journal_mode(WAL)&_pragma=synchronous(NORMAL)&_pragma=wal_autocheckpoint(%d)", walPages))
	if err != nil {
		return nil, err
	}
	db.SetMaxOpenConns(4)
	db.SetMaxIdleConns(4)
	s := &Store{
		db: db, log: log, checkpoints: checkpoints{db: db},
		jobs: make(chan Job, queueLength), closing: make(chan struct{}), closed: make(chan struct{}),
	}
	if err := s.start(); err != nil {
		return nil, errors.Join(fmt.Errorf("opening %s: %w", path, err), db.Close())
	}
	if err := s.inspect(); err != nil {
		return nil, errors.Join(fmt.Errorf("checking %s: %w", path, err), s.Close())
	}
	return s, nil
}

// connect opens the database at path with SQLite's and the driver's options.
func connect(path, options string) (*sql.DB, error) {
	path, err := filepath.Abs(path)
	if err != nil {
		return nil, err
	}
	source := url.URL{Scheme: "file", Path: "/" + strings.TrimPrefix(filepath.ToSlash(path), "/"), RawQuery: options}
	return sql.Open("sqlite", source.String())
}

func (s *Store) start() error {
	if err := migrate(s.db, steps()); err != nil {
		return err
	}
	if err := s.vacuumIfDue(); err != nil {
		s.log.Warn("the database could not be cleared of old addresses, which is tried again at the next start", "error", err)
	}
	conn, err := s.db.Conn(context.Background())
	if err != nil {
		return err
	}
	if s.wal, err = openWAL(conn); err != nil {
		return errors.Join(err, conn.Close())
	}
	s.writer = &writer{conn: conn, log: s.log, statements: map[string]*sql.Stmt{}}
	go s.commitGroups()
	return nil
}

func openWAL(conn *sql.Conn) (*os.File, error) {
	// SQLite's own name for the file has any links resolved.
	var path string
	if err := conn.QueryRowContext(context.Background(), "SELECT file FROM pragma_database_list").Scan(&path); err != nil {
		return nil, err
	}
	wal, err := os.OpenFile(path+"-wal", os.O_WRONLY, 0)
	if err != nil {
		return nil, err
	}
	// A killed relay may have left a result that was never synced, and that
	// returning players will be told.
	if err := wal.Sync(); err != nil {
		return nil, errors.Join(err, wal.Close())
	}
	return wal, nil
}

// Close stores what is queued, unless the disk refuses it, and closes the
// database.
func (s *Store) Close() error {
	close(s.closing)
	<-s.closed
	s.checkpoints.running.Wait()
	return errors.Join(s.Failure(), s.wal.Close(), s.writer.close(), s.db.Close())
}

// rows runs a query and gives what fields points at, row by row.
func rows[T any](s *Store, fields func(*T) []any, query string, args ...any) ([]T, error) {
	found, err := s.db.Query(query, args...)
	if err != nil {
		return nil, err
	}
	defer found.Close()
	var all []T
	for found.Next() {
		var row T
		if err := found.Scan(fields(&row)...); err != nil {
			return nil, err
		}
		all = append(all, row)
	}
	return all, found.Err()
}

// ErrNotFound means that no row has the key.
var ErrNotFound = sql.ErrNoRows

func value[T any](s *Store, query string, args ...any) (T, error) {
	var v T
	err := s.db.QueryRow(query, args...).Scan(&v)
	return v, err
}
