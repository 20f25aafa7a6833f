package battle

import "slices"

// Class says which stats a move uses, if any.
type Class string

// The classes of move.
const (
	Physical Class = "physical"
	Special  Class = "special"
	Support  Class = "support"
)

// ClassOf gives the class of a move when it has a type. That is its own, unless
// its user decides it: see MoveFor and MoveSheet.
func (r *Rules) ClassOf(move, typ string) Class {
	switch {
	case r.moves[r.moveIndex[move]].flags&attacks == 0:
		return Support
	case r.typeHas(r.typeIndex[typ], specialType):
		return Special
	}
	return Physical
}

// A describer gathers the sentences of one description.
type describer struct {
	*Rules
	ruleset Ruleset
	lines   Description
}

// describe words something under a ruleset. With none given, it words the
// default, and adds whatever another ruleset would say differently.
func (r *Rules) describe(ruleset string, tell func(*describer)) Description {
	under := func(switches Ruleset) Description {
		d := describer{Rules: r, ruleset: switches}
		tell(&d)
		return d.lines
	}
	if chosen, ok := r.Ruleset(ruleset); ok {
		return under(chosen)
	}
	usual, _ := r.Ruleset(r.DefaultRuleset())
	lines := under(usual)
	said := slices.Clone(lines)
	for _, other := range r.data.Rulesets {
		for _, line := range under(other) {
			if !slices.ContainsFunc(said, func(p Phrase) bool { return p.Key == line.Key }) {
				said = append(said, line)
				variant := Say("does.under_ruleset", "id", other.ID).With("line", line)
				variant.Aside = true
				lines = append(lines, variant)
			}
		}
	}
	return lines
}

func (d *describer) say(p Phrase) { d.lines = append(d.lines, p) }

func (d *describer) aside(p Phrase) {
	p.Aside = true
	d.say(p)
}

// byEngine picks between what is true of engine 1 and of engine 2.
func byEngine[T any](d *describer, first, second T) T {
	if d.engine2 {
		return second
	}
	return first
}

// typesWhere names the types that pass a test.
func (d *describer) typesWhere(test func(typeID) bool) (names []Phrase) {
	for i, t := range d.data.Types {
		if test(typeID(i + 1)) {
			names = append(names, Say("does.name.type", "id", t.ID))
		}
	}
	return names
}

func (d *describer) typesWith(wanted trait) []Phrase {
	return d.typesWhere(func(t typeID) bool { return d.typeHas(t, wanted) })
}

// movesWith names the moves that have an effect.
func (d *describer) movesWith(effect string) (names []Phrase) {
	for i := range d.data.Moves {
		if m := &d.data.Moves[i]; m.Effect == effect {
			names = append(names, Say("does.name.move", "id", m.ID))
		}
	}
	return names
}

// spared says which types something does not affect, if there are any.
func (d *describer) spared(types []Phrase) {
	if len(types) > 0 {
		d.aside(Say("does.spares_types").With("types", AllOf(types)))
	}
}

// stageClauses words changes to the user's stages or the foe's, without full
// stops. Stats that change alike share a clause.
func (d *describer) stageClauses(changes []stageChange, onSelf bool) (clauses []Phrase) {
	for by := int8(maxStage); by >= -maxStage; by-- {
		var stats []Phrase
		for _, c := range changes {
			if c.by == by {
				stats = append(stats, Say("does.name.stat", "id", d.statName(c.which)))
			}
		}
		if len(stats) == 0 {
			continue
		}
		var key string
		switch {
		case by > 0 && onSelf:
			key = "does.stages.raises_user"
		case by > 0:
			key = "does.stages.raises_foe"
		case onSelf:
			key = "does.stages.lowers_user"
		default:
			key = "does.stages.lowers_foe"
		}
		clauses = append(clauses, Say(key).With("stats", AllOf(stats)).With("stages", stagesBy(by)))
	}
	return clauses
}

func stagesBy(change int8) Phrase {
	return Say("does.stages.count").Number("n", int(max(change, -change)))
}

// stages says each change of stages in a sentence of a given form.
func (d *describer) stages(form Phrase, changes []stageChange, onSelf bool) {
	for _, clause := range d.stageClauses(changes, onSelf) {
		d.say(form.With("change", clause))
	}
}

