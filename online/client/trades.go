package client

import (
	"context"
	"errors"
	"slices"
	"strings"

	"linklings/link/ruling"
	"linklings/online/protocol"
)

// Journal holds the player's trades.
type Journal interface {
	ruling.Journal
	// Settle stores a ruling that is known to be the decider's, and gives the one that stands.
	Settle(r ruling.Ruling) (ruling.Ruling, error)
	// SignedBy gives a decider's latest rulings.
	SignedBy(decider string) ([]ruling.Ruling, error)
}

// A tradeTask uses the journal, and so runs outside the client's lock.
type tradeTask func(context.Context) error

// maxTradeTasks bounds the work that a relay or a partner can pile up.
const maxTradeTasks = 16

// queueTrade never blocks. What it drops is done at the next connection or meeting.
func (c *Client) queueTrade(task tradeTask) {
	select {
	case c.tradeTasks <- task:
	default:
	}
}

// runTradeTasks does one at a time, so that each ruling is told once.
func (c *Client) runTradeTasks(ctx context.Context) {
	for {
		select {
		case <-ctx.Done():
			return
		case task := <-c.tradeTasks:
			_, err := c.Await(ctx, func(s State) bool { return s.Status == Online })
			if err != nil {
				return
			}
			if err := task(ctx); err != nil && ctx.Err() == nil {
				c.log.Warn("old trades are not settled until the next connection", "error", err)
			}
		}
	}
}

// awaited leaves out the sitting in hand, whose room will give its rulings.
func (c *Client) awaited() ([]ruling.Awaited, error) {
	awaited, err := c.config.Journal.Awaited()
	if g := c.State().Match; g != nil && !g.Over() {
		awaited = slices.DeleteFunc(awaited, func(a ruling.Awaited) bool { return strings.HasPrefix(a.Trade, g.Start.Match+"/") })
	}
	return awaited, err
}

// remindRelay mends a relay that was restored from a backup, for the sake of
// partners who have yet to ask it.
func (c *Client) remindRelay(ctx context.Context) error {
	key := c.State().signingKey
	if key == "" {
		return nil
	}
	rulings, err := c.config.Journal.SignedBy(key)
	if len(rulings) == 0 {
		return err
	}
	return c.Do(ctx, protocol.TradeRemind{Rulings: rulings})
}

// askRelay asks how each awaited trade ended.
func (c *Client) askRelay(ctx context.Context) error {
	awaited, failed := c.awaited()
	for _, a := range awaited {
		failed = errors.Join(failed, c.askRelayAbout(ctx, a))
	}
	return failed
}

func (c *Client) askRelayAbout(ctx context.Context, a ruling.Awaited) error {
	own := c.isRelay(a.Decider)
	if !own && !ruling.Signs(a.Decider) {
		return nil
	}
	// Whatever a relay is called now, its signature will show who decided.
	outcome, err := answer[protocol.TradeOutcome](ctx, c, protocol.TradeQuery{Trade: a.Trade})
	r := ruling.Ruling(outcome)
	switch {
	// A relay of release 1.0.0 says "not done" of a trade that it never heard of.
	case RefusedFor(err, protocol.TradeUnknown), err == nil && !r.Done && !r.Valid():
		if own && a.Pending {
			c.change(func() { c.notify(protocol.Refusal{Reason: protocol.TradeUnknown}) })
		}
		return nil
	case err != nil:
		return err
	case r.Trade != a.Trade:
		return Garbled
	case ruling.Signs(a.Decider):
		return c.accept([]ruling.Ruling{r})
	}
	// The promise names no key, so the connection is what proves the relay.
	r, err = c.config.Journal.Settle(r)
	if err == nil {
		c.change(func() { c.notifyOfRuling(r, a.Pending) })
	}
	return err
}

// isRelay reports whether a decider is this relay, by its key or by a name
// that release 1.0.0 would have given it.
func (c *Client) isRelay(decider string) bool {
	c.mu.Lock()
	defer c.mu.Unlock()
	return decider != "" && slices.Contains([]string{c.state.signingKey, c.state.unsignedName(), c.memory.FormerPin}, decider)
}

func (c *Client) accept(rulings []ruling.Ruling) error {
	awaited, err := c.config.Journal.Awaited()
	if err != nil {
		return err
	}
	accepted, err := c.config.Journal.Accept(rulings)
	c.change(func() {
		for _, r := range accepted {
			c.notifyOfRuling(r, ruling.HoldsBack(awaited, r.Trade))
		}
	})
	return err
}

// LateTrade tells of a trade that was done, though the player had stopped
// waiting for it and may have parted with the creature.
type LateTrade struct{ protocol.TradeOutcome }

func (c *Client) notifyOfRuling(r ruling.Ruling, wasPending bool) {
	if r.Done && !wasPending {
		c.notify(LateTrade{protocol.TradeOutcome(r)})
	} else {
		c.notify(protocol.TradeOutcome(r))
	}
}

// noticePartner asks each player who sits opposite, and shows them any card, when
// they come or come back. It runs under the lock.
func (c *Client) noticePartner(l *line) {
	partner := ""
	if _, seated := c.state.Seat(); seated {
		for _, seat := range c.state.Room.Players {
			if seat.ID != c.state.You.ID && seat.Online && !seat.Bot {
				partner = c.state.Room.Code + seat.ID
			}
		}
	}
	if partner != "" && partner != l.partner {
		c.queueTrade(c.askPartner)
		if g := c.state.Match; g != nil {
			g.sendCard(l)
		}
	}
	l.partner = partner
}

func (c *Client) askPartner(ctx context.Context) error {
	awaited, err := c.awaited()
	if len(awaited) == 0 {
		return err
	}
	return c.Do(ctx, protocol.TradeAsk{Trades: ruling.Trades(awaited)})
}

func (c *Client) tellPartner(ctx context.Context, m protocol.TradeAsk) error {
	rulings, err := c.config.Journal.Rulings(m.Trades)
	if len(rulings) == 0 {
		return err
	}
	return c.Do(ctx, protocol.TradeTell{Rulings: rulings})
}
