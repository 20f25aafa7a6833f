package saves

import (
	"errors"
	"fmt"
	"os"
	"testing"

	"linklings/battle"
	"linklings/game/world"
)

func counts(save *Save) string {
	club := &save.State.Club
	return fmt.Sprintf("%d battles, %d trades, %d partners", club.Count("battles"), club.Count("trades"), club.Count("partners"))
}

// wantCounts loads the slot's save and each of its backups.
func (t trading) wantCounts(want string) {
	t.Helper()
	slots, err := t.store.Slots(t.slot.Save.Shelf)
	t.ok(errors.Join(err, slots[0].Err))
	for _, backup := range append(t.store.Backups(t.slot.Save.Shelf, 1), Backup{Save: slots[0].Save}) {
		if got := counts(backup.Save); got != want {
			t.Fatalf("at age %d the save has %s, want %s", backup.Age, got, want)
		}
	}
}

func TestABattleCountsOnceInASaveAndItsBackups(test *testing.T) {
	t := startTrading(test)
	book := t.store.LinkBook(t.slot.Save.ID)
	t.ok(book.NoteBattle("1", world.Friend{Name: "Sam"}))
	t.wantCounts("1 battles, 0 trades, 1 partners") // though the game was never saved
	t.store.applyLinks(&t.slot.Save)
	t.save()
	t.ok(book.NoteBattle("1", world.Friend{ID: "s", Name: "Sam"}))
	t.ok(book.NoteBattle("2", world.Friend{ID: "s", Name: "Sam"}))
	t.wantCounts("2 battles, 0 trades, 1 partners")

	t.store.applyLinks(&t.slot.Save)
	t.save()
	for _, path := range []string{book.path(), backupPath(book.path(), 1)} {
		t.ok(os.WriteFile(path, []byte("damaged"), fileMode))
	}
	t.ok(book.NoteBattle("2", world.Friend{ID: "s", Name: "Sam"}))
	t.ok(book.NoteBattle("3", world.Friend{ID: "t", Name: "Tam"}))
	slots, err := t.store.Slots(t.slot.Save.Shelf)
	t.ok(err)
	if got := counts(slots[0].Save); got != "3 battles, 0 trades, 2 partners" {
		t.Errorf("after damage to its book the save has %s", got)
	}
}

func TestATradeCountsOnceItIsDone(test *testing.T) {
	t := startTrading(test)
	book := t.store.LinkBook(t.slot.Save.ID)
	t.ok(book.NotePartner("1", world.Friend{Name: "Ann"}))
	t.promise("1", "a", "x")
	t.ok(book.NotePartner("2", world.Friend{Name: "Bo"}))
	t.promise("2", "b", "y")
	t.settle("2", false)
	t.ok(book.NoteBattle("3", world.Friend{Name: "Cy"}))
	t.save()
	t.wantCounts("1 battles, 0 trades, 1 partners")
	t.settle("1", true)
	t.wantCounts("1 battles, 1 trades, 2 partners")
	t.ok(book.NoteBattle("3", world.Friend{Name: "Cy"}))
	t.save()
	t.wantCounts("1 battles, 1 trades, 2 partners")
}

func TestOldTradesCountAndOwnTradesDoNot(test *testing.T) {
	t := startTrading(test)
	other, err := t.store.NewSlot(t.slot.Save.Shelf, 2, world.State{})
	t.ok(err)
	defer other.Close()
	a, z := battle.Creature{ID: "a"}, battle.Creature{ID: "z"}
	t.ok(errors.Join(t.slot.Journal().Promise("own", "", a, z), other.Journal().Promise("own", "", z, a)))
	_, err = t.store.Journal().Decide("own", true)
	t.ok(err)
	t.wantCounts("0 battles, 0 trades, 0 partners")
	t.promise("with no partner noted", "b", "y")
	t.settle("with no partner noted", true)
	t.wantCounts("0 battles, 1 trades, 1 partners")
}

func TestLinksWithNoSaveGoToTheLatestOrTheNext(test *testing.T) {
	store, err := Open(test.TempDir())
	t := trading{T: test, store: store}
	t.ok(err)
	dawn, dusk := Shelf{Edition: "dawn"}, Shelf{Edition: "dusk"}
	if store.LatestSave(dawn) != nil {
		t.Fatal("an empty folder has a save")
	}
	t.ok(store.LinkBook("").NoteBattle("1", world.Friend{Name: "Sam"}))
	begin := func(shelf Shelf, number int, want string) string {
		slot, err := store.NewSlot(shelf, number, world.State{})
		t.ok(err)
		defer slot.Close()
		if got := counts(&slot.Save); got != want {
			t.Errorf("%s %d begins with %s", shelf.Edition, number, got)
		}
		slot.Save.Written = slot.Save.Written.AddDate(-number, 0, 0)
		t.ok(saveFormat().write(slot.path, &slot.Save))
		return slot.Save.ID
	}
	const none = "0 battles, 0 trades, 0 partners"
	first := begin(dusk, 1, "1 battles, 0 trades, 1 partners")
	begin(dusk, 2, none)
	if store.LatestSave(dawn).ID != first {
		t.Error("an edition with no save does not fall back on the latest")
	}
	begin(dawn, 4, none)
	if own := begin(dawn, 3, none); store.LatestSave(dawn).ID != own || store.LatestSave(dusk).ID != first {
		t.Error("an edition's own latest save is not credited")
	}
}
