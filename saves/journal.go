package saves

import (
	"crypto/ed25519"
	"crypto/rand"
	"encoding/hex"
	"slices"

	"linklings/battle"
)

func journalFormat() format { return format{name: "journal", version: 1} }

// journalEntry is one line of the journal. It has one of its fields.
type journalEntry struct {
	Seed    []byte        `json:"seed,omitempty"` // of the signing key
	Promise *tradePromise `json:"promise,omitempty"`
	Outcome *tradeOutcome `json:"outcome,omitempty"`
}

// tradePromise is one save's half of a trade, stored before it is confirmed.
type tradePromise struct {
	Trade string `json:"trade"`
	Save  string `json:"save"`
	// Decider is "" when this journal decides.
	Decider string          `json:"decider,omitempty"`
	Give    battle.Creature `json:"give"`
	Get     battle.Creature `json:"get"`
}

type tradeOutcome struct {
	Trade string `json:"trade"`
	Done  bool   `json:"done"`
}

// ledger is the journal as read at one moment.
type ledger struct {
	key      ed25519.PrivateKey
	promises []tradePromise
	outcomes map[string]bool
}

func (l *ledger) pending(p tradePromise) bool {
	_, settled := l.outcomes[p.Trade]
	// A promise that this journal decides and has not is simply not done.
	return !settled && p.Decider != ""
}

// Journal is the lasting record of every trade made from this data folder. It
// is only ever added to, and lies outside slots and backups: a save is brought
// up to date with it whenever it is loaded. It is safe for concurrent use.
type Journal struct {
	path string
}

// Journal returns the store's trade journal.
func (s *Store) Journal() Journal { return Journal{s.path("trades.journal")} }

func (j Journal) read() (*ledger, error) {
	entries, err := readLog[journalEntry](journalFormat(), j.path)
	l := &ledger{outcomes: map[string]bool{}}
	for _, e := range entries {
		switch {
		case len(e.Seed) == ed25519.SeedSize && l.key == nil:
			l.key = ed25519.NewKeyFromSeed(e.Seed)
		case e.Promise != nil:
			if n := len(l.promises); n == 0 || l.promises[n-1].Trade != e.Promise.Trade || l.promises[n-1].Save != e.Promise.Save {
				l.promises = append(l.promises, *e.Promise)
			}
		case e.Outcome != nil:
			if _, settled := l.outcomes[e.Outcome.Trade]; !settled {
				l.outcomes[e.Outcome.Trade] = e.Outcome.Done
			}
		}
	}
	return l, err
}

// change adds the entry that decide gives, if any, with no other writer between.
func (j Journal) change(decide func(*ledger) *journalEntry) error {
	return locked(j.path, func() error {
		l, err := j.read()
		if err != nil {
			return err
		}
		if entry := decide(l); entry != nil {
			// Twice, because the journal has no backup and one damaged line must lose nothing.
			return appendLog(journalFormat(), j.path, entry, entry)
		}
		return nil
	})
}

// Key returns the key with which this folder signs the outcomes that it decides.
func (j Journal) Key() (key ed25519.PrivateKey, err error) {
	err = j.change(func(l *ledger) *journalEntry {
		if key = l.key; key != nil {
			return nil
		}
		seed := make([]byte, ed25519.SeedSize)
		_, _ = rand.Read(seed) // documented never to fail
		key = ed25519.NewKeyFromSeed(seed)
		return &journalEntry{Seed: seed}
	})
	if err != nil {
		return nil, err
	}
	return key, nil
}

// Pending lists the trades, of any save, that wait for a decider's word.
func (j Journal) Pending(decider string) ([]string, error) {
	l, err := j.read()
	var trades []string
	for _, p := range l.promises {
		if p.Decider == decider && l.pending(p) {
			trades = append(trades, p.Trade)
		}
	}
	return trades, err
}

// Settle stores a trade's outcome, unless it has one, and returns the one that stands.
func (j Journal) Settle(trade string, done bool) (bool, error) {
	err := j.change(func(l *ledger) *journalEntry {
		if earlier, settled := l.outcomes[trade]; settled {
			done = earlier
			return nil
		}
		return &journalEntry{Outcome: &tradeOutcome{trade, done}}
	})
	return done, err
}

// Rule answers a peer that asks how a trade ended. One with no outcome is
// stored as not done, so that it never can be, unless it is another's to decide.
func (j Journal) Rule(trade string) (done bool, err error) {
	err = j.change(func(l *ledger) *journalEntry {
		var settled bool
		done, settled = l.outcomes[trade]
		foreign := slices.ContainsFunc(l.promises, func(p tradePromise) bool {
			return p.Trade == trade && p.Decider != "" && (l.key == nil || p.Decider != hex.EncodeToString(l.key.Public().(ed25519.PublicKey)))
		})
		if settled || foreign {
			return nil
		}
		return &journalEntry{Outcome: &tradeOutcome{Trade: trade}}
	})
	return done, err
}
