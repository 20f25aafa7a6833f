package battle

// ConditionKind says how a condition comes and goes.
type ConditionKind uint8

// The kinds of condition.
const (
	// Ailment stays with a creature when it leaves play. It can have only one.
	Ailment ConditionKind = iota
	// Passing ends with time, or when its creature leaves play.
	Passing
	// Weather lies on both sides.
	Weather
)

// A KnownCondition is one that an engine has.
type KnownCondition struct {
	// Key is the catalogue key of its label in a battle.
	Key  string
	Kind ConditionKind
}

// Conditions lists the ailments, then the passing conditions, then the weathers.
func (r *Rules) Conditions() (list []KnownCondition) {
	add := func(kind ConditionKind, prefix string, names ...string) {
		for _, name := range names {
			list = append(list, KnownCondition{prefix + name, kind})
		}
	}
	add(Ailment, "battle.tag.", "brn", "frz", "par", "slp", "psn")
	add(Ailment, conditionKey, "toxic")
	add(Passing, conditionKey, "confused", "decoy", "bound", "recharging", "charging", "biding", "rampaging", "raging",
		"physical_screen", "special_screen", "disabled", "seeded", "focused", "stage_guard", "transformed")
	if r.engine2 {
		add(Passing, conditionKey, "rolling", "spikes", "encore", "perish", "status_guard", "delayed", "nightmare",
			"cursed", "trapped", "locked_on", "identified", "smitten", "bonded")
	}
	for _, c := range r.data.Conditions {
		add(Passing, lastingKey, c.ID)
	}
	if r.engine2 {
		add(Weather, "battle.sky.", "rain", "sun", "sand")
	}
	return list
}

// DescribeCondition says what a condition does, given the catalogue key of its
// label: a Condition's Key, "battle.tag." and a Status, or "battle.sky." and a
// weather. The ruleset is "" where that is not known yet.
func (r *Rules) DescribeCondition(key, ruleset string) Description {
	return r.describe(ruleset, func(d *describer) { d.condition(key) })
}

func (d *describer) condition(key string) {
	if id, own := d.lastingNamed(key); own {
		d.lasting(id)
		return
	}
	switch key {
	case "battle.tag.slp":
		d.ailment(sleep)
	case "battle.tag.brn":
		d.ailment(burn)
	case "battle.tag.frz":
		d.ailment(freeze)
	case "battle.tag.par":
		d.ailment(paralysis)
	case "battle.tag.psn":
		d.ailment(poison)
		d.spared(d.typesWith(poisonProof))
	case "battle.condition.toxic":
		d.ailment(badPoison)
		d.spared(d.typesWith(poisonProof))
	case "battle.sky.rain":
		d.weather(rain)
	case "battle.sky.sun":
		d.weather(sun)
	case "battle.sky.sand":
		d.weather(sand)
	default:
		d.hindrance(key)
		d.protection(key)
		d.moveUnderWay(key)
	}
}

func (d *describer) ailment(a ailment) {
	dose := shareOf(byEngine(d, 16, 8))
	switch a {
	case sleep:
		d.say(Say("does.is.asleep").between(1, byEngine(d, 7, 6)))
		if d.ruleset.SleepClause {
			d.aside(Say("does.is.sleep_clause"))
		}
	case poison:
		d.say(Say("does.is.poisoned").With("share", dose))
	case badPoison:
		d.say(Say("does.is.toxic").With("share", shareOf(16)))
		d.aside(Say("does.is.toxic_leaves"))
	case burn:
		d.say(Say("does.is.burned").With("share", dose))
	case freeze:
		d.say(byEngine(d, Say("does.is.frozen.1"), Say("does.is.frozen.2").With("odds", oddsOf(thawOdds, 256))))
		if d.ruleset.FreezeClause {
			d.aside(Say("does.is.freeze_clause"))
		}
	case paralysis:
		d.say(Say("does.is.paralysed").With("share", shareOf(4)).With("odds", oddsOf(paralysisOdds, 256)))
	}
}

func (d *describer) weather(w weather) {
	if w == sand {
		d.say(Say("does.is.sand").With("share", shareOf(8)))
		d.spared(d.typesWith(sandProof))
		return
	}
	fed, starved := rainFed, sunFed
	if w == sun {
		fed, starved = sunFed, rainFed
	}
	if types := d.typesWith(fed); len(types) > 0 {
		d.say(Say("does.is.weather_feeds").With("types", AllOf(types)))
	}
	if types := d.typesWhere(func(t typeID) bool { return d.typeHas(t, starved) && !d.typeHas(t, fed) }); len(types) > 0 {
		d.say(Say("does.is.weather_starves").With("types", AllOf(types)))
	}
	if w == sun {
		d.aside(Say("does.is.sun_thaws"))
	}
	var changed []Phrase
	for i := range d.data.Moves {
		if m := &d.moves[i+1]; m.flags&(storm|solar) != 0 || d.data.Moves[i].Effect == "weather_heal" {
			changed = append(changed, Say("does.name.move", "id", m.id))
		}
	}
	if len(changed) > 0 {
		d.aside(Say("does.is.weather_moves").With("moves", AllOf(changed)))
	}
}

