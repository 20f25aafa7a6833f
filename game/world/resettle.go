package world

import (
	"fmt"
	"hash/fnv"
	"image"
	"maps"
	"slices"
)

// digestMaps gives a value that changes whenever a wall, a door or a gate does.
func (r *Region) digestMaps() string {
	digest := fnv.New64a()
	for _, id := range slices.Sorted(maps.Keys(r.areas)) {
		a := r.areas[id]
		fmt.Fprint(digest, id, a.Rows)
		for _, t := range a.things {
			fmt.Fprint(digest, t.cells, t.Tile, t.To, t.If)
		}
	}
	return fmt.Sprintf("%x", digest.Sum64())
}

// resettle moves a player, and where they rest, out of any spot that has become a
// wall or a trap since they saved. On unchanged maps, one who is shut in is mid-puzzle, and stays.
func (t terrain) resettle() {
	s := t.state
	changed := s.Maps != t.digest()
	s.Maps = t.digest()
	sound := func(p Place) bool {
		// An uncharted map, such as a mod's that is still being made, never had a road to town.
		return t.standable(p) && (!changed || t.areas[p.Map].charted == nil || t.leadsToTown(p))
	}
	if !sound(s.Rest) {
		s.Rest = t.townOf(s.Rest, t.start.place())
	}
	if !sound(s.Place) {
		s.Place = t.townOf(s.Place, s.Rest)
	}
}

// townOf gives the landing of the town that a place is in, or else otherwise.
func (t terrain) townOf(p, otherwise Place) Place {
	a := t.areas[p.Map]
	if a == nil || a.charted == nil || a.charted.Landing == "" || t.state.Flags["been:"+a.charted.id] == 0 {
		return otherwise
	}
	return a.charted.thing(a.charted.Landing).place()
}

// leadsToTown tells whether a player could walk to a landing, the start, or someone who would carry them off, as things stand.
func (t terrain) leadsToTown(p Place) bool {
	const maxDrift = 500
	nobody := func(mapCell) bool { return false }
	start, arrived := mapCell{t.areas[p.Map], image.Pt(p.X, p.Y)}, false
	flood([]mapCell{start}, func(from mapCell) (next []mapCell) {
		a := from.area
		arrived = arrived || a.Landing != "" && a.thing(a.Landing).cells[0] == from.cell || a == t.start.area && from.cell == t.start.cells[0]
		arrived = arrived || t.nearFerry(from)
		if arrived {
			return nil
		}
		for _, d := range directions() {
			at := from
			if front := from.beside(d); front.area != nil && t.clearable(t.tileAt(front)) && t.able(t.tileAt(front)) {
				at, d = front, ""
			}
			for i := 0; i < maxDrift && d != ""; i++ {
				to, cells := t.stride(at, d, nobody)
				if cells == 0 {
					break
				}
				at, d = to, t.drift(to, d)
				if door := t.warpAt(to); door != nil {
					at, d = door.through(to.cell), ""
				}
			}
			next = append(next, at)
		}
		return next
	})
	return arrived && t.open(start)
}

// nearFerry tells whether a thing in a cell or beside it has a script that may move the player.
func (t terrain) nearFerry(f mapCell) bool {
	moves := func(s *script) bool { return t.reachesVerb(s, "warp", 0) || t.reachesVerb(s, "call", 0) }
	if t.thingAt(f, func(th *thing) bool { return moves(th.step) }) != nil {
		return true
	}
	ways := directions()
	return slices.ContainsFunc(ways[:], func(d Direction) bool {
		beside := f.beside(d)
		return beside.area != nil && t.thingAt(beside, func(th *thing) bool { return moves(th.talk) }) != nil
	})
}
