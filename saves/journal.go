package saves

import (
	"crypto/ed25519"
	"crypto/rand"
	"slices"

	"linklings/battle"
	"linklings/link/ruling"
)

func journalFormat() format { return format{name: "journal", version: 2} }

// journalEntry is one line of the journal. It has one of its fields.
type journalEntry struct {
	Seed []byte `json:"seed,omitempty"` // of the signing key
	// Opened is a trade that this journal decides, and that a guest may now confirm.
	Opened  string         `json:"opened,omitempty"`
	Promise *tradePromise  `json:"promise,omitempty"`
	Outcome *ruling.Ruling `json:"outcome,omitempty"`
	// Kept is a trade whose ruling the player no longer waits for.
	Kept string `json:"kept,omitempty"`
}

// tradePromise is one save's half of a trade, stored before it is confirmed.
type tradePromise struct {
	Trade string `json:"trade"`
	Save  string `json:"save"`
	// Decider is "" when this journal decides.
	Decider string          `json:"decider,omitempty"`
	Give    battle.Creature `json:"give"`
	Get     battle.Creature `json:"get"`
	// Bought is how many the save had ever bought of the item that Give holds.
	Bought int `json:"bought,omitempty"`
}

// Journal is the lasting record of every trade made from this data folder. It
// is only ever added to, and lies outside slots and backups: a save is brought
// up to date with it whenever it is loaded. It is safe for concurrent use.
type Journal struct {
	store *Store
	path  string
}

// Journal returns the store's trade journal.
func (s *Store) Journal() Journal { return Journal{s, s.path("trades.journal")} }

func (j Journal) read() (*ledger, error) {
	entries, err := readLog[journalEntry](journalFormat(), j.path)
	l := newLedger()
	for _, e := range entries {
		l.enter(e)
	}
	return l, err
}

// change stores the entries that edit adds, with no other writer between.
func (j Journal) change(edit func(*ledger)) error {
	return locked(j.path, func() error {
		l, err := j.read()
		if err != nil {
			return err
		}
		edit(l)
		if len(l.added) == 0 {
			return nil
		}
		// Twice, because the journal has no backup and one damaged line must lose nothing.
		var lines []journalEntry
		for _, e := range l.added {
			lines = append(lines, e, e)
		}
		return appendLog(journalFormat(), j.path, lines...)
	})
}

// signingKey makes the key if there is none yet.
func (l *ledger) signingKey() ed25519.PrivateKey {
	if l.key == nil {
		seed := make([]byte, ed25519.SeedSize)
		_, _ = rand.Read(seed) // documented never to fail
		l.add(journalEntry{Seed: seed})
	}
	return l.key
}

// Key returns the key with which this folder signs the rulings that it gives.
func (j Journal) Key() (ed25519.PrivateKey, error) {
	var key ed25519.PrivateKey
	if err := j.change(func(l *ledger) { key = l.signingKey() }); err != nil {
		return nil, err
	}
	return key, nil
}

// Open stores that this journal decides a trade which a guest may now confirm.
func (j Journal) Open(trade string) error {
	return j.change(func(l *ledger) { l.add(journalEntry{Opened: trade}) })
}

// Decide signs and stores a ruling, unless the trade has one, and returns the one that stands.
func (j Journal) Decide(trade string, done bool) (stands ruling.Ruling, err error) {
	err = j.change(func(l *ledger) { stands = l.settle(ruling.Sign(l.signingKey(), trade, done)) })
	return stands, err
}

// Settle stores a ruling that is known to be the decider's, unless the trade
// has one, and returns the one that stands.
func (j Journal) Settle(r ruling.Ruling) (stands ruling.Ruling, err error) {
	err = j.change(func(l *ledger) { stands = l.settle(r) })
	return stands, err
}

func (l *ledger) settle(r ruling.Ruling) ruling.Ruling {
	if !l.ruled(r.Trade) {
		l.add(journalEntry{Outcome: &r})
	}
	return l.rulings[r.Trade]
}

// StopWaiting frees the creature that is promised in a trade, and reports
// whether that was still pending. If the trade turns out to be done, it is
// carried out so long as the creature is still there.
func (j Journal) StopWaiting(trade string) (wasPending bool, err error) {
	err = j.change(func(l *ledger) {
		wasPending = slices.ContainsFunc(l.byTrade[trade], l.pending)
		if wasPending {
			l.add(journalEntry{Kept: trade})
		}
	})
	return wasPending, err
}
