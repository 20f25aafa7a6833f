package battle

import (
	"fmt"
	"slices"
)

const startingFriendship = 70

// NewCreature makes a healthy, untrained creature that knows the latest moves of its learnset.
func (r *Rules) NewCreature(species string, level int, dvs DVs) (Creature, error) {
	record, ok := r.Species(species)
	if !ok {
		return Creature{}, fmt.Errorf("there is no species %q", species)
	}
	c := Creature{Species: species, Level: level, Exp: r.ExpAt(species, level), DVs: dvs, Friendship: startingFriendship}
	for _, learnt := range record.Learnset {
		if learnt.Level <= level && !c.knows(learnt.Move) {
			c.Moves = append(c.Moves, KnownMove{ID: learnt.Move})
		}
	}
	c.Moves = c.Moves[max(0, len(c.Moves)-MaxMoves):]
	if len(c.Moves) == 0 {
		c.Moves = []KnownMove{{ID: r.data.FallbackMove}}
	}
	r.Heal(&c)
	if _, fault := r.resolve(&c); fault != nil {
		return Creature{}, fault
	}
	return c, nil
}

func (c *Creature) knows(move string) bool {
	return slices.ContainsFunc(c.Moves, func(m KnownMove) bool { return m.ID == move })
}

// Heal restores a creature's HP and PP, and cures its status.
func (r *Rules) Heal(c *Creature) {
	c.HP, c.Status = r.Stats(*c).HP, Healthy
	c.Moves = slices.Clone(c.Moves) // a copy of the creature may share them
	for i := range c.Moves {
		c.Moves[i].PP = r.fullPP(c.Moves[i].ID)
	}
}

func (r *Rules) fullPP(move string) int { return int(r.moves[r.moveIndex[move]].pp) }

// Teach gives a creature a move with full PP, in place of the one in slot, or
// in a free slot if there is none there. It reports false if the move is
// unknown, already known, or has no room.
func (r *Rules) Teach(c *Creature, move string, slot int) bool {
	taught := KnownMove{ID: move, PP: r.fullPP(move)}
	switch {
	case taught.PP == 0 || c.knows(move):
		return false
	case slot >= 0 && slot < len(c.Moves):
		c.Moves = slices.Clone(c.Moves)
		c.Moves[slot] = taught
	case len(c.Moves) < MaxMoves:
		c.Moves = append(slices.Clip(c.Moves), taught)
	default:
		return false
	}
	return true
}

// growthFifths scales the cube of a level into the experience that it needs.
func growthFifths(growth string) int {
	switch growth {
	case "fast":
		return 4
	case "medium":
		return 5
	case "slow":
		return 6
	}
	return 0
}

// ExpAt returns the experience at which a species reaches a level.
func (r *Rules) ExpAt(species string, level int) int {
	index, ok := r.speciesIndex[species]
	if !ok || level <= 1 {
		return 0
	}
	level = min(level, MaxLevel)
	return level * level * level * growthFifths(r.species[index].Growth) / 5
}

// progress is the percentage of the way from a creature's level to the next.
func (r *Rules) progress(c *Creature) int {
	from, to := r.ExpAt(c.Species, c.Level), r.ExpAt(c.Species, c.Level+1)
	if to <= from {
		return 0
	}
	return (clamp(c.Exp, from, to) - from) * 100 / (to - from)
}

// MovesAt returns the moves that a species learns on reaching exactly this level.
func (r *Rules) MovesAt(species string, level int) []string {
	record, _ := r.Species(species)
	var moves []string
	for _, learnt := range record.Learnset {
		if learnt.Level == level {
			moves = append(moves, learnt.Move)
		}
	}
	return moves
}

// GainExp adds experience, raising the creature's level and filling its free
// move slots. It returns the moves that found no room.
func (r *Rules) GainExp(c *Creature, amount int) (unlearnt []string) {
	r.addExp(c, amount)
	for r.levelUp(c) {
		_, left := r.learnForLevel(c)
		unlearnt = append(unlearnt, left...)
	}
	return unlearnt
}

func (r *Rules) addExp(c *Creature, amount int) {
	most := r.ExpAt(c.Species, MaxLevel)
	c.Exp = min(clamp(c.Exp, r.ExpAt(c.Species, c.Level), most)+clamp(amount, 0, most), most)
}

const friendshipPerLevel = 5

// levelUp raises a creature by one level, if it has the experience.
func (r *Rules) levelUp(c *Creature) bool {
	next := r.ExpAt(c.Species, c.Level+1)
	if c.Level >= MaxLevel || next == 0 || c.Exp < next {
		return false
	}
	before := r.Stats(*c).HP
	c.Level++
	c.Friendship = min(c.Friendship+friendshipPerLevel, MaxFriendship)
	r.keepWounds(c, before)
	return true
}

// keepWounds moves a standing creature's HP along with a change in its maximum.
func (r *Rules) keepWounds(c *Creature, oldMax int) {
	if c.HP > 0 {
		c.HP = max(1, c.HP+r.Stats(*c).HP-oldMax)
	}
}

func (r *Rules) learnForLevel(c *Creature) (learnt, unlearnt []string) {
	for _, move := range r.MovesAt(c.Species, c.Level) {
		if r.Teach(c, move, MaxMoves) {
			learnt = append(learnt, move)
		} else if !c.knows(move) {
			unlearnt = append(unlearnt, move)
		}
	}
	return learnt, unlearnt
}

// EvolvesByGrowth returns what a creature that has just gained a level becomes, if anything.
func (r *Rules) EvolvesByGrowth(c Creature) (into string, ok bool) {
	return r.evolution(&c, func(e Evolution) bool { return !e.Trade && e.Item == "" })
}

// EvolvesByItem returns what a creature becomes when a bag item is used on it, if anything.
func (r *Rules) EvolvesByItem(c Creature, item string) (into string, ok bool) {
	return r.evolution(&c, func(e Evolution) bool { return !e.Trade && e.Item == item && item != "" })
}

// EvolvesByTrade returns what a creature becomes on being traded, if anything.
func (r *Rules) EvolvesByTrade(c Creature) (into string, ok bool) {
	return r.evolution(&c, func(e Evolution) bool { return e.Trade && (e.Item == "" || e.Item == c.Item) })
}

func (r *Rules) evolution(c *Creature, triggered func(Evolution) bool) (into string, ok bool) {
	record, _ := r.Species(c.Species)
	for _, e := range record.Evolutions {
		if triggered(e) && c.Level >= e.Level && c.Friendship >= e.Friendship {
			return e.Into, true
		}
	}
	return "", false
}

// Evolve changes a creature's species, keeping its level and its wounds. An
// item that it held for a trade evolution is used up.
func (r *Rules) Evolve(c *Creature, into string) {
	record, _ := r.Species(c.Species)
	if slices.ContainsFunc(record.Evolutions, func(e Evolution) bool { return e.Into == into && e.Trade && e.Item == c.Item }) {
		c.Item = ""
	}
	before := r.Stats(*c).HP
	c.Species = into
	r.keepWounds(c, before)
	r.fitExp(c)
}

// fitExp brings a creature's experience within its level.
func (r *Rules) fitExp(c *Creature) {
	from := r.ExpAt(c.Species, c.Level)
	c.Exp = clamp(c.Exp, from, max(from, r.ExpAt(c.Species, c.Level+1)-1))
}

func clamp(n, low, high int) int { return max(low, min(n, high)) }
