package pilot

import (
	"slices"
	"strings"
	"testing"

	"linklings/game/world"
)

const (
	evensongAwake = "tid_ebb eve_met eve_ribs_told eve_ribs_done eve_runnels_told eve_runnels_done eve_glass_told eve_crossed " +
		"eve_lodge eve_bakery eve_feud eve_nook eve_sill_asked eve_looked eve_supper eve_belfry"
	belfryRung = evensongAwake + " eve_echo eve_back eve_over eve_walked eve_refrain"
	answered   = belfryRung + " tid_answered"

	midnight = 18 * 60 * world.TicksPerSecond // in Dusk; Dawn has no night
)

// inEvensong stands a party that cannot lose in the square, with both tools and some flags.
func inEvensong(t *testing.T, edition, flags string) *visitor {
	t.Helper()
	v := afterTheEnding(t, edition, "thundrel", "ourodrake", "glacimuff")
	state := v.Adventure().State()
	for flag := range strings.FieldsSeq(flags) {
		state.Flags[flag] = 1
	}
	state.Bag["grapple_hoop"], state.Bag["diving_bell"] = 1, 1
	state.Place = world.Place{Map: "evensong", X: 20, Y: 17, Facing: world.Up}
	v.Reload()
	return v
}

// on names things of one map.
func on(mapID, things string) []string {
	var places []string
	for thing := range strings.FieldsSeq(things) {
		places = append(places, mapID+"."+thing)
	}
	return places
}

func TestEachLegendIsFoundByItsRhymeAndComesBackUntilCaught(t *testing.T) {
	for _, c := range []struct {
		edition, species, home string
		ticks                  int64
		way                    []string
	}{
		{"dusk", "moonhaul", "evensong_moon_bar", midnight, on("evensong_ribs", "last_bend pool")},
		{"dawn", "moonhaul", "evensong_moon_bar", 0, append(on("evensong_hill", "benches"), on("evensong_ribs", "last_bend pool")...)},
		{"dusk", "boremane", "evensong_bore_run", 0, on("evensong_sands", "crossing")},
		{"dawn", "antiphon", "evensong_undercroft", 0, on("evensong_belfry", "sun star wave shell well")},
	} {
		t.Run(c.edition+"/"+c.species, func(t *testing.T) {
			v := inEvensong(t, c.edition, answered)
			state, it := v.Adventure().State(), c.home+"."+c.species
			there := func() bool { _, ok := v.Adventure().Route(it); return ok }
			if state.Ticks = c.ticks; there() {
				t.Fatal("it can be walked to")
			}
			v.call(c.way...)
			v.call(it)
			if v.wantHeard("talk." + c.home + ".gone"); there() {
				t.Error("it stays after fainting")
			}
			v.call("evensong_lodge.host")
			state.Ticks, state.Bag["star_ring"] = c.ticks, 1
			v.call(c.way...)
			if v.call(it); !state.Caught[c.species] || there() {
				t.Errorf("caught: %v; still there: %v", state.Caught[c.species], there())
			}
		})
	}
}

func TestANearMissFindsNoLegend(t *testing.T) {
	pool, crossing, bells := on("evensong_ribs", "last_bend pool"), on("evensong_sands", "crossing"), on("evensong_belfry", "sun star wave shell well")
	for name, c := range map[string]struct {
		flags string
		ticks int64
		way   []string
		want  string
	}{
		"the pool by day":            {answered, 0, pool, "talk.eve_cast.sky"},
		"the wrong pool":             {answered, midnight, on("evensong_ribs", "south_bend pools"), "talk.evensong_ribs.splash"},
		"the pool too soon":          {belfryRung, midnight, pool, "talk.eve_cast.still"},
		"the lions by night":         {answered, midnight, crossing, "talk.evensong_sands.lions_sleep"},
		"the lions too soon":         {belfryRung, 0, crossing, "talk.evensong_sands.watched"},
		"the call for its answer":    {answered, 0, on("evensong_belfry", "shell wave star sun well"), "talk.evensong_belfry.rim"},
		"the well's answer too soon": {belfryRung, 0, bells, "talk.evensong_belfry.rim"},
	} {
		v := inEvensong(t, "dusk", c.flags)
		v.Adventure().State().Ticks = c.ticks
		if v.call(c.way...); v.heard[len(v.heard)-1] != c.want {
			t.Errorf("%s: heard %q, want it to end with %s", name, v.heard, c.want)
		}
	}
}

func TestAWrongBellBeginsTheAnswerAgain(t *testing.T) {
	v := inEvensong(t, "dawn", evensongAwake)
	v.call(on("evensong_belfry", "wave sun star")...)
	v.wantHeard("talk.eve_jangle.wrong")
	if v.call("evensong_belfry.shell").Flags["eve_echo"] != 0 {
		t.Fatal("the last bell was enough")
	}
	if v.call(on("evensong_belfry", "wave sun shell")...).Flags["eve_echo"] == 0 {
		t.Error("the right answer was refused")
	}
}

// audience notes whom each battle is with, and what they send in first and last.
type audience struct {
	*visitor
	trainers, firsts, lasts []string
}

func (a *audience) Answer(n int) {
	if p := a.Adventure().Prompt(); p.Kind == world.Battle {
		team := a.Adventure().Data().Trainers[p.Encounter.Trainer].Team
		a.trainers = append(a.trainers, p.Encounter.Trainer)
		a.firsts = append(a.firsts, strings.Fields(team[0])[0])
		a.lasts = append(a.lasts, strings.Fields(team[len(team)-1])[0])
	}
	a.visitor.Answer(n)
}

func TestEachVerseOfTheRefrainAnswersTheOneBefore(t *testing.T) {
	for _, order := range []string{"crake sill", "sill crake"} {
		a := &audience{visitor: inEvensong(t, "dawn", belfryRung)}
		a.pilot.Hands = a
		for round, wantCredits := range []bool{true, false} {
			a.trainers, a.firsts, a.lasts, a.credits = nil, nil, nil, false
			a.call("evensong_refrain.pim")
			a.wantHeard("talk.evensong_refrain.pim_last")
			state := a.call(on("evensong_refrain", order+" pim")...)
			if len(a.trainers) != 3 || !slices.Equal(a.firsts[1:], a.lasts[:2]) {
				t.Fatalf("%s: %v opened with %v and closed with %v", order, a.trainers, a.firsts, a.lasts)
			}
			for _, id := range a.trainers {
				if strings.HasSuffix(id, "_again") == wantCredits {
					t.Errorf("%s: met %s in round %d", order, id, round+1)
				}
			}
			if state.Flags["tid_answered"] == 0 || len(state.Fame) != round+1 || a.credits != wantCredits || (state.Place.Map == "home") != wantCredits {
				t.Fatalf("%s: round %d ended at %v with %d in the hall of fame; credits: %v", order, round+1, state.Place, len(state.Fame), a.credits)
			}
			state.Place = world.Place{Map: "evensong_refrain", X: 10, Y: 9, Facing: world.Up}
			a.Reload()
		}
	}
}
