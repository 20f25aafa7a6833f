package world

import (
	"image"
	"slices"
	"strconv"
	"strings"
)

// scriptRun is one run of a script, with those that it runs in turn.
type scriptRun struct {
	self    *thing
	speaker string
	mood    string
	stopped bool
}

// run queues a script, on behalf of a thing or of none.
func (g *Adventure) run(s *script, self *thing) {
	if s != nil {
		g.perform(s.scope, s.lines, &scriptRun{self: self, speaker: self.speaker()}, nil)
	}
}

func (g *Adventure) perform(scope string, lines []line, p *scriptRun, after *remainingLines) {
	for i, l := range lines {
		g.then(func() {
			if !p.stopped {
				g.notePlace()
				g.runLine(scope, l, p, &remainingLines{lines[i+1:], after})
			}
		})
	}
}

// runLine carries out a line, whose arguments were checked when it was compiled.
func (g *Adventure) runLine(scope string, l line, p *scriptRun, after *remainingLines) {
	switch l.verb {
	case "if":
		if g.holds(g.state, l.when) {
			g.perform(scope, l.then, p, after)
		} else {
			g.perform(scope, l.els, p, after)
		}
	case "stop":
		p.stopped = true
	case "run":
		if s := g.scripts[l.args[0]]; s != nil {
			g.perform(s.scope, s.lines, p, after)
		}
	case "call":
		text := strings.Join(g.hooks.Command(g.state, scope, l.args[0], l.args[1:]), "\n")
		if s, _ := parseScript(scope, text); s != nil && g.CheckScript(text) == nil {
			g.perform(scope, s.lines, p, after)
		}
	default:
		_ = g.stageLine(scope, l, p) || g.speak(scope, l, p, after) || g.account(l, p) || g.direct(l, p) || g.serve(scope, l) || g.attendClub(l, p)
	}
}

// speak obeys the commands of dialogue.
func (g *Adventure) speak(scope string, l line, p *scriptRun, after *remainingLines) bool {
	question := func() Prompt {
		return Prompt{Kind: Choose, Speaker: p.speaker, Mood: p.mood, Key: g.hooks.Say(g.state, textKey(scope, l.args[0]))}
	}
	switch l.verb {
	case "as":
		p.speaker, p.mood = "person."+l.args[0], strings.Join(l.args[1:], "")
	case "say":
		for _, key := range l.args {
			g.sayWithMood(p.speaker, p.mood, textKey(scope, key))
		}
	case "tell":
		for _, key := range l.args {
			g.say("", textKey(scope, key))
		}
	case "ask":
		q := question()
		q.Irreversible = g.irreversible(after, "_yes", 1, 0)
		g.confirm(q, func(yes bool) { g.setFlag("_yes", one(yes)) })
	case "choose":
		q := question()
		var numbers []int
		for i, key := range l.args[1:] {
			q.Options, numbers = append(q.Options, textKey(scope, key)), append(numbers, i+1)
		}
		q.Irreversible = g.irreversible(after, "_choice", numbers...)
		g.put(q, func(n int) { g.setFlag("_choice", n+1) })
	default:
		return false
	}
	return true
}

func (g *Adventure) setFlag(name string, value int) {
	if g.state.Flags[name] = value; value == 0 {
		delete(g.state.Flags, name)
	}
}

// account obeys the commands that change the player's progress.
func (g *Adventure) account(l line, p *scriptRun) bool {
	s := g.state
	switch l.verb {
	case "set":
		g.setFlag(l.args[0], l.numberAt(1, 1))
	case "add":
		g.setFlag(l.args[0], s.Flags[l.args[0]]+l.numberAt(1, 0))
	case "clear", "toggle":
		for _, flag := range l.args {
			g.setFlag(flag, one(l.verb == "toggle" && s.Flags[flag] == 0))
		}
	case "hide", "show":
		for _, name := range l.args {
			if t := g.named(name, p); t != nil {
				g.setFlag(t.gone, one(l.verb == "hide"))
			}
		}
	case "give":
		g.receive("world.got", l.args[0], l.numberAt(1, 1))
	case "take":
		g.stock(l.args[0], -l.numberAt(1, 1))
	case "money":
		g.earn(l.numberAt(0, 0))
	case "badge":
		if !slices.Contains(s.Badges, l.args[0]) {
			s.Badges = append(s.Badges, l.args[0])
			g.sound("badge")
			g.then(func() { g.stage.Picture = "crest." + l.args[0] })
			g.tell("world.badge", "id", l.args[0])
			g.then(func() { g.stage.Picture = "" })
		}
	case "gift", "swap", "wild":
		g.offerCreature(l)
	case "nursery":
		nurseryVisit{g, p.speaker}.begin()
	case "fight", "spar":
		g.challenge(l.args[0], l.verb == "spar")
	default:
		return false
	}
	return true
}

