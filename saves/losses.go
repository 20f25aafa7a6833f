package saves

import (
	"errors"

	"linklings/game/world"
)

func lossesFormat() format { return format{name: "losses", version: 1, backups: 1} }

func (s *Store) lossesPath(save string) string { return s.path("losses", shortID(save)) }

// readLosses takes a damaged file for an empty one, since the save has all that it has taken in.
func (s *Store) readLosses(save string) (world.Losses, error) {
	var losses world.Losses
	err := lossesFormat().readOrBackup(s.lossesPath(save), &losses)
	if errors.Is(err, Missing) || broken(err) {
		return world.Losses{}, nil
	}
	return losses, err
}

// applyLosses brings a save up to date. A file that cannot be read must not lock the player out.
func (s *Store) applyLosses(save *Save) {
	losses, _ := s.readLosses(save.ID) // tried again at the next load
	losses.Apply(&save.State)
}

// NoteFallen stores, without saving the game, that some creatures have fallen in the challenge mode.
func (s *Slot) NoteFallen(ids []string) error {
	return s.changeLosses(func(losses *world.Losses) bool {
		losses.NoteFallen(ids)
		return true
	})
}

func (s *Slot) noteStreaks() error {
	return s.changeLosses(func(losses *world.Losses) bool { return losses.NoteStreaks(s.Save.State.Towers) })
}

// changeLosses needs no lock of its own, as a playthrough has one slot.
func (s *Slot) changeLosses(edit func(*world.Losses) (changed bool)) error {
	losses, err := s.store.readLosses(s.Save.ID)
	if err != nil || !edit(&losses) {
		return err
	}
	return lossesFormat().write(s.store.lossesPath(s.Save.ID), losses)
}
