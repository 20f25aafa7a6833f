package art

import (
	"image"
	"image/color"
	"image/draw"
	"math"
	"slices"
	"strings"
)

// A figure with an "idle" line makes two more pictures, each a strip of square frames.
const (
	// Idle ends the name of its loop.
	Idle = ".idle"
	// Asleep ends the name of two frames with its eyes shut: the loop's first, and the one half way.
	Asleep = ".asleep"
)

// IsStrip reports whether a picture's name is that of a figure's strip.
func IsStrip(name string) bool {
	return strings.HasSuffix(name, Idle) || strings.HasSuffix(name, Asleep)
}

// IdleMargin is the pixels at each side of a figure in its frame, for its parts to move into.
const IdleMargin = 4

// maxIdle keeps a back clear of the far card.
const maxIdle = 88

// LargestFrame is the side of the largest frame of a strip.
const LargestFrame = maxIdle + 2*IdleMargin

// reach is how far along its way a moving part is in each frame of the loop.
var reach = [...]float64{0, 0.25, 0.75, 1, 0.75, 0.25}

// A move is what the parts after a "move" line do in the course of the loop.
type move struct {
	by            vec     // pixels, there and back
	turn, swell   float64 // degrees and percent, to either side
	at            vec     // the point that they turn and swell about
	flicker, late bool
}

func parseMove(l line) (m move) {
	pivoted := false
	for i := 1; i < len(l.words); i++ {
		word := l.words[i]
		switch word {
		case "flicker":
			m.flicker = true
			continue
		case "late":
			m.late = true
			continue
		case "by":
			m.by = l.vec(i + 1)
		case "at":
			m.at, pivoted = l.vec(i+1), true
		case "turn":
			m.turn = l.nums(i+1, 1)[0]
		case "swell":
			m.swell = l.nums(i+1, 1)[0]
		default:
			l.fail("unknown word %q: a move has by, turn, swell, at, flicker and late", word)
		}
		i++
	}
	if (m.turn != 0 || m.swell != 0) && !pivoted {
		l.fail(`turn and swell need "at x,y"`)
	}
	if math.Abs(m.swell) > 50 {
		l.fail("swell must be from -50 to 50")
	}
	return m
}

// A bend is a move, held at one frame.
type bend struct {
	shift      vec // whole pixels, so that the part keeps its exact shape
	turn, grow float64
	at         vec
	flicker    int // which frame of it, from 1; 0 for none
}

func (m move) in(frame int) bend {
	if m.late {
		frame = (frame + len(reach) - 1) % len(reach)
	}
	there := reach[frame]
	side := 2*there - 1
	b := bend{shift: vec{math.Round(m.by.x * there), math.Round(m.by.y * there)}, turn: m.turn * side, grow: m.swell * side / 100, at: m.at}
	if m.flicker {
		b.flicker = 1 + frame
	}
	return b
}

// lick is how far a corner of a flickering shape is from where it was drawn. Each has a phase of its own.
func (b bend) lick(corner vec) vec {
	if b.flicker == 0 {
		return vec{}
	}
	sin, cos := math.Sincos(float64(b.flicker)*2*math.Pi/float64(len(reach)) + corner.x*0.6 + corner.y*0.3)
	return vec{1.1 * cos, 1.6 * sin}
}

// A pose is a part under a bend. Frames share most of theirs, and each is shaded once.
type pose struct {
	part int
	bend bend
}

// idleLine finds a figure's "idle" line.
func (b *block) idleLine() (line, bool) {
	i := slices.IndexFunc(b.body, func(l line) bool { return l.word(0) == "idle" })
	if b.head.word(0) != "figure" || i < 0 {
		return line{}, false
	}
	return b.body[i], true
}

// stripOf finds the figure that makes a strip of that name, if one does.
func (lib *Library) stripOf(name string) *block {
	for _, ending := range []string{Idle, Asleep} {
		figure, ends := strings.CutSuffix(name, ending)
		if b := lib.blocks[figure]; ends && b != nil {
			if _, idles := b.idleLine(); idles {
				return b
			}
		}
	}
	return nil
}

// strip draws a figure anew from its shapes, at the size that it has on the field, for each frame.
func (lib *Library) strip(b *block, asleep bool) *image.RGBA {
	l, _ := b.idleLine()
	across, size := l.nums(1, 1)[0], b.head.size(maxFigure)
	if across < 16 || across > maxIdle {
		l.exceed("idle: the size must be from 16 to %d", maxIdle)
	}
	side := int(across) + 2*IdleMargin
	zoom := math.Floor(across) / float64(max(size.X, size.Y))
	// It stands on the bottom edge, where a back is cropped.
	corner := vec{(float64(side) - zoom*float64(size.X)) / 2, float64(side) - zoom*float64(size.Y)}
	count, step := len(reach), 1
	if asleep {
		count, step = 2, len(reach)/2
	}
	if lib.posed != b {
		lib.posed, lib.poses = b, map[pose]canvas{}
	}
	img := lib.newImage(b.head, image.Pt(count*side, side))
	for i := range count {
		picture := lib.figure(b, take{size: image.Pt(side, side), zoom: zoom, corner: corner, moving: true, frame: i * step, asleep: asleep})
		if !lib.counting() {
			draw.Draw(img, picture.Rect.Add(image.Pt(i*side, 0)), picture, image.Point{}, draw.Src)
		}
	}
	return img
}

func isEye(grid string) bool { return slices.Contains(strings.Split(grid, "."), "eye") }

// shut gives an eye's closed lid: a curve across it, in its commonest colour.
func shut(eye *image.RGBA) *image.RGBA {
	var ink color.RGBA
	counts := map[color.RGBA]int{}
	size := eye.Rect.Size()
	for y := range size.Y {
		for x := range size.X {
			c := eye.RGBAAt(x, y)
			counts[c]++
			if c.A > 0 && (ink.A == 0 || counts[c] > counts[ink]) {
				ink = c
			}
		}
	}
	lid := image.NewRGBA(eye.Rect)
	for x := range size.X {
		y := size.Y * 2 / 3
		if x == 0 || x == size.X-1 {
			y--
		}
		lid.SetRGBA(x, y, ink)
	}
	return lid
}
