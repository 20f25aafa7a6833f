package battle

import (
	"slices"
	"strings"
)

// lastingKey and the id of a LastingCondition make its catalogue key.
const lastingKey = "condition."

// A lasting is a compiled LastingCondition.
type lasting struct {
	id        string
	on        scope
	turns     uint8 // 0 if it does not run out
	mechanics []mechanic
}

type lastingID uint8

// lastingNamed finds a lasting condition by its catalogue key.
func (r *Rules) lastingNamed(key string) (lastingID, bool) {
	name, own := strings.CutPrefix(key, lastingKey)
	id, known := r.lastingIndex[name]
	return id, own && known
}

// A scope is what a lasting condition lies on.
type scope uint8

const (
	creatureScope scope = iota
	sideScope
	fieldScope
	scopeCount
)

func scopeNames() map[string]scope {
	return map[string]scope{"creature": creatureScope, "side": sideScope, "field": fieldScope}
}

// mostLastings is how many conditions one creature, one side or the field can be under.
const mostLastings = 4

// A place holds the conditions of a creature, a side or the field, oldest first.
type place [mostLastings]inForce

type inForce struct {
	id    lastingID
	turns uint8 // left; 0 if it does not run out
}

func (p *place) list() []inForce {
	for i := range p {
		if p[i].id == 0 {
			return p[:i]
		}
	}
	return p[:]
}

// find returns -1 for a condition that is not there.
func (p *place) find(id lastingID) int {
	return slices.IndexFunc(p[:], func(entry inForce) bool { return entry.id == id })
}

func (p *place) add(entry inForce) bool {
	free := p.find(0)
	if free < 0 || p.find(entry.id) >= 0 {
		return false
	}
	p[free] = entry
	return true
}

// mechanicState is the part of the state that only mechanics change.
type mechanicState struct {
	lastings [5]place // each side's creature, each side, and the field
	leaving  uint8    // a bit for each side whose creature a mechanic is sending away
}

func (b *Battle) placeOf(on scope, s *side) *place {
	if on == fieldScope {
		return &b.lastings[len(b.lastings)-1]
	}
	return &b.lastings[2*uint8(on)+s.index]
}

func (b *Battle) isUnder(s *side, id lastingID) bool {
	return b.placeOf(b.rules.lastings[id].on, s).find(id) >= 0
}

func (b *Battle) startLasting(s *side, id lastingID) bool {
	c := &b.rules.lastings[id]
	if !b.placeOf(c.on, s).add(inForce{id, c.turns}) {
		return false
	}
	lines := [...]string{"battle.lasting.creature_starts", "battle.lasting.side_starts", "battle.lasting.field_starts"}
	b.noteLasting(s, lines[c.on], id)
	return true
}

func (b *Battle) endLasting(s *side, id lastingID) bool {
	on := b.rules.lastings[id].on
	p := b.placeOf(on, s)
	at := p.find(id)
	if at < 0 {
		return false
	}
	copy(p[at:], p[at+1:])
	p[len(p)-1] = inForce{}
	lines := [...]string{"battle.lasting.creature_ends", "battle.lasting.side_ends", "battle.lasting.field_ends"}
	b.noteLasting(s, lines[on], id)
	return true
}

func (b *Battle) countLasting(s *side, id lastingID) {
	on := b.rules.lastings[id].on
	p := b.placeOf(on, s)
	at := p.find(id)
	if at < 0 || on == creatureScope && s.hp == 0 || !runsOut(&p[at].turns) {
		return
	}
	b.endLasting(s, id)
	o := b.occasionOf(onExpire, s)
	b.follow(&o, source{lasting: id})
	if on == fieldScope {
		o = b.occasionOf(onExpire, b.foe(s))
		b.follow(&o, source{lasting: id})
	}
}

func (b *Battle) noteLasting(s *side, line string, id lastingID) {
	if b.loud {
		b.emit(s, Event{Kind: EventNote, Line: line, Condition: b.rules.lastings[id].id})
	}
}

// lastingsOf lists the conditions in some of a side's scopes. All of it is public.
func (b *Battle) lastingsOf(s *side, scopes ...scope) (list []ConditionUpdate) {
	for _, on := range scopes {
		for _, entry := range b.placeOf(on, s).list() {
			list = append(list, ConditionUpdate{Name: b.rules.lastings[entry.id].id, Count: int(entry.turns)})
		}
	}
	return list
}

// assumeLasting reports false for a condition that could not be in force in one of some scopes.
func (b *Battle) assumeLasting(s *side, c Condition, scopes ...scope) bool {
	id, known := b.rules.lastingNamed(c.Key)
	record := &b.rules.lastings[id]
	return known && slices.Contains(scopes, record.on) && c.Move == "" &&
		within(c.Count, min(1, int(record.turns)), int(record.turns)) && b.placeOf(record.on, s).add(inForce{id, uint8(c.Count)})
}
