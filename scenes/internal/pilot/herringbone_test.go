package pilot

import (
	"flag"
	"fmt"
	"maps"
	"slices"
	"strings"
	"testing"

	"linklings/battle"
	"linklings/game/world"
	"linklings/loader"
)

var positionEvery = flag.Int("position-every", 50, "follow the route from one in so many positions of Herringbone's puzzles")

// finishedSave is 1.0.0's champion, with some more flags set.
func finishedSave(t *testing.T, flags string) *world.State {
	t.Helper()
	states := releasedStates(t, "dawn")
	state := states[len(states)-1]
	for name := range strings.FieldsSeq(flags) {
		state.Flags[name] = 1
	}
	return state
}

func pilotOf(t *testing.T, content *loader.Content, state *world.State) *Pilot {
	t.Helper()
	return &Pilot{Hands: NewDirect(t, content.World(), state, *seed), Rules: content.Rules, Starter: "kindlet", Patience: 12}
}

func playUntil(t *testing.T, p *Pilot, wanted string) {
	t.Helper()
	for p.Adventure().State().Flags[wanted] == 0 {
		if err := p.Next(); err != nil {
			t.Fatal(err)
		}
	}
}

func TestAFinishedSaveSailsStraightToTheTidingsAndBack(t *testing.T) {
	state := finishedSave(t, "")
	delete(state.Flags, "met_hengeist")
	delete(state.Flags, "beat:dabble")
	p := pilotOf(t, edition(t, "dawn"), state)
	g := p.Adventure()
	if id, _ := g.Goal(); id != "tid_summons" {
		t.Fatalf("the next goal is %s", id)
	}
	playUntil(t, p, "tid_landed")
	if g.State().Bag["tid_tow_rope"] != 1 {
		t.Error("there is no Tow Rope")
	}
	for _, far := range []string{"saltloop.landing", "herringbone.landing"} {
		if arrived, err := p.goTo(far, func() bool { return false }); !arrived || err != nil {
			t.Errorf("the packet does not lead to %s: %v", far, err)
		}
	}
}

func TestAYoungCatchJoinsTheTeamWithinAHandfulOfBattles(t *testing.T) {
	const handful, near = 6, 5
	content := edition(t, "dawn")
	p := pilotOf(t, content, finishedSave(t, ""))
	playUntil(t, p, "tid_landed")
	young, err := content.Rules.NewCreature("limpip", 17, battle.DVs{})
	if err != nil {
		t.Fatal(err)
	}
	state, began := p.Adventure().State(), p.Battles
	young.ID = "young"
	state.Party[len(state.Party)-1] = young
	for {
		best := slices.MaxFunc(state.Party, func(a, b battle.Creature) int { return a.Level - b.Level })
		young = state.Party[slices.IndexFunc(state.Party, func(c battle.Creature) bool { return c.ID == "young" })]
		if fought := p.Battles - began; fought > handful {
			t.Fatalf("after %d battles the team is %s", fought, p.Team())
		} else if best.Level-young.Level <= near {
			t.Logf("after %d battles the team is %s", fought, p.Team())
			return
		}
		if err := p.Next(); err != nil {
			t.Fatal(err)
		}
	}
}

// TestHerringbonesPuzzlesCanBeFinishedFromAnywhere presses every button in every
// position of each room, and has the goal's route followed from a sample of those.
func TestHerringbonesPuzzlesCanBeFinishedFromAnywhere(t *testing.T) {
	content := edition(t, "dawn")
	base := finishedSave(t, "tid_heard tid_sailed tid_landed herring_inch herring_kite herring_line_over herring_tipped")
	for id := range content.World().Data().Trainers {
		base.Flags["beat:"+id] = 1
	}
	base.Party = base.Party[:1]
	base = pilotOf(t, content, base).Adventure().State() // or the player would be moved out of the puzzle
	for _, room := range []struct {
		door world.Place
		done string
	}{
		{world.Place{Map: "punctual_deck", X: 6, Y: 12}, "been:punctual_hold"},
		{world.Place{Map: "punctual_hold", X: 4, Y: 12}, "been:punctual_saloon"},
		{world.Place{Map: "punctual_saloon", X: 12, Y: 12}, "been:punctual_fore herring_log herring_ear1 herring_ear2 herring_ear3 herring_named"},
		{world.Place{Map: "herringbone_hall", X: 7, Y: 18}, ""},
	} {
		base.Place = room.door
		base.Place.Facing = world.Up
		positions := positionsFrom(t, content, base)
		if len(positions) < 40 {
			t.Errorf("%s has only %d positions", room.door.Map, len(positions))
		}
		// A route that is not there is sought through both regions, which is slow.
		for i, name := range slices.Sorted(maps.Keys(positions)) {
			if i%*positionEvery == 0 && !followsItsRoute(t, pilotOf(t, content, positions[name])) {
				t.Errorf("no way on from %s", name)
			}
		}
		for name := range strings.FieldsSeq(room.done) {
			base.Flags[name] = 1
		}
	}
}

func positionsFrom(t *testing.T, content *loader.Content, start *world.State) map[string]*world.State {
	t.Helper()
	found := map[string]*world.State{}
	for queue := []*world.State{start}; len(queue) > 0; queue = queue[1:] {
		s := queue[0]
		name := fmt.Sprint(s.Place.Map, " ", s.Place.X, s.Place.Y, s.Flags["_list"], s.Flags["_wind"])
		if found[name] != nil || s.Place.Map != start.Place.Map {
			continue
		}
		found[name] = s.Clone()
		for _, way := range []world.Direction{world.Up, world.Down, world.Left, world.Right} {
			p := pilotOf(t, content, s.Clone())
			if !p.Walk(world.Leg{Way: way}) {
				p.Walk(world.Leg{Way: way, Use: true})
			}
			if prompt := p.Adventure().Prompt(); prompt != nil {
				continue // only a person or a notice
			}
			if err := p.Settle(); err != nil {
				t.Fatal(err)
			}
			queue = append(queue, p.Adventure().State())
		}
	}
	return found
}

// followsItsRoute tells whether the goal's switches, pressed in order, open the way to its end.
func followsItsRoute(t *testing.T, p *Pilot) bool {
	t.Helper()
	g := p.Adventure()
	_, goal := g.Goal()
	room, end := g.State().Place.Map, goal.Route[len(goal.Route)-1]
	for range maxAttempts - 1 {
		for _, place := range goal.Route {
			switch _, open := g.Route(place); {
			case !open || !strings.HasPrefix(place, room):
			case place == end:
				return true
			default:
				if _, err := p.goTo(place, func() bool { return false }); err != nil {
					t.Fatal(err)
				}
			}
		}
	}
	return false
}
