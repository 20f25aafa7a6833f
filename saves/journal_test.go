package saves

import (
	"bytes"
	"crypto/ed25519"
	"errors"
	"fmt"
	"os"
	"slices"
	"testing"

	"linklings/battle"
	"linklings/game/world"
	"linklings/link/ruling"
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

func relayKey() ed25519.PrivateKey { return ed25519.NewKeyFromSeed(make([]byte, ed25519.SeedSize)) }

func (t trading) promise(trade, give, get string) { t.promiseHolding(trade, give, "", get) }

func (t trading) promiseHolding(trade, give, item, get string) {
	t.ok(t.slot.Journal().Promise(trade, ruling.Name(relayKey()), battle.Creature{ID: give, Item: item}, battle.Creature{ID: get}))
}

func (t trading) settle(trade string, done bool) bool {
	stands, err := t.store.Journal().Settle(ruling.Sign(relayKey(), trade, done))
	t.ok(err)
	return stands.Done
}

func (t trading) stopWaiting(trade string) {
	if wasPending, err := t.store.Journal().StopWaiting(trade); !wasPending || err != nil {
		t.Fatal("the trade was not pending", err)
	}
}

// answer is what a partner who asks about a trade is told.
func (t trading) answer(trade string) string {
	rulings, err := t.store.Journal().Rulings([]string{trade})
	t.ok(err)
	switch {
	case len(rulings) == 0:
		return "unknown"
	case !rulings[0].Valid():
		return "unsigned"
	case rulings[0].Done:
		return "done"
	}
	return "called off"
}

// save takes in the journal and writes, as the game does.
func (t trading) save() {
	_, err := t.slot.ApplyTrades()
	t.ok(errors.Join(err, t.slot.Write()))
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
	t.wantLoaded("a", "b")
	t.settle("1", true)
	t.settle("2", false)
	t.promise("3", "x", "a")
	t.settle("3", true)
	t.promise("4", "caught since", "y")
	t.wantLoaded("a", "b", "caught since")
	t.settle("4", true)
	if t.settle("2", true) {
		t.Error("an outcome was changed")
	}
	t.wantLoaded("a", "b", "y")
}

func TestCreatureIsLockedUntilItsTradeIsTakenIn(test *testing.T) {
	t := startTrading(test)
	t.promise("1", "a", "x")
	t.promise("2", "b", "y")
	if t.answer("1") != "unknown" || !t.slot.Journal().Locked("a") {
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

func TestHostCallsOffOnlyATradeThatItOpened(test *testing.T) {
	t := startTrading(test)
	journal := t.store.Journal()
	_, err := journal.Key()
	t.ok(errors.Join(err, journal.Open("opened")))
	if opened, other := t.answer("opened"), t.answer("never heard of"); opened != "called off" || other != "unknown" {
		t.Fatalf("%s, and %s", opened, other)
	}
	if stands, err := journal.Decide("opened", true); stands.Done || err != nil {
		t.Fatal("a trade that was called off was then done", err)
	}
}

func TestOnlyTheDecidersSignatureSettlesATrade(test *testing.T) {
	t := startTrading(test)
	t.promise("1", "a", "x")
	stranger, err := t.store.Journal().Key()
	t.ok(err)
	genuine := ruling.Sign(relayKey(), "1", false)
	turned, unsigned := genuine, genuine
	turned.Done, unsigned.Signature = true, nil
	accepted, err := t.store.Journal().Accept([]ruling.Ruling{
		ruling.Sign(stranger, "1", true), turned, unsigned, ruling.Sign(relayKey(), "2", true), genuine, ruling.Sign(relayKey(), "1", true),
	})
	if err != nil || len(accepted) != 1 || accepted[0].Done || t.answer("1") != "called off" {
		t.Fatalf("%+v, %v", accepted, err)
	}
}

func TestAnotherDeciderCannotReuseATradesID(test *testing.T) {
	t := startTrading(test)
	t.promise("1", "a", "x")
	if t.slot.Journal().Promise("1", "someone else", battle.Creature{ID: "b"}, battle.Creature{ID: "y"}) == nil {
		t.Fatal("the promise was stored")
	}
}

func TestLateRulingIsAppliedIfTheCreatureIsStillThere(test *testing.T) {
	for name, c := range map[string]struct {
		before, after func(trading) // the ruling
		want          []string
	}{
		"it is still there":  {want: []string{"x", "b"}},
		"it was released":    {before: func(t trading) { t.slot.Save.State.Party = t.slot.Save.State.Party[1:] }, want: []string{"b"}},
		"it was traded on":   {before: func(t trading) { t.promise("2", "a", "y"); t.settle("2", true) }, want: []string{"y", "b"}},
		"theirs came anyway": {before: func(t trading) { t.promise("2", "b", "x"); t.settle("2", true) }, want: []string{"a", "x"}},
		"it is in a second trade, which is done": {
			before: func(t trading) { t.promise("2", "a", "y") }, after: func(t trading) { t.settle("2", true) }, want: []string{"y", "b"},
		},
		"it is in a second trade, which is off": {
			before: func(t trading) { t.promise("2", "a", "y") }, after: func(t trading) { t.settle("2", false) }, want: []string{"x", "b"},
		},
	} {
		test.Run(name, func(test *testing.T) {
			t := startTrading(test)
			t.promise("1", "a", "x")
			t.stopWaiting("1")
			if pending, err := t.slot.Journal().Pending(); len(pending) > 0 || err != nil || t.slot.Journal().Locked("a") {
				t.Fatal("the creature is still held back", err)
			}
			for _, step := range []func(trading){c.before, func(t trading) { t.settle("1", true) }, c.after} {
				if t.save(); step != nil {
					step(t)
				}
			}
			t.save()
			t.wantLoaded(c.want...)
			if len(c.want) == 1 {
				return // a backup has the released creature still
			}
			t.slot.Close()
			t.ok(t.store.RestoreSlot(t.slot.Save.Shelf, 1, 4))
			t.wantLoaded(c.want...)
		})
	}
}

// Each old save is one from before "a" left holding a charm.
func TestHeldItemStaysGoneWhereverAnOldSaveHasIt(test *testing.T) {
	for name, c := range map[string]struct {
		arrange func(*Save)
		want    string
	}{
		"in the bag":      {func(s *Save) { s.State.Bag = map[string]int{"charm": 1} }, "map[] map[] b: map[]"},
		"one of three":    {func(s *Save) { s.State.Bag = map[string]int{"charm": 3} }, "map[charm:2] map[] b: map[]"},
		"held already":    {func(s *Save) { s.State.Party[0].Item, s.State.Party[1].Item = "charm", "charm" }, "map[] map[] b:charm map[]"},
		"held by another": {func(s *Save) { s.State.Party[0].Item, s.State.Party[1].Item = "bell", "charm" }, "map[bell:1] map[] b: map[]"},
		"set aside":       {func(s *Save) { s.Aside.Bag = map[string]int{"charm": 1} }, "map[] map[] b: map[]"},
		"held aside":      {func(s *Save) { s.Aside.Held = map[string]string{"a": "charm"} }, "map[] map[] b: map[]"},
		"not yet found":   {func(*Save) {}, "map[] map[] b: map[charm:1]"},
	} {
		test.Run(name, func(test *testing.T) {
			t := startTrading(test)
			t.slot.Save.State.Party[0].Level, t.slot.Save.State.Party[1].Level = 5, 5
			c.arrange(&t.slot.Save)
			t.save()
			shelf := t.slot.Save.Shelf
			export, err := t.store.ExportSlot(shelf, 1)
			t.ok(err)
			t.ok(t.slot.Journal().Promise("1", "relay", battle.Creature{ID: "a", Item: "charm"}, battle.Creature{ID: "x", Level: 5}))
			t.settle("1", true)
			t.save()

			file, err := os.ReadFile(export)
			t.ok(err)
			plan, err := t.store.PlanImport(export, bytes.NewReader(file))
			t.ok(err)
			for _, s := range []*Save{t.store.Backups(shelf, 1)[0].Save, plan.Save} {
				got := fmt.Sprintf("%v %v b:%s %v", s.State.Bag, s.Aside.Bag, s.State.Party[1].Item, s.State.Advances.Items)
				if got != c.want || s.State.Party[0].ID != "x" {
					t.Errorf("got %s, want %s", got, c.want)
				}
			}
		})
	}
}

func TestABackupOwesForABoughtItemAndIsDeniedAFoundOne(test *testing.T) {
	t := startTrading(test)
	state := &t.slot.Save.State
	state.Party[0].Item, state.Party[1].Item, state.Bought = "charm", "charm", map[string]int{"charm": 1}
	t.promiseHolding("1", "a", "charm", "x")
	t.promiseHolding("2", "b", "charm", "y")
	t.settle("1", true)
	t.settle("2", true)
	t.save()
	had := t.store.Backups(t.slot.Save.Shelf, 1)[0].Save.State.Advances
	if had.Unpaid["charm"] != 1 || had.Items["charm"] != 1 {
		t.Fatalf("%+v", had)
	}
}

func TestItemTakenBackAfterStoppingLeavesWithALateRuling(test *testing.T) {
	t := startTrading(test)
	state := &t.slot.Save.State
	state.Party[0].Item = "charm"
	t.promiseHolding("1", "a", "charm", "x")
	t.stopWaiting("1")
	t.save()
	state.Party[0].Item, state.Bag = "bell", map[string]int{"charm": 1}
	t.settle("1", true)
	t.save()
	if got := fmt.Sprint(state.Party[0].ID, state.Bag); got != "xmap[bell:1]" {
		t.Fatal(got)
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
