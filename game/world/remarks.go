package world

import (
	"cmp"
	"fmt"
	"image"
	"maps"
	"slices"
	"strings"
	"unicode/utf8"

	"linklings/battle"
)

// A remarker looks for what has no effect in records that are valid.
type remarker struct {
	*checker
	leads
	served  []string
	remarks []battle.Remark
}

// Remarks lists the fields that nothing reads and the records that nothing leads to.
// Of the resources it reads only Scripted. It is given the commands that mods' Lua serves.
func (r *Region) Remarks(res Resources, served []string) []battle.Remark {
	if r.start == nil {
		return nil
	}
	m := &remarker{checker: r.newChecker(res), leads: r.findLeads(), served: served}
	records(&m.compiler, "tiles", r.tiles, m.tileFields)
	records(&m.compiler, "tilesets", r.data.Tilesets, func(_ string, set Tileset) { m.legend(set.Legend) })
	m.eachArea(m.areaFields)
	records(&m.compiler, "items", r.data.Items, m.itemFields)
	records(&m.compiler, "species", r.data.Species, m.speciesFields)
	records(&m.compiler, "trainers", r.data.Trainers, func(_ string, t Trainer) {
		held := slices.ContainsFunc(t.Team, func(member string) bool { return strings.Contains(member, "@") })
		m.unless(!held || r.rules.Engine() > 1, "team", "engine 1 has no held items")
	})
	for _, overlap := range r.Overlaps() {
		m.kind, m.id, m.part = "maps", overlap.Map, ""
		for _, id := range []string{overlap.Winner, overlap.Loser} {
			m.unless(m.shifts(overlap), "things."+id+".at", "%s is always in the way of %s, at %s", overlap.Winner, overlap.Loser, cellKey(overlap.Cell))
		}
	}
	m.scriptLines()
	m.unusedRecords()
	return m.remarks
}

func (m *remarker) unless(fine bool, field, reason string, args ...any) {
	if !fine {
		field = strings.Trim(m.part+"."+field, ".")
		m.remarks = append(m.remarks, battle.Remark{Kind: m.kind, ID: m.id, Field: field, Reason: fmt.Sprintf(reason, args...)})
	}
}

// shifts tells whether the thing that is in the way ever leaves.
func (m *remarker) shifts(o Overlap) bool {
	a := m.areas[o.Map]
	return !m.fixed(a.thing(o.Winner)) || !m.fixed(a.thing(o.Loser))
}

func (m *remarker) tileFields(_ string, t *tile) {
	m.unless(t.Rate == 0 || t.Wild != "", "rate", "does nothing without wild")
	m.unless(t.Wild == "" || t.Rate > 0, "wild", "nothing is met without a rate, in percent of steps")
	m.unless(t.Shift == nil || t.Stands, "shift", "moves only a tile that stands")
	m.unless(t.Small == "" || t.size != image.Pt(1, 1), "small", "is only for a tile with a size of several cells")
	m.unless(t.Push == "" || !t.Slide, "push", "is never read on a tile that has slide")
	m.unless(t.Glow >= 0, "glow", "is a radius, so it cannot be negative")
	m.unless(t.Script == "" || t.Ability == "" || m.data.Abilities[t.Ability].Ride != "", "script", "is never run, since A uses the tile's ability")
	if t.Ability == "" && (t.Solid || t.Ledge != "") {
		const reason = "does nothing on a tile that nobody can stand on"
		m.unless(t.Wild == "", "wild", reason)
		m.unless(!t.Slide, "slide", reason)
		m.unless(t.Push == "", "push", reason)
		m.unless(t.Cover == "", "cover", reason)
	}
}

func (m *remarker) legend(legend map[string]string) {
	for _, letter := range slices.Sorted(maps.Keys(legend)) {
		m.unless(utf8.RuneCountInString(letter) == 1, "legend."+letter, "a legend's key is one character")
		m.unless(has(m.tiles, legend[letter]), "legend."+letter, "there is no tile %q", legend[letter])
	}
}

