package world

import "slices"

// maxReach keeps the far post within a screen of the near one.
const maxReach = 9

func (c *compiler) linkPost(t *tile) {
	c.optional("ability", t.Swing)
	ability, known := c.data.Abilities[t.Swing]
	switch {
	case t.Swing == "" || !known:
	case ability.Reach < 1 || ability.Reach > maxReach:
		c.fault("swing: the ability %q needs a reach from 1 to %d", t.Swing, maxReach)
	case !t.plain():
		c.fault("swing: a post is stood on, so it cannot have solid, ledge, slide, push or ability")
	}
}

// isGap tells whether a tile can be swung over: it is flat, and no footing.
func (t *tile) isGap() bool { return !t.Stands && (t.Solid || t.Ability != "") }

// farPost finds the post that one of an ability is paired with, and how many cells off it is,
// or 0. is tells whether a cell has, or may have, a tile that passes a test.
func (r *Region) farPost(from mapCell, d Direction, ability string, is func(mapCell, func(*tile) bool) bool) (mapCell, int) {
	isPost := func(kind *tile) bool { return kind.Swing == ability }
	at := from
	for cells := 1; cells <= r.data.Abilities[ability].Reach+1; cells++ {
		at = at.beside(d)
		if at.area != from.area {
			break
		}
		if cells > 1 && is(at, isPost) {
			return at, cells
		}
		if !is(at, (*tile).isGap) {
			break
		}
	}
	return from, 0
}

// pairedPost is farPost as the world stands, from any cell.
func (t terrain) pairedPost(from mapCell, d Direction) (mapCell, int) {
	ability := t.tileAt(from).Swing
	if ability == "" {
		return from, 0
	}
	return t.farPost(from, d, ability, func(f mapCell, test func(*tile) bool) bool { return test(t.tileAt(f)) })
}

// swingFrom is pairedPost for a player who has the ability, and room to land.
func (t terrain) swingFrom(from mapCell, d Direction, crowded func(mapCell) bool) (mapCell, int) {
	to, cells := t.pairedPost(from, d)
	if cells == 0 || !t.holds(t.state, t.abilities[t.tileAt(from).Swing]) || !t.open(to) || crowded(to) {
		return from, 0
	}
	return to, cells
}

// swingEnds lists where a swing from a cell can ever end.
func (c *checker) swingEnds(from mapCell, d Direction) []mapCell {
	var ends []mapCell
	mayBe := func(f mapCell, test func(*tile) bool) bool { return slices.ContainsFunc(c.possibleTiles(f), test) }
	for _, kind := range c.possibleTiles(from) {
		if kind.Swing == "" {
			continue
		}
		to, cells := c.farPost(from, d, kind.Swing, mayBe)
		if open, _ := c.passage(to); cells > 0 && open {
			ends = append(ends, to)
		}
	}
	return ends
}

// swing makes any swing that may be made from a cell, and tells whether the cell is a post.
func (s *Shortcuts) swing(from mapCell, d Direction) (isPost bool) {
	mayBe := func(f mapCell, test func(*tile) bool) bool { return slices.ContainsFunc(s.tilesAt(f), test) }
	for _, kind := range s.tilesAt(from) {
		if kind.Swing == "" {
			continue
		}
		isPost = true
		to, cells := s.farPost(from, d, kind.Swing, mayBe)
		if cells > 0 && s.may(s.abilities[kind.Swing]) && s.passable(to) {
			s.come(to)
		}
	}
	return isPost
}
