package saves

import (
	"testing"

	"linklings/battle"
	"linklings/game/world"
)

func TestAModsCreatureInTheNurseryIsSetAsideAndComesBack(t *testing.T) {
	save := Save{State: world.State{
		Party:   []battle.Creature{pet("a", "kindlet", "nip")},
		Nursery: world.Nursery{Left: []battle.Creature{pet("b", "mod_beast", "nip"), pet("c", "sploop", "nip", "mod_zap")}},
	}}
	save.Fit(knowing("mod_"))
	if left := save.State.Nursery.Left; len(left) != 1 || len(left[0].Moves) != 1 {
		t.Errorf("the nursery has %+v", left)
	}
	save.Fit(knowing())
	if left := save.State.Nursery.Left; len(save.State.Party) != 2 || len(left) != 1 || len(left[0].Moves) != 2 {
		t.Errorf("the state is %+v", save.State)
	}
}

func TestAnImportedNurseryIsChecked(t *testing.T) {
	sound := pet("a", "kindlet", "nip")
	tooOld := sound
	tooOld.Level = battle.MaxLevel + 1
	for name, nursery := range map[string]world.Nursery{
		"":           {Left: []battle.Creature{sound}, Eggs: []world.Egg{{Young: sound}}},
		"three left": {Left: []battle.Creature{sound, sound, sound}},
		"bad parent": {Left: []battle.Creature{tooOld}},
		"bad young":  {Eggs: []world.Egg{{Young: tooOld}}},
	} {
		save := Save{Shelf: Shelf{Edition: "dusk"}, State: world.State{Nursery: nursery}}
		if err := save.check(); (err == nil) != (name == "") {
			t.Errorf("%q gives %v", name, err)
		}
	}
}
