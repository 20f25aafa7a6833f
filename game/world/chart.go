package world

import (
	"cmp"
	"image"
	"maps"
	"slices"
)

// Data returns the records that the region was made from. They must not be changed.
func (r *Region) Data() *Data { return r.data }

// Landmark is a map's place on the region map.
type Landmark struct {
	Map              string
	Spot             image.Point
	Town             bool // fast travel can end here, once it has been Visited
	Visited          bool
	Player, NextGoal bool
	SideQuest        bool          // an open one leads here
	Roads            []image.Point // the spots that it leads to
}

// Landmarks lists the maps that have a spot, from west to east.
func (g *Adventure) Landmarks() []Landmark {
	var aim *area
	if i := g.goalIndex(); i >= 0 {
		aim = g.goals[i].route[len(g.goals[i].route)-1].area.charted
	}
	sought := map[string]bool{}
	for _, q := range g.Quests() {
		sought[q.Landmark] = sought[q.Landmark] || !q.Finished()
	}
	var all []Landmark
	for _, id := range slices.Sorted(maps.Keys(g.areas)) {
		a := g.areas[id]
		if a.Spot == nil {
			continue
		}
		mark := Landmark{
			Map: id, Spot: a.spot(), Town: a.Landing != "", Visited: g.state.Flags["been:"+id] > 0,
			Player: g.area.charted == a, NextGoal: aim == a, SideQuest: sought[id],
		}
		for _, next := range a.neighbours() {
			if next.charted != nil && next.charted != a {
				mark.Roads = append(mark.Roads, next.charted.spot())
			}
		}
		all = append(all, mark)
	}
	slices.SortStableFunc(all, func(a, b Landmark) int { return cmp.Compare(a.Spot.X, b.Spot.X) })
	return all
}

func (a *area) spot() image.Point { return image.Pt(a.Spot[0], a.Spot[1]) }

// Travel takes the player from under the open sky to a town that they have visited.
func (g *Adventure) Travel(town string) error {
	a := g.areas[town]
	switch {
	case !g.Free() || a == nil || a.Landing == "":
		return errNotNow
	case g.state.Flags["been:"+town] == 0:
		return errNotBeen
	case g.area.indoors:
		return errIndoors
	}
	g.sound("travel")
	g.jump(a.thing(a.Landing).place())
	g.arrive()
	g.autosaveInTown(g.area)
	g.proceed()
	return nil
}

// Species lists every species, in the catalogue's order.
func (r *Region) Species() []string {
	var ids []string
	for _, s := range r.rules.Dataset().Species {
		ids = append(ids, s.ID)
	}
	const unnumbered = 1 << 30
	number := func(id string) int { return cmp.Or(r.data.Species[id].Number, unnumbered) }
	slices.SortStableFunc(ids, func(a, b string) int { return cmp.Compare(number(a), number(b)) })
	return ids
}

// Habitats lists the maps on which a species lives wild.
func (r *Region) Habitats(species string) []string {
	return r.habitats(func(_ *area, e wildEntry) bool { return e.species == species })
}

// KnownHabitats lists the maps that the player has been to on which a species
// can be met at this point of the story, by day or by night.
func (g *Adventure) KnownHabitats(species string) []string {
	day, night := *g.state, *g.state
	day.Ticks, night.Ticks = 0, int64(g.data.Start.DayMinutes)*60*TicksPerSecond*3/4
	return g.habitats(func(a *area, e wildEntry) bool {
		return e.species == species && g.state.Flags["been:"+a.id] > 0 && (g.holds(&day, e.when) || g.holds(&night, e.when))
	})
}

func (r *Region) habitats(counts func(*area, wildEntry) bool) []string {
	var found []string
	for _, id := range slices.Sorted(maps.Keys(r.areas)) {
		entries := slices.Concat(slices.Collect(maps.Values(r.areas[id].wild))...)
		if slices.ContainsFunc(entries, func(e wildEntry) bool { return counts(r.areas[id], e) }) {
			found = append(found, id)
		}
	}
	return found
}

// neighbours lists the maps that a join or a door leads to.
func (a *area) neighbours() []*area {
	var next []*area
	for _, j := range a.joins {
		next = append(next, j.area)
	}
	for _, t := range a.things {
		if t.to != nil {
			next = append(next, t.to.area)
		}
	}
	return next
}

// chart gives every map the nearest spot on the region map.
func (r *Region) chart() {
	var queue []*area
	for _, id := range slices.Sorted(maps.Keys(r.areas)) {
		if a := r.areas[id]; a.Spot != nil {
			a.charted, queue = a, append(queue, a)
		}
	}
	for ; len(queue) > 0; queue = queue[1:] {
		for _, next := range queue[0].neighbours() {
			if next.charted == nil {
				next.charted, queue = queue[0].charted, append(queue, next)
			}
		}
	}
}
