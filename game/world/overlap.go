package world

import (
	"image"
	"maps"
	"slices"
)

// An Overlap is a cell where one thing always keeps another from working.
type Overlap struct {
	Map           string
	Cell          image.Point
	Winner, Loser string // ids of things
}

// Overlaps gives one for each thing that another is in the way of.
func (r *Region) Overlaps() (all []Overlap) {
	for _, id := range slices.Sorted(maps.Keys(r.areas)) {
		a, found := r.areas[id], map[*thing]bool{}
		for p := range cellsIn(a.bounds) {
			here := a.thingsAt(p)
			if len(here) < 2 {
				continue
			}
			for _, hinders := range hindrances() {
				first := slices.IndexFunc(here, func(t *thing) bool { return t.when == nil && hinders.winner(t) })
				for _, t := range here {
					if first >= 0 && t != here[first] && t.when == nil && !found[t] && hinders.loser(here[first], t) {
						found[t], all = true, append(all, Overlap{id, p, here[first].id, t.id})
					}
				}
			}
		}
	}
	return all
}

// A hindrance is a way for the first thing of a sort in a cell to spoil others.
type hindrance struct {
	winner func(*thing) bool
	loser  func(winner, other *thing) bool
}

func hindrances() [3]hindrance {
	return [...]hindrance{
		{(*thing).blocks, func(_, t *thing) bool { return t.blocks() || t.to != nil }},
		{func(t *thing) bool { return t.to != nil }, func(door, t *thing) bool { return t.to != nil && t.to != door.to }},
		{func(t *thing) bool { return t.tile != nil }, func(top, t *thing) bool { return t.tile != nil && t.tile != top.tile }},
	}
}
