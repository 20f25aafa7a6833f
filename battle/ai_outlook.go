package battle

// The AI plays only a few turns ahead, and a lasting condition may pay long after.
// So it reads the condition's mechanics, and adds what they promise to a side's worth.

// What deeds are worth to the creature that they are done to, where a healthy one is worth 2,560.
const (
	percentWorth = 19 // of its HP
	ailmentWorth = 600
	stageWorth   = 250
	turnWorth    = 600 // what it does with a turn
	// turnsAhead is how many more turns a condition is expected to matter.
	turnsAhead = 3
)

// outlook is what the conditions that a side is under promise it, less what they promise its foe.
func (b *Battle) outlook(s *side) (total int) {
	for on := range scopeCount {
		for _, entry := range b.placeOf(on, s).list() {
			list := b.rules.lastings[entry.id].mechanics
			for i := range list {
				total += b.promiseOver(s, entry, &list[i])
			}
		}
	}
	return total
}

// promiseOver is a mechanic's promise, as many times as its moment is likely to come.
func (b *Battle) promiseOver(s *side, entry inForce, rule *mechanic) int {
	o, turns := b.occasionOf(rule.when, s), turnsAhead
	if entry.turns > 0 {
		turns = min(turns, int(entry.turns))
	}
	switch {
	case rule.when == onEnter:
		return b.promiseToReserves(s, entry, rule)
	case s.hp == 0:
		return 0
	case rule.when == onExpire:
		return b.promise(&o, rule)
	case rule.when == onMiss:
		return b.promise(&o, rule) * turns / 8
	}
	return b.promise(&o, rule) * turns
}

// promiseToReserves expects each reserve to come in once, and one to do so every other turn.
func (b *Battle) promiseToReserves(s *side, entry inForce, rule *mechanic) (total int) {
	reserves := choiceSet(s.reserves)
	for left := reserves; left != 0; left = left.rest() {
		newcomer := side{fighter: s.party[left.first()]}
		newcomer.index, newcomer.types, newcomer.current = s.index, newcomer.ownTypes, newcomer.stats
		total += b.promise(&occasion{when: onEnter, self: &newcomer, foe: b.foe(s)}, rule)
	}
	if entry.turns > 0 && int(entry.turns) < 2*reserves.count() {
		return total * int(entry.turns) / (2 * reserves.count())
	}
	return total
}

// promise is what following a mechanic once is likely to gain for the occasion's creature.
func (b *Battle) promise(o *occasion, rule *mechanic) int {
	odds := 256
	if rule.odds > 0 {
		odds = rule.odds
	}
	for i := range rule.tests {
		switch t := &rule.tests[i]; {
		case t.kind >= moveHasType && t.kind <= hitTakes: // it is about a move that has yet to be made
			odds /= 2
		case b.holds(o, t) == t.negated:
			return 0
		}
	}
	gain := 0
	for i := range rule.deeds {
		if rule.whom&toSelf != 0 {
			gain += b.worthOf(o, &rule.deeds[i], o.self)
		}
		if rule.whom&toFoe != 0 {
			gain -= b.worthOf(o, &rule.deeds[i], o.foe)
		}
	}
	return gain * odds / 256
}

func (b *Battle) worthOf(o *occasion, d *deed, s *side) int {
	percent, left := d.number, percentOf(int(s.hp), s.maxHP())
	if d.ofHit {
		percent /= 3
	}
	switch d.kind {
	case doHurt:
		return -percentWorth * min(percent, left)
	case doHeal:
		return percentWorth * min(percent, 100-left/2) // it is likely to be hurt by then
	case doInflict:
		return -ailmentWorth * int(bit(b.canAfflict(s, d.ailment)))
	case doCure:
		return ailmentWorth / turnsAhead * int(bit(s.status != healthy))
	case doConfuse, doFlinch:
		return -turnWorth / 2
	case doStage:
		return stageWorth * int(d.stages[0].by) / 2
	case doPower:
		change := turnWorth * min(percent-100, 100) / 100
		if o.when == onDefend {
			return -change
		}
		return change
	}
	return turnWorth / 4 * changeOfLead(o, d)
}

// changeOfLead is 1 if a deed is likely to put its creature first, -1 if last, and else 0.
func changeOfLead(o *occasion, d *deed) int {
	own, theirs := int(o.self.current[spe]), int(o.foe.current[spe])
	first := own > theirs
	switch d.kind {
	case doSpeed:
		first = own*d.number > theirs*100
	case doPriority:
		first = d.number > 0
	case doSlowerFirst:
		first = own < theirs
	}
	return int(bit(first)) - int(bit(own > theirs))
}
