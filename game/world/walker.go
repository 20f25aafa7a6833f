package world

import "image"

// Ticks that a move takes.
const (
	walkTicks = 16
	runTicks  = 8
	jumpTicks = 24
	turnTicks = 5 // a tap shorter than this only turns
)

// walker is the player or a thing, on its way from one cell to another.
type walker struct {
	thing       *thing // nil for the player
	sheet       string // empty for what is not a person
	cell, from  image.Point
	facing      Direction
	done, total int // ticks of the move in hand
	gliding     bool
	swing       *swing // if that is the move in hand
	otherFoot   bool
	rest        int // ticks before it acts by itself again
	emote       string

	// For whoever follows: this move or the last, the one before it, and which side they last turned to.
	stride, lastStride image.Point
	headsRight         bool
}

func newWalker(t *thing) *walker {
	return &walker{thing: t, sheet: t.sheet, cell: t.cells[0], from: t.cells[0], facing: t.place().Facing}
}

func (w *walker) moving() bool { return w.done < w.total }

func (w *walker) stand(cell image.Point) { w.cell, w.from, w.done, w.total = cell, cell, 0, 0 }

func (w *walker) set(d Direction, cells, ticks int) {
	w.from, w.cell = w.cell, w.cell.Add(d.offset().Mul(cells))
	w.facing, w.done, w.total = d, 0, ticks
	w.gliding, w.swing, w.otherFoot = false, nil, !w.otherFoot
	w.stride, w.lastStride = w.cell.Sub(w.from), w.stride
	w.headsRight = d == Right || w.headsRight && d != Left
}

// advance moves it on by a tick, and tells whether that ended a move.
func (w *walker) advance() bool {
	if !w.moving() {
		return false
	}
	if w.done++; w.moving() {
		return false
	}
	w.from = w.cell
	return true
}

// foot is the pixel that it stands over.
func (w *walker) foot() image.Point {
	if !w.moving() {
		return footOf(w.cell)
	}
	if w.swing != nil {
		return w.swing.ground(w.done)
	}
	return footOf(w.from).Add(w.cell.Sub(w.from).Mul(CellSize * w.done).Div(w.total))
}

// height is how far off the ground a jump has it.
func (w *walker) height() int {
	if w.total != jumpTicks {
		return 0
	}
	return 40 * w.done * (w.total - w.done) / (w.total * w.total)
}

// sprite picks its frame from LOOK.sheet: columns stand, step and other step;
// rows down, up, left and right.
func (w *walker) sprite() Sprite {
	const wide, high = 16, 24
	var frame image.Point
	for row, d := range directions() {
		if d == w.facing {
			frame.Y = row * high
		}
	}
	if w.moving() && !w.gliding && w.done*2 < w.total {
		frame.X = wide * (1 + one(w.otherFoot))
	}
	foot := w.foot()
	return Sprite{
		Picture: w.sheet, Frame: image.Rect(0, 0, wide, high).Add(frame),
		Foot: foot.Sub(image.Pt(0, w.height())), Depth: foot.Y,
	}
}

// cells is where it is: a thing that has not moved may cover several.
func (w *walker) cells() []image.Point {
	if w.thing != nil && len(w.thing.cells) > 1 {
		return w.thing.cells
	}
	return []image.Point{w.cell}
}

// sprites adds those of a thing, on a map whose corner is at origin.
func (t *thing) sprites(all []Sprite, w *walker, origin image.Point) []Sprite {
	first := len(all)
	switch {
	case t.Look != "":
		all = append(all, w.sprite())
	case t.Picture != "":
		for _, cell := range w.cells() {
			foot := w.foot().Add(cell.Sub(w.cell).Mul(CellSize))
			s := Sprite{Picture: t.Picture, Foot: foot, Depth: foot.Y - 1}
			if !t.blocks() {
				s.Depth -= 2 * CellSize // it is walked over
			}
			all = append(all, s)
		}
	}
	for i := first; i < len(all); i++ {
		all[i].Foot = all[i].Foot.Add(origin.Mul(CellSize))
		all[i].Depth += origin.Y * CellSize
	}
	return all
}

// personAt finds whoever stands in a cell, or is leaving it.
func (g *Adventure) personAt(f mapCell) *walker {
	if f.area != g.area {
		if t := g.thingAt(f, func(t *thing) bool { return t.Look != "" }); t != nil {
			return newWalker(t)
		}
		return nil
	}
	for _, w := range g.people {
		if w.sheet != "" && (w.cell == f.cell || w.from == f.cell) && g.present(w.thing) {
			return w
		}
	}
	return nil
}

func (g *Adventure) crowded(f mapCell) bool { return g.personAt(f) != nil }

// wander lets people walk and look about.
func (g *Adventure) wander() {
	for _, w := range g.people {
		t := w.thing
		if t.Wander == 0 && !t.Spin || w.moving() {
			continue
		}
		if w.rest--; w.rest > 0 || !g.present(t) {
			continue
		}
		w.rest, w.facing = 60+g.random.IntN(150), directions()[g.random.IntN(4)]
		to := mapCell{g.area, w.cell.Add(w.facing.offset())}
		away := to.cell.Sub(t.cells[0])
		if max(away.X, -away.X, away.Y, -away.Y) > t.Wander || !to.cell.In(g.area.bounds) {
			continue
		}
		taken := g.thingAt(to, func(other *thing) bool { return other != t }) != nil
		if !taken && g.tileAt(to).plain() && !g.crowded(to) && to.cell != g.player.cell && to.cell != g.player.from {
			w.set(w.facing, 1, 2*walkTicks)
		}
	}
}
