package club

import (
	"testing"

	"linklings/assets"
	"linklings/game/world"
)

func TestEveryTownHasAClub(t *testing.T) {
	for _, name := range assets.Editions() {
		region, towns := edition(t, name).World(), 0
		for town, m := range region.Data().Maps {
			if m.Landing == "" {
				continue
			}
			towns++
			counter := world.Place{Map: town + "_lodge", X: 10, Y: 4, Facing: world.Up}
			g, err := region.Play(&world.State{Name: "Ann", Place: counter}, world.Setup{})
			must(t, err)
			if _, ok := g.Route(town + "." + m.Landing); !ok || g.State().Place != counter {
				t.Errorf("%s, %s: no way between the lodge and the street", name, town)
			}
			if !opensTheClub(g) {
				t.Errorf("%s, %s: nobody at the counter opens the club", name, town)
			}
		}
		if towns == 0 {
			t.Errorf("%s has no towns", name)
		}
	}
}

// opensTheClub talks to whoever the player faces.
func opensTheClub(g *world.Adventure) bool {
	for range 10 * world.TicksPerSecond {
		switch prompt := g.Prompt(); {
		case prompt == nil:
			g.Tick(world.Input{Use: true})
		case prompt.Kind == world.Link:
			return true
		default:
			g.Answer(0)
		}
	}
	return false
}
