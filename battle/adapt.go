package battle

import (
	"cmp"
	"slices"
)

// Adapt changes a rented or a bot's team as little as it takes to keep a rule:
// its size and levels, and whatever is banned. A rule may leave no team to be
// had, so check the one that comes back.
func (r *Rules) Adapt(team []Creature, rule Rule) []Creature {
	size := cmp.Or(rule.PartySize, len(team))
	wanted := team[:min(len(team), size)]
	var adapted []Creature
	for slot := range size {
		member, ok := Creature{Level: rentalLevel}, false
		if slot < len(wanted) {
			member, ok = r.adaptMember(wanted[slot], rule)
		}
		if !ok || rule.UniqueSpecies && hasSpecies(adapted, member.Species) {
			member, ok = r.standIn(member, slices.Concat(adapted, wanted), rule)
		}
		if ok {
			adapted = append(adapted, member)
		}
	}
	return adapted
}

func hasSpecies(team []Creature, species string) bool {
	return slices.ContainsFunc(team, func(c Creature) bool { return c.Species == species })
}

// adaptMember fails for a species that is banned, or is left without a move.
func (r *Rules) adaptMember(c Creature, rule Rule) (Creature, bool) {
	species, known := r.speciesIndex[c.Species]
	if !known || rule.BannedSpecies.Has(c.Species) {
		return c, false
	}
	if rule.ForceLevel == 0 {
		c.Level = clamp(c.Level, rule.MinLevel, cmp.Or(rule.MaxLevel, MaxLevel))
	}
	if r.itemBan(c.Item, rule) != "" {
		c.Item = ""
	}
	count := cmp.Or(len(c.Moves), MaxMoves)
	c.Moves = slices.DeleteFunc(slices.Clone(c.Moves), func(m KnownMove) bool {
		return r.moveBan(m.ID, rule) != "" || !r.canKnow(species, c.Level, m.ID)
	})
	if len(c.Moves) < count {
		spare := r.spareMoves(species, &c, rule)
		c.Moves = append(c.Moves, spare[:min(len(spare), count-len(c.Moves))]...)
	}
	c.Built = c.Built && !rule.NoBuilt
	r.fitExp(&c)
	r.Heal(&c)
	return c, len(c.Moves) > 0
}

// spareMoves lists the allowed moves that a creature could add, best first: the
// strongest attack of each type that it lacks, other attacks, and the rest.
func (r *Rules) spareMoves(species speciesID, c *Creature, rule Rule) []KnownMove {
	var covered [maxTypes]bool
	for _, m := range c.Moves {
		known := &r.moves[r.moveIndex[m.ID]]
		covered[known.typ] = covered[known.typ] || r.steadyPower(known) > 0
	}
	var fresh, repeated []string
	for _, a := range r.repertoireOf(species, c.Level).attacks {
		switch id := r.moves[a.move].id; {
		case r.moveBan(id, rule) != "":
		case covered[a.typ]:
			repeated = append(repeated, id)
		default:
			fresh, covered[a.typ] = append(fresh, id), true
		}
	}
	moves := slices.Clone(c.Moves)
	for _, id := range slices.Concat(fresh, repeated, r.LegalMoves(c.Species, c.Level)) {
		if r.moveBan(id, rule) == "" && !slices.ContainsFunc(moves, func(m KnownMove) bool { return m.ID == id }) {
			moves = append(moves, KnownMove{ID: id})
		}
	}
	return moves[len(c.Moves):]
}

// standIn makes a creature to take another's place. It prefers a species that
// is not taken, then a final form, then one with a type in common.
func (r *Rules) standIn(replaced Creature, taken []Creature, rule Rule) (Creature, bool) {
	like, _ := r.Species(replaced.Species)
	merit := func(s Species) (points int) {
		alike := slices.ContainsFunc(s.Types, func(t string) bool { return slices.Contains(like.Types, t) })
		for _, has := range []bool{!hasSpecies(taken, s.ID), len(s.Evolutions) == 0, alike} {
			points *= 2
			if has {
				points++
			}
		}
		return points
	}
	candidates := slices.Clone(r.data.Species)
	slices.SortStableFunc(candidates, func(a, b Species) int { return merit(b) - merit(a) })
	for _, s := range candidates {
		if rule.UniqueSpecies && hasSpecies(taken, s.ID) {
			continue
		}
		member, ok := r.adaptMember(r.trained(RentalMember{Species: s.ID, Level: replaced.Level, Item: replaced.Item}), rule)
		if ok {
			return member, true
		}
	}
	return Creature{}, false
}
