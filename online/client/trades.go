package client

import (
	"context"
	"strings"

	"linklings/online/protocol"
)

// Journal holds the player's trades that await a relay's word.
type Journal interface {
	// Pending lists those that a decider, as State.Decider names it, has yet to settle.
	Pending(decider string) ([]string, error)
	Settle(trade string, done bool) (bool, error)
}

// settleTrades asks how each pending trade ended. Asking would call off one
// that is still open, so the sitting in hand is left alone.
func (c *Client) settleTrades() {
	if c.config.Journal == nil {
		return
	}
	c.settling.Lock()
	defer c.settling.Unlock()
	state := c.State()
	pending, err := c.config.Journal.Pending(state.Decider())
	c.mu.Lock()
	formerPin := c.memory.FormerPin
	c.mu.Unlock()
	if formerPin != "" && err == nil {
		var older []string
		older, err = c.config.Journal.Pending(formerPin)
		pending = append(older, pending...)
	}
	for _, trade := range pending {
		if g := state.Game; g != nil && strings.HasPrefix(trade, g.Start.Match+"/") && !g.Over() {
			continue
		}
		outcome, failed := answer[protocol.TradeOutcome](context.Background(), c, protocol.TradeQuery{Trade: trade})
		if failed == nil && outcome.Trade == trade {
			if outcome.Done, failed = c.config.Journal.Settle(trade, outcome.Done); failed == nil {
				c.change(func() { c.notify(outcome) })
			}
		}
		if failed != nil {
			err = failed
		}
	}
	if err != nil {
		c.log.Warn("a trade stays pending until the next connection", "error", err)
	}
}
