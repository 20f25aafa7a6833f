package saves

import (
	"crypto/rand"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"strconv"
	"time"

	"github.com/gofrs/flock"

	"linklings/game/world"
)

// maxSlots is the highest slot number on a shelf. The lowest is 1.
const maxSlots = 99

const (
	saveSuffix = ".save"
	// A mark beside the save outlasts the restoring of a backup from before
	// the seal was broken.
	unsealedSuffix = ".unsealed"
)

// Slot is a save that is open, and closed to every other copy of the game
// until Close. It is for one goroutine at a time.
type Slot struct {
	Number int
	Save   Save

	store *Store
	path  string
	lock  *flock.Flock
}

func (s *Store) slotPath(shelf Shelf, number int) (string, error) {
	if number < 1 || number > maxSlots {
		return "", fmt.Errorf("there is no slot %d: slots are numbered 1 to %d", number, maxSlots)
	}
	folder, err := shelf.folder()
	return s.path("slots", folder, strconv.Itoa(number)+saveSuffix), err
}

// takeSlot locks a slot without reading it.
func (s *Store) takeSlot(shelf Shelf, number int) (*Slot, error) {
	path, err := s.slotPath(shelf, number)
	if err != nil {
		return nil, err
	}
	lock, err := takeLock(path)
	if err != nil {
		return nil, err
	}
	return &Slot{Number: number, store: s, path: path, lock: lock}, nil
}

// OpenSlot locks and loads a slot. The error is Missing only if the slot is
// empty: one that has lost its file but kept a backup is Damaged.
func (s *Store) OpenSlot(shelf Shelf, number int) (*Slot, error) {
	slot, err := s.takeSlot(shelf, number)
	if err != nil {
		return nil, err
	}
	save, err := s.loadSlot(shelf, slot.path, 0)
	if err != nil {
		slot.Close()
		return nil, err
	}
	slot.Save = *save
	return slot, nil
}

// NewSlot starts a playthrough in an empty slot and writes it.
func (s *Store) NewSlot(shelf Shelf, number int, state world.State) (*Slot, error) {
	slot, err := s.takeSlot(shelf, number)
	if err != nil {
		return nil, err
	}
	slot.Save = Save{ID: rand.Text(), Shelf: shelf, State: state}
	if occupied(slot.path) {
		err = &Error{Unwritable, slot.path, errors.New("the slot is not empty")}
	} else if err = slot.erase(); err == nil {
		err = slot.Write()
	}
	if err != nil {
		slot.Close()
		return nil, err
	}
	s.inheritLinks(&slot.Save)
	return slot, nil
}

// loadSlot reads a slot's save (age 0) or a backup, and brings it up to date
// with what is kept outside it.
func (s *Store) loadSlot(shelf Shelf, path string, age int) (*Save, error) {
	name := path
	if age > 0 {
		name = backupPath(path, age)
	}
	file, err := readFile(name)
	if errors.Is(err, Missing) && age == 0 && occupied(path) {
		err = &Error{Damaged, path, errors.New("only its backups are left")}
	}
	if err != nil {
		return nil, err
	}
	save, err := s.decodeSave(name, file)
	if err != nil {
		return nil, err
	}
	if save.Shelf != shelf {
		return nil, &Error{WrongKind, name, errors.New("it belongs to another edition or cart")}
	}
	save.SealBroken = save.SealBroken || exists(path+unsealedSuffix)
	return save, nil
}

func (s *Store) decodeSave(path string, file []byte) (*Save, error) {
	var save Save
	if err := saveFormat().decode(path, file, &save); err != nil {
		return nil, err
	}
	if _, err := s.applyJournal(&save); err != nil {
		return nil, err
	}
	s.applyLinks(&save)
	s.applyLosses(&save)
	return &save, nil
}

func occupied(path string) bool {
	for age := 1; age <= saveFormat().backups; age++ {
		if exists(backupPath(path, age)) {
			return true
		}
	}
	return exists(path)
}

// Write stores s.Save. What the slot held becomes its newest backup, and is
// still the slot's save if Write fails.
func (s *Slot) Write() error {
	if !s.lock.Locked() {
		return &Error{Unwritable, s.path, fs.ErrClosed}
	}
	mark := s.path + unsealedSuffix
	s.Save.SealBroken = s.Save.SealBroken || exists(mark)
	if s.Save.SealBroken && !exists(mark) {
		if err := replaceFile(mark, nil); err != nil {
			return err
		}
	}
	s.Save.Written = time.Now().UTC()
	if err := saveFormat().write(s.path, &s.Save); err != nil {
		return err
	}
	_ = s.noteStreaks() // the save itself holds them, and the next write tries again
	s.sweep()
	return nil
}

// Close lets other copies of the game open the slot. It does not write.
func (s *Slot) Close() {
	_ = s.lock.Close() // the system lets go at exit in any case
}

// drafts lists the unfinished files that killed writes of path have left.
func drafts(path string) []string {
	dir := filepath.Dir(path)
	names, _ := fs.Glob(os.DirFS(dir), filepath.Base(path)+".*"+draftSuffix) // the pattern is sound
	for i, name := range names {
		names[i] = filepath.Join(dir, name)
	}
	return names
}

func (s *Slot) sweep() {
	for _, draft := range drafts(s.path) {
		_ = os.Remove(draft) // tried again at the next write
	}
}

// erase empties the slot. The seal's mark goes last, so that it cannot be shed
// by a half-done deletion.
func (s *Slot) erase() error {
	s.sweep()
	if err := saveFormat().remove(s.path); err != nil {
		return err
	}
	return removeFile(s.path + unsealedSuffix)
}
