package world

// A rehearsal follows every branch that a script may take, for Shortcuts. What a
// branch does counts only if the script can then end without the withheld text.
type rehearsal struct {
	shortcuts *Shortcuts
	self      *thing
	counters  []counter // that the lines so far make possible
	warps     []mapCell // that they lead to
}

type counter struct {
	name  string
	value int
}

// ends is a set of the ways in which some lines can end. It is empty if they
// cannot but come to the withheld text.
type ends int

const (
	wentOn ends = 1 << iota
	wentOnElsewhere
	stopped
	stoppedElsewhere

	goingOn = wentOn | wentOnElsewhere
)

// elsewhere is the same ends for a player who has been moved.
func (e ends) elsewhere() ends {
	const inPlace = wentOn | stopped
	return e&^inPlace | e&inPlace<<1
}

func (s *Shortcuts) play(script *script, self *thing) ends {
	if script == nil {
		return wentOn
	}
	r := rehearsal{shortcuts: s, self: self}
	end := r.lines(script.scope, script.lines, 0)
	r.keep()
	return end
}

// keep is called where the script may end.
func (r *rehearsal) keep() {
	for _, c := range r.counters {
		r.shortcuts.allow(c.name, c.value)
	}
	for _, to := range r.warps {
		r.shortcuts.come(to)
	}
}

func (r *rehearsal) lines(scope string, lines []line, depth int) ends {
	counters, warps := len(r.counters), len(r.warps)
	going, over := wentOn, ends(0)
	for _, l := range lines {
		next := r.line(scope, l, depth)
		if going&wentOn == 0 {
			next = next.elsewhere()
		}
		going, over = next&goingOn, over|next&^goingOn
		if going == 0 {
			r.counters, r.warps = r.counters[:counters], r.warps[:warps]
			break
		}
	}
	return going | over
}

func (r *rehearsal) line(scope string, l line, depth int) (end ends) {
	const maxDepth = 8
	s := r.shortcuts
	switch l.verb {
	case "if":
		if s.may(l.when) {
			end |= r.lines(scope, l.then, depth)
		}
		if !s.must(l.when) {
			end |= r.lines(scope, l.els, depth)
		}
		return end
	case "run":
		if called := s.scripts[l.args[0]]; called != nil && depth < maxDepth {
			return r.lines(called.scope, called.lines, depth+1)
		}
	case "stop":
		r.keep()
		return stopped
	case "fight": // which may end in a blackout
		r.keep()
		r.note("beat:", l.args[0])
		return wentOn | stoppedElsewhere
	case "say", "tell":
		for _, word := range l.args {
			key := textKey(scope, word)
			if key == s.withheld {
				return 0
			}
			r.note("said:", key)
		}
	case "move", "walk", "place":
		if l.args[0] == "player" {
			return wentOnElsewhere
		}
		r.clearAway(l.args[0])
	case "warp":
		to := s.find(l.args[0])
		r.warps = append(r.warps, mapCell{to.area, to.cells[0]})
		return wentOnElsewhere
	case "heal":
		s.havens[s.standing] = true
	case "set":
		r.counters = append(r.counters, counter{l.args[0], l.numberAt(1, 1)})
	case "add":
		r.note("", l.args[0])
	case "toggle":
		r.note("", l.args...)
	case "give":
		r.note("item:", l.args[0])
	case "badge":
		r.note("badge:", l.args[0])
	case "spar":
		r.note("beat:", l.args[0])
	case "hide":
		r.clearAway(l.args...)
	}
	return wentOn
}

// note allows counters any value.
func (r *rehearsal) note(kind string, ids ...string) {
	for _, id := range ids {
		r.counters = append(r.counters, counter{kind + id, maxMoney})
	}
}

// clearAway notes that things may no longer be in the way.
func (r *rehearsal) clearAway(names ...string) {
	for _, name := range names {
		t := r.shortcuts.find(name)
		if name == "self" {
			t = r.self
		} else if t == nil && r.self != nil {
			t = r.self.area.thing(name)
		}
		if t != nil {
			r.note("", t.gone)
		}
	}
}
