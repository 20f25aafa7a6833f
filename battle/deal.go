package battle

import "slices"

// The most of a dealt team that may be weak to one type, and that may have one type.
const (
	mostWeakToAType = MaxParty / 2
	mostOfAType     = 2
)

// A Dealer makes the teams of random battles: final forms, at levels that even
// them out, with moves and items that suit them. Goroutines may share it.
type Dealer struct {
	rules *Rules
	pool  []candidate
}

// A candidate is a species that can be dealt.
type candidate struct {
	species    speciesID
	level      int
	weaknesses []typeID
	repertoire
}

// Dealer prepares to deal teams. levels are by species, and one that has none
// gets an estimate. It reads every learnset, so keep it for more than one deal.
func (r *Rules) Dealer(levels map[string]int) *Dealer {
	d := &Dealer{rules: r}
	forms := r.finalForms()
	for i, level := range r.dealtLevels(forms, levels) {
		c := candidate{species: forms[i], level: level, repertoire: r.repertoireOf(forms[i], level)}
		for t := range r.data.Types {
			if attack := typeID(t + 1); r.effectiveness(attack, r.species[c.species].types, false) > neutral {
				c.weaknesses = append(c.weaknesses, attack)
			}
		}
		d.pool = append(d.pool, c)
	}
	harmless := func(c candidate) bool { return len(c.attacks) == 0 }
	if armed := slices.DeleteFunc(slices.Clone(d.pool), harmless); len(armed) > 0 {
		d.pool = armed
	}
	return d
}

// finalForms are the species that do not evolve, or all if a mod has left none.
func (r *Rules) finalForms() []speciesID {
	var all, final []speciesID
	for i, s := range r.species {
		all = append(all, speciesID(i))
		if len(s.Evolutions) == 0 {
			final = append(final, speciesID(i))
		}
	}
	if len(final) == 0 {
		return all
	}
	return final
}

// Levels gives every species that can be dealt, with its level.
func (d *Dealer) Levels() map[string]int {
	levels := map[string]int{}
	for _, c := range d.pool {
		levels[d.rules.species[c.species].ID] = c.level
	}
	return levels
}

// Team deals six different species, or as many as there are. The zero Rule admits
// them. The seed decides everything, so give a battle's sides unrelated ones.
func (d *Dealer) Team(seed int) []Creature {
	dice := scrambledChance(seed, 0)
	return d.deal(func() *chance { return &dice })
}

// SecretTeam is Team with a new seed for each part. Seeds are few enough to try
// them all, so with only one the species would give away the moves and items.
func (d *Dealer) SecretTeam(seed func() int) []Creature {
	return d.deal(func() *chance { return new(scrambledChance(seed(), 0)) })
}

func (d *Dealer) deal(dice func() *chance) []Creature {
	r := d.rules
	team := make([]Creature, 0, MaxParty)
	var held []itemID
	for _, c := range d.lineUp(dice()) {
		moves := r.dealMoves(&c.repertoire, dice())
		item := r.dealItem(c, moves, held, dice())
		held = append(held, item)
		member := RentalMember{Species: r.species[c.species].ID, Level: c.level, Item: r.items[item].id}
		for _, id := range moves {
			member.Moves = append(member.Moves, r.moves[id].id)
		}
		team = append(team, r.trained(member))
	}
	return team
}

// lineUp draws species that fit together. A mod may have too few that do, and
// then those that were passed over make up the number.
func (d *Dealer) lineUp(dice *chance) []*candidate {
	const attempts = 8
	size := min(MaxParty, len(d.pool))
	var taken, passed []*candidate
	for range attempts {
		taken, passed = d.drawFitting(size, dice)
		if len(taken) == size {
			break
		}
	}
	return append(taken, passed[:size-len(taken)]...)
}

func (d *Dealer) drawFitting(size int, dice *chance) (taken, passed []*candidate) {
	left := make([]*candidate, len(d.pool))
	for i := range left {
		left[i] = &d.pool[i]
	}
	var weakTo, ofType [maxTypes]int
	for len(taken) < size && len(left) > 0 {
		c := takeOne(dice, &left)
		types := d.rules.species[c.species].types
		if slices.ContainsFunc(c.weaknesses, func(t typeID) bool { return weakTo[t] == mostWeakToAType }) ||
			slices.ContainsFunc(types[:], func(t typeID) bool { return t != 0 && ofType[t] == mostOfAType }) {
			passed = append(passed, c)
			continue
		}
		taken = append(taken, c)
		for _, t := range c.weaknesses {
			weakTo[t]++
		}
		for _, t := range types {
			ofType[t]++
		}
	}
	return taken, passed
}
