package battle

import (
	"maps"
	"slices"
)

// attack words the effect of a move that deals damage.
func (d *describer) attack(effect string, m *move) {
	switch effect {
	case "damage_status":
		d.mayAfflict(m)
	case "damage_flinch":
		d.maybe(Say("does.may_flinch"), m.chance)
	case "damage_confuse":
		d.maybe(Say("does.may_confuse"), m.chance)
	case "damage_stages":
		if m.chance > 0 {
			d.stages(Say("does.stages.sometimes").With("odds", oddsOf(m.chance, 256)), m.stages, m.onSelf)
		}
	case "multi_hit":
		d.multiHit(m)
	case "drain":
		if m.needsSleep {
			d.say(Say("does.needs_sleep"))
		}
		d.say(Say("does.drain"))
	case "recoil":
		d.say(Say("does.recoil").With("share", shareOf(m.divisor)))
	case "crash":
		d.say(byEngine(d, Say("does.crash.1"), Say("does.crash.2").With("share", shareOf(8))))
	case "self_destruct":
		d.say(Say("does.self_destruct"))
	case "triple_hit":
		d.say(Say("does.triple_hit").between(1, 3))
	case "pursue":
		d.say(Say("does.pursue"))
	case "spare":
		d.say(Say("does.spare"))
	case "steal":
		d.maybe(Say("does.steal"), m.chance)
	case "clear_hazards":
		d.say(Say("does.clear_hazards"))
	case "sleep_attack":
		d.say(Say("does.sleep_attack"))
		d.maybe(Say("does.may_flinch"), m.chance)
	case "party_attack":
		d.say(Say("does.party_attack"))
		d.aside(Say("does.typeless"))
	default:
		d.lastingAttack(effect, m)
		d.setAmount(effect, m)
		d.varyingPower(effect, m)
	}
}

// maybe says something that happens chance times in 256, unless that is never.
func (d *describer) maybe(p Phrase, chance int) {
	if chance > 0 {
		d.say(p.With("odds", oddsOf(chance, 256)))
	}
}

// mayAfflict words a hit's chance of a status, which is shared among those listed.
func (d *describer) mayAfflict(m *move) {
	keys := [...]string{
		sleep: "does.may.slp", poison: "does.may.psn", burn: "does.may.brn",
		freeze: "does.may.frz", paralysis: "does.may.par", badPoison: "does.may.tox",
	}
	var listed [len(keys)]int
	for _, a := range m.ailments {
		listed[a]++
	}
	if m.chance == 0 {
		return
	}
	for a, times := range listed {
		if times > 0 {
			d.say(Say(keys[a]).With("odds", oddsOf(m.chance*times, 256*len(m.ailments))))
		}
	}
	if d.engine2 && d.typeHas(m.typ, plainType) {
		return
	}
	for _, a := range [...]ailment{burn, freeze, paralysis} {
		if listed[a] > 0 && (a != paralysis || !d.engine2) {
			d.aside(Say("does.kindred", "type", d.typeName(m.typ), "status", string(a.named())))
		}
	}
}

func (d *describer) multiHit(m *move) {
	switch {
	case m.minHits < m.maxHits:
		d.say(Say("does.hits.range").between(m.minHits, m.maxHits))
	case m.minHits > 1:
		d.say(Say("does.hits.exactly").Number("n", m.minHits))
	}
	if m.minHits == 2 && m.maxHits == 5 {
		d.aside(Say("does.hits.average").Number("n", 3))
	}
	d.mayAfflict(m)
}

// lastingAttack words the attacks that take more than one turn, or build from turn to turn.
func (d *describer) lastingAttack(effect string, m *move) {
	switch effect {
	case "recharge":
		if d.engine2 || d.ruleset.RechargeAfterKO {
			d.say(Say("does.recharge.always"))
		} else {
			d.say(Say("does.recharge.unless_ko"))
		}
	case "charge":
		d.say(Say(map[flag]string{0: "does.charge.plain", inAir: "does.charge.air", underground: "does.charge.ground"}[m.hide]))
		d.stages(Say("does.stages.charging"), m.stages, true)
		if m.flags&solar != 0 {
			d.say(Say("does.solar.sun"))
		}
	case "rampage":
		d.say(Say("does.rampage").between(byEngine(d, 3, 2), byEngine(d, 4, 3)))
	case "bind":
		d.say(byEngine(d, Say("does.bind.1"), Say("does.bind.2").With("share", shareOf(16))).between(2, 5))
	case "rage":
		d.say(Say(byEngine(d, "does.rage.1", "does.rage.2")))
	case "bide":
		d.say(Say("does.bide").between(2, 3))
	case "roll":
		d.say(Say("does.roll").Number("n", 5))
	case "escalate":
		d.say(Say("does.escalate").Number("n", 1<<mostDoublings))
	case "delayed":
		d.say(Say("does.delayed").Number("n", 2))
		d.aside(Say("does.typeless"))
	}
}

