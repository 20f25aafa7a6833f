package saves

import (
	"io"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
)

// SlotInfo is a look at a slot that is not empty.
type SlotInfo struct {
	Number int
	// Save is what the slot holds. If it is damaged this is its newest good
	// backup, and nil if there is none or the slot has another fault.
	Save *Save
	// Err says why the slot cannot be opened as it is.
	Err error
	// Interrupted is set when the latest write was cut short, so that Save is
	// the one before it.
	Interrupted bool
	// Pending lists the trades whose rulings the save waits for.
	Pending []PendingTrade
}

// Slots lists a shelf's slots in order. It reads their own files and no index,
// takes no lock and writes nothing.
func (s *Store) Slots(shelf Shelf) ([]SlotInfo, error) {
	numbers, err := s.slotNumbers(shelf)
	if err != nil {
		return nil, err
	}
	trades, _ := s.Journal().read() // if it cannot be read, each slot says so
	var slots []SlotInfo
	for _, number := range numbers {
		path, _ := s.slotPath(shelf, number) // checked by slotNumbers
		info := SlotInfo{Number: number, Interrupted: len(drafts(path)) > 0}
		if info.Save, info.Err = s.loadSlot(shelf, path, 0); broken(info.Err) {
			if backups := s.Backups(shelf, number); len(backups) > 0 {
				info.Save = backups[0].Save
			}
		}
		if info.Save != nil {
			info.Pending = trades.pendingOf(info.Save.ID)
		}
		slots = append(slots, info)
	}
	return slots, nil
}

func (s *Store) slotNumbers(shelf Shelf) ([]int, error) {
	first, err := s.slotPath(shelf, 1)
	if err != nil {
		return nil, err
	}
	files, err := listFolder(filepath.Dir(first))
	var numbers []int
	for _, name := range files {
		digits, _, _ := strings.Cut(name, ".")
		number, _ := strconv.Atoi(digits) // 0, which is no slot, for other files
		if path, err := s.slotPath(shelf, number); err == nil && !slices.Contains(numbers, number) && occupied(path) {
			numbers = append(numbers, number)
		}
	}
	slices.Sort(numbers)
	return numbers, err
}

// FreeSlot returns the number of the shelf's first empty slot.
func (s *Store) FreeSlot(shelf Shelf) (int, error) {
	taken, err := s.slotNumbers(shelf)
	if err != nil {
		return 0, err
	}
	for number := 1; number <= maxSlots; number++ {
		if !slices.Contains(taken, number) {
			return number, nil
		}
	}
	folder, _ := shelf.folder() // checked by slotNumbers
	return 0, &Error{Fault: NoRoom, Path: s.path("slots", folder)}
}

// Backup is an earlier save of a slot.
type Backup struct {
	Age  int // 1 is the newest
	Save *Save
}

// Backups lists those of a slot's backups that load, newest first.
func (s *Store) Backups(shelf Shelf, number int) []Backup {
	path, err := s.slotPath(shelf, number)
	if err != nil {
		return nil
	}
	var backups []Backup
	for age := 1; age <= saveFormat().backups; age++ {
		if save, err := s.loadSlot(shelf, path, age); err == nil {
			backups = append(backups, Backup{age, save})
		}
	}
	return backups
}

// RestoreSlot makes a backup the slot's save. The save that it replaces
// becomes the newest backup, or is kept beside it if damaged.
func (s *Store) RestoreSlot(shelf Shelf, number, age int) error {
	slot, err := s.takeSlot(shelf, number)
	if err != nil {
		return err
	}
	defer slot.Close()
	save, err := s.loadSlot(shelf, slot.path, age)
	if err != nil {
		return err
	}
	slot.Save = *save
	return slot.Write()
}

// DeleteSlot empties a slot, backups and all.
func (s *Store) DeleteSlot(shelf Shelf, number int) error {
	slot, err := s.takeSlot(shelf, number)
	if err != nil {
		return err
	}
	defer slot.Close()
	return slot.erase()
}

// ExportSlot writes a slot's save with [Store.Export].
func (s *Store) ExportSlot(shelf Shelf, number int) (string, error) {
	path, err := s.slotPath(shelf, number)
	if err != nil {
		return "", err
	}
	save, err := s.loadSlot(shelf, path, 0)
	if err != nil {
		return "", err
	}
	file, err := saveFormat().encode(save)
	if err != nil {
		return "", err
	}
	return s.Export(shelf.Edition+" "+save.Title(), SaveExtension, file)
}

// Import is a save from outside the store, and the slot that it would take.
type Import struct {
	Save   *Save
	Number int
	// Replaces is the same playthrough as it stands in that slot, or nil if
	// the slot is empty. A playthrough has one slot, so that importing copies
	// no creature.
	Replaces *Save
}

// PlanImport reads an exported save and finds its slot; name is for errors.
// It writes nothing.
func (s *Store) PlanImport(name string, source io.Reader) (*Import, error) {
	file, err := readBounded(name, source)
	if err != nil {
		return nil, err
	}
	save, err := s.decodeSave(name, file)
	if err != nil {
		return nil, err
	}
	if err := save.check(); err != nil {
		return nil, &Error{Damaged, name, err}
	}
	slots, err := s.Slots(save.Shelf)
	if err != nil {
		return nil, err
	}
	for _, slot := range slots {
		if slot.Save != nil && slot.Save.ID == save.ID {
			return &Import{save, slot.Number, slot.Save}, nil
		}
	}
	number, err := s.FreeSlot(save.Shelf)
	return &Import{Save: save, Number: number}, err
}

// ImportSlot carries out a plan. A save that it replaces becomes a backup.
func (s *Store) ImportSlot(plan *Import) error {
	slot, err := s.takeSlot(plan.Save.Shelf, plan.Number)
	if err != nil {
		return err
	}
	defer slot.Close()
	if plan.Replaces == nil && occupied(slot.path) {
		return &Error{Fault: InUse, Path: slot.path}
	}
	slot.Save = *plan.Save
	return slot.Write()
}
