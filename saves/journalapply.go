package saves

import (
	"maps"
	"slices"

	"linklings/battle"
)

// ApplyTrades brings the open save up to date with the journal, and reports
// whether that changed it. It does not write.
func (s *Slot) ApplyTrades() (bool, error) { return s.store.applyJournal(&s.Save) }

// applyJournal takes a save through each step of its trades that it has not had.
func (s *Store) applyJournal(save *Save) (changed bool, err error) {
	l, err := s.Journal().read()
	if err != nil {
		return false, err
	}
	for _, step := range l.steps {
		switch {
		case step.Save != save.ID || slices.Contains(save.Trades, step.Trade):
		case step.swap:
			save.swap(step.tradePromise, l.kept[step.Trade])
			save.Trades = append(save.Trades, step.Trade)
			save.Promises = slices.DeleteFunc(save.Promises, func(trade string) bool { return trade == step.Trade })
			changed = true
		case l.binds(step.tradePromise) && !slices.Contains(save.Promises, step.Trade):
			save.prepare(step.tradePromise)
			save.Promises = append(save.Promises, step.Trade)
			changed = true
		}
	}
	return changed, nil
}

// binds reports whether a promised creature has left, or may have, so that a
// backup from before the promise must not yield it a second time.
func (l *ledger) binds(p *tradePromise) bool {
	r, ruled := l.rulings[p.Trade]
	if p.Decider == "" {
		return r.Done && !l.kept[p.Trade]
	}
	return r.Done || !ruled
}

// creature finds one by its id, whether in play or set aside.
func (s *Save) creature(id string) *battle.Creature {
	for _, c := range s.creatures() {
		if c.ID == id {
			return c
		}
	}
	return nil
}

func (s *Save) creatures() []*battle.Creature {
	all := s.State.Creatures()
	for i := range s.Aside.Creatures {
		all = append(all, &s.Aside.Creatures[i])
	}
	return all
}

// prepare gives a save the creature that it promised, holding what it held. A
// backup may be older than either, and then gets them in advance.
func (s *Save) prepare(p *tradePromise) {
	if s.creature(p.Give.ID) == nil {
		bare := p.Give
		bare.Item, bare.Moves = "", slices.Clone(bare.Moves)
		s.State.Advance(bare)
	}
	c, item := s.creature(p.Give.ID), p.Give.Item
	if c.Item == item {
		return
	}
	if c.Item != "" {
		put(&s.State.Bag, c.Item, s.State.Bag[c.Item]+1)
		c.Item = ""
	}
	if item != "" {
		s.takeItem(item, p.Bought)
	}
	c.Item = item
}

// takeItem removes one of an item from wherever the save has it, or else takes it in advance.
func (s *Save) takeItem(item string, bought int) {
	for _, bag := range []map[string]int{s.State.Bag, s.Aside.Bag} {
		if bag[item] > 0 {
			bag[item]--
			if bag[item] == 0 {
				delete(bag, item)
			}
			return
		}
	}
	for _, holder := range slices.Sorted(maps.Keys(s.Aside.Held)) {
		if s.Aside.Held[holder] == item {
			delete(s.Aside.Held, holder)
			return
		}
	}
	for _, c := range s.creatures() {
		if c.Item == item {
			c.Item = ""
			return
		}
	}
	s.State.AdvanceItem(item, bought)
}

// swap puts one creature in the place of another, which leaves with the item
// that it was promised with. kept says that the player had stopped waiting, and
// so may have parted with it since.
func (s *Save) swap(p *tradePromise, kept bool) {
	given, got := p.Give, p.Get
	// A partner who stopped waiting may have sent theirs in another trade.
	if s.creature(got.ID) != nil || kept && s.creature(given.ID) == nil {
		return
	}
	s.prepare(p)
	if item := s.Aside.Held[given.ID]; item != "" {
		put(&s.Aside.Bag, item, s.Aside.Bag[item]+1)
	}
	delete(s.Aside.Held, given.ID)
	delete(s.Aside.Moves, given.ID)
	got.Moves = slices.Clone(got.Moves)
	isGiven := func(c battle.Creature) bool { return c.ID == given.ID }
	if slices.ContainsFunc(s.Aside.Creatures, isGiven) {
		s.Aside.Creatures = slices.DeleteFunc(s.Aside.Creatures, isGiven)
		s.State.Add(got)
		return
	}
	*s.creature(given.ID) = s.State.Own(got)
	s.State.Record(got.Species)
}
