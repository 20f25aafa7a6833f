package pilot

import (
	"fmt"
	"maps"
	"testing"

	"linklings/battle"
	"linklings/game/world"
)

// A cave is a puzzle that is solved once a flag is set.
type cave struct {
	entrance world.Place
	switches []string // the flags that it keeps
	solved   string
	needs    int // switches worked, at the fewest
}

// A caveState is where the player stands, and a bit for each switch.
type caveState struct {
	x, y, switches int
	solved         bool
}

// caveWalker tries single presses on the real rules.
type caveWalker struct {
	cave
	t      *testing.T
	region *world.Region
	start  *world.State
}

// press gives the state after one button, or false if that leads out of the cave unsolved.
func (w caveWalker) press(from caveState, way world.Direction, use bool) (caveState, bool) {
	state := *w.start
	state.Flags = maps.Clone(state.Flags)
	state.Place = world.Place{Map: w.entrance.Map, X: from.x, Y: from.y, Facing: way}
	for i, flag := range w.switches {
		state.Flags[flag] = from.switches >> i & 1
	}
	g, err := w.region.Play(&state, world.Setup{Playthrough: "caves"})
	if err != nil {
		w.t.Fatal(err)
	}
	g.Tick(world.Input{Walk: way, Run: true, Use: use})
	for !g.Free() && state.Flags[w.solved] == 0 {
		if g.Prompt() != nil {
			g.Answer(0)
		}
		g.Tick(world.Input{})
	}
	if state.Flags[w.solved] > 0 {
		return caveState{solved: true}, true
	}
	to := caveState{x: state.Place.X, y: state.Place.Y}
	for i, flag := range w.switches {
		to.switches |= state.Flags[flag] << i
	}
	return to, state.Place.Map == w.entrance.Map
}

// explore finds the fewest switches worked to reach each state, and what leads to each.
func (w caveWalker) explore() (worked map[caveState]int, before map[caveState][]caveState) {
	worked, before = map[caveState]int{}, map[caveState][]caveState{}
	next := []caveState{{x: w.entrance.X, y: w.entrance.Y}}
	for count := 0; len(next) > 0; count++ {
		queue := next
		for next = nil; len(queue) > 0; queue = queue[1:] {
			from := queue[0]
			if _, seen := worked[from]; seen {
				continue
			}
			worked[from] = count
			if from.solved {
				continue
			}
			for _, way := range []world.Direction{world.Up, world.Down, world.Left, world.Right} {
				to, inside := w.press(from, way, false)
				if to == from {
					to, inside = w.press(from, way, true)
				}
				if !inside {
					continue
				}
				before[to] = append(before[to], from)
				if to.solved || to.switches == from.switches {
					queue = append(queue, to)
				} else {
					next = append(next, to)
				}
			}
		}
	}
	return worked, before
}

func TestCavesHaveNoShortCutAndNoTrap(t *testing.T) {
	content := edition(t, "dawn")
	for _, c := range []cave{
		{world.Place{Map: "delve", X: 14, Y: 18}, []string{"points_red", "points_blue", "points_gold"}, "crake_delved", 6},
		{world.Place{Map: "delve_deep", X: 3, Y: 3}, []string{"mirror1", "mirror2", "mirror3", "moonspar_lit"}, "been:rime_pass", 4},
		{world.Place{Map: "drip_stair", X: 3, Y: 3}, []string{"drip_frozen"}, "been:shingle_strand", 3},
	} {
		t.Run(c.entrance.Map, func(t *testing.T) {
			creature, err := content.Rules.NewCreature("pyrondo", battle.MaxLevel, battle.DVs{})
			if err != nil {
				t.Fatal(err)
			}
			start := &world.State{
				Place: c.entrance,
				Party: []battle.Creature{creature}, Flags: map[string]int{},
				Bag: map[string]int{"shears": 1, "float_ring": 1}, Quiet: 1 << 20,
			}
			for _, thing := range content.World().Data().Maps[c.entrance.Map].Things {
				if thing.Trainer != "" {
					start.Flags["beat:"+thing.Trainer] = 1
				}
			}
			// A save from other maps would be moved out of the puzzle.
			start.Maps = NewDirect(t, content.World(), start, *seed).Adventure().State().Maps
			worked, before := caveWalker{c, t, content.World(), start}.explore()
			end := caveState{solved: true}
			if worked[end] != c.needs {
				t.Errorf("is solved with %d switches, want %d", worked[end], c.needs)
			}
			for queue := []caveState{end}; len(queue) > 0; queue = queue[1:] {
				delete(worked, queue[0])
				queue = append(queue, before[queue[0]]...)
				delete(before, queue[0])
			}
			if len(worked) > 0 {
				t.Errorf("cannot be solved from %d states: %.300s", len(worked), fmt.Sprint(worked))
			}
		})
	}
}
