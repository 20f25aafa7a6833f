package saves

import (
	"bytes"
	"errors"
	"os"
	"slices"
	"testing"

	"linklings/battle"
	"linklings/game/world"
)

type trading struct {
	*testing.T
	store *Store
	slot  *Slot
}

func (t trading) ok(err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func startTrading(test *testing.T) trading {
	store, err := Open(test.TempDir())
	t := trading{T: test, store: store}
	t.ok(err)
	t.slot, err = store.NewSlot(Shelf{Edition: "dawn"}, 1, world.State{Party: []battle.Creature{{ID: "a"}, {ID: "b"}}})
	t.ok(err)
	t.Cleanup(t.slot.Close)
	return t
}

func (t trading) promise(trade, give, get string) {
	t.ok(t.slot.Journal().Promise(trade, "relay", battle.Creature{ID: give}, battle.Creature{ID: get}))
}

func (t trading) settle(trade string, done bool) bool {
	done, err := t.store.Journal().Settle(trade, done)
	t.ok(err)
	return done
}

func (t trading) wantLoaded(want ...string) {
	t.Helper()
	slots, err := t.store.Slots(t.slot.Save.Shelf)
	t.ok(errors.Join(err, slots[0].Err))
	var ids []string
	for _, c := range slots[0].Save.State.Creatures() {
		ids = append(ids, c.ID)
	}
	if !slices.Equal(ids, want) {
		t.Fatalf("the save has %v, want %v", ids, want)
	}
}

func TestJournalBringsAnOldSaveUpToDate(test *testing.T) {
	t := startTrading(test)
	t.promise("1", "a", "x")
	t.promise("2", "b", "never")
	t.promise("3", "x", "a")
	t.promise("4", "caught since", "y")
	t.wantLoaded("a", "b")
	for _, trade := range []string{"1", "2", "3", "4"} {
		t.settle(trade, trade != "2")
	}
	if t.settle("2", true) {
		t.Error("an outcome was changed")
	}
	t.wantLoaded("a", "b", "y")
}

func TestCreatureIsLockedUntilItsTradeIsTakenIn(test *testing.T) {
	t := startTrading(test)
	t.promise("1", "a", "x")
	t.promise("2", "b", "y")
	if done, err := t.store.Journal().Rule("1"); done || err != nil || !t.slot.Journal().Locked("a") {
		t.Fatal("a stranger's question settled another decider's trade")
	}
	t.settle("1", true)
	t.settle("2", false)
	if journal := t.slot.Journal(); !journal.Locked("a") || journal.Locked("b") {
		t.Fatal("only the creature that has gone should be locked")
	}
	if changed, err := t.slot.ApplyTrades(); !changed || err != nil || t.slot.Journal().Locked("a") {
		t.Fatal(changed, err)
	}
}

func TestTradeRuledNotDoneCanNeverBeDone(test *testing.T) {
	t := startTrading(test)
	if done, err := t.store.Journal().Rule("late"); done || err != nil || t.settle("late", true) {
		t.Fatal(done, err)
	}
}

func TestJournalOutlivesTornAndDamagedLines(test *testing.T) {
	t := startTrading(test)
	key, err := t.store.Journal().Key()
	t.ok(err)
	t.promise("1", "a", "x")
	path := t.store.Journal().path
	file, err := os.ReadFile(path)
	t.ok(err)
	file = bytes.Replace(file, []byte(`"x"`), []byte(`"?"`), 1)
	t.ok(os.WriteFile(path, append(file, `{"linklings":"jour`...), fileMode))
	t.settle("1", true)
	t.wantLoaded("x", "b")
	if again, _ := t.store.Journal().Key(); !key.Equal(again) {
		t.Error("the key changed")
	}
}

// The line is as the first release wrote it.
func TestJournalOfVersion1Opens(test *testing.T) {
	t := startTrading(test)
	line, err := format{name: "journal", version: 1}.encode(map[string]any{
		"promise": map[string]any{"trade": "t/1", "save": t.slot.Save.ID, "give": map[string]string{"id": "b"}, "get": map[string]string{"id": "z"}},
	})
	t.ok(errors.Join(err, os.WriteFile(t.store.Journal().path, line, fileMode)))
	t.settle("t/1", true)
	t.wantLoaded("a", "z")
}

func TestMatchFileKeepsRecordsUntilForgotten(test *testing.T) {
	t := startTrading(test)
	file := t.store.Match("../any name")
	t.ok(errors.Join(file.Keep([]byte(`{"step":1}`)), file.Keep([]byte(`{"step":2}`))))
	if kept, err := file.Kept(); err != nil || string(bytes.Join(kept, nil)) != `{"step":1}{"step":2}` {
		t.Fatalf("%s, %v", kept, err)
	}
	t.ok(errors.Join(file.Forget(), file.Forget()))
	if kept, _ := file.Kept(); len(kept) != 0 {
		t.Fatalf("%s", kept)
	}
}
