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

func (c *compiler) extend(found *reach, mechanics []mechanic, started *[maxLastings + 1]bool) {
	for i := range mechanics {
		for k := range mechanics[i].deeds {
			switch d := &mechanics[i].deeds[k]; {
			case d.kind == doStage && d.stages[0].which == eva && d.stages[0].by > 0:
				found.evasion = true
			case d.kind == doHurt && d.number == 100 && !d.ofHit && mechanics[i].whom&toFoe != 0:
				found.allHP = true
			case d.kind == doStart && !started[d.lasting]:
				started[d.lasting] = true
				c.extend(found, c.lastings[d.lasting].mechanics, started)
			}
		}
	}
}
