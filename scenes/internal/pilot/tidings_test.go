package pilot

import (
	"maps"
	"slices"
	"strings"
	"testing"

	"linklings/battle"
	"linklings/game/world"
)

// inTheTidings stands a party that cannot lose at a place, with some flags.
func inTheTidings(t *testing.T, at world.Place, flags string) *visitor {
	t.Helper()
	v := afterTheEnding(t, "dawn", "thundrel", "ourodrake", "glacimuff")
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

func TestTheNextGoalIsOnTheIslandLastVisited(t *testing.T) {
	v := inTheTidings(t, world.Place{Map: "herringbone_quay", X: 10, Y: 7, Facing: world.Up}, "tid_landed tid_ferries")
	data := *v.region.Data()
	data.Goals = maps.Clone(data.Goals)
	maps.DeleteFunc(data.Goals, func(_ string, goal world.Goal) bool { return goal.Quest == "" && goal.Order < firstIsland })
	region, err := world.Compile(&data, v.pilot.Rules)
	if err != nil {
		t.Fatal(err)
	}
	v.region = region
	v.Reload()
	for _, step := range []struct{ visit, want string }{
		{"herringbone_quay.ferryman", "smalt_reach"},
		{"samphire_jetty.eeler", "samphire_crossing"},
		{"herringbone_quay.ferryman", "samphire_crossing"},
		{"smalt_jetty.packer", "smalt_reach"},
		{"samphire_jetty.eeler", "samphire_crossing"},
	} {
		v.call(step.visit)
		if got, _ := v.Adventure().Goal(); got != step.want {
			t.Errorf("after %s the goal is %s, want %s", step.visit, got, step.want)
		}
	}
	v.Adventure().State().Flags["tid_south_done"] = 1
	if got, _ := v.Adventure().Goal(); got != "smalt_reach" {
		t.Errorf("with Samphire finished the goal is %s", got)
	}
}

func TestHardsCapsInTheTidingsBeginOnLandingAndRiseWithEachWarden(t *testing.T) {
	for _, order := range []string{
		"herring_jib smalt_zinna tid_bryony_late tid_corvin tid_sill",
		"herring_jib tid_bryony smalt_zinna_late tid_corvin tid_sill",
	} {
		v := afterTheEnding(t, "dawn")
		g, state := v.Adventure(), v.Adventure().State()
		state.Difficulty = world.Hard
		for id, trainer := range g.Data().Trainers {
			if trainer.CapsIf != "" {
				delete(state.Flags, "beat:"+id)
			}
		}
		if level, by := g.LevelCap(); level != battle.MaxLevel {
			t.Errorf("%s caps a champion who has not sailed at %d", by, level)
		}
		state.Flags["tid_landed"] = 1
		for id := range strings.FieldsSeq(order) {
			before, _ := g.LevelCap()
			state.Flags["beat:"+id] = 1
			if after, by := g.LevelCap(); after <= before {
				t.Errorf("beating %s took the cap from %d to %s's %d", id, before, by, after)
			}
		}
		if level, by := g.LevelCap(); level != battle.MaxLevel {
			t.Errorf("%s, who cannot be met, leaves the cap at %d", by, level)
		}
	}
}

func TestJibsRematchWaitsForTheEnding(t *testing.T) {
	for flags, want := range map[string]string{"tid_ferries": "after", "tid_ferries tid_answered": "rematch"} {
		v := inTheTidings(t, world.Place{Map: "herringbone_quay", X: 10, Y: 7, Facing: world.Up}, "herring_named "+flags)
		v.call("herringbone_hall.jib")
		v.wantHeard("talk.herringbone_hall." + want)
	}
}

func TestAVoyageThatWasBrokenOffCanBeRejoined(t *testing.T) {
	v := inTheTidings(t, world.Place{Map: "saltloop", X: 19, Y: 15, Facing: world.Up}, "tid_heard tid_sailed")
	if v.call(on("tid_packet", "pim crake skipper")...).Flags["tid_landed"] == 0 {
		t.Error("the packet did not land")
	}
}

// People on the next map are drawn too, though its far end is out of sight.
func TestOnlyOnePimIsSeenAtTheEndOfTheRibs(t *testing.T) {
	v := inTheTidings(t, world.Place{Map: "evensong_ribs", X: 15, Y: 1, Facing: world.Up}, "tid_ebb eve_met eve_ribs_told")
	v.call("evensong_ribs.far_bank")
	others := func(s world.Sprite) bool { return s.Picture != "pim.sheet" || s.Foot.Y < -10*world.CellSize }
	if pims := slices.DeleteFunc(v.Adventure().Stage().Sprites, others); len(pims) != 1 {
		t.Errorf("there are %d", len(pims))
	}
}