// DescribeMove says what a move does, beyond its type, power, accuracy and PP.
// The ruleset is "" where that is not known yet.
func (r *Rules) DescribeMove(id, ruleset string) Description {
	index, ok := r.moveIndex[id]
	if !ok {
		return nil
	}
	m, effect := &r.moves[index], r.data.Moves[index-1].Effect
	return r.describe(ruleset, func(d *describer) {
		if m.flags&attacks != 0 {
			d.attack(effect, m)
			d.aim(m)
		} else if m.flags&rulesOnly == 0 {
			d.support(effect, m)
		}
		d.mechanics(m.mechanics, "user")
		d.timing(m)
		if !slices.ContainsFunc(d.lines, func(p Phrase) bool { return !p.Aside }) {
			d.lines = slices.Insert(d.lines, 0, Say("does.damage"))
		}
		d.interplay(m)
	})
}

// aim says how an attack finds its mark, and when it hits harder or softer.
func (d *describer) aim(m *move) {
	has := func(f moveFlag) bool { return m.flags&f != 0 }
	rolled := !has(setsAmount | powerByHP) // no other damage is critical, or doubled
	if m.accuracy == 0 && !has(bides|counters) {
		d.say(Say(byEngine(d, "does.sure.1", "does.sure.2")))
	}
	if has(highCrit) && rolled && d.data.Moves[m.index-1].Effect != "delayed" {
		d.say(byEngine(d, Say("does.high_crit.1"), Say("does.high_crit.2").With("odds", d.criticalOdds(highCrit, 0))))
	}
	if has(typeless) && !has(skipsChart) {
		d.say(Say("does.typeless"))
	}
	if has(solar) && !has(setsAmount|skipsChart|typeless) && !d.typeHas(m.typ, rainFed) {
		d.aside(Say("does.solar.rain"))
	}
	if has(doubleAir) && rolled {
		d.aside(Say("does.double_air"))
	}
	if has(doubleGround) && rolled {
		d.aside(Say("does.double_ground"))
	}
	if has(doubleSmall) && rolled {
		d.aside(Say("does.double_small"))
	}
	if has(thawsUser) {
		d.aside(Say("does.thaws_user"))
	}
}

// criticalOdds asks engine 2 how often a move with some flags is critical, from a user with some conditions.
func (d *describer) criticalOdds(flags moveFlag, conditions flag) Phrase {
	var user side
	user.flags = conditions
	b := Battle{rules: d.Rules}
	return oddsOf(b.criticalOddsOnEngine2(&user, &move{flags: flags}), 256)
}

// timing says when a move goes, and what it can reach then.
func (d *describer) timing(m *move) {
	switch {
	case m.priority > 0:
		d.say(Say("does.priority.early").Number("n", int(m.priority)))
	case m.priority < 0:
		d.say(Say("does.priority.late").Number("n", int(m.priority)))
	}
	if m.flags&storm != 0 && m.accuracy != 0 {
		d.aside(Say("does.storm"))
	}
	if m.flags&hitsAir != 0 {
		d.aside(Say("does.hits_air"))
	}
	if m.flags&hitsGround != 0 {
		d.aside(Say("does.hits_ground"))
	}
	if m.flags&thawsUser != 0 && m.flags&attacks == 0 {
		d.aside(Say("does.works_frozen"))
	}
}

// interplay says how a move bears on the other moves and the items that there are.
func (d *describer) interplay(m *move) {
	if m.index == d.fallback {
		d.aside(Say("does.fallback"))
	}
	if m.flags&makesSmall != 0 {
		d.aside(Say("does.makes_small"))
	}
	if m.flags&curls != 0 {
		if rolling := d.movesWith("roll"); len(rolling) > 0 {
			d.aside(Say("does.curls").With("moves", AllOf(rolling)))
		}
	}
	if m.flags&notRandom != 0 {
		if pickers := d.movesWith("random_move"); len(pickers) > 0 && d.data.Moves[m.index-1].Effect != "random_move" {
			d.aside(Say("does.not_random").With("moves", AnyOf(pickers)))
		}
	}
	if m.flags&itemFlinches != 0 && m.flags&attacks != 0 {
		var items []string
		for i := range d.items {
			if d.items[i].effect == flinchItem {
				items = append(items, d.items[i].id)
			}
		}
		if len(items) > 0 {
			d.aside(Say("does.item_flinch").With("items", AnyOf(Named("does.name.item", items...))))
		}
	}
}
