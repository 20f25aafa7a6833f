package art

import (
	"image"
	"slices"
)

// A part is one outlined, separately shaded layer of a figure.
type part struct {
	ramp              *ramp
	flags             []string
	fill, cuts, joins []shape
	marks             []mark
	creases           []crease
	bend              bend
}

// A mark recolours a part inside a shape, shifts its tone there, or both.
type mark struct {
	shape
	ramp  *ramp
	shift int
}

// A crease is a one-pixel line in a fixed tone, clipped to its part.
type crease struct {
	pixels []image.Point
	tone   int
}

// Shading is slow, so a figure is bounded in pixels across and in lines.
const (
	maxFigure      = 192
	maxFigureLines = 400
)

var partFlags = []string{"far", "flat", "matte", "glow", "soft", "bare", "clumps", "mirror", "fine"}

func (p *part) is(flag string) bool { return slices.Contains(p.flags, flag) }
func (p *part) covers(v vec) bool   { return anyOf(p.fill, v) && !anyOf(p.cuts, v) }

func anyOf(shapes []shape, v vec) bool {
	return slices.ContainsFunc(shapes, func(s shape) bool { return s.covers(v) })
}

// A take is one way of drawing a figure: whole, as its icon, or as a frame of its idle.
type take struct {
	size   image.Point
	zoom   float64
	corner vec // where the figure's top left goes
	icon   bool

	moving, asleep bool
	frame          int
}

func whole(b *block) take { return take{size: b.head.size(maxFigure), zoom: 1} }

func halved(b *block) take {
	return take{size: b.head.size(maxFigure).Add(image.Pt(1, 1)).Div(2), zoom: 0.5, icon: true}
}

// A stamp is a "stamp" line, and the frame that places it.
type stamp struct {
	line
	frame frame
}

// figure paints a block's parts from back to front, then its stamps.
func (lib *Library) figure(b *block, t take) *image.RGBA {
	parts, stamps := lib.readFigure(b, t)
	c := canvas{}
	for i, p := range parts {
		if t.icon {
			p.creases = nil
		}
		if t.icon && p.is("fine") {
			continue
		}
		layer, known := lib.poses[pose{i, p.bend}]
		if !t.moving || !known {
			layer = lib.shade(b, p, t.size)
		}
		if t.moving {
			lib.poses[pose{i, p.bend}] = layer
			lib.spend(b.head, float64(t.size.X*t.size.Y)*stepsPerCell)
		}
		c.paint(p, layer, t.size)
	}
	img := lib.newImage(b.head, t.size)
	c.finish(img)
	for _, s := range stamps {
		lib.stamp(img, s, t)
	}
	return img
}

func (lib *Library) shade(b *block, p *part, size image.Point) canvas {
	lib.spend(b.head, p.work(size))
	if lib.counting() {
		return nil
	}
	return shade(p, size)
}

func (lib *Library) readFigure(b *block, t take) (parts []*part, stamps []stamp) {
	if len(b.body) > maxFigureLines {
		b.head.exceed("a figure may have %d lines at most", maxFigureLines)
	}
	f := frame{scale: 1, zoom: t.zoom, corner: t.corner, count: lib.sampler()}
	for _, l := range b.body {
		switch verb := l.word(0); {
		case verb == "idle":
		case verb == "still":
			f.bend = bend{}
		case verb == "move":
			m := parseMove(l)
			if t.moving {
				f.bend = m.in(t.frame)
			}
		case verb == "group":
			f.origin, f.angle, f.scale = l.vec(1), l.nums(2, 1)[0], l.nums(3, 1)[0]
			if f.scale <= 0 || f.scale > 4 {
				l.fail("a group's scale must be above 0 and at most 4")
			}
		case verb == "stamp":
			l.vec(1) // which must be sound even if an icon leaves the stamp out
			stamps = append(stamps, stamp{l, f})
		case verb == "part":
			parts = append(parts, &part{ramp: lib.ramp(l, l.word(1)), bend: f.bend, flags: slices.Compact(slices.Sorted(slices.Values(l.words[2:])))})
			for _, flag := range l.words[2:] {
				if !slices.Contains(partFlags, flag) {
					l.fail("unknown flag %q", flag)
				}
			}
		case len(parts) == 0:
			l.fail("%s before any part", verb)
		default:
			p, own := parts[len(parts)-1], f
			own.bend = p.bend // a part moves as one
			lib.addToPart(p, l, own)
			if p.is("mirror") {
				own.flip = true
				lib.addToPart(p, l, own)
			}
		}
	}
	return parts, stamps
}

func (lib *Library) stamp(img *image.RGBA, s stamp, t take) {
	name := s.word(2)
	if t.icon {
		name += ".icon"
		if lib.blocks[name] == nil {
			return
		}
	}
	grid, at := lib.image(s.line, name), s.frame.place(s.vec(1))
	if t.moving {
		// A grid keeps its size at any zoom, so it is placed by its middle.
		at = at.add(vec{float64(grid.Rect.Dx()), float64(grid.Rect.Dy())}.mul((t.zoom - 1) / 2))
	}
	if t.asleep && isEye(name) && !lib.counting() {
		grid = shut(grid)
	}
	lib.blit(s.line, img, grid, at.pixel(), slices.Contains(s.words[3:], "flip"))
}

func (lib *Library) addToPart(p *part, l line, f frame) {
	switch l.word(0) {
	case "cut":
		p.cuts = append(p.cuts, parseShape(l.from(1), f))
	case "join":
		p.joins = append(p.joins, parseShape(l.from(1), f))
	case "mark":
		p.marks = append(p.marks, mark{parseShape(l.from(2), f), lib.ramp(l, l.word(1)), 0})
	case "tone":
		p.marks = append(p.marks, mark{parseShape(l.from(2), f), nil, int(l.nums(1, 1)[0])})
	case "line":
		tone := min(max(int(l.nums(1, 1)[0]), toneLine), toneLight)
		p.creases = append(p.creases, crease{stroke(curve(l.from(1), 2, f, false)), tone})
	default:
		p.fill = append(p.fill, parseShape(l, f))
	}
}
