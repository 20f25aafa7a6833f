package world

import (
	"image"
	"slices"
)

// Leg is one action of a route: from a cell, walk one way, or face it and press A.
type Leg struct {
	Map  string
	Cell image.Point
	Way  Direction
	Use  bool
}

// Route finds a way for a scripted player to reach a target and use it, as the
// world stands now. The target is "map.thing", or the nearest of a kind: "heal"
// or "shop" for whoever serves that, "wild" for a cell where creatures live.
func (g *Adventure) Route(target string) ([]Leg, bool) {
	s := search{Adventure: g, wild: target == "wild", goals: map[*thing]bool{}}
	if t := g.find(target); t != nil && g.present(t) {
		s.goals[t] = true
	}
	if target == "heal" || target == "shop" {
		for _, a := range g.areas {
			for _, t := range a.things {
				if t.Trainer == "" && g.reachesVerb(t.talk, target, 0) {
					s.goals[t] = true
				}
			}
		}
	}
	if len(s.goals) == 0 && !s.wild {
		return nil, false
	}
	for _, w := range g.people {
		if s.goals[w.thing] {
			s.goalsHere = append(s.goalsHere, w)
		}
	}
	// Costs are small whole numbers, so a list for each does for a heap.
	byCost, seen := [][]*trail{{{at: g.here()}}}, new(perCell[bool])
	for cost := 0; cost < len(byCost); cost++ {
		for _, t := range byCost[cost] {
			if t.arrived {
				return t.legs(), true
			}
			if *seen.at(t.at) {
				continue
			}
			*seen.at(t.at) = true
			for _, d := range directions() {
				if next, price := s.try(t, d); next != nil && (next.arrived || !*seen.at(next.at)) {
					for len(byCost) <= cost+price {
						byCost = append(byCost, nil)
					}
					byCost[cost+price] = append(byCost[cost+price], next)
				}
			}
		}
	}
	return nil, false
}

func (r *Region) reachesVerb(s *script, verb string, depth int) bool {
	const maxDepth = 8
	found := false
	s.each(func(l line) {
		found = found || l.verb == verb || l.verb == "run" && depth < maxDepth && r.reachesVerb(r.scripts[l.args[0]], verb, depth+1)
	})
	return found
}

type search struct {
	*Adventure
	goals     map[*thing]bool
	goalsHere []*walker
	wild      bool
}

// trail is a route so far, read backwards.
type trail struct {
	before  *trail
	leg     Leg
	at      mapCell
	arrived bool
}

func (t *trail) legs() []Leg {
	var legs []Leg
	for ; t.before != nil; t = t.before {
		legs = append(legs, t.leg)
	}
	slices.Reverse(legs)
	return legs
}

// try follows one press of a direction to wherever it comes to rest.
func (s search) try(t *trail, d Direction) (*trail, int) {
	const triggerCost, maxDrift = 30, 500
	next := &trail{before: t, leg: Leg{Map: t.at.area.id, Cell: t.at.cell, Way: d}}
	front := t.at.beside(d)
	if front.area == nil {
		return nil, 0
	}
	kind := s.tileAt(front)
	if front.area == t.at.area && (s.answersAt(front) || kind.Counter && s.answersAt(front.beside(d))) {
		next.leg.Use, next.arrived = true, true
		return next, 1
	}
	if s.clearable(kind) && s.able(kind) {
		next.leg.Use = true
		return &trail{before: next, leg: Leg{Map: t.at.area.id, Cell: t.at.cell, Way: d}, at: front}, 4
	}
	next.at = t.at
	for cost := 1; cost < triggerCost+maxDrift; cost++ {
		to, cells := s.stride(next.at, d, s.crowded)
		if cells == 0 {
			return next, cost
		}
		next.at = to
		if s.wild && s.tileAt(to).Wild != "" && len(to.area.wild[s.tileAt(to).Wild]) > 0 ||
			s.thingAt(to, func(th *thing) bool { return s.goals[th] && (th.step != nil || !th.answers()) }) != nil {
			next.arrived = true
			return next, cost
		}
		cost += 2 * one(s.tileAt(to).Wild != "")
		cost += triggerCost * one(s.thingAt(to, func(th *thing) bool { return th.step != nil }) != nil)
		if door := s.warpAt(to); door != nil {
			next.at = door.through(to.cell)
			if d = s.wayOut(door.to, next.at, d, s.crowded); d == "" {
				return next, cost
			}
		} else if d = s.drift(to, d); d == "" {
			return next, cost
		}
	}
	return nil, 0
}

func (s search) answersAt(f mapCell) bool {
	if f.area == s.area {
		return slices.ContainsFunc(s.goalsHere, func(w *walker) bool { return slices.Contains(w.cells(), f.cell) && s.answering(f) == w })
	}
	return f.area != nil && s.thingAt(f, func(t *thing) bool { return s.goals[t] && t.answers() }) != nil
}
