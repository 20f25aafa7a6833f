package battle

// support words the effect of a move that deals no damage. One that begins a
// condition goes on in that condition's words.
func (d *describer) support(effect string, m *move) {
	begins := func(key, condition string) {
		d.say(Say(key))
		d.condition(condition)
	}
	switch effect {
	case "nothing":
		d.say(Say("does.nothing"))
	case "learn_move":
		d.say(Say("does.learn_move"))
	case "stages":
		d.stages(Say("does.stages.always"), m.stages, m.onSelf)
	case "status":
		d.inflict(m)
	case "confuse":
		begins("does.confuse", "battle.condition.confused")
	case "enrage":
		d.stages(Say("does.stages.always"), m.stages, false)
		begins("does.confuse", "battle.condition.confused")
	case "heal":
		d.say(Say("does.heal").With("share", shareOf(2)))
	case "weather_heal":
		d.say(Say("does.weather_heal").With("share", shareOf(2)).With("poor", shareOf(4)))
	case "rest":
		d.say(Say("does.rest").Number("n", 2))
	case "screen":
		if m.special {
			begins("does.screen.special", "battle.condition.special_screen")
		} else {
			begins("does.screen.physical", "battle.condition.physical_screen")
		}
	case "stage_guard":
		begins("does.stage_guard", "battle.condition.stage_guard")
	case "focus":
		begins("does.focus", "battle.condition.focused")
	case "seed":
		begins("does.seed", "battle.condition.seeded")
	case "reset":
		d.say(Say(byEngine(d, "does.reset.1", "does.reset.2")))
	case "decoy":
		d.say(Say("does.decoy").With("share", shareOf(4)))
	case "force_switch":
		d.say(Say("does.force_switch"))
	case "relay":
		d.say(Say("does.relay"))
	case "trap":
		begins("does.trap", "battle.condition.trapped")
	case "lock_on":
		begins("does.lock_on", "battle.condition.locked_on")
	case "identify":
		begins("does.identify", "battle.condition.identified")
	case "nightmare":
		begins("does.nightmare", "battle.condition.nightmare")
	case "curse":
		d.curse()
	case "protect":
		d.say(Say("does.protect"))
		d.say(Say("does.guard_streak"))
		d.aside(Say("does.guard_first"))
	case "endure":
		d.say(Say("does.endure"))
		d.say(Say("does.guard_streak"))
		d.aside(Say("does.guard_first"))
	case "max_attack":
		d.say(Say("does.max_attack").With("share", shareOf(2)).Number("n", maxStage))
		d.aside(Say("does.max_attack_weak").Number("n", 2))
	case "spikes":
		begins("does.spikes", "battle.condition.spikes")
	case "bond":
		begins("does.bond", "battle.condition.bonded")
	case "perish":
		d.say(Say("does.perish").Number("n", 3))
	case "weather":
		d.say(Say("does.weather", "id", m.weather.name()).Number("n", sideCount))
		d.weather(m.weather)
	case "attract":
		begins("does.attract", "battle.condition.smitten")
	case "cure_party":
		d.say(Say("does.cure_party"))
	case "status_guard":
		begins("does.status_guard", "battle.condition.status_guard")
	case "split_hp":
		d.say(Say("does.split_hp"))
	default:
		d.mimicry(effect)
	}
}

// mimicry words the moves that copy, call or meddle with other moves and types.
func (d *describer) mimicry(effect string) {
	switch effect {
	case "disable":
		d.say(Say(byEngine(d, "does.disable.1", "does.disable.2")).Number("most", 7))
	case "copy_move":
		d.say(byEngine(d, Say("does.copy_move.1"), Say("does.copy_move.2").Number("n", copiedPP)))
	case "repeat_move":
		d.say(Say("does.repeat_move"))
		if d.engine2 {
			d.aside(Say("does.repeat_known"))
		}
	case "random_move":
		d.say(Say("does.random_move"))
	case "transform":
		d.say(Say("does.transform").Number("n", copiedPP))
	case "copy_types":
		d.say(Say("does.copy_types"))
	case "sleep_move":
		d.say(Say("does.sleep_move"))
	case "encore":
		d.say(Say("does.encore").between(3, 6))
	case "drain_pp":
		d.say(Say("does.drain_pp").between(2, 5))
	case "own_move_type":
		d.say(Say("does.own_move_type"))
	case "resist_type":
		d.say(Say("does.resist_type"))
	case "copy_stages":
		d.say(Say("does.copy_stages"))
	}
}

func (d *describer) inflict(m *move) {
	a := m.ailments[0]
	d.say(Say([...]string{
		sleep: "does.inflicts.slp", poison: "does.inflicts.psn", burn: "does.inflicts.brn",
		freeze: "does.inflicts.frz", paralysis: "does.inflicts.par", badPoison: "does.inflicts.tox",
	}[a]))
	d.ailment(a)
	obeysChart := byEngine(d, d.typeHas(m.typ, earthed), a != sleep)
	d.spared(d.typesWhere(func(t typeID) bool {
		proof := (a == poison || a == badPoison) && d.typeHas(t, poisonProof)
		return proof || obeysChart && d.effectiveness(m.charted(m.typ), [2]typeID{t}, false) == 0
	}))
}

func (d *describer) curse() {
	d.stages(Say("does.stages.always"), []stageChange{{atk, 1}, {def, 1}, {spe, -1}}, true)
	if haunters := d.typesWith(haunting); len(haunters) > 0 {
		d.say(Say("does.curse").With("types", AnyOf(haunters)).With("cost", shareOf(2)).With("share", shareOf(4)))
	}
}
