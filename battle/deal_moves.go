package battle

import (
	"cmp"
	"slices"
)

// A repertoire is the moves that a species may be dealt.
type repertoire struct {
	attacks  []attack // the strongest first
	supports []moveID
	// lastResort is for a species that has neither.
	lastResort moveID
}

type attack struct {
	move    moveID
	typ     typeID
	ownType bool
	worth   int // in proportion to its damage in a turn, less its drawbacks
}

// A role is what a support move is for. A creature is dealt one move of a role at most.
type role uint8

const (
	noRole role = iota
	healing
	lulling
	afflicting
	boosting
	screening
	scheming // it has mechanics
)

func (r *Rules) repertoireOf(form speciesID, level int) repertoire {
	trained := fullyTrained()
	stats, types := r.plainStats(form, &trained, level), r.species[form].types
	all := repertoire{lastResort: r.fallback}
	for _, name := range r.LegalMoves(r.species[form].ID, level) {
		id := r.moveIndex[name]
		m := &r.moves[id]
		all.lastResort = id
		a := attack{move: id, typ: m.typ, ownType: slices.Contains(types[:], m.typ)}
		a.worth = r.steadyPower(m) * int(stats[r.offence(m.typ)]) / 100
		if a.ownType {
			a.worth += a.worth / 2
		}
		switch {
		case a.worth > 0:
			all.attacks = append(all.attacks, a)
		case r.roleOf(id) != noRole:
			all.supports = append(all.supports, id)
		}
	}
	slices.SortStableFunc(all.attacks, func(a, b attack) int { return cmp.Compare(b.worth, a.worth) })
	return all
}

func (r *Rules) offence(t typeID) stat {
	if r.typeHas(t, specialType) {
		return spa
	}
	return atk
}

// steadyPower is the power that a move can be relied on for, turn after turn.
// It is 0 for one that needs luck, a set-up or its user's life.
func (r *Rules) steadyPower(m *move) int {
	if m.flags&attacks == 0 || m.flags&(setsAmount|selfDestructs|usableAsleep|skipsChart|powerByHP|powerByDVs) != 0 || m.needsSleep {
		return 0
	}
	percent := 100
	switch r.data.Moves[m.index-1].Effect {
	case "charge", "recharge":
		percent = 55
	case "recoil", "crash", "rampage":
		percent = 85
	case "drain":
		percent = 120
	}
	if m.flags&highCrit != 0 {
		percent += 25
	}
	if m.pp < 10 {
		percent -= 10
	}
	power := m.likelyPower() * max(2, m.minHits+m.maxHits) / 2
	return power * percent / 100 * cmp.Or(m.accuracy, sureAccuracy) / sureAccuracy
}

func (r *Rules) roleOf(id moveID) role {
	record := &r.data.Moves[id-1]
	switch record.Effect {
	case "heal", "weather_heal":
		return healing
	case "status", "seed", "confuse":
		if Status(record.Params.Status) == Asleep {
			return lulling
		}
		return afflicting
	case "screen":
		return screening
	case "stages":
		if r.moves[id].onSelf && record.Params.Stages.Eva <= 0 {
			return boosting
		}
	}
	if r.moves[id].flags&attacks == 0 && len(record.Rules) > 0 {
		return scheming
	}
	return noRole
}

// dealMoves picks an attack of the creature's own type, attacks that cover what
// that one does not, and mostly a support move.
func (r *Rules) dealMoves(from *repertoire, dice *chance) []moveID {
	const allOutOneIn = 4
	wanted := MaxMoves - 1
	if dice.below(allOutOneIn) == 0 {
		wanted = MaxMoves
	}
	moves := r.dealAttacks(from.attacks, wanted, dice)
	moves = r.addSupports(moves, from.supports, dice)
	for _, a := range from.attacks {
		if len(moves) < MaxMoves && !slices.Contains(moves, a.move) {
			moves = append(moves, a.move)
		}
	}
	if len(moves) == 0 {
		return []moveID{from.lastResort}
	}
	return moves
}

// dealAttacks picks attacks of different types, each the one that adds most to
// the damage done to every type, give or take some luck.
func (r *Rules) dealAttacks(from []attack, wanted int, dice *chance) []moveID {
	const luckPercent = 30
	moves := make([]moveID, 0, MaxMoves)
	hasOwnType := slices.ContainsFunc(from, func(a attack) bool { return a.ownType })
	var used [maxTypes]bool
	var covered [maxTypes]int // the best damage so far, by defending type
	for len(moves) < wanted {
		var best attack
		most := 0
		for _, a := range from {
			if used[a.typ] || len(moves) == 0 && hasOwnType && !a.ownType {
				continue
			}
			_, gain := r.cover(covered, a)
			gain = gain * (100 + dice.below(luckPercent)) / 100
			if gain > most {
				best, most = a, gain
			}
		}
		if most == 0 {
			break
		}
		moves, used[best.typ] = append(moves, best.move), true
		covered, _ = r.cover(covered, best)
	}
	return moves
}

// cover gives the best damage to each type once an attack is added, and how much it adds in all.
func (r *Rules) cover(covered [maxTypes]int, a attack) (after [maxTypes]int, gain int) {
	for t := 1; t <= len(r.data.Types); t++ {
		after[t] = max(covered[t], a.worth*r.effectiveness(a.typ, [2]typeID{typeID(t)}, false)/neutral)
		gain += after[t] - covered[t]
	}
	return after, gain
}

// addSupports fills the free slots with moves of different roles. A boost must
// raise the stat that the first attack uses.
func (r *Rules) addSupports(moves, supports []moveID, dice *chance) []moveID {
	helped := atk
	if len(moves) > 0 {
		helped = r.offence(r.moves[moves[0]].typ)
	}
	var filled []role
	for left := slices.Clone(supports); len(moves) < MaxMoves && len(left) > 0; {
		id := takeOne(dice, &left)
		its := r.roleOf(id)
		if !slices.Contains(filled, its) && (its != boosting || r.raises(id, helped)) {
			moves, filled = append(moves, id), append(filled, its)
		}
	}
	return moves
}

func (r *Rules) raises(id moveID, offence stat) bool {
	stages := r.data.Moves[id-1].Params.Stages
	if offence == atk {
		return stages.Atk > 0
	}
	return stages.Spa > 0 || stages.Spc > 0
}
