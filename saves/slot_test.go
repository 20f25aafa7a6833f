package saves

import (
	"bytes"
	"os"
	"reflect"
	"slices"
	"strings"
	"testing"

	"linklings/battle"
	"linklings/game/world"
)

func dawnShelf() Shelf { return Shelf{Edition: "dawn"} }

func pet(id, species string, moves ...string) battle.Creature {
	c := battle.Creature{ID: id, Species: species, Level: 5, HP: 20}
	for _, move := range moves {
		c.Moves = append(c.Moves, battle.KnownMove{ID: move, PP: 7})
	}
	return c
}

// played writes slot 1 once for each sum of money, and returns its path.
func played(t *testing.T, store *Store, money ...int) string {
	t.Helper()
	slot, err := store.NewSlot(dawnShelf(), 1, world.State{Name: "Wren", Money: money[0], Party: []battle.Creature{pet("a", "kindlet", "nip")}})
	succeed(t, err)
	defer slot.Close()
	for _, slot.Save.State.Money = range money[1:] {
		succeed(t, slot.Write())
	}
	return slot.path
}

func firstSave(t *testing.T, store *Store) Save {
	t.Helper()
	slot, err := store.OpenSlot(dawnShelf(), 1)
	succeed(t, err)
	slot.Close()
	return slot.Save
}

func onlySlot(t *testing.T, store *Store) SlotInfo {
	t.Helper()
	slots, err := store.Slots(dawnShelf())
	if succeed(t, err); len(slots) != 1 {
		t.Fatalf("%d slots are listed", len(slots))
	}
	return slots[0]
}

func backedUpMoney(store *Store) (money []int) {
	for _, backup := range store.Backups(dawnShelf(), 1) {
		money = append(money, backup.Save.State.Money)
	}
	return money
}

func TestBackupsRollAndRestoringCanBeUndone(t *testing.T) {
	store := freshStore(t)
	played(t, store, 1, 2, 3, 4, 5, 6, 7)
	if got := backedUpMoney(store); !slices.Equal(got, []int{6, 5, 4, 3, 2}) {
		t.Fatalf("the backups hold %v", got)
	}
	succeed(t, store.RestoreSlot(dawnShelf(), 1, 5))
	if now, got := firstSave(t, store).State.Money, backedUpMoney(store); now != 2 || got[0] != 7 {
		t.Errorf("the slot holds %d and its backups %v", now, got)
	}
}

func TestAnOpenSlotIsClosedToOthers(t *testing.T) {
	store := freshStore(t)
	played(t, store, 1, 2)
	slot, err := store.OpenSlot(dawnShelf(), 1)
	succeed(t, err)
	_, err = store.OpenSlot(dawnShelf(), 1)
	wantFault(t, err, InUse)
	wantFault(t, store.DeleteSlot(dawnShelf(), 1), InUse)
	wantFault(t, store.RestoreSlot(dawnShelf(), 1, 1), InUse)
	succeed(t, onlySlot(t, store).Err)
	slot.Close()
	wantFault(t, slot.Write(), Unwritable)
	succeed(t, store.DeleteSlot(dawnShelf(), 1))
	_, err = store.OpenSlot(dawnShelf(), 1)
	wantFault(t, err, Missing)
}

func TestShelvesAreApart(t *testing.T) {
	store := freshStore(t)
	played(t, store, 1)
	for _, shelf := range []Shelf{{Edition: "dusk"}, {Edition: "dawn", Cart: "cup"}} {
		if free, err := store.FreeSlot(shelf); err != nil || free != 1 {
			t.Errorf("%v has slot %d free: %v", shelf, free, err)
		}
	}
	if free, _ := store.FreeSlot(dawnShelf()); free != 2 {
		t.Errorf("dawn has slot %d free", free)
	}
}

func TestF16SlotsOutliveTheOptions(t *testing.T) {
	store := freshStore(t)
	played(t, store, 1)
	succeed(t, os.WriteFile(store.optionsPath(), []byte("\x00\x00"), fileMode))
	if onlySlot(t, store).Save.Title() != "Wren" || firstSave(t, store).State.Money != 1 {
		t.Error("the slot went with the options")
	}
}

