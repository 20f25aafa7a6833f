package world

import (
	"slices"
	"strconv"
)

// control obeys the buttons. In stride, the player turns without a pause.
func (g *Adventure) control(in Input, inStride bool) {
	p := g.player
	p.rest = max(0, p.rest-1)
	switch {
	case in.Use:
		g.examine()
	case !in.Walk.valid():
	case in.Walk != p.facing && !inStride:
		p.facing, p.rest = in.Walk, turnTicks
	case p.rest == 0:
		ticks := walkTicks
		if in.Run {
			ticks = runTicks
		}
		if p.facing = in.Walk; !g.stepPlayer(in.Walk, ticks) {
			g.soundNow("bump")
			p.rest = walkTicks
		}
	}
}

// stepPlayer begins a step if the way is open.
func (g *Adventure) stepPlayer(d Direction, ticks int) bool {
	if g.startSwing(d) {
		return true
	}
	to, cells := g.stride(g.here(), d, g.crowded)
	if cells == 0 {
		return false
	}
	if cells == 2 {
		ticks = jumpTicks
		g.sound("ledge")
	}
	if to.area != g.area {
		g.cameFrom = g.area
		g.player.stand(to.cell.Sub(d.offset().Mul(cells)))
		defer g.setArea(to.area)
	}
	g.player.set(d, cells, ticks)
	return true
}

// land deals with the cell in which a step of the player's has ended.
func (g *Adventure) land(mayMeet bool) {
	here := g.here()
	g.notePlace()
	if from := g.cameFrom; from != nil {
		g.cameFrom = nil
		g.arrive()
		g.ifStill(here, func() { g.land(false) })
		g.autosaveInTown(from)
		return
	}
	if _, plain := g.hooks.(noHooks); !plain {
		g.hooks.Notify(g.state, "step", "map", g.area.id, "x", strconv.Itoa(here.cell.X), "y", strconv.Itoa(here.cell.Y))
	}
	for _, t := range g.area.thingsAt(here.cell) {
		if t.step != nil && g.present(t) {
			mayMeet = false
			g.run(t.step, t)
		}
	}
	if len(g.fresh) == 0 { // the usual step, which must make no garbage
		g.applyCell(mayMeet)
		return
	}
	g.ifStill(here, func() { g.applyCell(mayMeet) })
}

// applyCell is what the cell itself does to the player.
func (g *Adventure) applyCell(mayMeet bool) {
	if door := g.warpAt(g.here()); door != nil {
		g.goThrough(door)
		return
	}
	if d := g.drift(g.here(), g.player.facing); d != "" && g.stepPlayer(d, runTicks) {
		g.player.gliding = true
		return
	}
	if !g.spotted() && mayMeet && !g.carryEggs() {
		g.maybeMeetWild()
	}
}

// ifStill goes on only if no script has moved the player meanwhile.
func (g *Adventure) ifStill(at mapCell, step func()) {
	g.then(func() {
		if g.here() == at {
			step()
		}
	})
}

func (g *Adventure) goThrough(door *thing) {
	from, far := g.area, door.through(g.player.cell)
	g.passDoor(far)
	g.then(func() {
		if d := g.wayOut(door.to, far, g.player.facing, g.crowded); d != "" {
			g.player.set(d, 1, walkTicks)
		} else if door.to.Face != "" {
			g.player.facing = Direction(door.to.Face)
		}
	})
	g.until(func() bool { return !g.player.moving() })
	g.then(func() {
		here := g.here()
		g.arrive()
		if g.warpAt(here) == nil {
			g.ifStill(here, func() { g.land(false) })
		}
		g.autosaveInTown(from)
	})
}

// jump moves the player behind a fade.
func (g *Adventure) jump(to Place) {
	g.then(func() {
		was := g.fadeTo
		g.fade(fullFade)
		g.then(func() { g.moveTo(to); g.fadeTo = was })
	})
}

func (g *Adventure) fade(to int) {
	g.then(func() { g.fadeTo = to })
	g.until(func() bool { return g.stage.Fade == to })
}

// examine is the A button: it reaches the next cell, or across a counter.
func (g *Adventure) examine() {
	facing := g.player.facing
	front := g.here().beside(facing)
	if front.area == nil {
		return
	}
	kind, w := g.tileAt(front), g.answering(front)
	if w == nil && kind.Counter {
		w = g.answering(front.beside(facing))
	}
	switch follower, follows := g.followerCell(); {
	case w != nil:
		g.talkTo(w)
	case g.facesGap():
		g.useSwing()
	case g.facesWater() && g.hasRod():
		g.fish()
	case follows && follower == front && kind.script == nil:
		g.greetFollower()
	case kind.Ability != "" && g.tileAt(g.here()).Ability != kind.Ability:
		g.useAbility(front, kind)
	default:
		g.run(kind.script, nil)
	}
}

