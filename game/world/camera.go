package world

import (
	"image"
	"strings"
)

// In ticks.
const (
	glideTicks    = 45
	quickestGlide = 20
	cutBlack      = 10 // with the fades, it keeps cuts to two a second
)

// camera is where a script is looking.
type camera struct {
	subject     *walker // nil for the player
	from        image.Point
	done, total int // ticks of the glide in hand
	cutting     bool
	// home is set while another map is in view. That map is then the Adventure's area, so that
	// its people act and its tiles are drawn as any others are.
	home *homeMap
}

// homeMap is the player's own map, as the camera left it.
type homeMap struct {
	area   *area
	people []*walker
}

// middle is the foot of a walker, or of a thing that covers several cells.
func (w *walker) middle() image.Point {
	if w.thing == nil {
		return w.foot()
	}
	span := w.thing.cells[len(w.thing.cells)-1].Sub(w.thing.cells[0])
	return w.foot().Add(span.Mul(CellSize / 2))
}

// aim gives where the camera is, and where its glide ends.
func (g *Adventure) aim() (now, end image.Point) {
	c := &g.scene.camera
	end = g.player.foot()
	if c.subject != nil {
		end = c.subject.middle()
	}
	if c.done >= c.total {
		return end, end
	}
	t := float64(c.done) / float64(c.total)
	way, eased := end.Sub(c.from), t*t*(3-2*t)
	return c.from.Add(image.Pt(int(float64(way.X)*eased), int(float64(way.Y)*eased))), end
}

func (g *Adventure) glide(to *walker, ticks int) {
	c := &g.scene.camera
	c.from, _ = g.aim()
	c.subject, c.done, c.total = to, 0, max(ticks, quickestGlide)
	if to == g.player {
		c.subject = nil
	}
}

// playersArea is the map that the player is on, whichever is in view.
func (g *Adventure) playersArea() *area {
	if home := g.scene.camera.home; home != nil {
		return home.area
	}
	return g.area
}

func (g *Adventure) visiting() bool { return g.scene.camera.home != nil }

// look glides to someone on the map in view, or cuts to them on another.
func (g *Adventure) look(name string, ticks int, p *scriptRun) {
	c, to := &g.scene.camera, g.playersArea()
	if name != "player" {
		t := g.named(name, p)
		if t == nil {
			return
		}
		to = t.area
	}
	if to == g.area {
		g.glide(g.actor(name, p), ticks)
		g.until(func() bool { return c.done >= c.total })
		return
	}
	was := g.fadeTo
	c.cutting = true
	g.fade(fullFade)
	g.then(func() {
		g.visit(to)
		c.cutting = true
		if name != "player" {
			c.subject = g.actor(name, p)
		}
	})
	g.pause(cutBlack)
	g.fade(was)
	g.then(func() { c.cutting = false })
}

func (g *Adventure) visit(a *area) {
	g.comeHome()
	if a == g.area {
		return
	}
	g.scene.camera.home = &homeMap{g.area, g.people}
	g.area, g.people = a, nil
	for _, t := range a.things {
		g.people = append(g.people, newWalker(t))
	}
}

// comeHome puts the camera on the player at once.
func (g *Adventure) comeHome() {
	if home := g.scene.camera.home; home != nil {
		g.area, g.people = home.area, home.people
	}
	g.scene.camera = camera{}
	g.scene.clearSet()
	g.stamp++
}

// makeWayFor brings the camera home before a command that needs the player's own map.
func (g *Adventure) makeWayFor(verb string) {
	switch verb {
	case "as", "say", "tell", "ask", "choose", "set", "add", "clear", "toggle", "hide", "show",
		"move", "walk", "place", "face", "emote", "wait", "fade", "shake", "picture", "sound", "cry":
	case "warp": // behind its fade
		was := g.fadeTo
		g.fade(fullFade)
		g.then(func() {
			g.comeHome()
			g.fadeTo = was
		})
	default:
		if g.visiting() {
			g.comeHome()
		}
	}
}

// changesMap tells whether the things that later lines name may be those of another map.
func (l line) changesMap() bool {
	return l.verb == "warp" || l.verb == "camera" && strings.Contains(l.args[0], ".")
}
