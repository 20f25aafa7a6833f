package saves

import (
	"slices"

	"linklings/battle"
)

// SaveJournal is the journal as one save trades through it.
type SaveJournal struct {
	Journal
	save    string
	applied []string
}

// Journal returns the journal for the slot's save, which may be used from any goroutine.
func (s *Slot) Journal() SaveJournal {
	return SaveJournal{s.store.Journal(), s.Save.ID, slices.Clone(s.Save.Trades)}
}

// Promise stores that the save gives one creature and gets another if a trade
// is done. The decider is "" when this journal will decide.
func (j SaveJournal) Promise(trade, decider string, give, get battle.Creature) error {
	return j.change(func(*ledger) *journalEntry {
		return &journalEntry{Promise: &tradePromise{trade, j.save, decider, give, get}}
	})
}

// Locked reports whether a creature must not be traded or released: it is in a
// pending trade, or in one that is done and that the save has yet to take in.
// While the journal cannot be read, all are.
func (j SaveJournal) Locked(creature string) bool {
	l, err := j.read()
	given := false
	for _, p := range l.promises {
		switch done := l.outcomes[p.Trade]; {
		case p.Save != j.save || slices.Contains(j.applied, p.Trade):
		case p.Give.ID == creature && (done || l.pending(p)):
			given = true
		case p.Get.ID == creature && done:
			given = false
		}
	}
	return given || err != nil
}

// Promised lists the creatures that the save has in pending trades.
func (j SaveJournal) Promised() ([]battle.Creature, error) {
	l, err := j.read()
	var promised []battle.Creature
	for _, p := range l.promises {
		if p.Save == j.save && l.pending(p) {
			promised = append(promised, p.Give)
		}
	}
	return promised, err
}

// ApplyTrades brings the open save up to date with the journal, and reports
// whether that changed it. It does not write.
func (s *Slot) ApplyTrades() (bool, error) {
	before := len(s.Save.Trades)
	err := s.store.applyJournal(&s.Save)
	return len(s.Save.Trades) > before, err
}

// applyJournal carries out, in order, each done trade that a save has not seen.
func (s *Store) applyJournal(save *Save) error {
	l, err := s.Journal().read()
	if err != nil {
		return err
	}
	for _, p := range l.promises {
		if p.Save == save.ID && l.outcomes[p.Trade] && !slices.Contains(save.Trades, p.Trade) {
			save.swap(p.Give.ID, p.Get)
			save.Trades = append(save.Trades, p.Trade)
		}
	}
	return nil
}

// swap puts a creature in the place of another. A backup may be older than the
// one given, and the newcomer is then simply added.
func (s *Save) swap(given string, got battle.Creature) {
	s.Aside.Creatures = slices.DeleteFunc(s.Aside.Creatures, func(c battle.Creature) bool { return c.ID == given })
	if item := s.Aside.Held[given]; item != "" {
		put(&s.Aside.Bag, item, s.Aside.Bag[item]+1)
	}
	delete(s.Aside.Held, given)
	delete(s.Aside.Moves, given)
	for _, c := range s.State.Creatures() {
		if c.ID == given {
			*c = got
			s.State.Record(got.Species)
			return
		}
	}
	s.State.Add(got)
}