// hindrance words the conditions that a foe brings.
func (d *describer) hindrance(key string) {
	switch key {
	case "battle.condition.confused":
		d.say(Say("does.is.confused").between(1, 4).With("odds", oddsOf(selfHitOdds, 256)).Number("power", selfHitPower))
	case "battle.condition.bound":
		d.say(byEngine(d, Say("does.is.bound.1"), Say("does.is.bound.2").With("share", shareOf(16))).between(2, 5))
	case "battle.condition.disabled":
		d.say(Say("does.is.disabled").Number("most", 7))
	case "battle.condition.seeded":
		d.say(Say("does.is.seeded").With("share", shareOf(byEngine(d, 16, 8))))
		d.spared(d.typesWith(seedProof))
	case "battle.condition.spikes":
		d.say(Say("does.is.spikes").With("share", shareOf(8)))
		d.spared(d.typesWith(spikesProof))
	case "battle.condition.encore":
		d.say(Say("does.is.encore").between(3, 6))
	case "battle.condition.perish":
		d.say(Say("does.is.perish").Number("n", 3))
	case "battle.condition.delayed":
		d.say(Say("does.is.delayed").Number("n", 2))
	case "battle.condition.nightmare":
		d.say(Say("does.is.nightmare").With("share", shareOf(4)))
	case "battle.condition.cursed":
		d.say(Say("does.is.cursed").With("share", shareOf(4)))
	case "battle.condition.trapped":
		d.say(Say("does.is.trapped"))
	case "battle.condition.locked_on":
		d.say(Say("does.is.locked_on"))
	case "battle.condition.identified":
		d.identified()
	case "battle.condition.smitten":
		d.say(Say("does.is.smitten").With("odds", oddsOf(attractOdds, 256)))
	}
}

func (d *describer) identified() {
	d.say(Say("does.is.identified"))
	for i, defender := range d.data.Types {
		attackers := d.typesWhere(func(t typeID) bool {
			cell := d.chart[t][i+1]
			return cell.tenths[0] != cell.tenths[1]
		})
		if len(attackers) > 0 {
			d.say(Say("does.is.identified_type", "type", defender.ID).With("types", AllOf(attackers)))
		}
	}
}

// protection words the conditions that a creature brings on itself, for its good.
func (d *describer) protection(key string) {
	switch key {
	case "battle.condition.decoy":
		d.say(Say("does.is.decoy").With("share", shareOf(4)))
	case "battle.condition.physical_screen":
		d.screen(Say("does.is.screen.physical"))
	case "battle.condition.special_screen":
		d.screen(Say(byEngine(d, "does.is.screen.special.1", "does.is.screen.special.2")))
	case "battle.condition.status_guard":
		d.say(Say("does.is.status_guard").Number("n", sideCount))
	case "battle.condition.stage_guard":
		d.say(Say(byEngine(d, "does.is.stage_guard.1", "does.is.stage_guard.2")))
	case "battle.condition.transformed":
		d.say(Say("does.is.transformed").Number("n", copiedPP))
	case "battle.condition.bonded":
		d.say(Say("does.is.bonded"))
	case "battle.condition.focused":
		d.focused()
	}
}

func (d *describer) screen(doubles Phrase) {
	d.say(byEngine(d, Say("does.is.screen.1"), Say("does.is.screen.2").Number("n", sideCount)).With("stat", doubles))
}

func (d *describer) focused() {
	switch {
	case d.engine2:
		d.say(Say("does.is.focused.odds").With("odds", d.criticalOdds(0, focused)).With("usual", d.criticalOdds(0, 0)))
	case d.ruleset.FocusRaisesCrits:
		d.say(Say("does.is.focused.more").Number("n", 4))
	default:
		d.say(Say("does.is.focused.less").With("share", shareOf(4)))
	}
}

// moveUnderWay words the conditions of a creature that is in the middle of a move.
func (d *describer) moveUnderWay(key string) {
	switch key {
	case "battle.condition.recharging":
		d.say(Say("does.is.recharging"))
	case "battle.condition.charging":
		d.say(Say("does.is.charging"))
	case "battle.condition.biding":
		d.say(Say("does.is.biding").between(2, 3))
	case "battle.condition.rampaging":
		d.say(Say("does.is.rampaging").between(byEngine(d, 3, 2), byEngine(d, 4, 3)))
	case "battle.condition.rolling":
		d.say(Say("does.is.rolling").Number("n", 5))
	case "battle.condition.raging":
		d.say(Say(byEngine(d, "does.is.raging.1", "does.is.raging.2")))
	}
}
