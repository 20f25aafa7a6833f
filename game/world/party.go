package world

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"strconv"

	"linklings/battle"
)

func (g *Adventure) create(m member, random *rand.Rand) battle.Creature {
	roll := func() int { return random.IntN(battle.MaxDV + 1) }
	c, err := g.rules.NewCreature(m.species, m.level, battle.DVs{Atk: roll(), Def: roll(), Spe: roll(), Spc: roll()})
	if err != nil {
		panic(fmt.Errorf("a creature that Compile accepted: %w", err))
	}
	if m.moves != nil {
		c.Moves = nil
		for _, move := range m.moves {
			c.Moves = append(c.Moves, battle.KnownMove{ID: move})
		}
		g.rules.Heal(&c)
	}
	c.Item = m.item
	return c
}

func (g *Adventure) heal() {
	for _, c := range g.state.Creatures() {
		if !g.state.Rests(*c) {
			g.rules.Heal(c)
		}
	}
	g.hooks.Notify(g.state, "heal")
}

func (g *Adventure) gift(m member, id string) {
	c := g.create(m, g.random)
	g.sound("item")
	g.tellOf(&c, "world.gift")
	if !g.state.Caught[c.Species] {
		g.tellOf(&c, "world.catalogued")
	}
	g.addCreature(c, id)
}

// keepCatch opens the page of a species that is new, and adds the creature.
func (g *Adventure) keepCatch(c battle.Creature, id string) {
	if !g.state.Caught[c.Species] {
		g.tellOf(&c, "world.catalogued")
		g.then(func() { g.state.Record(c.Species) })
		g.put(Prompt{Kind: Page, Subject: c.Species}, nil)
	}
	g.addCreature(c, id)
}

// addCreature makes a creature the player's own, and offers to name it.
func (g *Adventure) addCreature(c battle.Creature, id string) {
	c.ID, c.Trainer, c.TrainerID = id, g.state.Name, g.state.Trainer
	g.confirm(Prompt{Key: "world.nickname", Creature: &c}, func(yes bool) {
		if yes {
			g.put(Prompt{Kind: Nickname, Creature: &c}, nil)
		}
	})
	g.then(func() {
		if box := g.state.Add(c); box >= 0 {
			g.tellOf(&c, "world.boxed", "box", strconv.Itoa(box+1))
		}
	})
}

// pick asks for a party member, and sets "yes" if one is chosen.
func (g *Adventure) pick(key string, chosen func(slot int)) {
	g.put(Prompt{Kind: PickCreature, Key: key}, func(slot int) {
		if g.setFlag("_yes", one(slot != Cancel)); slot != Cancel {
			chosen(slot)
		}
	})
}

// swap trades with a townsperson, level for level.
func (g *Adventure) swap(want, offer string) {
	g.pick("world.pick.swap", func(slot int) {
		mine := g.state.Party[slot]
		switch {
		case mine.Species != want:
			g.tell("world.swap.wrong", "id", want)
		case g.inTrade(mine):
			g.tell(string(errInTrade))
		default:
			question := Prompt{Key: "world.swap.sure", Args: []string{"id", offer}, Creature: &mine, Irreversible: []bool{true, false}}
			g.confirm(question, func(yes bool) {
				if yes {
					g.exchange(slot, offer)
				}
			})
		}
		g.setFlag("_yes", 0)
	})
}

// exchange gives a party member away for a new creature, and sets "yes".
func (g *Adventure) exchange(slot int, offer string) {
	mine := g.state.Party[slot]
	theirs := g.create(member{species: offer, level: mine.Level}, g.random)
	theirs.ID, theirs.TrainerID = g.takeID(swapOffer(offer)), 1+g.random.IntN(65535)
	g.stock(mine.Item, 1)
	g.state.Party[slot] = g.state.Own(theirs)
	g.state.Record(offer)
	g.setFlag("_yes", 1)
	g.sound("trade")
	g.tellOf(&mine, "world.swap.done", "id", offer)
	if into, ok := g.rules.EvolvesByTrade(theirs); ok {
		g.evolve(slot, into, nil)
	}
}

func (g *Adventure) inTrade(c battle.Creature) bool {
	return g.setup.InTrade != nil && g.setup.InTrade(c.ID)
}

func knows(c *battle.Creature, move string) bool {
	return slices.ContainsFunc(c.Moves, func(m battle.KnownMove) bool { return m.ID == move })
}

// teach has a party member learn a move, asking which to forget if need be.
func (g *Adventure) teach(slot int, move string, learnt func()) {
	g.then(func() {
		c := &g.state.Party[slot]
		learn := func(place int) {
			g.rules.Teach(c, move, place)
			g.sound("level")
			g.tellOf(c, "world.learn.done", "move", move)
			if learnt != nil {
				learnt()
			}
		}
		if knows(c, move) {
			return
		}
		if len(c.Moves) < battle.MaxMoves {
			learn(len(c.Moves))
			return
		}
		question := Prompt{Kind: PickMove, Key: "world.learn.forget", Args: []string{"move", move}, Creature: c, Subject: move}
		for _, known := range c.Moves {
			question.Options = append(question.Options, known.ID)
		}
		g.tellOf(c, "world.learn.full", "move", move)
		g.put(question, func(place int) {
			if place == Cancel {
				g.tellOf(c, "world.learn.not", "move", move)
			} else {
				learn(place)
			}
		})
	})
}

// relearn offers the moves that a creature's species has learnt by its level.
func (g *Adventure) relearn() {
	g.pick("world.pick.relearn", func(slot int) {
		g.setFlag("_yes", 0)
		c := &g.state.Party[slot]
		species, _ := g.rules.Species(c.Species)
		var moves []string
		for _, m := range species.Learnset {
			if m.Level <= c.Level && !knows(c, m.Move) && !slices.Contains(moves, m.Move) {
				moves = append(moves, m.Move)
			}
		}
		if moves == nil {
			g.tellOf(c, "world.learn.nothing")
			return
		}
		g.put(Prompt{Kind: PickMove, Key: "world.learn.which", Creature: c, Options: moves}, func(n int) {
			if n != Cancel {
				g.teach(slot, moves[n], func() { g.setFlag("_yes", 1) })
			}
		})
	})
}

// grow evolves a party member whose new level allows it.
func (g *Adventure) grow(slot int) {
	g.then(func() {
		if into, ok := g.rules.EvolvesByGrowth(g.state.Party[slot]); ok {
			g.evolve(slot, into, nil)
		}
	})
}

func (g *Adventure) evolve(slot int, into string, evolved func()) {
	c := &g.state.Party[slot]
	before := *c
	g.put(Prompt{Kind: Evolve, Creature: &before, Subject: into}, func(n int) {
		if n == Cancel {
			g.tellOf(c, "world.evolve.stopped")
			return
		}
		g.rules.Evolve(c, into)
		g.state.Record(into)
		if evolved != nil {
			evolved()
		}
		for _, move := range g.rules.MovesAt(into, c.Level) {
			g.teach(slot, move, nil)
		}
	})
}
