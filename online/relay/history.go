package relay

import (
	"encoding/json"
	"errors"
	"strings"

	"linklings/online/protocol"
	"linklings/online/relay/internal/refereed"
	"linklings/online/relay/internal/store"
	"linklings/online/relay/internal/venue"
)

func (c *connection) fetchReplay(m protocol.ReplayFetch) error {
	code := strings.ToUpper(strings.TrimSpace(m.Code))
	data, err := c.relay.replay(code)
	if errors.Is(err, store.ErrNotFound) {
		return refusal(protocol.NotFound)
	}
	for offset := 0; offset < len(data); offset += protocol.PartSize {
		end := min(offset+protocol.PartSize, len(data))
		c.replyAtLength(protocol.ReplayPart{Code: code, Offset: offset, Data: data[offset:end], More: end < len(data)})
	}
	return err
}

// replay gives a finished battle as gzipped JSON. A full replay shows both
// teams, so while its tournament goes on this is only what spectators saw.
func (r *Relay) replay(code string) ([]byte, error) {
	packed, err := r.store.Replay(code)
	if err != nil {
		return nil, err
	}
	doc, err := r.store.MatchDoc(code)
	if err != nil {
		return nil, err
	}
	var record venue.Record
	if json.Unmarshal(doc, &record) != nil {
		return nil, store.ErrNotFound
	}
	if rules, sheets, unfinished := r.venues.Unfinished(record.Venue); unfinished {
		return refereed.PublicReplay(packed, rules, sheets)
	}
	return packed, nil
}
