package world

import (
	"fmt"
	"slices"

	"linklings/battle"
)

// Difficulty is how hard the story's trainers are to beat.
type Difficulty string

// The difficulties. A save that names none is on Normal.
const (
	Easy   Difficulty = "easy"
	Normal Difficulty = ""
	Hard   Difficulty = "hard"
)

// Difficulties lists them, easiest first.
func Difficulties() []Difficulty { return []Difficulty{Easy, Normal, Hard} }

// UnmarshalText refuses a name that is not a difficulty's.
func (d *Difficulty) UnmarshalText(text []byte) error {
	if !slices.Contains(Difficulties(), Difficulty(text)) {
		return fmt.Errorf("%.20q is not a difficulty", text)
	}
	*d = Difficulty(text)
	return nil
}

func (d Difficulty) strength(smart bool) battle.Strength {
	switch {
	case d == Hard && smart:
		return battle.Master
	case d == Hard, d == Normal && smart:
		return battle.Skilled
	}
	return battle.Novice
}

// raise makes a trainer's creature weaker or better trained than its record says.
func (d Difficulty) raise(c *battle.Creature) {
	const trainingPerLevel = 100
	switch d {
	case Easy:
		c.Level -= (c.Level + 2) / 10
	case Hard:
		training := trainingPerLevel * c.Level
		c.StatExp = battle.StatExp{HP: training, Atk: training, Def: training, Spe: training, Spc: training}
	}
}

// LevelCap gives the highest level at which the player's creatures fight and to
// which they grow, and the trainer whose defeat raises it. With no cap it gives
// battle.MaxLevel and no trainer.
func (g *Adventure) LevelCap() (level int, trainer string) {
	level = battle.MaxLevel
	if g.state.Difficulty != Hard {
		return level, ""
	}
	for _, id := range g.caps {
		best := slices.MaxFunc(g.teams[id], func(a, b member) int { return a.level - b.level })
		if !g.beaten(id) && g.holds(g.state, g.capsIf[id]) && best.level < level {
			level, trainer = best.level, id
		}
	}
	return level, trainer
}

// cappedParty copies the party, with any creature that is past the cap brought down to it.
func (g *Adventure) cappedParty(levelCap int) []battle.Creature {
	party := cloneCreatures(g.state.Party)
	for i := range party {
		if party[i].Level > levelCap {
			g.relevel(&party[i], levelCap, g.rules.ExpAt(party[i].Species, levelCap))
		}
	}
	return party
}

// uncappedParty gives back the levels that cappedParty took from those who have fought.
func (g *Adventure) uncappedParty(fought []battle.Creature, levelCap int) []battle.Creature {
	entered := g.cappedParty(levelCap)
	for i, own := range g.state.Party[:min(len(fought), len(entered))] {
		if own.Level <= levelCap {
			continue
		}
		unhurt := fought[i].HP == entered[i].HP
		g.relevel(&fought[i], own.Level, own.Exp)
		if unhurt {
			fought[i].HP = own.HP // rounding twice must not heal it
		}
	}
	return fought
}

// relevel keeps the share of its HP that a creature has left.
func (g *Adventure) relevel(c *battle.Creature, level, exp int) {
	was := g.rules.Stats(*c).HP
	c.Level, c.Exp = level, exp
	c.HP = (c.HP*g.rules.Stats(*c).HP + was - 1) / was
}

// mayGrow tells whether a creature can gain a level.
func (g *Adventure) mayGrow(c battle.Creature) bool {
	levelCap, _ := g.LevelCap()
	return c.Level < levelCap
}
