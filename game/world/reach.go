package world

import "slices"

// reach walks the region with every gate open and every ability won, to find
// what can never be reached and where a player would be trapped.
func (c *checker) reach() {
	start := mapCell{c.start.area, c.start.cells[0]}
	var back perCell[[]mapCell]
	reached := flood([]mapCell{start}, func(f mapCell) []mapCell {
		next := c.exits(f, f == start)
		for _, to := range next {
			*back.at(to) = append(*back.at(to), f)
		}
		return next
	})
	havens := []mapCell{start}
	for _, a := range c.areas {
		if a.Landing != "" {
			havens = append(havens, mapCell{a, a.thing(a.Landing).cells[0]})
		}
	}
	safe := flood(havens, func(f mapCell) []mapCell { return *back.at(f) })
	c.eachArea(func(a *area) {
		visited, trapped := false, false
		for p := range cellsIn(a.bounds) {
			f := mapCell{a, p}
			visited = visited || *reached.at(f)
			if *reached.at(f) && !*safe.at(f) && !trapped {
				trapped = true
				c.fault("a player who comes to %s can never get back to a town", cellKey(p))
			}
		}
		if !visited {
			c.fault("the map cannot be reached")
			return
		}
		for _, t := range a.things {
			if c.part = "things." + t.id; !c.touched(t, reached) {
				c.fault("it cannot be reached")
			}
		}
	})
}

func flood(from []mapCell, next func(mapCell) []mapCell) *perCell[bool] {
	seen := new(perCell[bool])
	var queue []mapCell
	come := func(cells []mapCell) {
		for _, f := range cells {
			if mark := seen.at(f); !*mark {
				*mark, queue = true, append(queue, f)
			}
		}
	}
	for come(from); len(queue) > 0; queue = queue[1:] {
		come(next(queue[0]))
	}
	return seen
}

// fixed tells whether a thing is always there.
func (c *checker) fixed(t *thing) bool {
	if t.when != nil || t.item != "" {
		return false
	}
	if fixed, known := c.fixedThings[t]; known {
		return fixed
	}
	moves := t.Wander > 0 || c.does(t.id, "hide", "move", "walk", "place") || c.does(t.name(), "hide")
	for _, s := range []*script{t.talk, t.step} {
		s.each(func(l line) {
			moves = moves || l.verb == "run" && c.does("self", "hide") && c.reachesVerb(c.scripts[l.args[0]], "hide", 0) ||
				l.verb != "face" && l.verb != "emote" && slices.Contains(l.args, "self")
		})
	}
	c.fixedThings[t] = !moves
	return !moves
}

// possibleTiles lists the tiles that a cell can ever be.
func (c *checker) possibleTiles(f mapCell) []*tile {
	i := f.area.index(f.cell)
	tiles := f.area.cells[i : i+1 : i+1]
	if len(f.area.at[i]) > 0 {
		tiles = slices.Clone(tiles)
	}
	for _, t := range f.area.at[i] {
		if t.tile != nil && c.fixed(t) {
			tiles[0] = t.tile
		} else if t.tile != nil {
			tiles = append(tiles, t.tile)
		}
	}
	return tiles
}

// passage tells whether a cell can ever be stood in, and whether it ever is not.
func (c *checker) passage(f mapCell) (open, shut bool) {
	if f.area == nil {
		return false, true
	}
	for _, t := range f.area.thingsAt(f.cell) {
		if t.blocks() && c.fixed(t) {
			return false, true
		}
		open, shut = open || t.to != nil, shut || t.blocks()
	}
	for _, kind := range c.possibleTiles(f) {
		free := kind.Ability != "" || !kind.Solid && kind.Ledge == ""
		open, shut = open || free, shut || !free
	}
	return open, shut
}

// exits lists where a player at rest in a cell can come to rest next.
func (c *checker) exits(f mapCell, isStart bool) []mapCell {
	next := make([]mapCell, 0, 8)
	follow := func(s *script) {
		if s == nil {
			return
		}
		if _, known := c.warps[s]; !known {
			c.warps[s] = c.warpsOf(s, 0)
		}
		next = append(next, c.warps[s]...)
	}
	follow(f.area.enter)
	if isStart {
		follow(c.opening)
	}
	for _, t := range f.area.thingsAt(f.cell) {
		follow(t.step)
		if t.to != nil {
			next = append(next, t.through(f.cell))
		}
	}
	for _, d := range directions() {
		for _, front := range c.inReach(f, d) {
			for _, t := range front.area.thingsAt(front.cell) {
				follow(t.talk)
			}
		}
		next = c.appendEndsOfStep(next, f, d, nil)
		next = append(next, c.swingEnds(f, d)...)
	}
	return next
}

func (c *checker) inReach(f mapCell, d Direction) []mapCell {
	front := f.beside(d)
	if front.area != f.area {
		return nil
	}
	if beyond := front.beside(d); beyond.area == f.area && f.area.cell(front.cell).Counter {
		return []mapCell{front, beyond}
	}
	return []mapCell{front}
}

type heading struct {
	mapCell
	way Direction
}

// appendEndsOfStep follows a step over ledges, ice and conveyors to each place where it may end.
// seen is nil until it has drifted, as few steps do.
func (c *checker) appendEndsOfStep(ends []mapCell, from mapCell, d Direction, seen map[heading]bool) []mapCell {
	to := from.beside(d)
	if to.area != nil && slices.ContainsFunc(c.possibleTiles(to), func(t *tile) bool { return Direction(t.Ledge) == d }) {
		to = to.beside(d)
	}
	open, shut := c.passage(to)
	if shut {
		ends = append(ends, from)
	}
	if !open {
		return ends
	}
	if slices.ContainsFunc(to.area.thingsAt(to.cell), func(t *thing) bool { return t.to != nil || t.step != nil }) {
		ends = append(ends, to)
	}
	for _, kind := range c.possibleTiles(to) {
		on := heading{to, Direction(kind.Push)}
		if kind.Slide {
			on.way = d
		}
		switch {
		case on.way == "":
			ends = append(ends, to)
		case !seen[on]:
			if seen == nil {
				seen = map[heading]bool{}
			}
			seen[on] = true
			ends = c.appendEndsOfStep(ends, to, on.way, seen)
		}
	}
	return ends
}

func (c *checker) warpsOf(s *script, depth int) []mapCell {
	const maxDepth = 8
	var ends []mapCell
	s.each(func(l line) {
		if l.verb == "warp" {
			to := c.find(l.args[0])
			ends = append(ends, mapCell{to.area, to.cells[0]})
		} else if l.verb == "run" && depth < maxDepth {
			ends = append(ends, c.warpsOf(c.scripts[l.args[0]], depth+1)...)
		}
	})
	return ends
}

// touched tells whether the player can get at a thing that is meant for them.
// One that comes and goes may be only an actor in a cut scene.
func (c *checker) touched(t *thing, reached *perCell[bool]) bool {
	if t.to == nil && t.step == nil && !t.answers() || t.Look != "" && !c.fixed(t) {
		return true
	}
	for _, p := range t.cells {
		at := mapCell{t.area, p}
		if *reached.at(at) {
			return true
		}
		for _, d := range directions() {
			for _, from := range c.inReach(at, d) {
				if t.answers() && *reached.at(from) {
					return true
				}
			}
		}
	}
	return false
}
