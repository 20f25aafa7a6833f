package refereed

import (
	"bytes"
	"compress/gzip"
	"encoding/json"

	"linklings/battle"
	"linklings/online/relay/internal/referee"
	"linklings/online/relay/internal/venue"
)

// PublicReplay turns a stored replay into what its spectators saw, in the same form.
func PublicReplay(packed []byte, rules *battle.Rules, sheets battle.Sheets) ([]byte, error) {
	unpacker, err := gzip.NewReader(bytes.NewReader(packed))
	if err != nil {
		return nil, err
	}
	var full battle.Replay
	if err := json.NewDecoder(unpacker).Decode(&full); err != nil {
		return nil, err
	}
	public, err := referee.Public(&full, rules, sheets)
	if err != nil {
		return nil, err
	}
	return venue.Compress(&public), nil
}
