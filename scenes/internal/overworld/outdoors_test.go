package overworld_test

import (
	"testing"

	"linklings/battle"
	"linklings/game"
	"linklings/game/world"
)

func TestFishingWithAFollower(t *testing.T) {
	h, p := newGame(t, "dawn")
	lead, err := p.Rules.NewCreature("kindlet", 9, battle.DVs{})
	must(t, err)
	must(t, h.scene.Resume(world.State{
		Name: "Wren", Party: []battle.Creature{lead}, Bag: map[string]int{"hazel_rod": 1}, Flags: map[string]int{"starter": 1},
		Place: world.Place{Map: "hearthwick", X: 14, Y: 13, Facing: world.Down},
	}, 1))
	g := h.Adventure()
	h.Hold(game.Up, func() bool { return g.State().Place.Y == 11 })
	h.Shot("follower-north")
	h.Hold(game.Right, func() bool { return g.State().Place.X == 20 })
	h.Shot("follower-walking")
	h.Until("Wren stands", g.Free)
	h.Hold(game.Left, func() bool { return g.State().Place.Facing == world.Left })
	h.Tap(game.Confirm)
	h.See("Kindlet ")
	h.Player.Tick(40)
	h.Shot("follower-greeted")
	must(t, p.Settle())

	h.Hold(game.Down, func() bool { return g.State().Place.Facing == world.Down })
	h.Tap(game.Confirm)
	h.Until("the float is out", g.Fishing)
	h.Shot("fishing")
	h.See("It got away")
}
