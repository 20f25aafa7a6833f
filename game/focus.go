package game

import (
	"image"
	"slices"
)

// A controlID tells controls apart by label, and by order among equal labels,
// so that focus follows a row when a list changes around it.
type controlID struct {
	label        string
	nth          int
	irreversible bool
}

type control struct {
	controlID
	caption
	rect, seen image.Rectangle
	region     *region
	enabled    bool
}

// A region is a column's scrolling state.
type region struct {
	name           string
	view           image.Rectangle
	scroll, height int
	used           bool
	column         Column // kept here, as it would be garbage on every tick
	settling       int    // ticks left in which a new size may still move its rows
}

func (r *region) scrollBy(dy int) (moved bool) {
	before := r.scroll
	r.scroll = max(0, min(r.scroll+dy, r.height-r.view.Dy()))
	return r.scroll != before
}

const (
	scrollStep  = 2 * LineHeight
	settleTicks = 3
)

// focus is one scene's controls, and which of them is gold.
type focus struct {
	controls []control
	regions  []*region
	current  control
	found    bool   // current was declared this tick
	wanted   string // by Frame.Focus
	edited   *edit
	dragged  bool // a finger is scrolling, so the focus must not

	irreversible string // the label given to Frame.Irreversible on this tick
}

// A Control is the state of something that the player can focus and press.
type Control struct {
	Focused, Pressed bool
}

// Control declares a control that the scene draws itself. The label names it,
// for focus and for tests. A disabled one can be focused, to be read, but not pressed.
func (f *Frame) Control(r image.Rectangle, label string, enabled bool) Control {
	fc, in := &f.layer.focus, &f.shell.input
	c := control{controlID{f.layer.skin.keep(label), 0, label != "" && label == fc.irreversible}, caption{}, r, r.Intersect(f.clip), f.region, enabled}
	for i := range fc.controls {
		if fc.controls[i].label == label {
			c.nth++
		}
	}
	fc.controls = append(fc.controls, c)
	pointed := !f.covered && in.pointerMoved && in.pointer.In(c.seen)
	if pointed && c.irreversible && !in.aim.taken {
		pointed = false
		if clicked := f.Clicked(); clicked && in.finger.tapped {
			f.Toast(f.T("shell.touch.wait_first"))
		} else if clicked {
			f.Toast(f.T("shell.aim_first"))
		}
	}
	if !pointed && (fc.found || c.controlID != fc.current.controlID) {
		return Control{}
	}
	fc.current, fc.found = c, true
	if !f.Pressed(Confirm) && (!pointed || !f.Clicked()) {
		return Control{Focused: true}
	}
	if !enabled {
		f.Sound("ui.refuse")
		return Control{Focused: true}
	}
	f.Sound("ui.confirm")
	f.shell.unsettled = true
	if c.irreversible {
		fc.current.controlID = controlID{nth: -1} // as if it had gone, so that a neighbour takes over
	}
	return Control{Focused: true, Pressed: true}
}

// Focus moves the focus to the control with a label, declared on this tick or the next.
func (f *Frame) Focus(label string) { f.layer.focus.wanted = label }

// FocusHere moves the focus to the control just declared, whose label others may share.
func (f *Frame) FocusHere() {
	fc := &f.layer.focus
	fc.moveTo(fc.controls[len(fc.controls)-1])
}

// Focused returns the label of the control in focus, or "".
func (f *Frame) Focused() string { return f.layer.focus.current.label }

// ResetFocus moves the focus to the scene's first control, as for a new page.
func (f *Frame) ResetFocus() { f.layer.focus.current, f.layer.focus.found = control{}, false }

func (fc *focus) begin() {
	fc.controls, fc.found, fc.irreversible = fc.controls[:0], false, ""
	for _, r := range fc.regions {
		r.used = false
	}
}

// end moves the focus by the directions that the scene left unused.
func (fc *focus) end(f *Frame) {
	if f.shell.unsettled && f.layer.age > 1 {
		return // the controls may be half declared
	}
	fc.regions = slices.DeleteFunc(fc.regions, func(r *region) bool { return !r.used })
	fc.dragged = f.shell.input.finger.scroll != 0 || f.shell.input.finger.gesture == scrolling
	if i := slices.IndexFunc(fc.controls, func(c control) bool { return c.label == fc.wanted }); i >= 0 && fc.wanted != "" {
		fc.moveTo(fc.controls[i])
	} else if !fc.found {
		fc.replace()
	}
	fc.wanted = ""
	for _, r := range fc.regions {
		if r.settling > 0 && fc.current.region == r && fc.current.seen != fc.current.rect && f.layer.age > settleTicks+2 {
			fc.moveTo(fc.current)
		}
		r.settling = max(r.settling-1, 0)
	}
	for a, way := range [...]image.Point{Up: {0, -1}, Down: {0, 1}, Left: {-1, 0}, Right: {1, 0}} {
		fresh := f.shell.input.pressed[a]
		if f.Repeated(Action(a)) && fc.navigate(way, fresh) {
			f.Sound("ui.move")
		}
	}
}

