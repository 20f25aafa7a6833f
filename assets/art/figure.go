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

// figure paints a block's parts from back to front, then its stamps.
func (lib *Library) figure(b *block, icon bool) *image.RGBA {
	scale := 1.0
	if icon {
		scale = 0.5
	}
	size := b.head.size(2, maxFigure)
	if icon {
		size = image.Pt((size.X+1)/2, (size.Y+1)/2)
	}
	if len(b.body) > maxFigureLines {
		b.head.exceed("a figure may have %d lines at most", maxFigureLines)
	}
	type stamp struct {
		line
		at image.Point
	}
	var parts []*part
	var stamps []stamp
	f := frame{scale: scale, count: lib.sampler()}
	for _, l := range b.body {
		switch verb := l.word(0); {
		case verb == "group": // origin, angle, scale
			f = frame{origin: l.vec(1).mul(scale), angle: l.nums(2, 1)[0], scale: l.nums(3, 1)[0] * scale, count: f.count}
			if f.scale <= 0 || f.scale > 4*scale {
				l.fail("a group's scale must be above 0 and at most 4")
			}
		case verb == "stamp":
			stamps = append(stamps, stamp{l, f.place(l.vec(1)).pixel()})
		case verb == "part":
			parts = append(parts, &part{ramp: lib.ramp(l, l.word(1)), flags: slices.Compact(slices.Sorted(slices.Values(l.words[2:])))})
			for _, flag := range l.words[2:] {
				if !slices.Contains(partFlags, flag) {
					l.fail("unknown flag %q", flag)
				}
			}
		case len(parts) == 0:
			l.fail("%s before any part", verb)
		default:
			p := parts[len(parts)-1]
			lib.addToPart(p, l, f)
			if p.is("mirror") {
				lib.addToPart(p, l, frame{f.origin, f.angle, f.scale, true, f.count})
			}
		}
	}
	c := canvas{}
	for _, p := range parts {
		if icon {
			p.creases = nil
		}
		if icon && p.is("fine") {
			continue
		}
		lib.spend(b.head, p.work(size))
		if !lib.counting() {
			c.paint(p, size)
		}
	}
	img := lib.newImage(b.head, size)
	c.finish(img)
	for _, s := range stamps {
		name := s.word(2)
		if icon {
			if name += ".icon"; lib.blocks[name] == nil {
				continue
			}
		}
		lib.blit(s.line, img, lib.image(s.line, name), s.at, slices.Contains(s.words[3:], "flip"))
	}
	return img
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