// direct obeys the commands of cut scenes.
func (g *Adventure) direct(l line, p *scriptRun) bool {
	switch l.verb {
	case "move", "walk", "place", "face", "emote":
		if w := g.actor(l.args[0], p); w != nil {
			g.act(w, l, p)
		}
	case "warp":
		to := g.find(l.args[0]).place()
		if len(l.args) > 1 {
			to.Facing = Direction(l.args[1])
		}
		g.jump(to)
		g.arrive()
	case "wait":
		g.pause(l.numberAt(0, 1))
	case "fade":
		g.fade(fullFade * one(l.args[0] == "out"))
	case "shake":
		g.stage.Shake = 30
		g.sound("rumble")
		g.pause(30)
	case "picture":
		g.stage.Picture = strings.Join(l.args, "")
	case "sound":
		g.sound(l.args[0])
	case "cry":
		g.sound("cry." + l.args[0])
	default:
		return false
	}
	return true
}

// serve obeys the commands that open a service.
func (g *Adventure) serve(scope string, l line) bool {
	switch l.verb {
	case "heal":
		g.heal()
		g.state.Rest = g.state.Place
		g.sound("heal")
		g.pause(45)
	case "shop":
		g.put(Prompt{Kind: Shopping, Subject: l.args[0]}, nil)
	case "tower":
		g.put(Prompt{Kind: Climbing, Subject: l.args[0]}, nil)
	case "records":
		g.put(Prompt{Kind: Records, Subject: l.args[0]}, nil)
	case "boxes":
		g.put(Prompt{Kind: Boxes}, nil)
	case "link":
		g.put(Prompt{Kind: Link}, nil)
	case "credits":
		g.rollCredits(scope, l)
	case "honour":
		g.honour()
	case "fame":
		g.showFame()
	case "save":
		g.put(Prompt{Kind: Autosave}, nil)
	case "relearn":
		g.relearn()
	case "rename":
		g.pick("world.pick.rename", func(slot int) {
			g.put(Prompt{Kind: Nickname, Creature: &g.state.Party[slot]}, nil)
		})
	default:
		return false
	}
	return true
}

// named finds a thing of this map, or of any if the name has a dot.
func (g *Adventure) named(name string, p *scriptRun) *thing {
	switch {
	case name == "self":
		return p.self
	case strings.Contains(name, "."):
		return g.find(name)
	}
	return g.area.thing(name)
}

// actor is nil for a name that a shared script uses on a map that lacks it.
func (g *Adventure) actor(name string, p *scriptRun) *walker {
	if name == "player" && !g.visiting() {
		return g.player
	}
	if i := slices.Index(g.area.things, g.named(name, p)); i >= 0 {
		return g.people[i]
	}
	return nil
}

func (g *Adventure) act(w *walker, l line, p *scriptRun) {
	other := g.actor(l.args[1], p)
	switch {
	case l.verb == "emote":
		g.emote(w, l.args[1])
	case l.verb == "move":
		var path []Direction
		for _, word := range l.args[1:] {
			if n, err := strconv.Atoi(word); err == nil {
				path = append(path, slices.Repeat(path[len(path)-1:], n-1)...)
			} else {
				path = append(path, Direction(word))
			}
		}
		g.walkPath(w, path)
	case l.verb == "face" && Direction(l.args[1]).valid():
		w.facing = Direction(l.args[1])
	case other == nil:
	case l.verb == "face":
		w.facing = toward(w.cell, other.cell)
	case l.verb == "place":
		w.stand(other.cell)
		w.stride = image.Point{}
	case other == g.player || other.thing.blocks() && g.present(other.thing):
		path := g.pathFor(w, other.cell)
		g.walkPath(w, path[:max(0, len(path)-1)])
		g.then(func() {
			w.facing, other.facing = toward(w.cell, other.cell), toward(other.cell, w.cell)
		})
	default:
		g.walkPath(w, g.pathFor(w, other.cell))
	}
}

// pathFor finds a cut scene's shortest walk on this map, or none.
func (g *Adventure) pathFor(w *walker, to image.Point) []Direction {
	paths := map[image.Point][]Direction{w.cell: nil}
	for queue := []image.Point{w.cell}; len(queue) > 0 && queue[0] != to; queue = queue[1:] {
		for _, d := range directions() {
			next := mapCell{g.area, queue[0].Add(d.offset())}
			if has(paths, next.cell) || !next.cell.In(g.area.bounds) {
				continue
			}
			if next.cell == to || g.open(next) && !g.crowded(next) && next != g.here() {
				paths[next.cell] = append(slices.Clip(paths[queue[0]]), d)
				queue = append(queue, next.cell)
			}
		}
	}
	return paths[to]
}