// replace moves the focus on from a control that has gone: to the nearest in the
// same column, or to the first that can be pressed if the whole page changed.
// Where every control is irreversible, none has the focus until the player moves it.
func (fc *focus) replace() {
	first := slices.IndexFunc(fc.controls, func(c control) bool { return c.enabled && !c.irreversible })
	if first < 0 {
		first = slices.IndexFunc(fc.controls, func(c control) bool { return !c.irreversible })
	}
	if first < 0 {
		if len(fc.controls) > 0 {
			fc.current = control{}
		}
		return
	}
	gone, heir, best := fc.current, fc.controls[first], -1
	for _, c := range fc.controls {
		if c.irreversible || gone.rect.Empty() || c.region != gone.region || c.region == nil && !c.rect.Overlaps(gone.rect) {
			continue
		}
		d := c.rect.Min.Sub(gone.rect.Min)
		if distance := d.X*d.X + d.Y*d.Y; best < 0 || distance < best {
			heir, best = c, distance
		}
	}
	fc.moveTo(heir)
}

func (fc *focus) moveTo(c control) {
	fc.current, fc.found = c, true
	if r := c.region; r != nil && !fc.dragged {
		const margin = LineHeight // shows the heading over a row
		if over := r.view.Min.Y + margin - c.rect.Min.Y; over > 0 {
			r.scrollBy(-over)
		} else {
			r.scrollBy(max(0, min(c.rect.Max.Y+margin-r.view.Max.Y, c.rect.Min.Y-r.view.Min.Y)))
		}
	}
}

// navigate moves the focus one step. Where text lies between controls or
// beyond them, it scrolls instead, so that a pad can read everything. A
// direction that is only held neither wraps round nor reaches an irreversible control
// from one that is not.
func (fc *focus) navigate(way image.Point, fresh bool) (moved bool) {
	next, ok := fc.nearest(fc.current.rect, way)
	if way.Y != 0 {
		r := fc.current.region
		if r == nil && !ok && len(fc.regions) > 0 {
			r = fc.regions[len(fc.regions)-1]
		}
		near := r != nil && ok && next.region == r && next.rect.Overlaps(r.view.Inset(-scrollStep))
		if r != nil && !near && r.scrollBy(way.Y*scrollStep) {
			return false
		}
		if !ok && fresh {
			const far = 1 << 20
			next, ok = fc.nearest(fc.current.rect.Sub(way.Mul(far)), way)
		}
	}
	if !ok || next.controlID == fc.current.controlID || next.irreversible && !fc.current.irreversible && !fresh {
		return false
	}
	fc.moveTo(next)
	return true
}

// nearest finds the closest control that lies a given way from a rectangle.
// Those in the same column come first, as its rows may be scrolled under others.
func (fc *focus) nearest(from image.Rectangle, way image.Point) (best control, ok bool) {
	bestCost := 0
	for _, c := range fc.controls {
		foreign := c.region != fc.current.region
		if foreign && c.region != nil && c.seen.Empty() {
			continue
		}
		a, b := from, c.rect
		if way.X != 0 { // turn the problem so that the way is vertical
			a, b = image.Rect(a.Min.Y, a.Min.X, a.Max.Y, a.Max.X), image.Rect(b.Min.Y, b.Min.X, b.Max.Y, b.Max.X)
		}
		ahead := b.Min.Y - a.Max.Y
		if way.X+way.Y < 0 {
			ahead = a.Min.Y - b.Max.Y
		}
		aside := max(b.Min.X-a.Max.X, a.Min.X-b.Max.X, -1) + 1
		if ahead < -2 || way.X != 0 && aside > 0 && !foreign {
			continue
		}
		cost := 64*ahead + 16*aside + max(b.Min.X-a.Min.X, a.Min.X-b.Min.X)/4
		if aside > 0 && foreign {
			cost += 1 << 16
		}
		if foreign && fc.current.region != nil {
			cost += 1 << 18
		}
		if !ok || cost < bestCost {
			best, bestCost, ok = c, cost, true
		}
	}
	return best, ok
}
