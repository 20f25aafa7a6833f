package battle

import (
	"cmp"
	"slices"
)

const rentalLevel = 50

// Rent makes a rental's creatures. A refusal is a *TeamError.
func (r *Rules) Rent(rental Rental) ([]Creature, error) {
	team := make([]Creature, len(rental.Members))
	for i, member := range rental.Members {
		team[i] = r.trained(member)
	}
	if err := r.CheckTeam(team, Rule{}); err != nil {
		return nil, err
	}
	return team, nil
}

func fullyTrained() Creature {
	return Creature{
		Friendship: MaxFriendship,
		DVs:        DVs{Atk: MaxDV, Def: MaxDV, Spe: MaxDV, Spc: MaxDV},
		StatExp:    StatExp{HP: MaxStatExp, Atk: MaxStatExp, Def: MaxStatExp, Spe: MaxStatExp, Spc: MaxStatExp},
	}
}

func (r *Rules) trained(member RentalMember) Creature {
	c := fullyTrained()
	c.Species, c.Level = member.Species, cmp.Or(member.Level, rentalLevel)
	if member.DVs != nil {
		c.DVs = *member.DVs
	}
	if r.engine2 {
		c.Item = member.Item
	}
	for _, id := range member.Moves {
		c.Moves = append(c.Moves, KnownMove{ID: id})
	}
	c.Exp = r.ExpAt(c.Species, c.Level)
	r.Heal(&c)
	return c
}

// RandomTeam makes a legal, fully trained team with random moves and items.
// Its species differ while there are enough of them.
func (r *Rules) RandomTeam(seed, size, level int) []Creature {
	dice := scrambledChance(seed, 0)
	var team []Creature
	var pool []Species
	for range size {
		if len(pool) == 0 {
			pool = slices.Clone(r.data.Species)
		}
		member := RentalMember{Species: takeOne(&dice, &pool).ID, Level: level}
		for moves := r.LegalMoves(member.Species, level); len(moves) > 0 && len(member.Moves) < MaxMoves; {
			member.Moves = append(member.Moves, takeOne(&dice, &moves))
		}
		if len(member.Moves) == 0 {
			member.Moves = []string{r.data.FallbackMove}
		}
		member.Item = r.items[dice.below(len(r.items))].id
		team = append(team, r.trained(member))
	}
	return team
}

// takeOne removes a random element from a list and returns it.
func takeOne[T any](dice *chance, list *[]T) T {
	i := dice.below(len(*list))
	taken := (*list)[i]
	*list = slices.Delete(*list, i, i+1)
	return taken
}
