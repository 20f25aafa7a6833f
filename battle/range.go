package battle

import (
	"math"
	"slices"
)

// A DamageRange is what a move would take from the foe in play, if it hit now
// and no hit were critical. It adds up all the hits of one use, and stops at the
// HP that is left. A hidden foe may have any DVs and training, and is taken to
// hold nothing that it has not shown. A decoy is looked past. Mechanics count
// as far as they scale power: what they do after the hit is left out, as poison is.
type DamageRange struct {
	// Known is false for a move that would deal nothing or that answers the foe's, and
	// while its user is locked into one.
	Known bool
	// Low and High are percentages of the foe's full HP, rounded outwards.
	Low, High int
	// MayKnockOut is set if the best of luck would, and KnocksOut if the worst would too.
	MayKnockOut, KnocksOut bool
}

// DamageRanges gives the range of each move of a party member, from a view alone.
// It plays each move some hundreds of times, so keep what it returns.
func (r *Rules) DamageRanges(view *View, side, slot int) (ranges [MaxMoves]DamageRange) {
	own, foe := &view.Sides[side], &view.Sides[1-side]
	if slot >= len(own.Party) || len(foe.Party) == 0 {
		return ranges
	}
	// A hidden creature's stats are not told, nor are those copied from one.
	if own.Party[slot].Stats.Atk == 0 || own.Party[slot].HP == 0 || foe.Party[foe.Active].Unseen || foe.Party[foe.Active].HP == 0 {
		return ranges
	}
	b, ok := r.assume(view, nil)
	if !ok {
		return ranges
	}
	u, t := &b.sides[side], &b.sides[1-side]
	if slot != own.Active {
		u.leave(t)
		u.enter(uint8(slot))
		*b.placeOf(creatureScope, u) = place{}
	}
	shielded := t.decoy > 0
	t.decoy = 0
	trial := damageTrial{start: b, side: side, foes: b.possibleFoes(t, foe)}
	for i, known := range u.moves {
		m := &r.moves[known.move]
		if m.flags&attacks == 0 || m.flags&(counters|bides) != 0 || u.lock != unlocked {
			continue
		}
		ranges[i] = trial.rangeOf(m)
		if shielded {
			ranges[i].MayKnockOut, ranges[i].KnocksOut = false, false
		}
	}
	return ranges
}

// possibleFoes is all that a view leaves open about the creature in play.
type possibleFoes struct {
	builds  []inPlay
	healths []health
	flags   []flag
}

type health struct{ left, full uint16 }

func (b *Battle) possibleFoes(t *side, half *SideView) (foes possibleFoes) {
	foes.flags = []flag{t.flags}
	if t.has(hidden) { // it may be back in sight by the time of the hit
		foes.flags = append(foes.flags, t.flags&^hidden)
	}
	if slices.ContainsFunc(t.moves[:], func(known moveSlot) bool { return b.rules.moves[known.move].flags&makesSmall != 0 }) {
		foes.flags = append(foes.flags, t.flags|small, t.flags&^hidden|small) // a view does not tell whether it has
	}
	if !half.Partial {
		foes.builds, foes.healths = []inPlay{t.inPlay}, []health{{t.hp, t.stats[maxHP]}}
		return foes
	}
	all := [][statCount]uint16{t.stats} // which were assumed to be fully trained
	if !half.Dealt {
		all = b.rules.possibleStats(t.species, int(t.level))
	}
	for _, stats := range all {
		foes.healths = appendHealths(foes.healths, int(stats[maxHP]), half.Party[half.Active].HP)
	}
	if t.has(transformed) { // into any of the other side's
		all = nil
		for slot := range int(b.foe(t).size) {
			all = append(all, b.foe(t).member(slot).stats)
		}
	}
	built := *t
	for _, stats := range all {
		built.plain = stats
		built.plain[spe] = 1 // a guess at its speed must not rule out a one-hit knock-out
		built.refreshStats()
		foes.builds = append(foes.builds, built.inPlay)
	}
	return foes
}

// possibleStats runs from no DVs and no training to the most of both, and meets each value of each stat.
func (r *Rules) possibleStats(species speciesID, level int) [][statCount]uint16 {
	const mostTraining = 63 // in points, each of which takes 4 of the root
	all := make([][statCount]uint16, 0, 2*(mostTraining+1))
	for _, dv := range [...]int{0, MaxDV} {
		for points := range mostTraining + 1 {
			exp := 4 * points * 4 * points
			c := Creature{DVs: DVs{Atk: dv, Def: dv, Spe: dv, Spc: dv}, StatExp: StatExp{HP: exp, Atk: exp, Def: exp, Spe: exp, Spc: exp}}
			if dv == 0 || 2*dv+points > mostTraining {
				all = append(all, r.plainStats(species, &c, level))
			}
		}
	}
	return slices.Compact(all)
}

