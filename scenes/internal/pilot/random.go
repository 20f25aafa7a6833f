package pilot

import (
	"math/rand/v2"

	"linklings/battle"
	"linklings/game/world"
)

// Mash is the random player's one press: a button held for a moment, or
// anything that a menu or a prompt would let it ask for, allowed or not.
func Mash(g *world.Adventure, random *rand.Rand) {
	some := func() int { return random.IntN(8) - 1 }
	item := func(stock []world.Stock) string {
		if len(stock) == 0 {
			return ""
		}
		return stock[random.IntN(len(stock))].ID
	}
	slot := func() world.Slot { return world.Slot{Box: random.IntN(3) - 1, Index: some()} }
	// Refusals are part of the game, so errors are of no interest here.
	switch prompt, roll := g.Prompt(), random.IntN(200); {
	case roll == 0:
		_ = g.Use(item(g.Bag()), some())
	case roll == 1:
		_ = g.Hold(item(g.Bag()), some())
	case roll == 2, prompt != nil && prompt.Kind == world.Boxes && roll < 150:
		_ = g.Move(slot(), slot())
	case roll == 3 && random.IntN(20) == 0:
		marks := g.Landmarks()
		_ = g.Travel(marks[random.IntN(len(marks))].Map)
	case prompt == nil && roll < 40:
		g.Tick(world.Input{Use: true})
	case prompt == nil:
		in := world.Input{Walk: [...]world.Direction{world.Up, world.Down, world.Left, world.Right}[roll%4], Run: roll > 70}
		for range 1 + random.IntN(24) {
			g.Tick(in)
		}
	case prompt.Kind == world.Boxes && roll < 155:
		_ = g.Release(slot())
	case prompt.Kind == world.Shopping && roll < 80:
		_ = g.Buy(item(g.Wares()), some())
	case prompt.Kind == world.Shopping && roll < 150:
		_ = g.Sell(item(g.Bag()), some())
	case prompt.Kind == world.Nickname && roll < 100:
		g.Name("Pip")
	case prompt.Kind != world.Battle || prompt.Encounter.Over():
		g.Answer(some())
	case roll < 20:
		_ = prompt.Encounter.Run()
	case roll < 40:
		_ = prompt.Encounter.Use(item(g.Bag()), some())
	case roll < 70:
		_ = prompt.Encounter.Choose(battle.SwitchTo(some()))
	case roll < 80:
		_ = prompt.Encounter.Choose(battle.Auto)
	default:
		_ = prompt.Encounter.Choose(battle.UseMove(random.IntN(battle.MaxMoves)))
	}
}
