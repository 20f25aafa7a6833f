package overworld_test

import (
	"os"
	"path/filepath"
	"testing"

	"linklings/battle"
	"linklings/game"
	"linklings/game/world"
	"linklings/scenes/internal/drive"
)

func TestFishingWithAFollower(t *testing.T) {
	dir := t.TempDir()
	must(t, os.CopyFS(filepath.Join(dir, "mods", "pond"), os.DirFS("testdata/pond")))
	h, p := newGame(t, "dawn", drive.Dir(dir))
	lead, err := p.Rules.NewCreature("kindlet", 9, battle.DVs{})
	must(t, err)
	must(t, h.scene.Resume(world.State{
		Name: "Wren", Party: []battle.Creature{lead}, Bag: map[string]int{"hazel_rod": 1},
		Place: world.Place{Map: "pond", Y: 2, Facing: world.Down},
	}, 1))
	g := h.Adventure()
	h.Hold(game.Up, func() bool { return g.State().Place.Y == 0 })
	h.Shot("follower-north")
	h.Hold(game.Right, func() bool { return g.State().Place.X == 3 })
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
