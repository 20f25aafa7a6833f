package pilot

import (
	"fmt"
	"maps"
	"slices"
	"strings"
	"testing"

	"linklings/game/world"
)

// A switchRoom is a puzzle that is worked by pressing A at things.
type switchRoom struct {
	start    world.Place
	switches []string // the beginnings of their ids
	exit     string
	wayBack  string // if reaching this resets the room
	fewest   int    // presses that it takes
}

// A position is a state of a switchRoom, and where it can lead.
type position struct {
	state   *world.State
	presses int
	next    []*position
	free    bool // the player can walk out
}

func (p *position) escapes(seen map[*position]bool) bool {
	seen[p] = true
	return p.free || slices.ContainsFunc(p.next, func(next *position) bool { return !seen[next] && next.escapes(seen) })
}

// switchFlags names the state of the room's switches.
func switchFlags(s *world.State) string {
	flags := maps.Clone(s.Flags)
	maps.DeleteFunc(flags, func(flag string, value int) bool {
		return value == 0 || flag[0] != '_' && !strings.HasPrefix(flag, "millrace_turned")
	})
	return fmt.Sprint(flags)
}

// explore presses every switch from every position, saving and loading between presses.
func (room switchRoom) explore(v *visitor) (all []*position, fewest int) {
	things := slices.Sorted(maps.Keys(v.region.Data().Maps[room.start.Map].Things))
	things = slices.DeleteFunc(things, func(id string) bool {
		return !slices.ContainsFunc(room.switches, func(start string) bool { return strings.HasPrefix(id, start) })
	})
	reaches := func(place string) bool { _, found := v.Adventure().Route(place); return found }
	leaves := func(leg world.Leg) bool { return leg.Map != room.start.Map && leg.Map != "tide_mill_culverts" }
	outOfReach := func(id string) bool {
		legs, found := v.Adventure().Route(room.start.Map + "." + id)
		return !found || slices.ContainsFunc(legs, leaves)
	}
	all = []*position{{state: v.Adventure().State().Clone()}}
	known := map[string]*position{}
	for i := 0; i < len(all); i++ {
		from := all[i]
		v.load(from.state)
		solved := reaches(room.exit)
		from.free = solved || reaches(room.wayBack)
		if solved && fewest == 0 {
			fewest = from.presses
		}
		for _, id := range slices.DeleteFunc(slices.Clone(things), outOfReach) {
			v.load(from.state)
			state := v.call(room.start.Map + "." + id)
			key := id + switchFlags(state)
			if known[key] == nil {
				known[key] = &position{state: state.Clone(), presses: from.presses + 1}
				all = append(all, known[key])
			}
			from.next = append(from.next, known[key])
		}
	}
	return all, fewest
}

func TestSamphiresPuzzlesHaveNoShortCutAndNoTrap(t *testing.T) {
	at := func(mapID string, x, y int) world.Place { return world.Place{Map: mapID, X: x, Y: y, Facing: world.Up} }
	for _, room := range []switchRoom{
		{start: at("samphire_garden", 4, 4), switches: []string{"paddle", "far_paddle"}, exit: "samphire_outfalls.diver", fewest: 2},
		{start: at("tide_mill", 7, 12), switches: []string{"sluice_"}, exit: "tide_mill_rockers.foot", fewest: 3},
		{start: at("tide_mill_rockers", 5, 16), switches: []string{"rocker_"}, exit: "tide_mill_cisterns.foot", fewest: 4},
		{start: at("tide_mill_cisterns", 5, 16), switches: []string{"rocker_"}, exit: "tide_mill_pumps.foot", fewest: 5},
		{start: at("thorn_hall", 10, 18), switches: []string{"pot_"}, exit: "thorn_hall.bryony", wayBack: "thorn_hall.door", fewest: 5},
	} {
		v := afterTheEnding(t, "dawn")
		state := v.Adventure().State()
		state.Place, state.Badges, state.Bag = room.start, nil, map[string]int{"diving_bell": 1}
		v.Reload()
		all, fewest := room.explore(v)
		if fewest != room.fewest {
			t.Errorf("%s takes %d presses, want %d", room.start.Map, fewest, room.fewest)
		}
		for _, p := range all {
			if !p.escapes(map[*position]bool{}) {
				t.Errorf("a player is shut in at %v, with %s", p.state.Place, switchFlags(p.state))
			}
		}
	}
}

func TestTheBellOpensFourPlacesInRoundvale(t *testing.T) {
	v := afterTheEnding(t, "dawn")
	maps.Copy(v.Adventure().State().Flags, map[string]int{"crake_delved": 1, "moonspar_lit": 1})
	prizes := []string{"hearthwick_pond.coins", "strand_bottom.takings", "delve_sump.cart", "mere_bottom.sleeper"}
	for _, place := range prizes {
		if _, found := v.Adventure().Route(place); found {
			t.Errorf("%s can be reached without the bell", place)
		}
	}
	v.Adventure().State().Bag["diving_bell"] = 1
	v.call(prizes...)
	state := v.call("mere_bottom.star_ring", "hearthwick.landing")
	if state.Bag["amber_bead"] != 5 || state.Bag["star_ring"] != 1 || state.Party[len(state.Party)-1].Species != "sploop" {
		t.Errorf("came home with %v and %s", state.Bag, v.pilot.Team())
	}
}

func TestSamphiresQuestsCanBeFinished(t *testing.T) {
	v := afterTheEnding(t, "dusk")
	state := v.Adventure().State()
	maps.Copy(state.Flags, map[string]int{"samphire_asked": 1, "been:samphire_outfalls": 1})
	state.Place, state.Bag["diving_bell"] = world.Place{Map: "samphire", X: 17, Y: 9, Facing: world.Down}, 1
	v.Reload()
	for _, goal := range []string{"hedge_ask", "hedge_look", "hedge_tell", "bottles_seek", "bottles_deliver"} {
		state = v.call(v.region.Data().Goals[goal].Route...)
	}
	if state.Flags["hedge_done"] == 0 || state.Flags["bottles_done"] == 0 {
		t.Errorf("the flags are %v", state.Flags)
	}
}
