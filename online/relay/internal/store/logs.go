package store

import (
	"bytes"
	"context"
	"database/sql"
)

// sweepEvery is how many batches earn one sweep of twice as many, which keeps
// the dead ones fewer than the live.
const sweepEvery = 64

// OpenLog begins the log of a match. Its id must never have been used.
func OpenLog(id int64, venue string) Write {
	return write("INSERT OR IGNORE INTO logs VALUES (?, ?)", id, venue)
}

// Append adds an entry to a log.
func Append(log int64, doc []byte) Write { return Write{log: log, entry: doc, size: len(doc)} }

// CloseLog forgets a log.
func CloseLog(id int64) Write { return write("DELETE FROM logs WHERE id = ?", id) }

func (w *writer) append(log int64, doc []byte) error {
	if !w.batch.fits(doc) {
		if err := w.storeBatch(); err != nil {
			return err
		}
	}
	w.batch.add(log, doc)
	return nil
}

func (w *writer) storeBatch() error {
	b := &w.batch
	if len(b.logs) == 0 {
		return nil
	}
	defer b.reset()
	w.unswept++
	return w.exec("INSERT INTO batches (logs, entries) VALUES (?, ?)", b.list(), b.entries)
}

// sweep deletes the batches of finished logs from the next stretch of the
// table, and starts over when it reaches the end. One that has been damaged since
// the start is left for the next start.
func (w *writer) sweep() error {
	var end sql.NullInt64
	var seen int
	err := w.conn.QueryRowContext(context.Background(),
		"SELECT max(id), count(*) FROM (SELECT id FROM batches WHERE id > ? ORDER BY id LIMIT ?)", w.sweptTo, 2*sweepEvery).Scan(&end, &seen)
	if err != nil {
		return err
	}
	err = w.exec(`DELETE FROM batches WHERE id > ? AND id <= ? AND CASE WHEN json_valid(logs)
		THEN NOT EXISTS (SELECT 1 FROM json_each(batches.logs) CROSS JOIN logs ON logs.id = value) END`, w.sweptTo, end.Int64)
	w.sweptTo = end.Int64
	if seen < 2*sweepEvery {
		w.sweptTo = 0
	}
	return err
}

// readLogs gives each venue the entries of its open logs.
func (s *Store) readLogs(venues map[string]*Venue) error {
	type log struct {
		id    int64
		venue string
	}
	logs, err := rows(s, func(l *log) []any { return []any{&l.id, &l.venue} }, "SELECT id, hall FROM logs")
	if err != nil {
		return err
	}
	venueOf := map[int64]*Venue{}
	for _, l := range logs {
		if h := venues[l.venue]; h != nil {
			venueOf[l.id], h.Logs[l.id] = h, nil
		}
	}
	return s.eachBatch(func(_ int64, _, entries []byte) {
		sound, _ := readEntries(entries)
		for _, e := range sound {
			if h := venueOf[e.log]; h != nil {
				h.Logs[e.log] = append(h.Logs[e.log], bytes.Clone(e.doc))
			}
		}
	})
}

func (s *Store) inspectBatches() (mending []Write, err error) {
	err = s.eachBatch(func(id int64, list, entries []byte) { mending = append(mending, inspectBatch(id, list, entries)...) })
	return mending, err
}

// eachBatch only lends the columns.
func (s *Store) eachBatch(take func(id int64, list, entries []byte)) error {
	batches, err := s.db.Query("SELECT id, logs, entries FROM batches ORDER BY id")
	if err != nil {
		return err
	}
	defer batches.Close()
	for batches.Next() {
		var id int64
		var list, entries sql.RawBytes
		if err := batches.Scan(&id, &list, &entries); err != nil {
			return err
		}
		take(id, list, entries)
	}
	return batches.Err()
}
