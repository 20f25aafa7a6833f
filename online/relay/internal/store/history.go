package store

import (
	"bytes"
	"compress/gzip"
	"fmt"
	"io"
)

// Match is a finished match.
type Match struct {
	Code      string // what its replay is fetched by
	Disputed  bool
	Doc       []byte
	HasReplay bool
}

// PutMatch stores a finished match, and forgets all but the newest keep.
func PutMatch(m Match, replay []byte, keep int) []Write {
	insert := write("INSERT OR IGNORE INTO matches (code, disputed, doc, replay) VALUES (?, ?, ?, ?)", m.Code, m.Disputed, m.Doc, replay)
	insert.synced, insert.match = true, &finished{m.Code, m.Doc, replay, keep}
	return []Write{insert, write("DELETE FROM matches WHERE id <= (SELECT max(id) FROM matches) - ?", keep)}
}

// Matches gives finished matches, newest first.
func (s *Store) Matches(disputedOnly bool, skip, count int) ([]Match, error) {
	return rows(s, func(m *Match) []any { return []any{&m.Code, &m.Disputed, &m.Doc, &m.HasReplay} },
		"SELECT code, disputed IS NOT 0, doc, coalesce(length(replay), 0) > 0 FROM matches WHERE disputed >= ? ORDER BY id DESC LIMIT ? OFFSET ?",
		disputedOnly, count, skip)
}

// MatchDoc gives the document of a finished match.
func (s *Store) MatchDoc(code string) ([]byte, error) {
	if m := s.latest.find(code); m != nil {
		return m.doc, nil
	}
	return value[[]byte](s, "SELECT doc FROM matches WHERE code = ?", code)
}

// Replay gives the replay of a finished match, which the caller must not change.
func (s *Store) Replay(code string) ([]byte, error) {
	if m := s.latest.find(code); m != nil {
		return m.replay, nil
	}
	packed, err := value[[]byte](s, "SELECT replay FROM matches WHERE code = ? AND length(replay) > 0", code)
	if err != nil {
		return nil, err
	}
	if err := checkGzip(packed); err != nil {
		s.Commit([]Write{SetAsideMatch(code, fmt.Errorf("its replay: %w", err))}, nil)
		return nil, ErrNotFound
	}
	return packed, nil
}

func checkGzip(packed []byte) error {
	unpacker, err := gzip.NewReader(bytes.NewReader(packed))
	if err == nil {
		_, err = io.Copy(io.Discard, unpacker)
	}
	return err
}

// PutDataset stores a dataset.
func PutDataset(fingerprint string, doc []byte) Write {
	return write("INSERT OR IGNORE INTO datasets VALUES (?, ?)", fingerprint, doc)
}

// DeleteDataset forgets a dataset.
func DeleteDataset(fingerprint string) Write {
	return write("DELETE FROM datasets WHERE fingerprint = ?", fingerprint)
}

// Dataset is a stored dataset.
type Dataset struct {
	Fingerprint string
	Doc         []byte
}

// Datasets gives every stored dataset, oldest first.
func (s *Store) Datasets() ([]Dataset, error) {
	return rows(s, func(d *Dataset) []any { return []any{&d.Fingerprint, &d.Doc} }, "SELECT fingerprint, doc FROM datasets ORDER BY rowid")
}
