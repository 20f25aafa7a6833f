package saves

import (
	"fmt"
	"maps"
	"reflect"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"linklings/battle"
	"linklings/game/world"
)

// knowing knows every id but those that start with an absent mod's prefix.
func knowing(absent ...string) Known {
	known := func(id string) bool {
		return !slices.ContainsFunc(absent, func(mod string) bool { return strings.HasPrefix(id, mod) })
	}
	return Known{known, known, known, known}
}

func TestAModsThingsAreSetAsideAndComeBack(t *testing.T) {
	holder := pet("b", "kindlet", "nip", "mod_zap")
	holder.Item = "mod_charm"
	save := Save{State: world.State{
		Party: []battle.Creature{pet("a", "mod_beast", "nip")},
		Boxes: [][]battle.Creature{{holder, pet("c", "sploop", "mod_zap")}},
		Bag:   map[string]int{"tonic": 1, "mod_tonic": 2},
	}}
	want := Moved{[]string{"mod_beast", "sploop"}, []string{"mod_zap"}, []string{"mod_tonic", "mod_charm"}}
	if away, back := save.Fit(knowing("mod_")); !reflect.DeepEqual(away, want) || !back.Empty() {
		t.Errorf("set aside %v, brought back %v", away, back)
	}
	if !reflect.DeepEqual(save.State.Party, []battle.Creature{pet("b", "kindlet", "nip")}) {
		t.Errorf("the party is %+v", save.State.Party)
	}
	if away, back := save.Fit(knowing()); !reflect.DeepEqual(back, want) || !away.Empty() {
		t.Errorf("set aside %v, brought back %v", away, back)
	}
	if !reflect.DeepEqual(save.State.Party[0], holder) || len(save.State.Party) != 3 || save.State.Bag["mod_tonic"] != 2 {
		t.Errorf("the state is %+v", save.State)
	}
}

func TestWhatComesBackDisplacesNothing(t *testing.T) {
	c := pet("a", "kindlet", "one", "mod_zap")
	c.Item = "mod_charm"
	save := Save{State: world.State{Party: []battle.Creature{c}}}
	save.Fit(knowing("mod_"))
	grown := pet("a", "kindlet", "one", "two", "three", "four")
	grown.Item = "berry"
	save.State.Party[0] = grown
	save.Fit(knowing())
	if !reflect.DeepEqual(save.State.Party[0], grown) || save.State.Bag["mod_charm"] != 1 || len(save.Aside.Moves["a"]) != 1 {
		t.Errorf("the save is %+v", save)
	}
}

// census counts all that a player has in play.
func census(state *world.State) map[string]int {
	counts := maps.Clone(state.Bag)
	for _, c := range state.Creatures() {
		counts[c.ID+" is "+c.Species]++
		counts[c.ID+" holds "+c.Item]++
		for _, move := range c.Moves {
			counts[c.ID+" knows "+move.ID]++
		}
	}
	return counts
}

func TestNothingIsLostWhateverModsComeAndGo(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		id := rapid.SampledFrom([]string{"base1", "base2", "x1", "x2", "y1", "y2"})
		save := Save{State: world.State{Bag: rapid.MapOf(id, rapid.IntRange(1, 99)).Draw(t, "bag")}}
		for i := range rapid.IntRange(1, 9).Draw(t, "creatures") {
			c := pet(fmt.Sprint(i), id.Draw(t, "species"), rapid.SliceOfNDistinct(id, 1, 4, rapid.ID).Draw(t, "moves")...)
			c.Item = id.Draw(t, "held")
			save.State.Add(c)
		}
		before := census(&save.State)
		for _, absent := range rapid.SliceOfN(rapid.SliceOfN(rapid.SampledFrom([]string{"x", "y"}), 0, 2), 0, 5).Draw(t, "sittings") {
			save.Fit(knowing(absent...))
			for thing := range census(&save.State) {
				if words := strings.Split(thing, " "); !knowing(absent...).Move(words[len(words)-1]) {
					t.Fatalf("without %v, %s", absent, thing)
				}
			}
			file, _ := saveFormat().encode(save)
			if save = (Save{}); saveFormat().decode("x", file, &save) != nil {
				t.Fatal("the save does not load")
			}
		}
		if save.Fit(knowing()); !maps.Equal(census(&save.State), before) {
			t.Fatalf("had %v, has %v", before, census(&save.State))
		}
	})
}
