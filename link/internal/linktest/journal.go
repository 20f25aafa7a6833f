package linktest

import (
	"crypto/ed25519"
	"slices"
	"sync"

	"linklings/battle"
	"linklings/link/ruling"
)

// Journal is a lan.Journal in memory. The real one is tested with real saves.
type Journal struct {
	// Seed makes its key, and Full fails every promise.
	Seed byte
	Full error

	mu       sync.Mutex
	opened   []string
	promises []promise
	rulings  map[string]ruling.Ruling
}

type promise struct{ trade, decider, give string }

// Key gives the key that a journal with some Seed signs with.
func Key(seed byte) ed25519.PrivateKey {
	return ed25519.NewKeyFromSeed(slices.Repeat([]byte{seed}, ed25519.SeedSize))
}

// Key implements lan.Journal.
func (j *Journal) Key() (ed25519.PrivateKey, error) { return Key(j.Seed), nil }

// Open implements link.Journal.
func (j *Journal) Open(trade string) error {
	j.mu.Lock()
	defer j.mu.Unlock()
	j.opened = append(j.opened, trade)
	return nil
}

// Promise implements link.Journal.
func (j *Journal) Promise(trade, decider string, give, _ battle.Creature) error {
	j.mu.Lock()
	defer j.mu.Unlock()
	if j.Full == nil {
		j.promises = append(j.promises, promise{trade, decider, give.ID})
	}
	return j.Full
}

// Decide implements link.Journal.
func (j *Journal) Decide(trade string, done bool) (ruling.Ruling, error) {
	return j.Settle(ruling.Sign(Key(j.Seed), trade, done))
}

// Settle implements link.Journal.
func (j *Journal) Settle(r ruling.Ruling) (ruling.Ruling, error) {
	j.mu.Lock()
	defer j.mu.Unlock()
	return j.settle(r), nil
}

func (j *Journal) settle(r ruling.Ruling) ruling.Ruling {
	if j.rulings == nil {
		j.rulings = map[string]ruling.Ruling{}
	}
	if _, ruled := j.rulings[r.Trade]; !ruled {
		j.rulings[r.Trade] = r
	}
	return j.rulings[r.Trade]
}

func (j *Journal) pending() []promise {
	j.mu.Lock()
	defer j.mu.Unlock()
	return slices.DeleteFunc(slices.Clone(j.promises), func(p promise) bool {
		_, ruled := j.rulings[p.trade]
		return ruled || p.decider == ""
	})
}

// Locked implements link.Journal.
func (j *Journal) Locked(creature string) bool {
	return slices.ContainsFunc(j.pending(), func(p promise) bool { return p.give == creature })
}

// Awaited implements ruling.Journal.
func (j *Journal) Awaited() ([]ruling.Awaited, error) {
	var awaited []ruling.Awaited
	for _, p := range j.pending() {
		awaited = append(awaited, ruling.Awaited{Trade: p.trade, Decider: p.decider, Pending: true})
	}
	return awaited, nil
}

// Rulings implements ruling.Journal.
func (j *Journal) Rulings(trades []string) ([]ruling.Ruling, error) {
	j.mu.Lock()
	defer j.mu.Unlock()
	var rulings []ruling.Ruling
	for _, trade := range trades {
		if slices.Contains(j.opened, trade) {
			j.settle(ruling.Sign(Key(j.Seed), trade, false))
		}
		if r, ruled := j.rulings[trade]; ruled {
			rulings = append(rulings, r)
		}
	}
	return rulings, nil
}

// Accept implements ruling.Journal.
func (j *Journal) Accept(rulings []ruling.Ruling) ([]ruling.Ruling, error) {
	awaited, _ := j.Awaited()
	var accepted []ruling.Ruling
	for _, r := range rulings {
		if slices.Contains(awaited, ruling.Awaited{Trade: r.Trade, Decider: r.Decider, Pending: true}) && r.Valid() {
			r, _ = j.Settle(r)
			accepted = append(accepted, r)
		}
	}
	return accepted, nil
}
