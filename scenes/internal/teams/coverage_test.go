package teams

import (
	"testing"

	"linklings/battle"
	"linklings/loader"
)

func TestCoverageCountsMembers(t *testing.T) {
	content, err := loader.Edition("dawn")
	if err != nil {
		t.Fatal(err)
	}
	team := []battle.Creature{
		{Species: "kindlet", Moves: []battle.KnownMove{{ID: "singe"}, {ID: "kiln_breath"}}},
		{Species: "kindlet", Moves: []battle.KnownMove{{ID: "stoke"}}}, // of fire, but it does no damage
		{Species: "sploop", Moves: []battle.KnownMove{{ID: "nudge"}}},
	}
	if got, want := coverageOf(content.Rules, team, "plant"), (coverage{hit: 1, weak: 1, resist: 2}); got != want {
		t.Errorf("got %+v, want %+v", got, want)
	}
}
