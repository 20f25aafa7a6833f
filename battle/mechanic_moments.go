package battle

// The engine calls the methods here at each moment, and only if the dataset has
// mechanics. No deed sets off another moment, so they never nest.

// An occasion is a moment as one creature meets it.
type occasion struct {
	when      moment
	self, foe *side
	move      *move // the one that the moment is about, if any
	typ       typeID
}

func (b *Battle) occasionOf(when moment, s *side) occasion {
	return occasion{when: when, self: s, foe: b.foe(s)}
}

// A source lists mechanics. It is the occasion's move if it is neither an item nor a condition.
type source struct {
	item    itemID
	lasting lastingID
}

type sources [2 + scopeCount*mostLastings]source

// sourcesFor lists the move, the item, then the conditions of the creature, its side and the field.
func (b *Battle) sourcesFor(o *occasion, room *sources) []source {
	list, s := room[:0], o.self
	if o.move != nil && o.when&moveMoments != 0 && o.move.mechanics != nil {
		list = append(list, source{})
	}
	if held := &b.rules.items[s.item]; held.mechanics != nil && b.held(s, held.effect) != nil {
		list = append(list, source{item: s.item})
	}
	for on := range scopeCount {
		for _, entry := range b.placeOf(on, s).list() {
			list = append(list, source{lasting: entry.id})
		}
	}
	return list
}

func (b *Battle) mechanicsOf(o *occasion, from source) []mechanic {
	switch {
	case from.item != 0:
		return b.rules.items[from.item].mechanics
	case from.lasting != 0:
		return b.rules.lastings[from.lasting].mechanics
	}
	return o.move.mechanics
}

// meet follows all that applies to an occasion.
func (b *Battle) meet(o occasion) {
	var room sources
	for _, from := range b.sourcesFor(&o, &room) {
		b.follow(&o, from)
	}
}

// follow tries one source's mechanics in order, and reports whether any took effect.
func (b *Battle) follow(o *occasion, from source) (worked bool) {
	list := b.mechanicsOf(o, from)
	for i := range list {
		rule := &list[i]
		if rule.when != o.when || b.lapsed(o, from) || !b.passes(o, rule) {
			continue
		}
		if (rule.odds == 0 || b.roll(forSecondary, rule.odds)) && b.carryOut(o, from, rule) {
			worked = true
		}
	}
	return worked
}

// lapsed reports whether an earlier mechanic of this moment has ended a source, or knocked out its creature.
func (b *Battle) lapsed(o *occasion, from source) bool {
	switch {
	case o.self.hp == 0 && o.when&afterAMove == 0:
		return true
	case from.item != 0:
		return o.self.item != from.item
	}
	return from.lasting != 0 && o.when != onExpire && !b.isUnder(o.self, from.lasting)
}

// An attempt is how the move under way has gone. It is begun anew for each move, and so is no part of the state.
type attempt struct {
	dealt            int // to the foe itself
	foiled           bool
	landed           bool
	struck           bool // a hit reached the foe itself, and not just a decoy
	strong, critical bool
	met              bool // a move that this one called has met the moments already
}

func (b *Battle) recordHit(t *side, blow impact, h hit) {
	a := &b.attempt
	a.landed = true
	a.strong = a.strong || b.effectiveness(t, blow.typ) > neutral
	a.critical = a.critical || blow.critical
	if !h.decoy {
		a.struck = true
		a.dealt += h.dealt
	}
}

// meetMove meets the moments that follow from a move's effect.
func (b *Battle) meetMove(u, t *side, m *move) {
	o := occasion{when: onUse, self: u, foe: t, move: m, typ: m.blowBy(&u.fighter).typ}
	a := b.attempt
	switch {
	case a.met:
		b.follow(&o, source{})
	case a.foiled && !a.landed:
		o.when = onMiss
		b.meet(o)
	case u.lock == charging || u.lock == biding: // it has yet to strike
	case a.landed:
		b.meetHit(o)
	case m.flags&rulesOnly != 0:
		b.meetRulesOnly(o)
	default:
		b.meet(o)
	}
	b.attempt.met = true
}

func (b *Battle) meetHit(use occasion) {
	hit := use
	hit.when = onHit
	b.meet(hit)
	b.meet(use)
	if b.attempt.struck {
		b.meet(occasion{when: onStruck, self: use.foe, foe: use.self, move: use.move, typ: use.typ})
	}
}

// meetRulesOnly fails a move that has no effect but its rules, if none of them does anything.
func (b *Battle) meetRulesOnly(use occasion) {
	var room sources
	list := b.sourcesFor(&use, &room)
	if !b.follow(&use, list[0]) {
		b.fail(use.self)
		use.when = onMiss
		b.meet(use)
		return
	}
	for _, from := range list[1:] {
		b.follow(&use, from)
	}
}

// meetEntry is kept until both sides' replacements are in, so that each has a foe.
func (b *Battle) meetEntry(s *side) {
	if b.rules.hasMechanics {
		b.meetPlain(onEnter, s)
	}
}

// meetPlain meets a moment that is about no move.
func (b *Battle) meetPlain(when moment, s *side) { b.meet(b.occasionOf(when, s)) }

// meetTurnEnd follows the turn's last mechanics, and counts the conditions down. It reports false if someone has fainted.
func (b *Battle) meetTurnEnd() bool {
	running := b.lastings // one that is started from here on keeps all its turns
	host, guest := &b.sides[0], &b.sides[1]
	b.meetPlain(onTurnEnd, host)
	b.meetPlain(onTurnEnd, guest)
	for i := range running {
		for _, entry := range running[i].list() {
			b.countLasting(&b.sides[i%2], entry.id)
		}
	}
	return !b.pauses(afterMechanics)
}
