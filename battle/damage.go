package battle

const (
	neutral      = 100 // effectiveness, in percent
	maxDamage    = 65535
	lowestRoll   = 217
	highestRoll  = 255
	selfHitPower = 40
)

// blow is one hit as its effect shapes it.
type blow struct {
	power int
	typ   typeID
	early uint8  // multiplies the damage before weather and types
	late  uint16 // multiplies it just before the roll
}

func (m *move) blow() blow { return m.blowOf(m.power) }

func (m *move) blowOf(power int) blow { return blow{power: power, typ: m.typ, early: 1, late: 1} }

// blowBy is the blow that a creature strikes with a move, as far as the creature
// decides it. It has no power if chance decides that, or the damage is a set amount.
func (m *move) blowBy(f *fighter) blow {
	w := m.blow()
	switch {
	case m.flags&powerByDVs != 0:
		atk, def, spe, spc := int(f.dvs[0]), int(f.dvs[1]), int(f.dvs[2]), int(f.dvs[3])
		topBits := atk>>3<<3 | def>>3<<2 | spe>>3<<1 | spc>>3
		w.power, w.typ = 31+(5*topBits+spc%4)/2, m.types[4*(atk%4)+def%4]
	case m.flags&powerByFriendship != 0 && m.inverse:
		w.power = (MaxFriendship - int(f.friendship)) * 2 / 5
	case m.flags&powerByFriendship != 0:
		w.power = int(f.friendship) * 2 / 5
	case m.flags&powerByHP != 0:
		most := int(f.stats[maxHP])
		left := 48 * int(f.hp) / most
		if most > 255 {
			left = 12 * int(f.hp) / (most / 4)
		}
		w.power, _ = m.tablePower(left)
	case m.flags&(powerByChance|setsAmount) != 0:
		w.power = 0
	}
	return w
}

// fullDamage is the damage of a blow before the roll.
func (b *Battle) fullDamage(u, t *side, m *move, w blow, critical bool) int {
	x := b.rawDamage(u, t, m, w, critical) * int(w.early)
	if m.flags&typeless == 0 {
		x = b.typedDamage(u, t, m, w.typ, x)
	}
	return min(x*int(w.late), maxDamage)
}

// rawDamage is the damage of a blow before weather and types.
func (b *Battle) rawDamage(u, t *side, m *move, w blow, critical bool) int {
	attack, defence := fitToBytes(b.opposedStats(u, t, w.typ, critical))
	if b.held(t, speciesDefenceItem) != nil {
		defence += defence / 2
		if defence > 255 {
			attack, defence = max(1, attack/2), defence/2
		}
	}
	if m.flags&selfDestructs != 0 {
		defence = max(1, defence/2)
	}
	level := int(u.level)
	if critical && !b.engine2 {
		level *= 2
	}
	if b.rules.hasMechanics {
		w.power = b.reckonedPower(u, t, m, w)
	}
	return b.boostedDamage(u, w.typ, baseDamage(level, w.power, attack, defence), critical)
}

// opposedStats returns the attacking and defending stats for a move's type.
func (b *Battle) opposedStats(u, t *side, typ typeID, critical bool) (attack, defence int) {
	special := b.rules.typeHas(typ, specialType)
	offence, guard := atk, def
	switch {
	case special && b.engine2:
		offence, guard = spa, spd
	case special:
		offence, guard = spa, spa
	}
	attack, defence = int(u.current[offence]), int(t.current[guard])
	switch {
	case critical && !b.engine2 && b.ruleset.CritsCountStages:
	case critical && (!b.engine2 || u.stages[offence] <= t.stages[guard]):
		attack, defence = int(u.plain[offence]), int(t.plain[guard])
	case t.screened(special):
		defence *= 2
	}
	if held := b.held(u, speciesAttackItem); held != nil && held.stat == offence {
		attack *= 2
	}
	return attack, defence
}

func (s *side) screened(special bool) bool {
	if special {
		return s.has(specialScreen) || s.screens[1] > 0
	}
	return s.has(physicalScreen) || s.screens[0] > 0
}

// fitToBytes scales two stats into a byte each. One of 1024 or more wraps round.
func fitToBytes(attack, defence int) (int, int) {
	if attack <= 255 && defence <= 255 {
		return attack, defence
	}
	return max(1, attack/4) & 255, max(1, defence/4&255)
}

func baseDamage(level, power, attack, defence int) int {
	return int(uint32((2*level/5+2)*power*attack) / uint32(defence) / 50)
}

// boostedDamage applies engine 2's item and critical hit, then both engines' cap and floor.
func (b *Battle) boostedDamage(u *side, typ typeID, x int, critical bool) int {
	if held := b.held(u, typeBoostItem); held != nil && held.boosted == typ {
		x = x * (100 + held.percent) / 100
	}
	if critical && b.engine2 {
		x *= 2
	}
	return min(x, 997) + 2
}

// typedDamage applies the weather, the user's own type and the chart.
func (b *Battle) typedDamage(u, t *side, m *move, typ typeID, x int) int {
	switch r := b.rules; {
	case b.weather == clearSky:
	case b.weather == rain && r.typeHas(typ, rainFed), b.weather == sun && r.typeHas(typ, sunFed):
		x = x * 3 / 2
	case b.weather == rain && (r.typeHas(typ, sunFed) || m.flags&solar != 0), b.weather == sun && r.typeHas(typ, rainFed):
		x /= 2
	}
	if u.hasType(typ) {
		x += x / 2
	}
	first, second := b.rules.matchups(typ, t.types, t.has(identified))
	x = int(uint(x) * first / 10)
	if !b.engine2 || first == 0 || second == 0 {
		return int(uint(x) * second / 10)
	}
	return max(1, int(uint(max(1, x))*second/10))
}

// rolledDamage is the last step: the roll, and engine 2's doubling against an exposed target.
func (b *Battle) rolledDamage(t *side, m *move, x int) int {
	if x > 1 {
		x = int(uint(x*(lowestRoll+b.draw(forDamage, highestRoll-lowestRoll+1))) / highestRoll)
	}
	if m.flags&doubleAir != 0 && t.has(inAir) || m.flags&doubleGround != 0 && t.has(underground) ||
		m.flags&doubleSmall != 0 && t.has(small) {
		x *= 2
	}
	return x
}

func (b *Battle) selfHitDamage(u *side) int {
	attack, defence := int(u.current[atk]), int(u.current[def])
	if b.engine2 && u.screened(false) {
		defence *= 2
	}
	attack, defence = fitToBytes(attack, defence)
	return min(baseDamage(int(u.level), selfHitPower, attack, defence), 997) + 2
}
