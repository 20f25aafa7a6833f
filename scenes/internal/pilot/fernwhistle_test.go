package pilot

import (
	"testing"

	"linklings/game/world"
)

func TestGlowMossResetsAndTheRootsWaitForAllOfIt(t *testing.T) {
	v := afterTheEnding(t, "dawn")
	parted := func() bool { _, ok := v.Adventure().Route("vale_warren.down"); return ok }
	start := v.call("vale_warren.start").Place

	v.call("vale_warren.moss_5_6", "vale_warren.moss_5_5", "vale_warren.moss_5_4")
	if parted() {
		t.Error("the roots parted for a short cut")
	}
	state := v.call("vale_warren.lit_5_5")
	if at := state.Place; at.X != start.X || at.Y != start.Y || state.Flags["_lit"]+state.Flags["_moss_5_6"] != 0 {
		t.Errorf("after treading twice, at %v with %v", at, state.Flags)
	}

	v.call("vale_warren.moss_5_6", "windle_down.shepherd", "vale_warren.start")
	if lit := state.Flags["_lit"]; lit != 0 {
		t.Errorf("%d patches stayed alight while the player was out", lit)
	}
	for _, cell := range []string{"5_6", "5_5", "6_5", "6_6", "7_6", "8_6", "8_5", "7_5", "7_4", "6_4", "5_4"} {
		v.call("vale_warren.moss_" + cell)
	}
	if !parted() {
		t.Error("the roots stayed with all the moss alight")
	}
}

func TestARingThrowsOnlyTowardsAnother(t *testing.T) {
	v := afterTheEnding(t, "dawn")
	at := v.call("toadstool_rings.run_up_1", "toadstool_rings.ring_17_14").Place
	if want := (world.Place{Map: "toadstool_rings", X: 17, Y: 12, Facing: world.Up}); at != want {
		t.Errorf("thrown to %v, want %v", at, want)
	}
	// The ledge leads down beside the first ring, which has no other to its west.
	v.call("toadstool_rings.run_up_2", "toadstool_rings.ring_17_14")
	v.wantHeard("talk.ring_fizzles.nothing")
}

func TestNoWayThroughTheWoodMissesTheCounter(t *testing.T) {
	for _, way := range [][]string{
		{"fernwhistle.hermit", "windle_down.sign"},
		{"fern_hollow.that_way", "fern_hollow.this_way", "fernwhistle.by_stone"},
	} {
		v := afterTheEnding(t, "dawn")
		delete(v.call("fernwhistle.sign").Flags, "met_counter")
		if v.call(way...).Flags["met_counter"] == 0 {
			t.Errorf("%v passed it by", way)
		}
	}
}

func TestGrannyRefillsOnlyAnEmptyFlask(t *testing.T) {
	v := afterTheEnding(t, "dawn")
	v.Adventure().State().Flags["rings"] = 3
	if soup := v.call("farmhouse.granny", "farmhouse.granny").Bag["barley_soup"]; soup != 1 {
		t.Errorf("two visits gave %d flasks", soup)
	}
}
