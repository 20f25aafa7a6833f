// Package linktest holds what the tests of link and lan share: rules, and a
// keeper and a journal in memory.
package linktest

import (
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
