package saves

import (
	"cmp"
	"errors"
	"maps"
	"slices"

	"linklings/battle"
)

// errTradeReused stops a decider from ruling on someone else's trade by giving its id to a new one.
var errTradeReused = errors.New("the journal has another trade with this id")

// SaveJournal is the journal as one save trades through it.
type SaveJournal struct {
	Journal
	save    string
	applied []string
	bought  map[string]int
}

// Journal returns the journal for the slot's save, which may be used from any goroutine.
func (s *Slot) Journal() SaveJournal {
	return SaveJournal{s.store.Journal(), s.Save.ID, slices.Clone(s.Save.Trades), maps.Clone(s.Save.State.Bought)}
}

// Promise stores that the save gives one creature and gets another if a trade
// is done. The decider is "" when this journal will decide.
func (j SaveJournal) Promise(trade, decider string, give, get battle.Creature) error {
	var refusal error
	err := j.change(func(l *ledger) {
		promise := &tradePromise{trade, j.save, decider, give, get, j.bought[give.Item]}
		clashes := func(p *tradePromise) bool { return p.Save == j.save || l.deciderOf(p) != l.deciderOf(promise) }
		if l.rulings[trade].Done || slices.ContainsFunc(l.byTrade[trade], clashes) {
			refusal = errTradeReused
			return
		}
		l.add(journalEntry{Promise: promise})
	})
	return cmp.Or(err, refusal)
}

// Locked reports whether a creature must not be traded or released: it is in a
// pending trade, or in one that is done and that the save has yet to take in.
// While the journal cannot be read, all are.
func (j SaveJournal) Locked(creature string) bool {
	l, err := j.read()
	given := false
	for _, step := range l.steps {
		switch {
		case !step.swap || step.Save != j.save || slices.Contains(j.applied, step.Trade):
		case step.Give.ID == creature:
			given = true
		case step.Get.ID == creature:
			given = false
		}
	}
	return given || l.pendingWith(j.save, creature) || err != nil
}

// PendingTrade is one whose ruling a save waits for.
type PendingTrade struct {
	Trade     string
	Give, Get battle.Creature
}

// Pending lists the save's pending trades.
func (j SaveJournal) Pending() ([]PendingTrade, error) {
	l, err := j.read()
	return l.pendingOf(j.save), err
}

func (l *ledger) pendingOf(save string) []PendingTrade {
	var pending []PendingTrade
	for _, p := range l.promises {
		if p.Save == save && l.pending(p) {
			pending = append(pending, PendingTrade{p.Trade, p.Give, p.Get})
		}
	}
	return pending
}