func (m *remarker) areaFields(a *area) {
	m.legend(a.Legend)
	for _, letter := range slices.Sorted(maps.Keys(a.Legend)) {
		m.unless(strings.Contains(a.Rows, letter) || utf8.RuneCountInString(letter) != 1, "legend."+letter, "the rows have no such character")
	}
	m.unless(a.Spot == nil || a.spot().In(image.Rect(10, 34, 311, 143)), "spot", "is off the region map: x is from 10 to 310, and y from 34 to 142")
	m.unless(a.Chart == "" || a.Spot != nil, "chart", "a map that has no spot is on no chart")
	m.unless(a.Landing == "" || a.Spot != nil, "landing", "nobody can travel to a map that has no spot")
	for _, side := range slices.Sorted(maps.Keys(a.Joins)) {
		id, _, _ := strings.Cut(a.Joins[side], " ")
		m.unless(slices.ContainsFunc(a.joins, func(j join) bool {
			beside := j.area.bounds.Add(j.origin)
			return j.area.id == id && (beside.Overlaps(image.Rect(-1, 0, a.bounds.Dx()+1, a.bounds.Dy())) || beside.Overlaps(image.Rect(0, -1, a.bounds.Dx(), a.bounds.Dy()+1)))
		}), "joins."+side, "with this offset the two maps do not touch")
	}
	for _, list := range slices.Sorted(maps.Keys(a.Wild)) {
		for _, e := range a.wild[list] {
			m.contradiction("wild."+list, e.when)
		}
	}
	for _, t := range a.things {
		m.part = "things." + t.id
		m.thingFields(t)
	}
}

func (m *remarker) thingFields(t *thing) {
	const forPeople = "is only for a person, who has a look"
	person := t.Look != ""
	m.unless(t.Wander == 0 || person, "wander", forPeople)
	m.unless(t.Wander >= 0, "wander", "is a number of cells, so it cannot be negative")
	m.unless(!t.Spin || person, "spin", forPeople)
	m.unless(!t.Spin || t.Wander <= 0, "spin", "adds nothing to wander")
	m.unless(t.Face == "" || person || t.to != nil || m.isGoal(t), "face", "is only for a person, a door, or a place where the player arrives")
	m.unless(t.Picture == "" || !person || t.item != "", "picture", "is not drawn, since the thing has a look")
	m.unless(t.Sight == 0 || t.Trainer != "", "sight", "is only for a trainer")
	m.unless(t.Sight >= 0, "sight", "is a number of cells, so it cannot be negative")
	m.unless(!t.Hidden || t.item != "", "hidden", `hides only an item; for anything else use "if"`)
	m.unless(t.Name == "" || t.answers() || t.step != nil, "name", "heads the thing's speech, and it has none")
	m.unless(t.step == nil || !person || !m.fixed(t), "step", "is never run, since a person stands there")
	m.unless(t.Trainer == "" || t.talk == nil || m.fights(t.talk), "trainer", `its talk has no "fight", so there is no battle`)
	m.unless(t.Trainer == "" || t.item == "" || t.Sight > 0, "trainer", "the thing gives its item instead")
	idle := !person && t.Picture == "" && t.tile == nil && t.to == nil && t.step == nil && !t.answers()
	// Another may be placed by its name, which a map that has been through Tiled no longer shows.
	shared := slices.ContainsFunc(t.area.thingsAt(t.cells[0]), func(other *thing) bool { return other != t && slices.Equal(other.cells, t.cells) })
	m.unless(!idle || shared || m.isGoal(t), "", "it does nothing, and nothing names it")
	m.contradiction("if", t.when)
}

func (m *remarker) fights(s *script) bool {
	return m.reachesVerb(s, "fight", 0) || m.reachesVerb(s, "spar", 0) || m.reachesVerb(s, "call", 0)
}

// isGoal tells whether something leads to a thing, or goes there.
func (m *remarker) isGoal(t *thing) bool {
	return m.goalThings[t] || t == m.start || t.area.Landing == t.id || m.mayDo(t.name(), "warp", "camera") ||
		m.mayDo(t.id, "walk", "place", "face", "emote", "camera", "pan", "glow", "emit", "gather")
}

