package battle

import (
	"crypto/sha256"
	"encoding/binary"
	"encoding/hex"
)

// Hash digests the whole state. It is the same on every platform.
func (b *Battle) Hash() Hash {
	host, guest := &b.sides[0], &b.sides[1]
	buffer := make([]byte, 0, 1024)
	hash := Hash{Actives: digest(b.dice.appendTo(guest.appendActive(host.appendActive(buffer))))}
	volatile := b.appendField(guest.appendConditions(host.appendConditions(buffer)))
	if b.rules.hasMechanics { // without any, that part never changes, and hashes are those of 1.0.0
		volatile = b.appendMechanics(volatile)
	}
	hash.Volatile = digest(volatile)
	hash.Bench = digest(guest.appendParty(host.appendParty(buffer)))
	return hash
}

func digest(encoded []byte) string {
	sum := sha256.Sum256(encoded)
	return hex.EncodeToString(sum[:8])
}

// Each part of the state is encoded big-endian, field by field, as
// encoding/binary would do it far more slowly. A test holds the two together.

func (s *side) appendActive(out []byte) []byte { return s.inPlay.appendTo(s.fighter.appendTo(out)) }

func (s *side) appendConditions(out []byte) []byte { return s.camp.appendTo(s.volatile.appendTo(out)) }

func (s *side) appendParty(out []byte) []byte {
	for i := range s.party {
		out = s.party[i].appendTo(out)
	}
	return out
}

func (f *fighter) appendTo(out []byte) []byte {
	out = appendSlots(appendWords(out, f.stats[:]...), &f.known)
	out = appendWords(out, f.hp, uint16(f.species), uint16(f.item))
	out = append(append(out, byte(f.ownTypes[0]), byte(f.ownTypes[1])), f.dvs[:]...)
	return append(out, f.level, f.friendship, byte(f.gender), byte(f.status), f.sleep, bit(f.lulled))
}

func (p *inPlay) appendTo(out []byte) []byte {
	out = appendWords(appendWords(out, p.plain[:]...), p.current[:]...)
	for _, stage := range p.stages {
		out = append(out, byte(stage))
	}
	out = appendWords(appendSlots(out, &p.moves), p.guise)
	return append(out, byte(p.types[0]), byte(p.types[1]), p.borrowed)
}

func (v *volatile) appendTo(out []byte) []byte {
	out = binary.BigEndian.AppendUint32(out, uint32(v.flags))
	out = appendWords(out, v.decoy, v.confusion, v.stored)
	out = appendWords(out, v.lastMove, v.encoreMove, v.disabled, v.lockMove)
	return append(out, byte(v.lock), v.lockSlot, v.lockCount, v.disableCount, v.disabledSlot, v.encoreCount, v.encoreSlot,
		v.bindCount, v.perishCount, v.toxicCount, v.rageCount, v.escalation, v.guardStreak)
}

func (c *camp) appendTo(out []byte) []byte {
	out = appendWords(append(out, c.index, c.size, c.active, c.reserves), c.options)
	out = appendWords(append(out, byte(c.plan), c.slot), c.chosen)
	out = append(out, bit(c.acted), c.screens[0], c.screens[1], c.statusGuard, bit(c.spikes), c.delayedCount)
	return appendWords(out, uint16(c.delayedMove), c.delayedDamage)
}

func (c *chance) appendTo(out []byte) []byte {
	return binary.BigEndian.AppendUint32(binary.BigEndian.AppendUint32(out, c.state), c.draws)
}

func (f *field) appendField(out []byte) []byte {
	out = binary.BigEndian.AppendUint32(binary.BigEndian.AppendUint32(out, f.turn), f.steps)
	out = appendWords(out, f.lastDamage)
	return append(out, byte(f.weather), f.weatherCount, byte(f.phase), f.first, f.waiting, f.beaten, f.calls)
}

func (m *mechanicState) appendMechanics(out []byte) []byte {
	for i := range m.lastings {
		for _, entry := range m.lastings[i] {
			out = append(out, byte(entry.id), entry.turns)
		}
	}
	return append(out, m.leaving)
}

func appendSlots(out []byte, slots *[MaxMoves]moveSlot) []byte {
	for _, slot := range slots {
		out = append(appendWords(out, slot.move), slot.pp, slot.max)
	}
	return out
}

func appendWords[T ~uint16](out []byte, words ...T) []byte {
	for _, word := range words {
		out = binary.BigEndian.AppendUint16(out, uint16(word))
	}
	return out
}

func bit(set bool) byte {
	if set {
		return 1
	}
	return 0
}
