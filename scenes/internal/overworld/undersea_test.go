package overworld_test

import (
	"bytes"
	"testing"

	"linklings/battle"
	"linklings/game"
	"linklings/game/world"
)

func TestTheSeaMovesOnlyWithAnimationsOn(t *testing.T) {
	for _, animated := range []bool{true, false} {
		h, p := newGame(t, "dawn")
		h.App.Options.Animations = animated
		lead, err := p.Rules.NewCreature("kindlet", 9, battle.DVs{})
		must(t, err)
		must(t, h.scene.Resume(world.State{
			Name: "Wren", Party: []battle.Creature{lead}, Bag: map[string]int{"diving_bell": 1, "float_ring": 1},
			Place: world.Place{Map: "hearthwick", X: 22, Y: 14, Facing: world.Down},
		}, 1))
		g := h.Adventure()
		h.Hold(game.Down, func() bool { return g.State().Place.Map == "hearthwick_pond" })
		h.Until("the bell is down", g.Free)
		h.Player.Tick(3 * world.TicksPerSecond) // for the map's name to go
		before := h.Shot("undersea")
		h.Player.Tick(10)
		if moved := !bytes.Equal(before.Pix, h.Shot("undersea-later").Pix); moved != animated {
			t.Errorf("with animations %v, the water moved: %v", animated, moved)
		}
		h.Hold(game.Up, func() bool { return g.State().Place.Map == "hearthwick" })
		h.Close()
	}
}
