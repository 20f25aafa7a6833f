// Package linktest holds what the tests of link and lan share: rules, and a
// keeper and a journal in memory.
package linktest

import (
	"crypto/ed25519"
	"encoding/json"
	"fmt"
	"os"
	"slices"
	"sync"
	"testing"

	"linklings/battle"
)

// Dataset reads an engine's test data from the battle package, which is at a relative path.
func Dataset(t testing.TB, battleDir string, engine int) battle.Dataset {
	t.Helper()
	var data battle.Dataset
	file, err := os.ReadFile(fmt.Sprintf("%s/testdata/engine%d.json", battleDir, engine))
	Must(t, err)
	Must(t, json.Unmarshal(file, &data))
	return data
}

// Compile fails the test on a dataset that is not valid.
func Compile(t testing.TB, data battle.Dataset) *battle.Rules {
	t.Helper()
	rules, err := battle.Compile(data)
	Must(t, err)
	return rules
}

// Must fails the test on an error.
func Must(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// Party gives three creatures that a trainer has caught, with the ids trainer0 to trainer2.
func Party(rules *battle.Rules, trainer string) []battle.Creature {
	party := rules.RandomTeam(len(trainer), 3, 30)
	for i := range party {
		party[i].ID, party[i].Trainer, party[i].TrainerID = fmt.Sprint(trainer, i), trainer, len(trainer)
		party[i].Built = false
	}
	return party
}

// Keeper is a link.Keeper in memory.
type Keeper struct {
	mu      sync.Mutex
	records [][]byte
}

// Keep implements link.Keeper.
func (k *Keeper) Keep(record []byte) error {
	k.mu.Lock()
	defer k.mu.Unlock()
	k.records = append(k.records, record)
	return nil
}

// Kept implements link.Keeper.
func (k *Keeper) Kept() ([][]byte, error) {
	k.mu.Lock()
	defer k.mu.Unlock()
	return slices.Clone(k.records), nil
}

// Forget implements link.Keeper.
func (k *Keeper) Forget() error {
	k.mu.Lock()
	defer k.mu.Unlock()
	k.records = nil
	return nil
}

// Snapshot gives what a crash at this moment would leave.
func (k *Keeper) Snapshot() *Keeper {
	records, _ := k.Kept()
	return &Keeper{records: records}
}

// Journal is a lan.Journal in memory. The real one is tested with real saves.
type Journal struct {
	// Seed makes its key, and Full fails every promise.
	Seed byte
	Full error

	mu       sync.Mutex
	promises []promise
	outcomes map[string]bool
}

type promise struct{ trade, decider, give string }

// Promise implements link.Journal.
func (j *Journal) Promise(trade, decider string, give, _ battle.Creature) error {
	j.mu.Lock()
	defer j.mu.Unlock()
	if j.Full == nil {
		j.promises = append(j.promises, promise{trade, decider, give.ID})
	}
	return j.Full
}

// Settle implements link.Journal.
func (j *Journal) Settle(trade string, done bool) (bool, error) {
	j.mu.Lock()
	defer j.mu.Unlock()
	if j.outcomes == nil {
		j.outcomes = map[string]bool{}
	}
	if _, settled := j.outcomes[trade]; !settled {
		j.outcomes[trade] = done
	}
	return j.outcomes[trade], nil
}

func (j *Journal) pending(matches func(promise) bool) []string {
	j.mu.Lock()
	defer j.mu.Unlock()
	var trades []string
	for _, p := range j.promises {
		if _, settled := j.outcomes[p.trade]; !settled && p.decider != "" && matches(p) {
			trades = append(trades, p.trade)
		}
	}
	return trades
}

// Locked implements link.Journal.
func (j *Journal) Locked(creature string) bool {
	return j.pending(func(p promise) bool { return p.give == creature }) != nil
}

// Pending implements lan.Journal.
func (j *Journal) Pending(decider string) ([]string, error) {
	return j.pending(func(p promise) bool { return p.decider == decider }), nil
}

// Rule implements lan.Journal.
func (j *Journal) Rule(trade string) (bool, error) { return j.Settle(trade, false) }

// Key implements lan.Journal.
func (j *Journal) Key() (ed25519.PrivateKey, error) {
	return ed25519.NewKeyFromSeed(slices.Repeat([]byte{j.Seed}, ed25519.SeedSize)), nil
}
