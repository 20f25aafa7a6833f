package world

import "maps"

// remainingLines are those of a script that are still to come: those of one block,
// and then those of the blocks and scripts around it.
type remainingLines struct {
	lines []line
	outer *remainingLines
}

// irreversible tells which answers to a script's question lead to something
// that cannot be undone. The flag is given the nth value by the nth answer.
func (g *Adventure) irreversible(after *remainingLines, flag string, values ...int) []bool {
	var answers []bool
	for _, value := range values {
		state := *g.state
		state.Flags = maps.Clone(state.Flags)
		state.Flags[flag] = value
		r := lookahead{region: g.Region, state: &state, entered: map[*script]bool{}}
		for s := after; s != nil; s = s.outer {
			r.read(s.lines)
		}
		answers = append(answers, r.irreversible)
	}
	return answers
}

// A lookahead reads ahead in a script, as far as the player's next decision.
type lookahead struct {
	region       *Region
	state        *State
	entered      map[*script]bool
	over         bool
	irreversible bool
}

func (r *lookahead) read(lines []line) {
	for _, l := range lines {
		if r.over {
			return
		}
		switch l.verb {
		case "if":
			if r.region.holds(r.state, l.when) {
				r.read(l.then)
			} else {
				r.read(l.els)
			}
		case "run":
			if s := r.region.scripts[l.args[0]]; s != nil && !r.entered[s] {
				r.entered[s] = true
				r.read(s.lines)
			}
		case "stop", "ask", "choose":
			r.over = true
		case "swap": // it asks for itself
			r.state.Flags["_yes"] = 0
		case "relearn", "rename":
			r.state.Flags["_yes"] = 1
		default:
			if !harmless(l.verb) {
				r.over, r.irreversible = true, true
			}
		}
	}
}

// harmless tells whether a command only shows something, or opens a service.
func harmless(verb string) bool {
	switch verb {
	case "as", "say", "tell", "heal", "shop", "tower", "records", "boxes", "nursery", "link", "guest", "guestbook", "credits", "save",
		"move", "walk", "place", "face", "emote", "wait", "fade", "shake", "picture", "music", "sound", "cry",
		"camera", "pan", "light", "glow", "emit", "gather", "caption", "sync", "chorus", "fame":
		return true
	}
	return false
}
