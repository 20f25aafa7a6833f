package battle

import "slices"

// A teller words mechanics, a sentence each, as "when, if, how often: what".
type teller struct {
	*describer
	// owner is "user", "holder" or "creature", and picks the words for self.
	owner string
}

// mechanics words a move's or an item's rules, and then the conditions that they start.
func (d *describer) mechanics(list []mechanic, owner string) {
	var started []lastingID
	for i := range list {
		d.say(teller{d, owner}.sentence(&list[i]))
		for _, done := range list[i].deeds {
			if done.kind == doStart && !slices.Contains(started, done.lasting) {
				started = append(started, done.lasting)
			}
		}
	}
	for _, id := range started {
		d.lasting(id)
	}
}

func (d *describer) lasting(id lastingID) {
	c := &d.lastings[id]
	span := Say([...]string{"does.rule.until.creature", "does.rule.until.side", "does.rule.until.field"}[c.on])
	switch {
	case c.turns == 1:
		span = Say("does.rule.one_turn")
	case c.turns > 1:
		span = Say("does.rule.turns").Number("n", int(c.turns))
	}
	d.say(Say("does.rule.lasts", "id", c.id).With("span", span))
	for i := range c.mechanics {
		d.say(teller{d, "creature"}.sentence(&c.mechanics[i]))
	}
}

func (t teller) sentence(rule *mechanic) Phrase {
	setting := t.when(rule.when)
	if len(rule.tests) > 0 {
		var tests []Phrase
		for i := range rule.tests {
			tests = append(tests, t.test(&rule.tests[i]))
		}
		setting = Say("does.rule.if").With("when", setting).With("tests", AllOf(tests))
	}
	if rule.odds > 0 {
		setting = Say("does.rule.chance").With("when", setting).With("odds", oddsOf(rule.odds, 256))
	}
	var deeds []Phrase
	for i := range rule.deeds {
		d := &rule.deeds[i]
		once := d.kind == doUseUp || (d.kind == doStart || d.kind == doEnd) && t.lastings[d.lasting].on == fieldScope
		if rule.whom&toSelf != 0 || once {
			deeds = append(deeds, t.deed(d, t.owner))
		}
		if rule.whom&toFoe != 0 && !once {
			deeds = append(deeds, t.deed(d, "foe"))
		}
	}
	return Say("does.rule.sentence").With("when", setting).With("deeds", AllOf(deeds))
}

func (t teller) when(when moment) Phrase {
	prefix := "does.rule.when."
	if t.owner == "user" {
		prefix = "does.rule.move."
	}
	for name, named := range momentNames() {
		if named == when {
			return Say(prefix+name).With("who", Say("does.rule.who."+t.owner))
		}
	}
	return Phrase{}
}

func (t teller) test(c *test) Phrase {
	name := [...]string{
		isAiling: "ailing", hasStatus: "status", hasType: "type", hasLasting: "has", isBelow: "below",
		moveHasType: "move_type", moveIsPhysical: "physical", moveIsSpecial: "special",
		hitIsStrong: "strong", hitIsCritical: "critical", hitTakes: "takes", fieldHasWeather: "weather",
	}[c.kind]
	prefix, who := "does.rule.is.", t.owner
	if c.negated {
		prefix = "does.rule.not."
	}
	if c.ofFoe {
		who = "foe"
	}
	return t.phrase(prefix+name, &c.operand, who)
}

func (t teller) deed(d *deed, who string) Phrase {
	name := [...]string{
		doHurt: "hurt", doHeal: "heal", doInflict: "inflict", doConfuse: "confuse", doFlinch: "flinch", doCure: "cure",
		doStage: "raise", doStart: "start", doEnd: "end", doSwitch: "switch", doUseUp: "use_up",
		doPower: "power", doSpeed: "speed", doPriority: "early", doSlowerFirst: "slower_first",
	}[d.kind]
	switch {
	case d.ofHit:
		name += "_of_hit"
	case d.kind == doStage && d.stages[0].by < 0:
		name = "lower"
	case d.kind == doPriority && d.number < 0:
		name = "late"
	}
	return t.phrase("does.rule.do."+name, &d.operand, who)
}

// phrase gives a key every argument that an operand has.
func (t teller) phrase(key string, o *operand, who string) Phrase {
	subject := Say("does.rule.who." + who)
	p := Say(key, "weather", o.weather.name()).Number("n", o.number).With("who", subject)
	switch {
	case o.typ != 0:
		return p.With("type", Say("does.name.type", "id", t.typeName(o.typ)))
	case o.ailment == badPoison:
		return p.With("status", Say("does.rule.status.tox"))
	case o.ailment != healthy:
		return p.With("status", Say("does.rule.status."+string(o.ailment.named())))
	case o.lasting != 0:
		c := &t.lastings[o.lasting]
		place := [...]Phrase{subject, Say("does.rule.side." + who), Say("does.rule.field")}[c.on]
		return p.With("condition", Say("does.rule.condition", "id", c.id)).With("place", place)
	case o.stages != nil:
		var stats []Phrase
		for _, change := range o.stages {
			stats = append(stats, Say("does.name.stat", "id", t.statName(change.which)))
		}
		return p.With("stats", AllOf(stats)).With("stages", stagesBy(o.stages[0].by))
	}
	return p
}
