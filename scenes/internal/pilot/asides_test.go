package pilot

import (
	"slices"
	"testing"

	"linklings/assets"
	"linklings/battle"
	"linklings/game/world"
)

// visitor is a player who has finished the story. It notes what it is shown,
// and offers its last creature whenever it is asked for one.
type visitor struct {
	*Direct
	pilot   *Pilot
	heard   []string
	credits bool
}

func (v *visitor) Answer(n int) {
	prompt := v.Adventure().Prompt()
	v.heard = append(v.heard, prompt.Key)
	v.credits = v.credits || prompt.Kind == world.Credits
	if prompt.Kind == world.PickCreature {
		n = len(v.Adventure().State().Party) - 1
	}
	v.Direct.Answer(n)
}

// Act throws a Star Ring at anything wild, if there is one.
func (v *visitor) Act(e *world.Encounter, a Action) {
	if e.Wild && v.Adventure().State().Bag["star_ring"] > 0 {
		a = Action{Item: "star_ring"}
	}
	v.Direct.Act(e, a)
}

// afterTheEnding has a party that cannot lose, and then any others named.
func afterTheEnding(t *testing.T, name string, others ...string) *visitor {
	t.Helper()
	content := edition(t, name)
	state := &world.State{
		Name: "Wren", Badges: content.World().Data().Start.Badges, Flags: map[string]int{"starter": 1},
		Place: world.Place{Map: "hearthwick", X: 14, Y: 10, Facing: world.Down},
		Bag:   map[string]int{"shears": 1, "float_ring": 1}, Quiet: 1 << 20,
	}
	for _, flag := range []string{"pim1", "pim2", "pim3", "pim4", "chime1", "chime2", "chime3", "met_counter", "lamp", "chimes", "thirteen", "champion"} {
		state.Flags[flag] = 1
	}
	for id := range content.World().Data().Trainers {
		state.Flags["beat:"+id] = 1
	}
	for _, species := range append([]string{"pyrondo", "maelodon", "grovaram"}, others...) {
		c, err := content.Rules.NewCreature(species, battle.MaxLevel, battle.DVs{})
		if err != nil {
			t.Fatal(err)
		}
		c.ID = species
		state.Party = append(state.Party, c)
	}
	v := &visitor{Direct: NewDirect(t, content.World(), state, *seed)}
	v.pilot = &Pilot{Hands: v, Rules: content.Rules}
	return v
}

// call walks to each place and uses it. What was heard is that of the last.
func (v *visitor) call(places ...string) *world.State {
	v.t.Helper()
	for _, place := range places {
		v.heard = nil
		if arrived, err := v.pilot.goTo(place, func() bool { return false }); err != nil || !arrived {
			v.t.Fatalf("did not reach %s from %v: %v", place, v.Adventure().State().Place, err)
		}
	}
	return v.Adventure().State()
}

func (v *visitor) wantHeard(key string) {
	v.t.Helper()
	if !slices.Contains(v.heard, key) {
		v.t.Errorf("heard %q, want %s", v.heard, key)
	}
}

func TestWardensTakeRematches(t *testing.T) {
	for _, name := range assets.Editions() {
		for warden, hall := range map[string]string{"maud": "sheaf_hall", "tor": "ember_hall", "isa": "rime_hall", "marin": "tide_hall"} {
			t.Run(name+"/"+warden, func(t *testing.T) {
				v := afterTheEnding(t, name)
				badges := len(v.Adventure().State().Badges)
				state := v.call(hall + "." + warden)
				v.wantHeard("trainer." + warden + "_again.lost")
				if state.Flags["beat:"+warden+"_again"] != 2 || state.Flags["beat:"+warden] != 1 || len(state.Badges) != badges {
					t.Errorf("left with %v and %v", state.Badges, state.Flags)
				}
			})
		}
	}
}

func TestTheRoundIsFoughtAgainWithoutTheEnding(t *testing.T) {
	v := afterTheEnding(t, "dawn", "thundrel", "ourodrake", "glacimuff")
	rested := v.Adventure().State().Clone()
	for _, place := range []string{"round.reel", "round.canon", "round.pim"} {
		v.call(place).Party = rested.Clone().Party // as the bag is empty
	}
	v.wantHeard("talk.round.pim_again")
	state := v.call("round.ansa")
	v.wantHeard("talk.round.kept")
	if state.Flags["beat:ansa_again"] != 2 || len(state.Fame) != 1 || v.credits || state.Place.Map != "stone_isle" {
		t.Errorf("at %v with %d wins; credits shown: %v", state.Place, state.Flags["beat:ansa_again"], v.credits)
	}
}

func TestTownsfolkTradeOnce(t *testing.T) {
	for _, c := range []struct{ edition, who, give, offer string }{
		{"dawn", "farmhouse.boy", "arcwit", "latchet"},
		{"dawn", "smithy.trader", "rollick", "banglebash"},
		{"dusk", "net_loft.stargazer", "nautik", "orbitot"},
	} {
		t.Run(c.who, func(t *testing.T) {
			v := afterTheEnding(t, c.edition, c.give)
			got := v.call(c.who).Party[3]
			want, evolves := v.pilot.Rules.EvolvesByTrade(battle.Creature{Species: c.offer})
			if !evolves || got.Species != want || got.ID == c.give || !v.Adventure().State().Caught[c.offer] {
				t.Errorf("got %+v, want a new %s", got, want)
			}
			if v.call(c.who); slices.Contains(v.heard, "world.pick.swap") {
				t.Error("was asked to trade again")
			}
		})
	}
}

func TestFavoursPayOnce(t *testing.T) {
	for _, c := range []struct {
		who, item     string
		count, caught int
	}{
		{"bakery.baker", "honey_drop", 2, 8},
		{"study.keeper", "star_ring", 1, 40},
		{"knitter.knitter", "golden_tonic", 2, 0},
	} {
		t.Run(c.who, func(t *testing.T) {
			v := afterTheEnding(t, "dawn")
			state := v.call(c.who)
			if state.Bag[c.item] != 0 {
				t.Fatalf("was paid for nothing: %v", state.Bag)
			}
			for id := range v.Adventure().Data().Species {
				if len(state.Caught) < c.caught {
					state.Record(id)
				}
			}
			state.Party[2].Species = "skeinmunk"
			if v.call(c.who, c.who); state.Bag[c.item] != c.count {
				t.Errorf("has %v, want %d of %s", state.Bag, c.count, c.item)
			}
		})
	}
}

func TestAnalemnaLandsByDayUntilCaught(t *testing.T) {
	v := afterTheEnding(t, "dusk")
	here := func() bool { _, ok := v.Adventure().Route("windle_down.dial"); return ok }
	state := v.call("windle_down.sign")
	if state.Ticks = 18 * 60 * world.TicksPerSecond; here() {
		t.Error("it is there at night")
	}
	state.Ticks = 0
	v.call("windle_down.dial")
	if v.wantHeard("talk.windle_down.flies"); here() {
		t.Error("it stays after being beaten")
	}
	state.Bag["star_ring"] = 5
	v.call("fernwhistle.hermit", "windle_down.dial")
	if v.call("fernwhistle.hermit"); !state.Caught["analemna"] || here() {
		t.Errorf("caught %v; still there: %v", state.Caught, here())
	}
}
