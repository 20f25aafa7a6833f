package battle

// conditionKey and a condition's name make its catalogue key.
const conditionKey = "battle.condition."

// flagConditions are those that are no more than a flag. It is never written to.
var flagConditions = [...]struct {
	key  string
	flag flag
}{
	{"battle.condition.seeded", seeded},
	{"battle.condition.focused", focused},
	{"battle.condition.stage_guard", stageGuarded},
	{"battle.condition.transformed", transformed},
	{"battle.condition.nightmare", nightmared},
	{"battle.condition.cursed", cursed},
	{"battle.condition.trapped", trapped},
	{"battle.condition.locked_on", lockedOn},
	{"battle.condition.identified", identified},
	{"battle.condition.smitten", attracted},
	{"battle.condition.bonded", bonded},
}

// conditionsOf lists what is in force on a side. With secret, counts that were
// rolled are left out. With partial, so is what would tell of a choice never shown.
func (b *Battle) conditionsOf(s *side, secret, partial bool) (list []ConditionUpdate) {
	add := func(key string, inForce bool, count int, move moveID) {
		if inForce {
			list = append(list, ConditionUpdate{Name: key[len(conditionKey):], Count: count, Move: b.rules.moves[move].id})
		}
	}
	rolled := func(count int) int {
		if secret {
			return 0
		}
		return count
	}
	foe := b.foe(s)
	add("battle.condition.confused", s.confusion > 0, rolled(int(s.confusion)), 0)
	add("battle.condition.toxic", s.has(toxic), int(s.toxicCount), 0)
	add("battle.condition.decoy", s.decoy > 0, rolled(int(s.decoy)), 0)
	add("battle.condition.bound", foe.lock == binding, rolled(int(foe.lockCount)), foe.lockMove)
	add("battle.condition.bound", s.bindCount > 0, rolled(int(s.bindCount)), 0)
	add("battle.condition.recharging", s.lock == recharging, 0, 0)
	add("battle.condition.charging", s.lock == charging, 0, s.lockMove)
	add("battle.condition.biding", s.lock == biding, rolled(int(s.lockCount)), s.lockMove)
	add("battle.condition.rampaging", s.lock == rampaging, rolled(int(s.lockCount)), s.lockMove)
	add("battle.condition.rolling", s.lock == rolling, int(s.lockCount), s.lockMove)
	add("battle.condition.raging", s.lock == raging, 0, s.lockMove)
	// Engine 2's rage ends when another move is chosen, even one that is never made.
	add("battle.condition.raging", s.has(furious) && !partial, int(s.rageCount), 0)
	add("battle.condition.physical_screen", s.screened(false), int(s.screens[0]), 0)
	add("battle.condition.special_screen", s.screened(true), int(s.screens[1]), 0)
	add("battle.condition.spikes", s.spikes, 0, 0)
	add("battle.condition.disabled", s.disableCount > 0, rolled(int(s.disableCount)), s.disabled)
	add("battle.condition.encore", s.encoreCount > 0, rolled(int(s.encoreCount)), b.encored(s, partial))
	add("battle.condition.perish", s.perishCount > 0, int(s.perishCount), 0)
	add("battle.condition.status_guard", s.statusGuard > 0, int(s.statusGuard), 0)
	add("battle.condition.delayed", foe.delayedCount > 0, int(foe.delayedCount), foe.delayedMove)
	for i := range flagConditions {
		add(flagConditions[i].key, s.has(flagConditions[i].flag), 0, 0)
	}
	return list
}

// encored is the move that an encore repeats. A transformation can put one there that has not been shown.
func (b *Battle) encored(s *side, partial bool) moveID {
	if partial && s.has(transformed) {
		return 0
	}
	return s.moves[s.encoreSlot].move
}

// middlingCount stands in for a count that is secret.
const middlingCount = 2

// assumeCondition puts a condition in force, as nearly as what is told of it
// allows. It reports false for one that the rules could not have given.
func (b *Battle) assumeCondition(s *side, c Condition) bool {
	move, known := b.rules.moveIndex[c.Move]
	if !known && c.Move != "" || !within(c.Count, 0, maxDamage) {
		return false
	}
	foe, count := b.foe(s), uint8(min(c.Count, 255))
	guessed := count
	if count == 0 {
		guessed = middlingCount
	}
	lockInto := func(s *side, kind lock, count uint8) bool {
		s.lock, s.lockMove, s.lockSlot, s.lockCount = kind, move, s.slotOf(move), count
		return known
	}
	switch c.Key {
	case "battle.condition.confused":
		s.confusion = uint16(guessed)
	case "battle.condition.toxic":
		s.flags |= toxic
		s.toxicCount = count
	case "battle.condition.decoy":
		s.decoy = uint16(c.Count)
		if c.Count == 0 {
			s.decoy = uint16(s.share(4))
		}
	case "battle.condition.bound":
		if !b.engine2 {
			foe.stored = uint16(s.share(16))
			return lockInto(foe, binding, guessed)
		}
		s.bindCount = guessed
	case "battle.condition.recharging":
		s.lock, s.lockSlot = recharging, noSlot
	case "battle.condition.charging":
		s.flags |= b.rules.moves[move].hide
		return lockInto(s, charging, 0)
	case "battle.condition.biding":
		return lockInto(s, biding, guessed)
	case "battle.condition.rampaging":
		return lockInto(s, rampaging, guessed)
	case "battle.condition.rolling":
		return lockInto(s, rolling, count)
	case "battle.condition.raging":
		if !b.engine2 {
			return lockInto(s, raging, 0)
		}
		s.flags |= furious
		s.rageCount = count
	case "battle.condition.physical_screen":
		s.assumeScreen(0, physicalScreen, count)
	case "battle.condition.special_screen":
		s.assumeScreen(1, specialScreen, count)
	case "battle.condition.spikes":
		s.spikes = true
	case "battle.condition.disabled":
		s.disabled, s.disableCount = move, guessed
		s.disabledSlot = 1 << s.slotOf(move) % (1 << noSlot)
	case "battle.condition.encore":
		if slot := s.slotOf(move); slot != noSlot {
			s.encoreSlot, s.encoreCount = slot, guessed
		}
	case "battle.condition.perish":
		s.perishCount = count
	case "battle.condition.status_guard":
		s.statusGuard = count
	case "battle.condition.delayed":
		foe.delayedCount, foe.delayedMove, foe.delayedDamage = count, move, uint16(s.share(5))
		return known
	default:
		return s.assumeFlag(c.Key) || b.assumeLasting(s, c, creatureScope, sideScope)
	}
	return true
}

// assumeScreen raises a screen. Engine 1's has no count.
func (s *side) assumeScreen(which int, screen flag, count uint8) {
	s.screens[which] = count
	if count == 0 {
		s.flags |= screen
	}
}

func (s *side) assumeFlag(key string) bool {
	for _, c := range &flagConditions {
		if c.key == key {
			s.flags |= c.flag
			return true
		}
	}
	return false
}
