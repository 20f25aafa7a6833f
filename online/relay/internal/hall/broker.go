package hall

import (
	"errors"
	"strings"
	"time"

	"linklings/link"
	"linklings/link/ruling"
	"linklings/link/wire"
	"linklings/online/protocol"
	"linklings/online/relay/internal/store"
)

const (
	// maxTradeMessage holds any honest party. Rooms have one dataset, so no
	// records are needed.
	maxTradeMessage = 32 << 10
	// maxSitting, in bytes of log, is some hundreds of trades.
	maxSitting = 2 << 20
	// maxPassedOn holds a whole batch of honest rulings.
	maxPassedOn = 80 << 10
)

// broker judges a refereed sitting of trades: it is their one decider.
type broker struct {
	t      *table
	trades *link.TradeTable

	// restored marks a sitting that was read from the database. That may be a
	// backup, and the open round may have been done since.
	restored bool
	// heard says which sides have spoken in the open round since then.
	heard [2]bool
	// behind is set once a player says what only a later state would allow.
	behind bool
	// back says which sides have returned since then with the sitting still in hand.
	back [2]bool
}

func newBroker(t *table, token string) *broker {
	return &broker{t: t, trades: link.NewTradeTable(token)}
}

func restoredBroker(t *table) *broker {
	b := newBroker(t, t.Game.Token)
	b.restored = true
	return b
}

func (b *broker) take(side int, line []byte) {
	if len(line) > maxTradeMessage {
		return
	}
	if err := b.trades.Feed(side, line); err != nil {
		b.behind = b.behind || errors.Is(err, link.ErrOutOfTurn)
		return
	}
	b.t.pass(side, line)
	b.heard[side] = b.heard[side] || !b.trades.Over()
	b.decideIfDue()
	if b.trades.Over() || b.t.Game.entries.size > maxSitting {
		b.callOff()
	}
}

// resumed is told of a player who has come back naming the sitting.
func (b *broker) resumed(side int) {
	b.back[side] = true
	b.decideIfDue()
}

// decideIfDue never gives a ruling that may contradict one that the database has lost.
func (b *broker) decideIfDue() {
	v, due := b.trades.Due()
	switch {
	case !due:
	case b.trades.Over() && !b.surelyNotDone():
	case v.Done && (b.mayHaveLeft(link.Host) || b.mayHaveLeft(link.Guest)):
	default:
		b.t.pass(nobody, b.trades.Close(b.rule(v.Done)))
		b.heard = [2]bool{}
	}
}

// mayHaveLeft reports whether a side's confirmation is from before the restart,
// and they may have left since and been told that the round was off.
func (b *broker) mayHaveLeft(side int) bool {
	return b.restored && b.trades.Attended(side) && !b.heard[side] && !b.back[side]
}

// surelyNotDone reports whether the open round cannot have been done at a time
// that the database has lost. A player who is taking part now, and has yet to
// confirm, shows that.
func (b *broker) surelyNotDone() bool {
	undecided := func(side int) bool { return b.heard[side] && !b.trades.Confirmed(side) }
	return !b.restored || !b.behind && (undecided(link.Host) || undecided(link.Guest))
}

// rule signs and stores a ruling on the open round, unless a player has handed
// back one that the database had lost.
func (b *broker) rule(done bool) ruling.Ruling {
	w := b.t.h.world
	if b.restored {
		if earlier, err := w.Store.Ruling(b.trades.Trade(), w.SigningKey); err == nil {
			return earlier
		}
	}
	r := ruling.Sign(w.SigningKey, b.trades.Trade(), done)
	b.t.h.write(store.PutRuling(r))
	return r
}

func (b *broker) recall(e entry) error {
	if e.Side != nobody {
		return b.trades.Feed(e.Side, e.Msg)
	}
	b.trades.Close(ruling.Ruling{}) // the log has the line
	return nil
}

func (b *broker) concede(int, string) { b.callOff() }

// callOff ends the sitting, and tells both traders that the open round is off,
// since either may have stored it as pending. A round that may have been done
// is left with no ruling.
func (b *broker) callOff() {
	if b.surelyNotDone() {
		b.t.h.send(protocol.TradeOutcome(b.rule(false)), b.t.players()...)
	}
	b.t.finish(verdict{winner: nobody, how: protocol.HowClosed})
}

func (b *broker) reported(int)     {}
func (b *broker) presenceChanged() {}
func (b *broker) hold(time.Time)   {}
func (b *broker) brief(...*member) {}
func (b *broker) due() time.Time   { return time.Time{} }
func (b *broker) tick()            {}

// resumeSitting tells the broker, if there is one, of a player who has come back to a match.
func (t *table) resumeSitting(m *member, match string) {
	if t == nil || t.Game == nil || t.Game.Token != match || t.side(m) < 0 {
		return
	}
	if sitting, ok := t.Game.judge.(*broker); ok {
		sitting.resumed(t.side(m))
	}
}

// AskAboutTrades answers trade_ask.
func (c Caller) AskAboutTrades(request protocol.TradeAsk) error { return c.passToPartner(request) }

// TellOfTrades answers trade_tell.
func (c Caller) TellOfTrades(request protocol.TradeTell) error { return c.passToPartner(request) }

func (c Caller) passToPartner(m wire.Message) error {
	line, err := wire.Encode(m)
	if err != nil || len(line) > maxPassedOn {
		return refusal(protocol.BadRequest)
	}
	for _, player := range c.m.table.players() {
		if player != c.m {
			c.h.sendLine(line, player)
		}
	}
	return nil
}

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
