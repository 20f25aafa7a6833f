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

// queryTrade leaves a trade that is still open unanswered: its room will say.
func (c *connection) queryTrade(m protocol.TradeQuery) error {
	r := c.relay
	if r.world.TradeOpen(m.Trade) {
		return nil
	}
	// Its verdict may have been given but not yet stored.
	if err := r.store.Wait(r.ctx); err != nil {
		return refusal(protocol.StorageFull)
	}
	done, err := r.store.TradeDone(m.Trade)
	if err != nil && !errors.Is(err, store.ErrNotFound) {
		return err
	}
	c.reply(protocol.TradeOutcome{Trade: m.Trade, Done: done})
	return nil
}
