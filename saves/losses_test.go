package saves

import (
	"testing"

	"linklings/battle"
	"linklings/game/world"
)

// everyCopy loads the first slot's save and its backups.
func everyCopy(t *testing.T, store *Store) []*world.State {
	t.Helper()
	states := []*world.State{&onlySlot(t, store).Save.State}
	for _, backup := range store.Backups(dawnShelf(), 1) {
		states = append(states, &backup.Save.State)
	}
	return states
}

func TestNoBackupUndoesALossInATower(t *testing.T) {
	store, streak := freshStore(t), &world.Streak{Seed: 7, Wins: 3}
	slot, err := store.NewSlot(dawnShelf(), 1, world.State{Towers: world.Towers{"spire": {Current: streak}}})
	succeed(t, err)
	defer slot.Close()
	stored := func(wins int, inBattle bool) {
		streak.Wins, streak.InBattle = wins, inBattle
		succeed(t, slot.Write())
	}
	stored(3, true)
	stored(4, false)
	if copies := everyCopy(t, store); copies[0].Towers["spire"].Current.InBattle || copies[2].Towers["spire"].Current.InBattle {
		t.Error("a streak that won its battle counts as lost")
	}

	stored(4, true)
	slot.Save.State.Towers["spire"] = world.Streaks{Current: &world.Streak{Seed: 8}}
	succeed(t, slot.Write())
	for age, state := range everyCopy(t, store) {
		if s := state.Towers["spire"].Current; s.InBattle != (s.Seed == 7) {
			t.Errorf("at age %d the streak is %+v", age, s)
		}
	}
}

func TestAFallReachesASaveAndItsBackupsThoughTheGameWasNotSaved(t *testing.T) {
	store := freshStore(t)
	slot, err := store.NewSlot(dawnShelf(), 1, world.State{
		ChallengeMode: world.ChallengeMode{On: true},
		Party:         []battle.Creature{pet("a", "kindlet"), pet("b", "sploop")},
	})
	succeed(t, err)
	defer slot.Close()
	succeed(t, slot.Write())
	succeed(t, slot.NoteFallen([]string{"b", "given since"}))
	for age, state := range everyCopy(t, store) {
		if fallen := state.ChallengeMode.Fallen; fallen["a"] || !fallen["b"] || !fallen["given since"] {
			t.Errorf("at age %d the fallen are %v", age, fallen)
		}
	}
}
