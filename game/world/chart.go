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
	Chart            string // the page that it is on; the first has no name
	Spot             image.Point
	Town             bool // fast travel can end here, once it has been Visited
	Visited          bool
	Player, NextGoal bool
	SideQuest        bool          // an open one leads here
	Roads            []image.Point // the spots on its chart that it leads to
	Crossings        []image.Point // those that it leads to by a door that has opened, such as a ferry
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
	crossings := g.crossings()
	var all []Landmark
	for _, id := range slices.Sorted(maps.Keys(g.areas)) {
		a := g.areas[id]
		if a.Spot == nil {
			continue
		}
		mark := Landmark{
			Map: id, Chart: a.Chart, Spot: a.spot(), Town: a.Landing != "", Visited: g.state.Flags["been:"+id] > 0,
			Player: g.area.charted == a, NextGoal: aim == a, SideQuest: sought[id],
		}
		for _, next := range a.neighbours() {
			end := next.charted
			if end == nil || end == a || end.Chart != a.Chart {
				continue
			}
			switch open, gated := crossings[[2]*area{a, end}]; {
			case !gated || next.joinedTo(a):
				mark.Roads = append(mark.Roads, end.spot())
			case open:
				mark.Crossings = append(mark.Crossings, end.spot())
			}
		}
		all = append(all, mark)
	}
	slices.SortStableFunc(all, func(a, b Landmark) int { return cmp.Compare(a.Spot.X, b.Spot.X) })
	return all
}

// crossings tells, of each two landmarks with a door between them that comes and goes, whether it is there.
func (g *Adventure) crossings() map[[2]*area]bool {
	crossings := map[[2]*area]bool{}
	for _, a := range g.areas {
		for _, t := range a.things {
			if t.to == nil || t.when == nil {
				continue
			}
			for _, way := range [...][2]*area{{a.charted, t.to.area.charted}, {t.to.area.charted, a.charted}} {
				crossings[way] = crossings[way] || g.present(t)
			}
		}
	}
	return crossings
}

func (a *area) joinedTo(other *area) bool {
	return slices.ContainsFunc(a.joins, func(j join) bool { return j.area == other })
}

// KnownCharts lists, in order, the charts that the player has been on or has been sent to.
func KnownCharts(marks []Landmark) []string {
	var known []string
	for _, mark := range marks {
		if mark.Visited || mark.Player || mark.NextGoal || mark.SideQuest {
			known = append(known, mark.Chart)
		}
	}
	slices.Sort(known)
	return slices.Compact(known)
}

func (c *checker) chartResources(a *area) {
	if a.Chart != "" {
		c.label("chart." + a.Chart)
	}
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
	case g.undersea(g.area):
		return refusal("world.refused.undersea")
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
