package saves

import (
	"crypto/ed25519"
	"slices"

	"linklings/link/ruling"
)

// ledger is the journal as read at one moment.
type ledger struct {
	key          ed25519.PrivateKey
	promises     []*tradePromise
	byTrade      map[string][]*tradePromise // two, if both saves are this folder's
	opened, kept map[string]bool
	rulings      map[string]ruling.Ruling
	// steps is what has happened to saves, in the order that any backup must follow.
	steps []tradeStep
	// delayed are kept trades that are done, but whose creature is by now in
	// another, pending trade. That one goes first.
	delayed []*tradePromise
	// added is what a change has yet to write.
	added []journalEntry
}

// tradeStep is the making of a promise, or the swap that carries it out.
type tradeStep struct {
	*tradePromise
	swap bool
}

func newLedger() *ledger {
	return &ledger{
		byTrade: map[string][]*tradePromise{}, opened: map[string]bool{}, kept: map[string]bool{}, rulings: map[string]ruling.Ruling{},
	}
}

func (l *ledger) add(e journalEntry) {
	l.enter(e)
	l.added = append(l.added, e)
}

// enter takes in an entry. A second copy of it changes nothing.
func (l *ledger) enter(e journalEntry) {
	switch {
	case len(e.Seed) == ed25519.SeedSize && l.key == nil:
		l.key = ed25519.NewKeyFromSeed(e.Seed)
	case e.Opened != "":
		l.opened[e.Opened] = true
	case e.Promise != nil && !l.promised(e.Promise.Trade, e.Promise.Save):
		p := e.Promise
		l.promises, l.byTrade[p.Trade] = append(l.promises, p), append(l.byTrade[p.Trade], p)
		l.steps = append(l.steps, tradeStep{tradePromise: p})
	case e.Kept != "" && !l.ruled(e.Kept):
		l.kept[e.Kept] = true
		l.scheduleSwaps()
	case e.Outcome != nil && !l.ruled(e.Outcome.Trade):
		l.rulings[e.Outcome.Trade] = *e.Outcome
		if e.Outcome.Done {
			l.delayed = slices.Concat(l.byTrade[e.Outcome.Trade], l.delayed)
		}
		l.scheduleSwaps()
	}
}

func (l *ledger) scheduleSwaps() {
	var still []*tradePromise
	for _, p := range l.delayed {
		if l.kept[p.Trade] && l.pendingWith(p.Save, p.Give.ID) {
			still = append(still, p)
		} else {
			l.steps = append(l.steps, tradeStep{p, true})
		}
	}
	l.delayed = still
}

func (l *ledger) promised(trade, save string) bool {
	return slices.ContainsFunc(l.byTrade[trade], func(p *tradePromise) bool { return p.Save == save })
}

func (l *ledger) ruled(trade string) bool {
	_, ruled := l.rulings[trade]
	return ruled
}

// pending reports whether a promise holds its creature back. One that this
// journal decides never does: until it is ruled done, it is not.
func (l *ledger) pending(p *tradePromise) bool {
	return p.Decider != "" && !l.ruled(p.Trade) && !l.kept[p.Trade]
}

func (l *ledger) pendingWith(save, creature string) bool {
	return slices.ContainsFunc(l.promises, func(p *tradePromise) bool {
		return p.Save == save && p.Give.ID == creature && l.pending(p)
	})
}

// ownName is "" until the journal has a key.
func (l *ledger) ownName() string {
	if l.key == nil {
		return ""
	}
	return ruling.Name(l.key)
}

// deciderOf names a promise's decider, even if that is this journal.
func (l *ledger) deciderOf(p *tradePromise) string {
	if p.Decider == "" {
		return l.ownName()
	}
	return p.Decider
}
