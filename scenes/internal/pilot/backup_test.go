package pilot

import (
	"maps"
	"testing"

	"linklings/battle"
	"linklings/game/world"
	"linklings/loader"
	"linklings/saves"
)

func TestATradedStarterIsNotTakenAgainFromABackup(t *testing.T) {
	check := func(err error) {
		t.Helper()
		if err != nil {
			t.Fatal(err)
		}
	}
	content, err := loader.Edition("dusk")
	check(err)
	takeStarter := func(from *world.State, starter string) *world.State {
		p := &Pilot{Hands: NewDirect(t, content.World(), from, 1), Rules: content.Rules, Starter: starter, Patience: 3, Training: map[int]int{}}
		for p.Adventure().State().Flags["starter"] == 0 {
			check(p.Next())
		}
		return p.Adventure().State()
	}
	store, err := saves.Open(t.TempDir())
	check(err)
	shelf := saves.Shelf{Edition: "dusk"}
	slot, err := store.NewSlot(shelf, 1, world.State{Name: "Wren"})
	check(err)
	defer slot.Close()
	slot.Save.State = *takeStarter(&slot.Save.State, "frondle")
	check(slot.Write())

	theirs, err := content.Rules.NewCreature("zipwit", 9, battle.DVs{})
	check(err)
	theirs.ID = "theirs"
	check(slot.Journal().Promise("1", "", slot.Save.State.Party[0], theirs))
	_, err = store.Journal().Decide("1", true)
	check(err)

	for _, starter := range []string{"frondle", "kindlet", "sploop"} {
		again := takeStarter(&store.Backups(shelf, 1)[0].Save.State, starter)
		if len(again.Creatures()) != 1 || again.Party[0].ID != "theirs" || !maps.Equal(again.Bag, slot.Save.State.Bag) {
			t.Errorf("choosing %s gives the party %+v and the bag %v", starter, again.Party, again.Bag)
		}
	}
}
