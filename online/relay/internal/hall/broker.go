package hall

import (
	"strings"
	"time"

	"linklings/link"
	"linklings/online/protocol"
	"linklings/online/relay/internal/store"
)

const (
	// maxTradeMessage holds any honest party. Rooms have one dataset, so no
	// records are needed.
	maxTradeMessage = 32 << 10
	// maxSitting, in bytes of log, is some hundreds of trades.
	maxSitting = 2 << 20
)

// broker judges a refereed sitting of trades: it is their one decider.
type broker struct {
	t      *table
	trades *link.TradeTable
}

func newBroker(t *table) *broker { return &broker{t, link.NewTradeTable(t.Game.Token)} }

func (b *broker) take(side int, line []byte) {
	if len(line) > maxTradeMessage || b.trades.Feed(side, line) != nil {
		return
	}
	b.t.pass(side, line)
	if v, due := b.trades.Due(); due {
		b.decide(v)
	}
	if b.trades.Over() || b.t.Game.entries.size > maxSitting {
		b.callOff()
	}
}

func (b *broker) decide(v link.Verdict) {
	// A trade that is not on record, and no longer open, was not done.
	if v.Done {
		b.t.h.write(store.PutTrade(v.Trade, true))
	}
	b.t.pass(nobody, b.trades.Close(v))
}

func (b *broker) recall(e entry) error {
	if e.Side != nobody {
		return b.trades.Feed(e.Side, e.Msg)
	}
	v, _ := b.trades.Due()
	b.trades.Close(v)
	return nil
}

func (b *broker) concede(int, string) { b.callOff() }

// callOff tells both traders that the open round is off, since either may have
// stored it as pending.
func (b *broker) callOff() {
	b.t.h.send(protocol.TradeOutcome{Trade: b.trades.Trade()}, b.t.players()...)
	b.t.finish(verdict{winner: nobody, how: protocol.HowClosed})
}

func (b *broker) reported(int)     {}
func (b *broker) presenceChanged() {}
func (b *broker) hold(time.Time)   {}
func (b *broker) brief(...*member) {}
func (b *broker) due() time.Time   { return time.Time{} }
func (b *broker) tick()            {}

// TradeOpen reports whether a trade may yet be done. Once it is false, the
// store has the last word, as soon as all that is queued has been stored.
func (w *World) TradeOpen(trade string) bool {
	code, _, _ := strings.Cut(trade, "-")
	h, _, err := w.find(code, protocol.NotFound)
	open := false
	if err == nil && h.Room != nil {
		_ = h.do(func() error {
			if h.Tables[0].Game != nil {
				sitting, ok := h.Tables[0].Game.judge.(*broker)
				open = ok && sitting.trades.Trade() == trade
			}
			return nil
		})
	}
	return open
}
