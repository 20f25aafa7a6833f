package world

import "image"

// PlayOn is Play for an adventure whose records have changed while the player is
// Free. If their cell can no longer be stood in, they keep as near as the map allows.
func (r *Region) PlayOn(old *Adventure, setup Setup) (*Adventure, error) {
	s := old.state
	s.Maps = r.digest() // whoever is editing a map may well be shut in for a moment
	changed := terrain{r, s}
	if a := r.areas[s.Place.Map]; a != nil && !changed.standable(s.Place) {
		if free, found := changed.nearestFree(a, old.player.cell); found {
			s.Place.X, s.Place.Y = free.X, free.Y
		}
	}
	g, err := r.Play(s, setup)
	if err == nil && g.area.id == old.area.id {
		g.stage.Fade, g.stage.Music, g.calm = old.stage.Fade, old.stage.Music, old.calm
	}
	return g, err
}

// nearestFree finds where to stand with nobody in the way and nothing set off, or
// else gives back the cell asked for.
func (t terrain) nearestFree(a *area, to image.Point) (nearest image.Point, found bool) {
	nearest = to
	least := 0
	inTheWay := func(th *thing) bool { return th.blocks() || th.to != nil || th.step != nil }
	for cell := range cellsIn(a.bounds) {
		gap := cell.Sub(to)
		distance, f := gap.X*gap.X+gap.Y*gap.Y, mapCell{a, cell}
		// Of equals the last is taken, which is the one in front of a door.
		if (!found || distance <= least) && t.tileAt(f).plain() && t.thingAt(f, inTheWay) == nil {
			nearest, least, found = cell, distance, true
		}
	}
	return nearest, found
}