// answering finds what answers in a cell of the player's map; a person first.
func (g *Adventure) answering(f mapCell) *walker {
	if f.area != g.area {
		return nil
	}
	if w := g.personAt(f); w != nil {
		return w
	}
	for _, w := range g.people {
		if w.sheet == "" && w.thing.answers() && slices.Contains(w.cells(), f.cell) && g.present(w.thing) {
			return w
		}
	}
	return nil
}

func (g *Adventure) talkTo(w *walker) {
	t, was := w.thing, w.facing
	g.hooks.Notify(g.state, "talk", "map", g.area.id, "thing", t.id)
	if w.moving() {
		g.until(func() bool { return !w.moving() })
	}
	g.then(func() { w.facing, w.rest = toward(w.cell, g.player.cell), 120 })
	switch {
	case t.item != "":
		g.then(func() { g.state.Flags[t.gone] = 1 })
		g.receive("world.found", t.item, t.count)
		g.run(t.talk, t)
	case t.talk != nil:
		g.run(t.talk, t)
	case g.beaten(t.Trainer):
		g.say(t.speaker(), "trainer."+t.Trainer+".after")
	default:
		g.say(t.speaker(), "trainer."+t.Trainer+".before")
		g.challenge(t.Trainer, false)
	}
	if t.Sight > 0 {
		g.then(func() { w.facing = was })
	}
}

// speaker is the key of the name over a thing's speech.
func (t *thing) speaker() string {
	switch {
	case t == nil:
		return ""
	case t.Name != "":
		return "person." + t.Name
	case t.Trainer != "":
		return "trainer." + t.Trainer + ".name"
	case t.Look != "":
		return "person." + t.Look
	}
	return ""
}

func (g *Adventure) useAbility(front mapCell, kind *tile) {
	switch {
	case !g.able(kind):
		g.tell("ability." + kind.Ability + ".need")
	case g.clearable(kind):
		g.tell("ability." + kind.Ability + ".use")
		g.sound("clear")
		g.then(func() { g.state.Flags[string(clearedFlag(nil, front))] = 1; g.stamp++ })
	default:
		g.tell("ability." + kind.Ability + ".use")
		g.then(func() { g.stepPlayer(g.player.facing, walkTicks) })
	}
}

func (g *Adventure) beaten(trainer string) bool { return g.state.Flags["beat:"+trainer] > 0 }

// spotted starts the challenge of a trainer who can see the player. Afterwards
// they walk back, so that they never shut a passage.
func (g *Adventure) spotted() bool {
	for _, w := range g.people {
		t := w.thing
		if t.Sight == 0 || t.Trainer == "" || g.beaten(t.Trainer) || !g.present(t) || !g.canFight() {
			continue
		}
		gap := g.sightLine(w)
		if gap < 0 {
			continue
		}
		facing, here := w.facing, g.here()
		g.emote(w, "alert")
		g.walkPath(w, slices.Repeat([]Direction{facing}, gap))
		g.then(func() { g.player.facing = facing.opposite(); g.talkTo(w) })
		g.ifStill(here, func() {
			g.walkPath(w, slices.Repeat([]Direction{facing.opposite()}, gap))
			g.then(func() { w.facing = facing })
		})
		return true
	}
	return false
}

// sightLine counts the free cells between a trainer and the player, or gives -1.
func (g *Adventure) sightLine(w *walker) int {
	at := mapCell{g.area, w.cell}
	for gap := range w.thing.Sight {
		if at = at.beside(w.facing); at == g.here() {
			return gap
		}
		if at.area != g.area || !g.open(at) || g.crowded(at) {
			break
		}
	}
	return -1
}

func (g *Adventure) emote(w *walker, name string) {
	g.sound("spot")
	g.then(func() { w.emote = name })
	g.pause(40)
	g.then(func() { w.emote = "" })
}

// walkPath walks someone along a scripted path, through anything but the map's edge.
func (g *Adventure) walkPath(w *walker, path []Direction) {
	for _, d := range path {
		g.then(func() {
			if w.facing = d; w.cell.Add(d.offset()).In(g.area.bounds) && (w == g.player || w.thing.area == g.area) {
				w.set(d, 1, walkTicks)
				g.until(func() bool { return !w.moving() || w != g.player && !slices.Contains(g.people, w) })
			}
		})
	}
}
