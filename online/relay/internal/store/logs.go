package store

import (
	"bytes"
	"context"
	"database/sql"
	"encoding/binary"
	"errors"
	"slices"
	"strconv"
)

// Entries are most of what a relay writes, so those of one commit share a row.

const (
	// batchSize fits a page. It bounds what one live entry can keep of the dead.
	batchSize = 3500
	entryHead = 8 + 4
	// sweepEvery is how many batches earn one sweep of twice as many, which keeps
	// the dead ones fewer than the live.
	sweepEvery = 64
)

var errDamagedBatch = errors.New("a batch of log entries is damaged")

// OpenLog begins the log of a match. Its id must never have been used.
func OpenLog(id int64, hall string) Write {
	return write("INSERT OR IGNORE INTO logs VALUES (?, ?)", id, hall)
}

// Append adds an entry to a log.
func Append(log int64, doc []byte) Write { return Write{log: log, entry: doc} }

// CloseLog forgets a log.
func CloseLog(id int64) Write { return write("DELETE FROM logs WHERE id = ?", id) }

// batch is a row in the making.
type batch struct {
	logs    []int64
	entries []byte
}

func (b *batch) reset() { b.logs, b.entries = b.logs[:0], b.entries[:0] }

func (w *writer) append(log int64, doc []byte) error {
	b := &w.batch
	if len(b.entries)+entryHead+len(doc) > batchSize {
		if err := w.storeBatch(); err != nil {
			return err
		}
	}
	if !slices.Contains(b.logs, log) {
		b.logs = append(b.logs, log)
	}
	b.entries = binary.BigEndian.AppendUint64(b.entries, uint64(log))
	b.entries = append(binary.BigEndian.AppendUint32(b.entries, uint32(len(doc))), doc...)
	return nil
}

func (w *writer) storeBatch() error {
	b := &w.batch
	if len(b.logs) == 0 {
		return nil
	}
	defer b.reset()
	list := append(make([]byte, 0, 512), '[')
	for _, log := range b.logs {
		list = append(strconv.AppendInt(list, log, 10), ',')
	}
	list[len(list)-1] = ']'
	w.unswept++
	return w.exec("INSERT INTO batches (logs, entries) VALUES (?, ?)", string(list), b.entries)
}

// sweep deletes the batches of finished logs from the next stretch of the
// table, and starts over when it reaches the end.
func (w *writer) sweep() error {
	var end sql.NullInt64
	var seen int
	err := w.conn.QueryRowContext(context.Background(),
		"SELECT max(id), count(*) FROM (SELECT id FROM batches WHERE id > ? ORDER BY id LIMIT ?)", w.sweptTo, 2*sweepEvery).Scan(&end, &seen)
	if err != nil {
		return err
	}
	err = w.exec(`DELETE FROM batches WHERE id > ? AND id <= ?
		AND NOT EXISTS (SELECT 1 FROM json_each(batches.logs) CROSS JOIN logs ON logs.id = value)`, w.sweptTo, end.Int64)
	w.sweptTo = end.Int64
	if seen < 2*sweepEvery {
		w.sweptTo = 0
	}
	return err
}

// readLogs gives each hall the entries of its open logs.
func (s *Store) readLogs(halls map[string]*Hall) error {
	type log struct {
		id   int64
		hall string
	}
	logs, err := rows(s, func(l *log) []any { return []any{&l.id, &l.hall} }, "SELECT id, hall FROM logs")
	if err != nil {
		return err
	}
	hallOf := map[int64]*Hall{}
	for _, l := range logs {
		hallOf[l.id] = halls[l.hall]
	}
	batches, err := s.db.Query("SELECT entries FROM batches ORDER BY id")
	if err != nil {
		return err
	}
	defer batches.Close()
	for batches.Next() {
		var rest sql.RawBytes
		if err := batches.Scan(&rest); err != nil {
			return err
		}
		for len(rest) > 0 {
			if len(rest) < entryHead || uint64(binary.BigEndian.Uint32(rest[8:])) > uint64(len(rest)-entryHead) {
				return errDamagedBatch
			}
			id, end := int64(binary.BigEndian.Uint64(rest)), entryHead+int(binary.BigEndian.Uint32(rest[8:]))
			if h := hallOf[id]; h != nil {
				h.Logs[id] = append(h.Logs[id], bytes.Clone(rest[entryHead:end]))
			}
			rest = rest[end:]
		}
	}
	return batches.Err()
}
