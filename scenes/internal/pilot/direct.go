package pilot

import (
	"encoding/json"
	"testing"

	"linklings/game/world"
)

// Direct is hands that work the rules with no screen. A refusal fails the test.
type Direct struct {
	t      testing.TB
	region *world.Region
	seed   uint64
	game   *world.Adventure
}

// NewDirect plays on from a copy of a state, made as a save and a load would.
func NewDirect(t testing.TB, region *world.Region, state *world.State, seed uint64) *Direct {
	d := &Direct{t: t, region: region, seed: seed}
	d.load(state)
	return d
}

func (d *Direct) load(state *world.State) {
	stored, err := json.Marshal(state)
	d.must(err)
	var loaded world.State
	d.must(json.Unmarshal(stored, &loaded))
	d.seed += 1 << 32
	d.game, err = d.region.Play(&loaded, world.Setup{Seed: d.seed})
	d.must(err)
}

func (d *Direct) must(err error) {
	if err != nil {
		d.t.Helper()
		d.t.Fatalf("at %v: %v", d.game.State().Place, err)
	}
}

// Reload saves, quits and continues.
func (d *Direct) Reload() { d.load(d.game.State()) }

// Adventure implements Hands.
func (d *Direct) Adventure() *world.Adventure { return d.game }

// Tick implements Hands.
func (d *Direct) Tick(in world.Input) { d.game.Tick(in) }

// Answer implements Hands.
func (d *Direct) Answer(n int) { d.game.Answer(n) }

// Buy implements Hands.
func (d *Direct) Buy(item string, count int) { d.must(d.game.Buy(item, count)) }

// Use implements Hands.
func (d *Direct) Use(item string, slot int) { d.must(d.game.Use(item, slot)) }

// Act implements Hands.
func (d *Direct) Act(e *world.Encounter, a Action) {
	if a.Item != "" {
		d.must(e.Use(a.Item, a.Slot))
	} else {
		d.must(e.Choose(a.Choice))
	}
}
