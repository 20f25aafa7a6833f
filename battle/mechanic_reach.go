package battle

// A reach is what some mechanics can lead to, of the things that a rule's clauses ban.
type reach struct{ evasion, allHP bool }

// compileReaches comes after the conditions, which a move or an item may start.
func (c *compiler) compileReaches() {
	for i := range c.moves {
		c.extend(&c.moves[i].reach, c.moves[i].mechanics, new([maxLastings + 1]bool))
	}
	for i := range c.items {
		c.extend(&c.items[i].reach, c.items[i].mechanics, new([maxLastings + 1]bool))
	}
}

// extend follows mechanics into the conditions that they start, and marks those.
func (r *Rules) extend(found *reach, mechanics []mechanic, started *[maxLastings + 1]bool) {
	for i := range mechanics {
		for k := range mechanics[i].deeds {
			switch d := &mechanics[i].deeds[k]; {
			case d.kind == doStage && d.stages[0].which == eva && d.stages[0].by > 0:
				found.evasion = true
			case d.kind == doHurt && d.number == 100 && !d.ofHit && mechanics[i].whom&toFoe != 0:
				found.allHP = true
			case d.kind == doStart && !started[d.lasting]:
				started[d.lasting] = true
				r.extend(found, r.lastings[d.lasting].mechanics, started)
			}
		}
	}
}

// IdleConditions lists the dataset's conditions that no move or item leads to.
func (r *Rules) IdleConditions() (ids []string) {
	var all []mechanic
	for i := range r.moves {
		all = append(all, r.moves[i].mechanics...)
	}
	for i := range r.items {
		all = append(all, r.items[i].mechanics...)
	}
	var found reach
	var started [maxLastings + 1]bool
	r.extend(&found, all, &started)
	for id := 1; id < len(r.lastings); id++ {
		if !started[id] {
			ids = append(ids, r.lastings[id].id)
		}
	}
	return ids
}
