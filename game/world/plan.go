package world

import (
	"image"
	"slices"
)

// Plan is a map cell by cell, as a map editor shows it. Its tiles are those of
// the rows, before any thing has replaced one.
type Plan struct {
	Map    Map // without its rows, legend, doorways and things
	Bounds image.Rectangle
	Ground string
	Cells  []PlanCell // in reading order
	// Blocks are where the pictures of standing tiles fit.
	Blocks []Block
	Things []PlanThing // by id
}

// PlanCell is a cell's tile, and the one beneath it if there is one.
type PlanCell struct{ Top, Under PlanTile }

// PlanTile is a tile in a cell.
type PlanTile struct {
	ID        string
	continues [3][3]bool
}

// Continues tells whether the same kind of ground lies in a cell that touches this one.
func (t PlanTile) Continues(dx, dy int) bool { return t.continues[dy+1][dx+1] }

// Block is the cells under one picture. It may hang over the map's edge.
type Block struct {
	Tile  string
	Cells image.Rectangle
}

// PlanThing is a thing with the look and picture that it is drawn with, and cells in place of At.
type PlanThing struct {
	Thing
	ID    string
	Cells []image.Point // in reading order
	Later bool          // a new game does not have it
}

// Plan lays out a map, or returns nil if there is no such map.
func (r *Region) Plan(mapID string) *Plan {
	a := r.areas[mapID]
	if a == nil {
		return nil
	}
	t, bare := terrain{r, &State{}}, a.withOnlyDoors()
	plan := &Plan{Map: a.Map, Bounds: a.bounds, Ground: a.ground.id}
	plan.Map.Rows, plan.Map.Legend, plan.Map.Doorways, plan.Map.Things = "", nil, "", nil
	plan.Map.Backdrop = r.data.Maps[mapID].Backdrop
	for p := range cellsIn(a.bounds) {
		top := a.cell(p)
		plan.Cells = append(plan.Cells, PlanCell{t.planTile(bare, p, top), t.planTile(bare, p, top.under)})
	}
	plan.Blocks = t.blocks(bare)
	for _, th := range a.things {
		placed := PlanThing{th.Thing, th.id, th.cells, !t.present(th)}
		placed.At = ""
		plan.Things = append(plan.Things, placed)
	}
	return plan
}

// withOnlyDoors copies a map with no thing that replaces a tile. Doors stay, as
// a building's picture fits over them.
func (a *area) withOnlyDoors() *area {
	bare := *a
	bare.at = make([][]*thing, len(a.at))
	for i, things := range a.at {
		for _, th := range things {
			if th.to != nil {
				bare.at[i] = []*thing{{to: th.to}}
			}
		}
	}
	return &bare
}

func (t terrain) planTile(a *area, p image.Point, kind *tile) PlanTile {
	if kind == nil {
		return PlanTile{}
	}
	planned := PlanTile{ID: kind.id}
	for i := range 9 {
		beside := t.layersAt(a, p.Add(image.Pt(i%3-1, i/3-1)))
		planned.continues[i/3][i%3] = slices.ContainsFunc(beside[:], kind.runsInto)
	}
	return planned
}

// blocks covers each run of a standing tile as [terrain.standing] does.
func (t terrain) blocks(a *area) []Block {
	var blocks []Block
	covered := newCellSet(a.bounds)
	for p := range cellsIn(a.bounds) {
		kind := a.cell(p)
		if !kind.Stands || covered.has(p) {
			continue
		}
		box, fits := t.fit(a, kind, p)
		if !fits {
			continue
		}
		for q := range cellsIn(box.Intersect(a.bounds)) {
			if a.cell(q) == kind {
				covered.add(q)
			}
		}
		blocks = append(blocks, Block{kind.id, box})
	}
	return blocks
}
