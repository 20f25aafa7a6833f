package world

import (
	"maps"
	"slices"
	"strconv"

	"linklings/battle"
)

// ChallengeMode is the rule of one catch in each area and no revival. It can be
// taken up only at a new game.
type ChallengeMode struct {
	On bool `json:"on,omitempty"`
	// CaughtIn holds the places of the region map that have had their catch.
	CaughtIn map[string]bool `json:"caught_in,omitempty"`
	// Fallen holds the ids of the creatures that rest for good, even once the mode is given up.
	Fallen map[string]bool `json:"fallen,omitempty"`
}

func (m ChallengeMode) clone() ChallengeMode {
	return ChallengeMode{m.On, maps.Clone(m.CaughtIn), maps.Clone(m.Fallen)}
}

const (
	errHadCatch  refusal = "challenge.refused.had_catch"
	errNoRevival refusal = "challenge.refused.no_revival"
	errResting   refusal = "challenge.refused.resting"
)

// Rests tells whether a creature has fallen in the challenge mode, and so stays in the boxes.
func (s *State) Rests(c battle.Creature) bool { return s.ChallengeMode.Fallen[c.ID] }

// GiveUpChallengeMode ends the mode for good.
func (g *Adventure) GiveUpChallengeMode() {
	g.state.ChallengeMode.On, g.state.ChallengeMode.CaughtIn = false, nil
}

// CatchArea gives the id of the map that stands for the area that the player is
// in, and whether the challenge mode's one catch has been made there.
func (g *Adventure) CatchArea() (id string, spent bool) {
	id = g.area.id
	if g.area.charted != nil {
		id = g.area.charted.id
	}
	return id, g.state.ChallengeMode.CaughtIn[id]
}

func (g *Adventure) countCatch() {
	if mode := &g.state.ChallengeMode; mode.On {
		area, _ := g.CatchArea()
		mode.CaughtIn = made(mode.CaughtIn)
		mode.CaughtIn[area] = true
		g.saveAfterEvent()
	}
}

// Forbids gives the reason why the challenge mode bars an item from being used on a party slot, or nil.
func (e *Encounter) Forbids(item string, slot int) error {
	g, u := e.game, e.game.uses[item]
	if !g.state.ChallengeMode.On {
		return nil
	}
	if _, spent := g.CatchArea(); spent && u.catch > 0 && e.Wild {
		return errHadCatch
	}
	if party := e.fight.Party(); u.remedy.Revive > 0 && slot >= 0 && slot < len(party) && !conscious(party[slot]) {
		return errNoRevival
	}
	return nil
}

// reportFallen comes in mid-battle, when the state cannot be saved.
func (e *Encounter) reportFallen() {
	var ids []string
	for _, c := range e.fight.Party() {
		if !conscious(c) {
			ids = append(ids, c.ID)
		}
	}
	if fell := e.game.setup.Fell; fell != nil {
		fell(ids)
	}
}

// HasFallenInParty tells whether a creature has yet to be moved to the boxes.
func (s *State) HasFallenInParty() bool { return slices.ContainsFunc(s.Party, s.Rests) }

// countFallen marks those who have fainted in a battle.
func (g *Adventure) countFallen() {
	mode := &g.state.ChallengeMode
	if !mode.On {
		return
	}
	for _, c := range g.state.Party {
		if !conscious(c) {
			mode.Fallen = made(mode.Fallen)
			mode.Fallen[c.ID] = true
		}
	}
	if g.state.HasFallenInParty() {
		g.saveAfterEvent()
	}
}

// saveAfterEvent keeps quitting from undoing a fall or a catch. It waits, so that no script is saved half done.
func (g *Adventure) saveAfterEvent() {
	g.steps = slices.Insert(g.steps, 0, func() { g.put(Prompt{Kind: Autosave}, nil) })
}

// rouseSparrers follows a friendly bout, so that the next battle does not count its fainted as fallen.
func (g *Adventure) rouseSparrers() {
	if !g.state.ChallengeMode.On {
		return
	}
	for i := range g.state.Party {
		g.state.Party[i].HP = max(1, g.state.Party[i].HP)
	}
}

// layFallenToRest moves the party's fallen to the boxes, and sees that someone is left to go on with.
func (g *Adventure) layFallenToRest() {
	s := g.state
	var last *battle.Creature
	for _, c := range s.Party {
		if !s.Rests(c) {
			continue
		}
		if !g.inTrade(c) {
			g.stock(c.Item, 1)
			c.Item = ""
		}
		c.HP, c.Status = 0, battle.Healthy
		box := s.lastBoxWithRoom()
		list := s.list(box)
		*list, last = append(*list, c), &c
		g.tellOf(&c, "challenge.rests", "box", strconv.Itoa(box+1))
	}
	s.Party = slices.DeleteFunc(s.Party, s.Rests)
	if last != nil && len(s.Party) == 0 {
		g.refillParty(*last)
	}
}

// lastBoxWithRoom keeps the fallen apart from the catches, which fill the boxes from the first.
func (s *State) lastBoxWithRoom() int {
	for box := BoxCount - 1; box >= 0; box-- {
		if len(s.Box(box)) < BoxSize {
			return box
		}
	}
	box := BoxCount
	for len(s.Box(box)) >= BoxSize {
		box++
	}
	return box
}

// refillParty calls up creatures from the boxes, or else a stray.
func (g *Adventure) refillParty(lastFallen battle.Creature) {
	s := g.state
	for box := range s.Boxes {
		for i := 0; i < len(s.Boxes[box]) && len(s.Party) < battle.MaxParty; {
			if s.Rests(s.Boxes[box][i]) {
				i++
				continue
			}
			c := s.take(Slot{box, i})
			g.rules.Heal(&c)
			s.Party = append(s.Party, c)
			g.tellOf(&c, "challenge.steps_up")
		}
	}
	if len(s.Party) == 0 {
		g.tell("challenge.stray")
		g.gift(g.stray(lastFallen), newCatchID())
	}
}

// stray is one of the strongest creatures that live where the player has been.
func (g *Adventure) stray(lastFallen battle.Creature) member {
	const firstLevel = 5
	best := member{species: lastFallen.Species}
	for _, id := range slices.Sorted(maps.Keys(g.areas)) {
		if g.state.Flags["been:"+id] == 0 {
			continue
		}
		wild := g.areas[id].wild
		for _, list := range slices.Sorted(maps.Keys(wild)) {
			if len(wild[list]) == 0 {
				continue
			}
			commonest := slices.MaxFunc(wild[list], func(a, b wildEntry) int { return a.weight - b.weight })
			if commonest.high > best.level {
				best = member{species: commonest.species, level: commonest.high}
			}
		}
	}
	best.level = max(best.level, firstLevel)
	return best
}
