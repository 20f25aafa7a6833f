package practice

import (
	"testing"

	"linklings/battle"
	"linklings/loader"
	"linklings/scenes/internal/botmatch"
)

func TestAChosenTeamMeetsAsManyAtOneLevel(t *testing.T) {
	content, err := loader.Edition("dawn")
	if err != nil {
		t.Fatal(err)
	}
	m, err := botmatch.New(newSetup(content, [2]string{"Ann", "Bot"}, content.Rules.RandomTeam(1, 2, 7)), battle.NewAI(battle.Novice, 1))
	if err != nil {
		t.Fatal(err)
	}
	for _, side := range m.Poll().View.Sides {
		if len(side.Party) != 2 || side.Party[0].Level != 50 || side.Party[1].Level != 50 {
			t.Errorf("a side has %+v", side.Party)
		}
	}
}
