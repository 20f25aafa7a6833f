package pilot

import (
	"errors"
	"slices"
	"testing"

	"linklings/game/world"
)

// The scripted player takes no care of its creatures, so it loses many, and at times all.
func TestTheChallengeModeLeavesAWayOn(t *testing.T) {
	const goals = 6
	content := edition(t, "dusk")
	hands := NewDirect(t, content.World, &world.State{Name: "Wren", ChallengeMode: world.ChallengeMode{On: true}}, *seed)
	p := &Pilot{Hands: hands, Rules: content.Rules, Starter: "frondle", Patience: 2}
	for range goals {
		if err := p.Next(); err != nil && !errors.Is(err, ErrBeaten) {
			t.Fatalf("seed %d: %v", *seed, err)
		}
		hands.Reload()
		state := hands.Adventure().State()
		checkSane(t, content, state)
		if slices.ContainsFunc(state.Party, state.Rests) {
			t.Fatalf("one of %s has fallen", p.Team())
		}
	}
	if len(hands.Adventure().State().ChallengeMode.Fallen) == 0 {
		t.Error("nobody fell, so nothing was tested")
	}
}
