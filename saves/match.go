package saves

import (
	"encoding/json"
	"os"
	"path/filepath"
	"time"
)

// staleMatch is an age at which no match can still be holding a seat.
const staleMatch = 24 * time.Hour

func matchFormat() format { return format{name: "match", version: 1} }

// MatchFile holds the secrets with which a relaunched game takes up a link
// battle again. It is a link.Keeper.
type MatchFile struct {
	path string
}

// Match returns the file for the match with a name, which may be any text.
func (s *Store) Match(name string) MatchFile {
	return MatchFile{s.path("matches", checksum([]byte(name))[:32])}
}

// Keep adds a record, which is JSON, and returns once it is on disk.
func (m MatchFile) Keep(record []byte) error {
	return appendLog(matchFormat(), m.path, json.RawMessage(record))
}

// Kept returns the records so far.
func (m MatchFile) Kept() ([][]byte, error) {
	values, err := readLog[json.RawMessage](matchFormat(), m.path)
	records := make([][]byte, len(values))
	for i, value := range values {
		records[i] = value
	}
	return records, err
}

// Forget deletes the records, and those of any match abandoned long ago.
func (m MatchFile) Forget() error {
	dir := filepath.Dir(m.path)
	entries, _ := os.ReadDir(dir) // tried again after the next match
	for _, entry := range entries {
		if info, err := entry.Info(); err == nil && time.Since(info.ModTime()) > staleMatch {
			_ = os.Remove(filepath.Join(dir, entry.Name()))
		}
	}
	return removeFile(m.path)
}