// setAmount words the attacks whose damage no stat decides.
func (d *describer) setAmount(effect string, m *move) {
	switch effect {
	case "counter":
		d.counter(m)
	case "fixed_damage":
		d.say(Say("does.fixed_damage").Number("n", m.amount))
	case "level_damage":
		d.say(Say("does.level_damage"))
	case "random_damage":
		d.say(Say("does.random_damage"))
	case "halve_hp":
		d.say(Say("does.halve_hp"))
	case "one_hit_ko":
		d.say(Say(byEngine(d, "does.one_hit_ko.1", "does.one_hit_ko.2")))
		if d.engine2 && m.accuracy != 0 {
			d.aside(Say("does.one_hit_ko.levels"))
		}
	}
	if m.flags&setsAmount != 0 && (d.engine2 || m.flags&knocksOut != 0) {
		d.spared(d.immuneTo(m))
	}
}

// immuneTo names the types on which the chart gives a move no effect.
func (d *describer) immuneTo(m *move) []Phrase {
	return d.typesWhere(func(t typeID) bool { return d.effectiveness(m.charted(m.typ), [2]typeID{t}, false) == 0 })
}

func (d *describer) counter(m *move) {
	switch {
	case !d.engine2:
		answered := d.typesWhere(func(t typeID) bool { return slices.Contains(m.types, t) })
		d.say(Say("does.counter.types").With("types", AnyOf(answered)))
	case m.special:
		d.say(Say("does.counter.special"))
	default:
		d.say(Say("does.counter.physical"))
	}
}

// varyingPower words the attacks whose power the user or chance decides.
func (d *describer) varyingPower(effect string, m *move) {
	switch effect {
	case "low_hp_power":
		d.lowHPPower(m)
	case "table_power", "gift":
		d.drawnPower(m, effect == "gift")
	case "friendship_power":
		key, best := "does.friendship.more", fighter{friendship: MaxFriendship}
		if m.inverse {
			key, best = "does.friendship.less", fighter{}
		}
		d.say(Say(key).Number("n", m.blowBy(&best).power))
	case "dv_power":
		least, most := m.blowBy(&fighter{}), m.blowBy(&fighter{dvs: [4]uint8{MaxDV, MaxDV, MaxDV, MaxDV}})
		d.say(Say("does.dv_power").between(least.power, most.power))
		d.aside(Say("does.dv_types").With("types", AnyOf(d.typesWhere(func(t typeID) bool { return slices.Contains(m.types, t) }))))
	}
}

func (d *describer) lowHPPower(m *move) {
	const full = 48
	var steps []Phrase
	power, _ := m.tablePower(0)
	for left := 1; left <= full; left++ {
		if next, _ := m.tablePower(left); next != power {
			steps = append(steps, Say("does.low_hp.below").Number("power", power).Number("percent", nearest(100*left, full)))
			power = next
		}
	}
	steps = append(steps, Say("does.low_hp.above").Number("power", power))
	d.say(Say("does.low_hp.power").With("steps", AllOf(steps)))
}

// drawnPower words a table that a random byte is looked up in. Past its end, a gift heals.
func (d *describer) drawnPower(m *move, gift bool) {
	draws, heals := map[int]int{}, 0
	for drawn := range 256 {
		if power, listed := m.tablePower(drawn); listed || !gift {
			draws[power]++
		} else {
			heals++
		}
	}
	var powers []Phrase
	for _, power := range slices.Sorted(maps.Keys(draws)) {
		powers = append(powers, Say("does.drawn.power").Number("power", power).Number("percent", max(1, nearest(100*draws[power], 256))))
	}
	d.say(Say("does.drawn.powers").With("powers", AnyOf(powers)))
	if heals > 0 {
		d.say(Say("does.drawn.heals").Number("percent", max(1, nearest(100*heals, 256))).With("share", shareOf(4)))
	}
}
