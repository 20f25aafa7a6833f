package pilot

import (
	"strings"
	"testing"

	"linklings/game/world"
)

// inTheTidings stands a party that cannot lose at a place, with some flags.
func inTheTidings(t *testing.T, at world.Place, flags string) *visitor {
	t.Helper()
	v := afterTheEnding(t, "dawn")
	state := v.Adventure().State()
	for flag := range strings.FieldsSeq(flags) {
		state.Flags[flag] = 1
	}
	state.Place = at
	v.Reload()
	return v
}

// Pim's sandwiches make the place of the meeting the one where a blackout ends, which is past its trigger.
func TestLosingToPimOnThunderHeadDoesNotSkipTheBattle(t *testing.T) {
	v := inTheTidings(t, world.Place{Map: "smalt_head", X: 12, Y: 15, Facing: world.Up}, "smalt_laughed")
	if v.call("smalt_head.mast").Flags["smalt_pim_done"] == 0 {
		t.Error("the rod went up, and Pim left, with the goal of meeting Pim still to do")
	}
}