func TestF16ADamagedSlotOffersItsLastGoodCopy(t *testing.T) {
	for name, damage := range map[string]func(path string){
		"changed": func(path string) { rewrite(t, path, "Wren", "Wran") },
		"empty":   func(path string) { succeed(t, os.Truncate(path, 0)) },
		"gone":    func(path string) { succeed(t, os.Remove(path)) },
	} {
		store := freshStore(t)
		path := played(t, store, 1, 2, 3)
		damage(path)
		rewrite(t, backupPath(path, 1), "Wren", "Wran")

		info := onlySlot(t, store)
		if wantFault(t, info.Err, Damaged); info.Save.State.Money != 1 {
			t.Errorf("%s: the copy offered holds %d", name, info.Save.State.Money)
		}
		_, err := store.OpenSlot(dawnShelf(), 1)
		wantFault(t, err, Damaged)
		_, err = store.NewSlot(dawnShelf(), 1, world.State{})
		wantFault(t, err, Unwritable)

		succeed(t, store.RestoreSlot(dawnShelf(), 1, store.Backups(dawnShelf(), 1)[0].Age))
		if firstSave(t, store).State.Money != 1 || exists(path+".damaged1") != (name != "gone") {
			t.Errorf("%s: the copy should be restored, and the damaged file kept", name)
		}
	}
}

func TestF17ASaveThatCannotBeOpenedIsLeftUntouched(t *testing.T) {
	store := freshStore(t)
	path := played(t, store, 1, 2)
	rewrite(t, path, `"version":2`, `"version":3`)
	newer := bytesOf(t, path)
	_, err := store.OpenSlot(dawnShelf(), 1)
	wantFault(t, err, Newer)
	wantFault(t, onlySlot(t, store).Err, Newer)
	wantFault(t, store.RestoreSlot(dawnShelf(), 1, 1), Newer)
	_, err = store.PlanImport("x", strings.NewReader(newer))
	if wantFault(t, err, Newer); bytesOf(t, path) != newer {
		t.Error("the file was changed")
	}
}

func importInto(t *testing.T, store *Store, file string) *Import {
	t.Helper()
	plan, err := store.PlanImport("x", strings.NewReader(file))
	succeed(t, err)
	succeed(t, store.ImportSlot(plan))
	return plan
}

func TestImportGivesAPlaythroughOneSlot(t *testing.T) {
	home, away := freshStore(t), freshStore(t)
	played(t, home, 1)
	path, err := home.ExportSlot(dawnShelf(), 1)
	succeed(t, err)
	played(t, away, 9)
	if plan := importInto(t, away, bytesOf(t, path)); plan.Number != 2 || plan.Replaces != nil ||
		!reflect.DeepEqual(plan.Save.State, firstSave(t, home).State) {
		t.Errorf("the first import was %+v", plan)
	}
	if plan := importInto(t, away, bytesOf(t, path)); plan.Number != 2 || plan.Replaces == nil || len(away.Backups(dawnShelf(), 2)) != 1 {
		t.Errorf("the second import was %+v", plan)
	}
}

func TestImportRefusesWhatIsNoSave(t *testing.T) {
	store := freshStore(t)
	team, _ := teamFormat().encode(Team{})
	astray, _ := saveFormat().encode(Save{Shelf: Shelf{Edition: "../up"}})
	crowded, _ := saveFormat().encode(Save{Shelf: dawnShelf(), State: world.State{Party: slices.Repeat([]battle.Creature{pet("a", "kindlet")}, 7)}})
	levelless, _ := saveFormat().encode(Save{Shelf: dawnShelf(), State: world.State{Boxes: [][]battle.Creature{{{Level: -3}}}}})
	for _, c := range []struct {
		file  []byte
		fault Fault
	}{{nil, Damaged}, {team, WrongKind}, {astray, Damaged}, {crowded, Damaged}, {levelless, Damaged}, {make([]byte, maxFileSize+1), TooLarge}} {
		_, err := store.PlanImport("x", bytes.NewReader(c.file))
		wantFault(t, err, c.fault)
	}
}

func TestABrokenSealStaysBroken(t *testing.T) {
	store := freshStore(t)
	sealed := bytesOf(t, played(t, store, 1))
	slot, err := store.OpenSlot(dawnShelf(), 1)
	succeed(t, err)
	slot.Save.SealBroken = true
	succeed(t, slot.Write())
	slot.Close()

	if succeed(t, store.RestoreSlot(dawnShelf(), 1, 1)); !firstSave(t, store).SealBroken {
		t.Error("a backup mended the seal")
	}
	if importInto(t, store, sealed); !firstSave(t, store).SealBroken {
		t.Error("an import mended the seal")
	}
	succeed(t, store.DeleteSlot(dawnShelf(), 1))
	if played(t, store, 1); firstSave(t, store).SealBroken {
		t.Error("a new game has a broken seal")
	}
}

func TestModChanges(t *testing.T) {
	save := Save{Mods: []ModVersion{{"same", "1"}, {"gone", "1"}, {"raised", "1"}}}
	got := save.ModChanges([]ModVersion{{"new", "3"}, {"raised", "2"}, {"same", "1"}})
	if want := []ModChange{{"gone", "1", ""}, {"raised", "1", "2"}, {"new", "", "3"}}; !slices.Equal(got, want) {
		t.Errorf("got %v, want %v", got, want)
	}
}
