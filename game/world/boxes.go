package world

import (
	"slices"

	"linklings/battle"
)

// Slot is where a creature is kept: a box from 0, or the party.
type Slot struct{ Box, Index int }

// InParty is the Box of a party member's Slot.
const InParty = -1

// Box returns the creatures of a box, or of the party.
func (s *State) Box(box int) []battle.Creature {
	switch {
	case box == InParty:
		return s.Party
	case box >= 0 && box < len(s.Boxes):
		return s.Boxes[box]
	}
	return nil
}

func (s *State) list(box int) *[]battle.Creature {
	if box == InParty {
		return &s.Party
	}
	for len(s.Boxes) <= box {
		s.Boxes = append(s.Boxes, nil)
	}
	return &s.Boxes[box]
}

func (s *State) holdsAt(at Slot) bool { return at.Index >= 0 && at.Index < len(s.Box(at.Box)) }

// change applies a rearrangement unless it would leave nobody fit to fight.
func (g *Adventure) change(apply func(*State)) error {
	trial := g.state.Clone()
	apply(trial)
	if slices.ContainsFunc(trial.Party, trial.Rests) && !slices.ContainsFunc(g.state.Party, trial.Rests) {
		return errResting
	}
	if g.canFight() && !slices.ContainsFunc(trial.Party, conscious) {
		return errLastOne
	}
	apply(g.state)
	return nil
}

func (g *Adventure) reaches(box int) bool {
	if g.prompt != nil && g.prompt.Kind == Boxes {
		return box >= InParty && box < max(BoxCount, len(g.state.Boxes))
	}
	return box == InParty && g.Free()
}

// Move swaps two creatures, or puts one at the end of the list if the other
// slot is empty. Boxes are in reach only at their prompt.
func (g *Adventure) Move(from, to Slot) error {
	s := g.state
	switch {
	case !g.reaches(from.Box) || !g.reaches(to.Box) || !s.holdsAt(from):
		return errNotNow
	case s.holdsAt(to):
		return g.change(func(s *State) {
			a, b := &s.Box(from.Box)[from.Index], &s.Box(to.Box)[to.Index]
			*a, *b = *b, *a
		})
	case from.Box == to.Box:
	case to.Box == InParty && len(s.Party) >= battle.MaxParty:
		return errPartyFull
	case len(s.Box(to.Box)) >= BoxSize:
		return errBoxFull
	}
	return g.change(func(s *State) {
		c := s.take(from)
		list := s.list(to.Box)
		*list = append(*list, c)
	})
}

func (s *State) take(at Slot) battle.Creature {
	list := s.list(at.Box)
	c := (*list)[at.Index]
	*list = slices.Delete(*list, at.Index, at.Index+1)
	return c
}

// Release lets a creature go for good. What it held goes in the bag.
func (g *Adventure) Release(at Slot) error {
	if !g.reaches(at.Box) || !g.state.holdsAt(at) {
		return errNotNow
	}
	c := g.state.Box(at.Box)[at.Index]
	if g.inTrade(c) {
		return errInTrade
	}
	if err := g.change(func(s *State) { s.take(at) }); err != nil {
		return err
	}
	g.stock(c.Item, 1)
	return nil
}
