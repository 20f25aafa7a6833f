package world

import (
	"image"
	"math"
)

// Ticks of a swing: the hook is thrown, the player flies, and then gathers themselves.
const (
	throwTicks     = 14
	flightTicks    = 22 // and flightPerCell for each cell
	flightPerCell  = 4
	alightingTicks = 10
)

// Heights and lengths, in pixels.
const (
	ringHeight = 42 // of a post's ring, over the foot of its cell
	handHeight = 18
	cordSag    = 5
	ropeStep   = 2 // between the pictures that make a rope
)

// swing is the player's passage from one post to another, hanging from the middle of the cord
// between them. Its points are pixels of the map, and all of it is a function of the tick.
type swing struct {
	hook, line string
	from, to   image.Point
	flight     int // ticks
	// Where the follower leaps on from, and off to.
	boards, alights image.Point
}

func (w *walker) swinging() bool { return w.swing != nil && w.moving() }

// startSwing sets off from a post, if there is another to be reached that way.
func (g *Adventure) startSwing(d Direction) bool {
	from, p := g.here(), g.player
	to, cells := g.swingFrom(from, d, g.crowded)
	if cells == 0 {
		return false
	}
	ability, perch := g.data.Abilities[g.tileAt(from).Swing], g.perchBeside(to)
	s := &swing{
		hook: ability.Hook, line: ability.Line, from: footOf(from.cell), to: footOf(to.cell), flight: flightTicks + flightPerCell*cells,
		boards:  footOf(from.cell.Sub(p.stride)).Add(gapAfter(p.stride)),
		alights: footOf(perch).Add(gapAfter(to.cell.Sub(perch))),
	}
	p.set(d, cells, throwTicks+s.flight+alightingTicks)
	p.swing, p.stride = s, to.cell.Sub(perch)
	g.soundNow("swing")
	return true
}

// perchBeside is where the follower is set down, since the cell behind is the gap.
// With no room it is the post's own cell, and the follower keeps out of sight.
func (g *Adventure) perchBeside(post mapCell) image.Point {
	for _, d := range [...]Direction{Up, Left, Right, Down} {
		at := post.beside(d)
		if at.area == post.area && g.tileAt(at).plain() && g.open(at) && g.warpAt(at) == nil && !g.crowded(at) {
			return at.cell
		}
	}
	return post.cell
}

// facesGap tells whether the player is on a post, and looking at its pair.
func (g *Adventure) facesGap() bool {
	_, cells := g.pairedPost(g.here(), g.player.facing)
	return cells > 0
}

// useSwing is the A button on a post.
func (g *Adventure) useSwing() {
	ability := g.tileAt(g.here()).Swing
	if !g.holds(g.state, g.abilities[ability]) {
		g.tell("ability." + ability + ".need")
		return
	}
	g.tell("ability." + ability + ".use")
	g.then(func() { g.startSwing(g.player.facing) })
}

// along is how much of the gap has been crossed. Like a pendulum, it is quickest in the middle.
func (s *swing) along(tick int) float64 {
	return (1 - math.Cos(math.Pi*share(tick-throwTicks, s.flight))) / 2
}

// ground is the point that the player is over.
func (s *swing) ground(tick int) image.Point { return between(s.from, s.to, s.along(tick)) }

// feet is where the player is drawn: up in a leap, down through the gap, and up again to let go.
func (s *swing) feet(tick int) image.Point {
	const leap, dip, sway = 16, 24, 12
	aloft := math.Sin(math.Pi * share(tick-throwTicks, s.flight))
	deep := math.Sin(math.Pi * s.along(tick))
	at := s.ground(tick).Sub(image.Pt(0, int(leap*math.Sqrt(aloft)-dip*deep*deep)))
	if s.from.X == s.to.X { // end on, the arc would not show
		at.X += int(sway * deep)
	}
	return at
}

// sprites adds the hook and its rope, and gives the player's sprite as it should be drawn.
func (s *swing) sprites(all []Sprite, player Sprite, tick int) ([]Sprite, Sprite) {
	const lob = 10 // pixels that the thrown hook rises
	stand := player.Frame.Sub(image.Pt(player.Frame.Min.X, 0))
	player.Foot, player.Frame = s.feet(tick), stand
	if tick < throwTicks+s.flight {
		// One leg trails on the way down, and the other reaches out on the way up.
		player.Frame = stand.Add(image.Pt(stand.Dx()*(1+one(s.along(tick) > 0.5)), 0))
	}
	out := min(share(tick, throwTicks), 1-share(tick-throwTicks-s.flight, alightingTicks))
	hand := player.Foot.Sub(image.Pt(0, handHeight))
	hook := between(hand, cordAt(s.from, s.to, 0.5).Add(image.Pt(0, 6)), out).Sub(image.Pt(0, int(lob*math.Sin(math.Pi*out))))
	all = appendRope(all, s.line, player.Depth-1, distance(hand, hook), func(part float64) image.Point { return between(hook, hand, part) })
	if s.hook != "" {
		all = append(all, Sprite{Picture: s.hook, Foot: hook.Add(image.Pt(0, 1)), Depth: player.Depth - 1})
	}
	return all, player
}

// passenger is the follower, which leaps on to the player's back and off again.
func (s *swing) passenger(picture string, tick int, flip bool) Sprite {
	const lag, hop = 3, 8 // ticks that it trails by; pixels
	foot := s.feet(tick - lag).Sub(image.Pt(0, 4))
	on, off := share(tick, throwTicks), share(tick-throwTicks-s.flight, alightingTicks)
	foot = between(between(s.boards, foot, on), s.alights, off)
	foot.Y -= int(hop * (math.Sin(math.Pi*on) + math.Sin(math.Pi*off)))
	return Sprite{Picture: picture, Foot: foot, Depth: s.ground(tick).Y - 2, Flip: flip}
}

// appendCords adds the cords from a post to its partners to the right and below.
func (t terrain) appendCords(all []Sprite, j join, post image.Point) []Sprite {
	near := mapCell{j.area, post}
	line := t.data.Abilities[t.tileAt(near).Swing].Line
	for _, d := range [...]Direction{Right, Down} {
		if far, cells := t.pairedPost(near, d); cells > 0 {
			from, to := footOf(post.Add(j.origin)), footOf(far.cell.Add(j.origin))
			all = appendRope(all, line, from.Y-2, cells*CellSize, func(part float64) image.Point { return cordAt(from, to, part) })
		}
	}
	return all
}

// cordAt is a point on the cord between the posts that stand at two feet.
func cordAt(from, to image.Point, part float64) image.Point {
	return between(from, to, part).Add(image.Pt(0, int(4*cordSag*part*(1-part))-ringHeight))
}

func appendRope(all []Sprite, picture string, depth, length int, at func(part float64) image.Point) []Sprite {
	for along := 0; picture != "" && along < length; along += ropeStep {
		all = append(all, Sprite{Picture: picture, Foot: at(share(along, length)), Depth: depth})
	}
	return all
}

// share is part over whole, kept from 0 to 1.
func share(part, whole int) float64 { return float64(max(0, min(part, whole))) / float64(whole) }

func between(from, to image.Point, part float64) image.Point {
	way := to.Sub(from)
	return from.Add(image.Pt(int(math.Round(float64(way.X)*part)), int(math.Round(float64(way.Y)*part))))
}

func distance(from, to image.Point) int {
	way := to.Sub(from)
	return max(way.X, -way.X, way.Y, -way.Y)
}
