package battle

// A reckoning is what the mechanics of such a moment come to.
type reckoning struct {
	percent     int // of power or speed
	priority    int
	slowerFirst bool
}

func (b *Battle) reckon(o occasion) reckoning {
	sum := reckoning{percent: 100}
	var room sources
	for _, from := range b.sourcesFor(&o, &room) {
		list := b.mechanicsOf(&o, from)
		for i := range list {
			if list[i].when == o.when && b.passes(&o, &list[i]) {
				sum.add(list[i].deeds)
			}
		}
	}
	return sum
}

func (sum *reckoning) add(deeds []deed) {
	for i := range deeds {
		switch d := &deeds[i]; d.kind {
		case doPower, doSpeed:
			sum.percent = clamp(sum.percent*d.number/100, 1, maxScale)
		case doPriority:
			sum.priority = clamp(sum.priority+d.number, -maxPriority, maxPriority)
		case doSlowerFirst:
			sum.slowerFirst = true
		}
	}
}

// reckonedPower is the power of a blow once the mechanics of both creatures have scaled it.
func (b *Battle) reckonedPower(u, t *side, m *move, w blow) int {
	if w.power == 0 {
		return w.power
	}
	attack := b.reckon(occasion{when: onAttack, self: u, foe: t, move: m, typ: w.typ})
	defend := b.reckon(occasion{when: onDefend, self: t, foe: u, move: m, typ: w.typ})
	return max(1, w.power*min(attack.percent*defend.percent/100, maxScale)/100)
}

// reckonedLeads is how far the host is ahead by mechanics' priority, and by speed.
func (b *Battle) reckonedLeads() (priority, speed int) {
	slowerFirst := false
	for i, sign := range [...]int{1, -1} {
		s := &b.sides[i]
		o := b.occasionOf(onOrder, s)
		if s.chosen != 0 {
			o.move = &b.rules.moves[s.chosen]
			o.typ = o.move.blowBy(&s.fighter).typ
		}
		sum := b.reckon(o)
		if o.move != nil {
			priority += sign * sum.priority
		}
		speed += sign * int(s.current[spe]) * sum.percent
		slowerFirst = slowerFirst || sum.slowerFirst
	}
	if slowerFirst {
		speed = -speed
	}
	return priority, speed
}