func (m *remarker) contradiction(field string, when condition) {
	for _, terms := range when {
		for _, t := range terms {
			opposite := t
			opposite.not = !t.not
			m.unless(t.not || !slices.Contains(terms, opposite), field, "asks both for %s and against it", t.id)
		}
	}
}

func (m *remarker) itemFields(id string, item Item) {
	u := m.uses[id]
	uses := 0
	for _, given := range []bool{u.medicine, u.boost, u.catch > 0, u.quiet > 0, u.teach != "", u.evolve, u.level, u.raising.acts(), u.escape, u.script != nil} {
		uses += one(given)
	}
	m.unless(uses <= 1, "use", "only heal, cure, revive and pp combine")
	m.unless(item.Price >= 0, "price", "cannot be negative")
	held, _ := m.rules.Item(id)
	if held.Acts() && (item.Keep || item.Use != "" && !u.evolve) {
		const reason = "in the adventure nobody can hold an item that has keep or a use"
		m.unless(held.Effect == "", "effect", reason)
		m.unless(held.Rules == nil, "rules", reason)
	}
	species := m.rules.Dataset().Species
	evolves := func(s battle.Species) bool {
		return slices.ContainsFunc(s.Evolutions, func(e battle.Evolution) bool { return e.Item == id && !e.Trade })
	}
	m.unless(!u.evolve || slices.ContainsFunc(species, evolves), "use", "no species evolves by this item")
	m.unless(u.teach == "" || m.isLearnt(u.teach), "use", "no species has %s in its learnset or teachable", u.teach)
}

func (m *remarker) speciesFields(id string, facts SpeciesFacts) {
	m.unless(facts.CatchRate >= 0 && facts.CatchRate <= 255, "catch_rate", "is from 1 to 255")
	m.unless(facts.BaseExp >= 0, "base_exp", "cannot be negative")
	m.unless(facts.Height >= 0, "height", "cannot be negative")
	m.unless(facts.Weight >= 0, "weight", "cannot be negative")
	for _, other := range m.numbered[facts.Number] {
		if other != id && facts.Number != 0 {
			m.unless(false, "number", "is also that of %s", other)
			break
		}
	}
	species, _ := m.rules.Species(id)
	for _, e := range species.Evolutions {
		switch {
		case e.Item == "":
		case !m.knowsItem(e.Item):
			m.unless(false, "evolutions", "it never becomes %s, since there is no item %q", e.Into, e.Item)
		case !e.Trade:
			m.unless(m.uses[e.Item].evolve, "evolutions", `it never becomes %s, since %s does not have use = "evolve"`, e.Into, e.Item)
		}
	}
}

func (m *remarker) scriptLines() {
	tested := m.tested()
	m.eachScript(func(s *script) {
		field := cmp.Or(map[string]string{"start": "script", "tiles": "script", "scripts": "run", "items": "use"}[m.kind], m.fieldOf(s))
		stopsEarly := func(lines []line) {
			stop := slices.IndexFunc(lines, func(l line) bool { return l.verb == "stop" })
			m.unless(stop < 0 || stop == len(lines)-1, field, `what follows "stop" is never run`)
		}
		if s != nil {
			stopsEarly(s.lines)
		}
		s.each(func(l line) {
			stopsEarly(l.then)
			stopsEarly(l.els)
			m.contradiction(field, l.when)
			switch l.verb {
			case "call":
				m.unless(slices.Contains(m.served, l.args[0]), field, "no mod's Lua serves the command %q", l.args[0])
			case "set", "add", "toggle":
				m.unless(tested[l.args[0]] || m.mayDo(l.args[0]), field, "nothing tests the flag %q", l.args[0])
			case "gift", "wild":
				m.unless(m.rules.Engine() > 1 || parseMember(l.args).item == "", field, "engine 1 has no held items")
			}
		})
	})
}

// fieldOf names the field that holds a script of the map in hand.
func (m *remarker) fieldOf(s *script) string {
	id, ofThing := strings.CutPrefix(m.part, "things.")
	switch {
	case !ofThing:
		return "enter"
	case m.areas[m.id].thing(id).talk == s:
		return "talk"
	}
	return "step"
}
