package art

import (
	"image"
	"maps"
	"math"
)

// One light, from the upper left, for every picture in the game.
var (
	keyLight  = normal{-0.40, -0.56, 0.72}
	rimLight  = normal{-0.48, -0.76, 0.44}
	castShift = []image.Point{{1, 2}, {0, 2}, {1, 3}}
	sides     = []image.Point{{0, -1}, {-1, 0}, {1, 0}, {0, 1}}
)

const (
	shadeBelow = 0.40  // key light under this is shadow
	lightAbove = 0.915 // rim light over this is highlight
	oversample = 3
	padding    = 8 // pixels; lets a part run off the canvas without curving there
)

type normal [3]float64

// plus returns the direction of a + weight*b.
func (a normal) plus(b normal, weight float64) normal {
	x, y, z := a[0]+weight*b[0], a[1]+weight*b[1], a[2]+weight*b[2]
	k := math.Sqrt(x*x + y*y + z*z)
	return normal{x / k, y / k, z / k}
}

// A cell is a pixel before it has a colour.
type cell struct {
	ramp    *ramp
	tone    int
	outline bool
	fixed   bool // takes no cast shadow, or no second one
}

type canvas map[image.Point]cell

func centre(p image.Point) vec { return vec{float64(p.X) + 0.5, float64(p.Y) + 0.5} }

// inflate blows the part up like a balloon (Poisson's equation) and returns
// the surface normal of every pixel it covers.
func inflate(p *part, size image.Point) map[image.Point]normal {
	const pad = padding * oversample
	w, h := size.X*oversample+2*pad, size.Y*oversample+2*pad
	var inside []int
	for y := 1; y < h-1; y++ {
		for x := 1; x < w-1; x++ {
			if p.covers(centre(image.Pt(x-pad, y-pad)).mul(1.0 / oversample)) {
				inside = append(inside, y*w+x)
			}
		}
	}
	u := make([]float64, w*h)
	for range 160 {
		for _, i := range inside {
			u[i] += 1.9 * ((u[i-1]+u[i+1]+u[i-w]+u[i+w]+1)/4 - u[i])
		}
	}
	normals := map[image.Point]normal{}
	for y := range size.Y {
		for x := range size.X {
			if i := (y*oversample+pad+1)*w + x*oversample + pad + 1; u[i] > 0 {
				normals[image.Pt(x, y)] = normal{}.plus(normal{(u[i-1] - u[i+1]) / 2, (u[i-w] - u[i+w]) / 2, math.Sqrt(u[i])}, 1)
			}
		}
	}
	return normals
}

// shade turns a part into cel-shaded cells.
func shade(p *part, size image.Point) canvas {
	c, normals, clumps := canvas{}, inflate(p, size), map[image.Point]normal{}
	for i := 0; p.is("clumps") && i < len(p.fill); i++ {
		maps.Copy(clumps, inflate(&part{fill: p.fill[i : i+1]}, size))
	}
	for at, n := range normals {
		n = n.plus(clumps[at], 1.6)
		facing := func(l normal) float64 { return n[0]*l[0] + n[1]*l[1] + n[2]*l[2] }
		px := cell{ramp: p.ramp, tone: toneBase, fixed: p.is("glow")}
		switch {
		case p.is("flat") || p.is("glow"):
		case facing(keyLight) < shadeBelow:
			px.tone = toneShade
		case facing(rimLight) > lightAbove && !p.is("matte") && !p.is("far"):
			px.tone = toneLight
		}
		if p.is("far") {
			px.tone = toneShade
		}
		for _, m := range p.marks {
			if m.covers(centre(at)) {
				if px.tone = min(max(px.tone+m.shift, toneDeep), toneLight); m.ramp != nil {
					px.ramp = m.ramp
				}
			}
		}
		c[at] = px
	}
	c.shave()
	for _, cr := range p.creases {
		for _, at := range cr.pixels {
			if px, ok := c[at]; ok {
				c[at] = cell{ramp: px.ramp, tone: cr.tone, fixed: true, outline: true}
			}
		}
	}
	return c
}

// shave removes lone pixels that stick out of a long flat edge.
func (c canvas) shave() {
	var nubs []image.Point
	has := func(p image.Point) bool { return c[p].ramp != nil }
	for at := range c {
		for _, d := range sides {
			along, base := image.Pt(d.Y, d.X), at.Add(d)
			if !has(at.Sub(d)) && !has(at.Add(along)) && !has(at.Sub(along)) &&
				has(base.Add(along.Mul(2))) && has(base.Sub(along.Mul(2))) && has(base) {
				nubs = append(nubs, at)
			}
		}
	}
	for _, at := range nubs {
		delete(c, at)
	}
}

// paint lays a part on the canvas: its cast shadow, its outline, then its shaded layer.
func (c canvas) paint(p *part, layer canvas, size image.Point) {
	joined := func(at image.Point) bool { return c[at].ramp != nil && anyOf(p.joins, centre(at)) }
	for at, px := range c {
		if px.fixed || px.outline || p.is("glow") || joined(at) {
			continue
		}
		for i, d := range castShift {
			if _, ok := layer[at.Sub(d)]; ok && (i < 2 || size.Y > 32 && !p.is("soft")) {
				px.tone, px.fixed = min(px.tone, toneShade), true
				c[at] = px
				break
			}
		}
	}
	ring := canvas{}
	for i, d := range sides { // the shaded right and bottom sides come last and win
		for from, px := range layer {
			at := from.Add(d)
			if _, covered := layer[at]; covered || p.is("bare") || joined(at) && !c[at].outline {
				continue
			}
			tone := toneLine
			if p.is("glow") || i < 2 && px.tone == toneLight || p.is("soft") && c[at].ramp != nil && !c[at].outline {
				tone = toneDeep
			}
			ring[at] = cell{ramp: px.ramp, tone: tone, outline: true}
		}
	}
	maps.Copy(c, ring)
	for at, px := range layer {
		if under := c[at]; joined(at) && !under.outline && under.ramp == px.ramp {
			px.tone = under.tone // melt into the body
		}
		c[at] = px
	}
}

// finish absorbs stray pixels into their neighbours and assigns colours.
func (c canvas) finish(img *image.RGBA) {
	for at, px := range c {
		var votes [len(ramp{})]int
		for _, d := range sides {
			if n := c[at.Add(d)]; n.ramp == px.ramp && !n.outline {
				votes[n.tone]++
			}
		}
		if !px.outline && votes[px.tone] == 0 {
			for tone, n := range votes {
				if n > 1 && n > votes[px.tone] {
					px.tone = tone
				}
			}
		}
		img.SetRGBA(at.X, at.Y, px.ramp[px.tone])
	}
}
