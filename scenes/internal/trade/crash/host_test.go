package crash

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"testing"

	"linklings/battle"
	"linklings/link"
	"linklings/saves"
)

const journalFile = "trades.journal"

func check(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func copyOf(t *testing.T, dir string) string {
	copied := t.TempDir()
	if err := os.CopyFS(copied, os.DirFS(dir)); err != nil {
		t.Error(err)
	}
	return copied
}

func newSaves(t *testing.T) ([2]string, *battle.Rules) {
	dirs, rules := [2]string{t.TempDir(), t.TempDir()}, loadedRules(t)
	check(t, errors.Join(newSave(dirs[0], "Ann", rules), newSave(dirs[1], "Bo", rules)))
	return dirs, rules
}

// stopWaiting has both players keep whatever they still have pending.
func stopWaiting(dirs [2]string) error {
	for _, dir := range dirs {
		store, err := saves.Open(dir)
		if err != nil {
			return err
		}
		slots, err := store.Slots(shelf())
		if err != nil {
			return err
		}
		for _, p := range slots[0].Pending {
			if _, err := store.Journal().StopWaiting(p.Trade); err != nil {
				return err
			}
		}
	}
	return nil
}

// wantHoldings checks the saves, and copies of them with their oldest backups restored.
func wantHoldings(t *testing.T, dirs [2]string, want string, wantPending int) {
	t.Helper()
	for _, restore := range []bool{false, true} {
		held, pending, err := holdings([2]string{copyOf(t, dirs[0]), copyOf(t, dirs[1])}, restore)
		if err != nil || held != want || pending != wantPending {
			t.Errorf("restored %t: the saves hold %s with %d pending, want %s with %d (%v)", restore, held, pending, want, wantPending, err)
		}
	}
}

// split is where Ann has carried out a trade whose ruling Bo never gets.
const split = "Bo0 Ann1 | Bo0 Bo1 | "

// tradeOnLAN finishes a trade, and gives copies of the host's folder from
// before it, from each edge of a write, and from after it.
func tradeOnLAN(t *testing.T, dirs [2]string, rules *battle.Rules, guestHears bool) []string {
	var mu sync.Mutex
	copies := []string{copyOf(t, dirs[link.Host])}
	host, _ := launch(trader{Dir: dirs[link.Host], Trade: true, atEdge: func() {
		mu.Lock()
		defer mu.Unlock()
		copies = append(copies, copyOf(t, dirs[link.Host]))
	}}, rules, false)
	guest, _ := launch(trader{Dir: dirs[link.Guest], Trade: true, Host: host.address, deaf: !guestHears}, rules, false)
	check(t, wait([2]game{host, guest}))
	return copies[:1+edges]
}

// journalOf gives the lines of a folder's journal, which may be missing.
func journalOf(dir string) string {
	text, _ := os.ReadFile(filepath.Join(dir, journalFile))
	return string(text)
}

func TestHostRestoredToAnyEarlierStateCostsNobodyACreature(t *testing.T) {
	t.Parallel()
	for _, guestHears := range []bool{false, true} {
		dirs, rules := newSaves(t)
		var endings []string
		for age, earlier := range tradeOnLAN(t, dirs, rules, guestHears) {
			journal := journalOf(earlier)
			hasKey, promised, ruled := journal != "", strings.Contains(journal, `"promise"`), strings.Contains(journal, `"outcome"`)

			t.Run(fmt.Sprintf("guest heard %t, folder at edge %d", guestHears, age), func(t *testing.T) {
				after := [2]string{earlier, copyOf(t, dirs[link.Guest])}
				check(t, errors.Join(relink(after, rules), stopWaiting(after)))
				want := untraded
				switch {
				case ruled, guestHears && promised: // the guest hands back the host's own ruling
					want = traded
				case guestHears: // Ann has gone back to before she agreed, and has her own
					want = "Ann0 Ann1 | Ann0 Bo1 | "
				}
				wantHoldings(t, after, want, 0)
				endings = append(endings, want)
			})

			t.Run(fmt.Sprintf("guest heard %t, journal at edge %d", guestHears, age), func(t *testing.T) {
				after := [2]string{copyOf(t, dirs[link.Host]), copyOf(t, dirs[link.Guest])}
				check(t, os.WriteFile(filepath.Join(after[link.Host], journalFile), []byte(journal), 0o600))
				check(t, relink(after, rules))
				want, wantPending := traded, 0
				if !hasKey && !guestHears {
					want, wantPending = split, 1
				}
				held, pending, err := holdings(after, false)
				if err != nil || held != want || pending != wantPending {
					t.Errorf("the saves hold %s with %d pending, want %s with %d (%v)", held, pending, want, wantPending, err)
				}
			})
		}
		if !slices.Contains(endings, traded) || !guestHears && !slices.Contains(endings, untraded) {
			t.Errorf("the runs ended only as %q", endings)
		}
	}
}

func TestGuestWhoseHostIsGoneCanStopWaiting(t *testing.T) {
	t.Parallel()
	dirs, rules := newSaves(t)
	tradeOnLAN(t, dirs, rules, false)
	wantHoldings(t, dirs, split, 1)
	check(t, stopWaiting(dirs))
	wantHoldings(t, dirs, split, 0)
	check(t, relink(dirs, rules)) // the host is back after all
	wantHoldings(t, dirs, traded, 0)
}

func TestPendingLANTradeOfRelease1IsSettled(t *testing.T) {
	t.Parallel()
	const released = "../../../../saves/testdata/1.0.0/"
	dirs, rules := [2]string{copyOf(t, released+"wren"), copyOf(t, released+"robin")}, loadedRules(t)
	check(t, errors.Join(newSave(dirs[0], "Ann", rules), newSave(dirs[1], "Bo", rules)))
	store, err := saves.Open(dirs[1])
	check(t, err)
	for _, want := range []int{1, 0} {
		slots, err := store.Slots(saves.Shelf{Edition: "dusk"})
		check(t, err)
		kept := slices.ContainsFunc(slots[0].Save.State.Party, func(c battle.Creature) bool { return c.Species == "lorilume" })
		if len(slots[0].Pending) != want || !kept {
			t.Fatalf("%d pending, want %d; Lorilume is there: %t", len(slots[0].Pending), want, kept)
		}
		check(t, relink(dirs, rules))
	}
}

func loadedRules(t *testing.T) *battle.Rules {
	rules, err := loadRules()
	check(t, err)
	return rules
}
