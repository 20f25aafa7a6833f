package world

import (
	"slices"
	"strconv"

	"linklings/battle"
)

// Both are levels below the best in the party. Towing stops well short of where it starts
// again, so that a straggler is not hauled after every level that the best gains.
const (
	towedFrom = 6
	towedTo   = 3
)

// towing names an item in the bag that tows just now, if there is one.
func (g *Adventure) towing() (item string, found bool) {
	for _, stock := range g.Bag() {
		if g.data.Items[stock.ID].Tows != "" && g.holds(g.state, g.uses[stock.ID].tows) {
			return stock.ID, true
		}
	}
	return "", false
}

// towStragglers follows a win. It brings each standing creature that is far behind the
// party's best halfway up to it, and a last few levels at once.
func (g *Adventure) towStragglers() {
	const leastLevels = 6
	item, found := g.towing()
	if !found {
		return
	}
	best := slices.MaxFunc(g.state.Party, func(a, b battle.Creature) int { return a.Level - b.Level }).Level
	levelCap, _ := g.LevelCap()
	aim := min(best-towedTo, levelCap)
	for slot, c := range g.state.Party {
		if conscious(c) && !g.state.Rests(c) && c.Level <= best-towedFrom && c.Level < aim {
			level := min(aim, c.Level+max(leastLevels, (aim-c.Level+1)/2))
			g.then(func() { g.tow(slot, level, item) })
		}
	}
}

func (g *Adventure) tow(slot, level int, item string) {
	c := &g.state.Party[slot]
	before := g.rules.Stats(*c)
	unlearnt := g.rules.GainExp(c, g.rules.ExpAt(c.Species, level)-c.Exp)
	g.sound("level")
	growth := &battle.Growth{From: before, To: g.rules.Stats(*c)}
	g.put(Prompt{Kind: Say, Key: "tow.level", Args: []string{"id", item, "level", strconv.Itoa(c.Level)}, Creature: c, Growth: growth}, nil)
	for _, move := range unlearnt {
		g.teach(slot, move, nil)
	}
	g.grow(slot)
}
