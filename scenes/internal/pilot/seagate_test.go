package pilot

import (
	"maps"
	"slices"
	"testing"

	"linklings/battle"
	"linklings/game/world"
	"linklings/loader"
)

// gateVisitor has both tools, and has beaten everyone in the Sea Gate but Sill.
func gateVisitor(t *testing.T, content *loader.Content, at world.Place) *world.State {
	t.Helper()
	creature, err := content.Rules.NewCreature("maelodon", battle.MaxLevel, battle.DVs{})
	if err != nil {
		t.Fatal(err)
	}
	state := &world.State{
		Place: at, Party: []battle.Creature{creature},
		Flags: map[string]int{"gannet_met": 1, "seagate_entered": 1},
		Bag:   map[string]int{"grapple_hoop": 1, "diving_bell": 1},
	}
	for _, waller := range []string{"gannet_grommet", "gannet_tallow", "gannet_plod", "gannet_scupper"} {
		state.Flags["beat:"+waller] = 1
	}
	// A save from other maps would be moved out of the puzzle.
	state.Maps = NewDirect(t, content.World(), &world.State{}, *seed).Adventure().State().Maps
	return state
}

// A gearState is where the player stands, and how far each train has turned.
type gearState struct {
	place  world.Place
	trains [3]int
	solved bool
}

// gearWalker tries single presses on the real rules.
type gearWalker struct {
	t      *testing.T
	region *world.Region
	start  *world.State
}

func (w gearWalker) press(from gearState, way world.Direction, use bool) gearState {
	flags := [...]string{"seagate_brass", "seagate_green", "seagate_red"}
	state := *w.start
	state.Flags, state.Bag = maps.Clone(state.Flags), maps.Clone(state.Bag)
	state.Place = from.place
	state.Place.Facing = way
	for i, flag := range flags {
		state.Flags[flag] = from.trains[i]
	}
	g, err := w.region.Play(&state, world.Setup{Playthrough: "gears"})
	if err != nil {
		w.t.Fatal(err)
	}
	g.Tick(world.Input{Walk: way, Run: true, Use: use})
	for !g.Free() {
		if g.Prompt() != nil {
			g.Answer(0)
		}
		g.Tick(world.Input{})
	}
	switch {
	case state.Flags["seagate_pawls"] > 0:
		return gearState{solved: true}
	case state.Place.Map == "seagate_hall": // which would set the gears back
		return from
	}
	to := gearState{place: state.Place}
	to.place.Facing = ""
	for i, flag := range flags {
		to.trains[i] = state.Flags[flag]
	}
	return to
}

// explore finds the fewest turns of the gears that reach each state, and what leads to each.
func (w gearWalker) explore() (turns map[gearState]int, before map[gearState][]gearState) {
	turns, before = map[gearState]int{}, map[gearState][]gearState{}
	next := []gearState{{place: w.start.Place}}
	for count := 0; len(next) > 0; count++ {
		queue := next
		for next = nil; len(queue) > 0; queue = queue[1:] {
			from := queue[0]
			if _, seen := turns[from]; seen {
				continue
			}
			turns[from] = count
			if from.solved {
				continue
			}
			for _, way := range []world.Direction{world.Up, world.Down, world.Left, world.Right} {
				to := w.press(from, way, false)
				if to == from {
					to = w.press(from, way, true)
				}
				before[to] = append(before[to], from)
				if to.solved || to.trains == from.trains {
					queue = append(queue, to)
				} else {
					next = append(next, to)
				}
			}
		}
	}
	return turns, before
}

func TestTheSeaGatesGearsHaveNoShortCutAndNoTrap(t *testing.T) {
	content := edition(t, "dawn")
	for _, room := range []struct {
		id    string
		x     int
		turns int
	}{{"seagate_winch", 1, 3}, {"seagate_loft", 1, 8}, {"seagate_treads", 1, 11}, {"seagate_deep", 3, 6}} {
		t.Run(room.id, func(t *testing.T) {
			start := gateVisitor(t, content, world.Place{Map: room.id, X: room.x, Y: 10, Facing: world.Up})
			turns, before := gearWalker{t, content.World(), start}.explore()
			end := gearState{solved: true}
			if turns[end] != room.turns {
				t.Errorf("is solved in %d turns, want %d", turns[end], room.turns)
			}
			for queue := []gearState{end}; len(queue) > 0; queue = queue[1:] {
				delete(turns, queue[0])
				queue = append(queue, before[queue[0]]...)
				delete(before, queue[0])
			}
			if len(turns) > 0 {
				t.Errorf("cannot be solved from %d states", len(turns))
			}
		})
	}
}

// ebbWatcher notes each shore that the camera shows, with the tide in or out.
type ebbWatcher struct {
	*Direct
	shown []string
}

func (w *ebbWatcher) Tick(in world.Input) {
	w.Direct.Tick(in)
	g := w.Adventure()
	stage := g.Stage()
	if stage.InView == stage.Map || stage.Fade == 100 {
		return
	}
	tide := " in"
	if g.State().Flags["tid_ebb"] > 0 {
		tide = " out"
	}
	w.shown = slices.Compact(append(w.shown, stage.InView+tide))
}

func TestTheTideIsSeenToLeaveEveryShoreAndStaysOut(t *testing.T) {
	content := edition(t, "dawn")
	start := gateVisitor(t, content, world.Place{Map: "seagate_keys", X: 12, Y: 10, Facing: world.Up})
	start.Party = slices.Repeat(start.Party, 6)
	w := &ebbWatcher{Direct: NewDirect(t, content.World(), start, *seed)}
	p := &Pilot{Hands: w, Rules: content.Rules}
	if _, err := p.goTo("seagate_keys.sill", func() bool { return false }); err != nil {
		t.Fatal(err)
	}
	var want []string
	for _, shore := range []string{"herringbone_quay", "smalt_jetty", "samphire_jetty", "gannet_jetty"} {
		want = append(want, shore+" in", shore+" out")
	}
	if !slices.Equal(w.shown, want) {
		t.Errorf("showed %q, want %q", w.shown, want)
	}
	if state := w.Adventure().State(); state.Flags["tid_ebb"] != 1 || state.Place.Map != "gannet_jetty" {
		t.Errorf("ended at %v, with tid_ebb at %d", state.Place, state.Flags["tid_ebb"])
	}
}