// appendHealths adds the least and the most HP out of full that are told as a percentage, if any are.
func appendHealths(healths []health, full, percent int) []health {
	least, most := (percent-1)*full/100+1, percent*full/100
	switch percent {
	case 99:
		most = full - 1
	case 100:
		least = full
	}
	for _, left := range [...]int{least, most} {
		h := health{uint16(left), uint16(full)}
		if least <= most && (len(healths) == 0 || healths[len(healths)-1] != h) {
			healths = append(healths, h)
		}
	}
	return healths
}

// A damageTrial plays moves on copies of a battle, so that a range comes from the engine's own code.
type damageTrial struct {
	start *Battle
	side  int
	foes  possibleFoes

	luck   luck
	flags  flag // the foe's
	copied Battle
}

func (d *damageTrial) rangeOf(m *move) DamageRange {
	found := DamageRange{Low: math.MaxInt, KnocksOut: true}
	draws := []int{0}
	if m.flags&powerByChance != 0 {
		for _, row := range m.table {
			draws = append(draws, row[0])
		}
	}
	for _, d.flags = range d.foes.flags {
		for _, draw := range draws {
			d.widen(&found, m, draw, false)
			d.widen(&found, m, draw, true)
		}
	}
	if !found.Known {
		return DamageRange{}
	}
	return found
}

// widen adds the worst or the best of luck to a range, with one draw from the move's table.
func (d *damageTrial) widen(found *DamageRange, m *move, tableDraw int, best bool) {
	const never = math.MaxInt32
	d.luck = luck{forCrit: never, forSecondary: never, forItem: never, forTable: tableDraw}
	if best {
		d.luck[forDamage], d.luck[forHits], d.luck[forAmount] = math.MaxInt32, math.MaxInt32, math.MaxInt32
	}
	build := d.extremeBuild(m, best)
	for _, h := range d.foes.healths {
		dealt := d.play(m, build, h)
		if dealt <= 0 {
			continue
		}
		full, out := int(h.full), dealt == int(h.left)
		found.Known, found.MayKnockOut, found.KnocksOut = true, found.MayKnockOut || out, found.KnocksOut && out
		found.Low, found.High = min(found.Low, 100*dealt/full), max(found.High, (100*dealt+full-1)/full)
	}
}

// extremeBuild finds the foe that takes the most, or the least. It tries them all,
// since a stat that outgrows a byte can defend worse than a lower one.
func (d *damageTrial) extremeBuild(m *move, most bool) *inPlay {
	var extreme *inPlay
	record := 0
	for i := range d.foes.builds {
		dealt := d.play(m, &d.foes.builds[i], health{maxDamage, maxDamage})
		if extreme == nil || dealt > 0 && (record <= 0 || (dealt > record) == most) {
			extreme, record = &d.foes.builds[i], dealt
		}
	}
	return extreme
}

// play makes a move against one possible foe, and returns the HP that its hits take.
func (d *damageTrial) play(m *move, build *inPlay, h health) int {
	b := &d.copied
	*b = *d.start
	b.luck, b.hitsOnly = &d.luck, true
	u, t := &b.sides[d.side], &b.sides[1-d.side]
	t.inPlay, t.hp, t.stats[maxHP] = *build, h.left, h.full
	t.flags = d.flags
	b.goBerserk(u)
	delayed := u.delayedCount
	b.perform(u, t, m)
	switch {
	case u.lock == charging:
		b.perform(u, t, m)
	case u.delayedCount > delayed:
		b.landDelayed(u, t)
	}
	return int(h.left) - int(t.hp)
}

// StatRange gives the least and the most that a member's stats may be, with the
// stages and the status of one in play. They are equal if they are known, and 0
// if nothing is: for an unseen species, or stats copied while sheets are hidden.
func (r *Rules) StatRange(half *SideView, slot int) (least, most Stats) {
	sheet := &half.Party[slot]
	species, named := r.speciesIndex[sheet.Species]
	if !half.Partial || !named || !half.Stages.inRange() {
		return sheet.Stats, sheet.Stats
	}
	var s side
	if slot == half.Active && !sheet.Unseen {
		if slices.ContainsFunc(half.Conditions, func(c Condition) bool { return c.Key == "battle.condition.transformed" }) {
			return Stats{}, Stats{}
		}
		s.status, s.stages = ailmentOf(sheet.Status), r.packedStages(half.Stages)
	}
	reckon := func(c Creature) Stats {
		s.plain = r.plainStats(species, &c, sheet.Level)
		s.current = s.plain
		s.refreshStats()
		return r.namedStats(s.current)
	}
	most = reckon(fullyTrained())
	if half.Dealt {
		return most, most
	}
	return reckon(Creature{}), most
}
