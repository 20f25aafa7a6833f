package pilot

import (
	"errors"
	"slices"
	"testing"

	"linklings/battle"
	"linklings/game/world"
)

// The scripted player takes no care of its creatures, so it loses many, and at times all.
func TestTheChallengeModeLeavesAWayOn(t *testing.T) {
	const goals = 4
	content := edition(t, "dusk")
	hands := NewDirect(t, content.World(), &world.State{Name: "Wren", ChallengeMode: world.ChallengeMode{On: true}}, *seed)
	p := &Pilot{Hands: hands, Rules: content.Rules, Starter: "frondle", Patience: 2}
	for goal := range goals {
		if err := p.Next(); err != nil && !errors.Is(err, ErrBeaten) {
			t.Fatalf("seed %d: %v", *seed, err)
		}
		hands.Reload()
		state := hands.Adventure().State()
		checkSane(t, content, state)
		if slices.ContainsFunc(state.Party, state.Rests) {
			t.Fatalf("one of %s has fallen", p.Team())
		}
		if goal == 0 {
			// A starter this weak is bound to fall, whatever the dice.
			starter := &state.Party[0]
			starter.Level, starter.Exp = 1, 0
			starter.Moves = []battle.KnownMove{{ID: "pout"}}
			content.Rules.Heal(starter)
		}
	}
	if len(hands.Adventure().State().ChallengeMode.Fallen) == 0 {
		t.Error("nobody fell, so nothing was tested")
	}
}
