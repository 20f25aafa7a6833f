package relay

import (
	"errors"
	"strings"

	"linklings/online/protocol"
	"linklings/online/relay/internal/store"
)

func (c *connection) fetchReplay(m protocol.ReplayFetch) error {
	code := strings.ToUpper(strings.TrimSpace(m.Code))
	data, err := c.relay.store.Replay(code)
	if errors.Is(err, store.ErrNotFound) {
		return refusal(protocol.NotFound)
	}
	for offset := 0; offset < len(data); offset += protocol.PartSize {
		end := min(offset+protocol.PartSize, len(data))
		c.reply(protocol.ReplayPart{Code: code, Offset: offset, Data: data[offset:end], More: end < len(data)})
	}
	return err
}
