package saves

import (
	"io/fs"
	"os"
	"slices"
	"sync"

	"linklings/link/ruling"
)

// Awaited lists the trades, of any save, that have no ruling, latest first.
// Those that this journal decides are among them: if it was put back from a
// copy, the partner may hold a ruling that it has lost.
func (j Journal) Awaited() ([]ruling.Awaited, error) {
	l, err := j.read()
	var awaited []ruling.Awaited
	for _, p := range slices.Backward(l.promises) {
		if !l.ruled(p.Trade) && l.byTrade[p.Trade][0] == p {
			awaited = append(awaited, ruling.Awaited{Trade: p.Trade, Decider: l.deciderOf(p), Pending: l.pending(p)})
		}
	}
	return awaited, err
}

// Accept stores, and returns, those of some rulings that are awaited and signed
// by the decider of their trade.
func (j Journal) Accept(rulings []ruling.Ruling) ([]ruling.Ruling, error) {
	if len(rulings) == 0 {
		return nil, nil
	}
	var accepted []ruling.Ruling
	err := j.change(func(l *ledger) {
		for _, r := range rulings {
			promises := l.byTrade[r.Trade]
			if len(promises) == 0 || l.ruled(r.Trade) || l.deciderOf(promises[0]) != r.Decider || !r.Valid() {
				continue
			}
			if promises[0].Decider == "" { // the creature has been free meanwhile
				l.add(journalEntry{Kept: r.Trade})
			}
			accepted = append(accepted, l.settle(r))
		}
	})
	if err != nil {
		return nil, err
	}
	return accepted, nil
}

// Rulings answers a partner who asks how some trades ended. It leaves out those
// that it knows nothing of, and those that are another's to decide and have no
// signed ruling here. One that this journal opened and never decided is called
// off now, so that it never can be done.
func (j Journal) Rulings(trades []string) ([]ruling.Ruling, error) {
	if len(trades) == 0 {
		return nil, nil
	}
	var rulings []ruling.Ruling
	inSaves := sync.OnceValue(j.store.tradesInSaves)
	err := j.change(func(l *ledger) {
		for _, trade := range trades {
			stored, ruled := l.rulings[trade]
			promises := l.byTrade[trade]
			switch {
			case stored.Signature != nil:
				rulings = append(rulings, stored)
			case l.key == nil, len(promises) > 0 && l.deciderOf(promises[0]) != l.ownName():
			case ruled: // by release 1.0.0, which stored no signature
				rulings = append(rulings, ruling.Sign(l.key, trade, stored.Done))
			case inSaves()[trade]:
				rulings = append(rulings, l.settle(ruling.Sign(l.key, trade, true)))
			case l.opened[trade], l.promisedAsDecider(trade):
				rulings = append(rulings, l.settle(ruling.Sign(l.key, trade, false)))
			}
		}
	})
	if err != nil {
		return nil, err
	}
	return rulings, nil
}

func (l *ledger) promisedAsDecider(trade string) bool {
	return slices.ContainsFunc(l.byTrade[trade], func(p *tradePromise) bool { return p.Decider == "" })
}

// tradesInSaves gives the trades that some save has carried out. A journal that
// was put back from a copy may be older than the saves.
func (s *Store) tradesInSaves() map[string]bool {
	done := map[string]bool{}
	names, _ := fs.Glob(os.DirFS(s.dir), "slots/*/*"+saveSuffix) // the pattern is sound
	for _, name := range names {
		var save Save
		if saveFormat().readOrBackup(s.path(name), &save) != nil {
			continue
		}
		for _, trade := range save.Trades {
			done[trade] = true
		}
	}
	return done
}

// SignedBy gives the latest rulings of a decider on this folder's trades, as
// many as one message holds.
func (j Journal) SignedBy(decider string) ([]ruling.Ruling, error) {
	l, err := j.read()
	var rulings []ruling.Ruling
	for _, p := range slices.Backward(l.promises) {
		r := l.rulings[p.Trade]
		if r.Decider == decider && r.Signature != nil && len(rulings) < ruling.MaxBatch {
			rulings = append(rulings, r)
		}
	}
	return rulings, err
}
