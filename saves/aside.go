package saves

import (
	"maps"
	"slices"

	"linklings/battle"
	"linklings/game/world"
)

// Aside is what a save holds that the loaded mods do not define. It waits in
// the save, out of the game's sight, until they do again.
type Aside struct {
	Creatures []battle.Creature `json:"creatures,omitempty"`
	Bag       map[string]int    `json:"bag,omitempty"`
	// Moves and Held are those taken from creatures, by the creature's ID.
	Moves map[string][]battle.KnownMove `json:"moves,omitempty"`
	Held  map[string]string             `json:"held,omitempty"`
}

// Unknown lists what waits for a mod. A move that waits only for a free place is left out.
func (a Aside) Unknown(known Known) Moved {
	var unknown Moved
	for _, c := range a.Creatures {
		unknown.Species = append(unknown.Species, c.Species)
	}
	for _, moves := range a.Moves {
		for _, move := range moves {
			if !known.Move(move.ID) {
				unknown.Moves = append(unknown.Moves, move.ID)
			}
		}
	}
	unknown.Items = slices.AppendSeq(slices.Collect(maps.Keys(a.Bag)), maps.Values(a.Held))
	return unknown
}

// Clone returns a copy in which Fit can be tried.
func (s *Save) Clone() *Save {
	c := *s
	c.State = *s.State.Clone()
	c.Aside = Aside{slices.Clone(s.Aside.Creatures), maps.Clone(s.Aside.Bag), maps.Clone(s.Aside.Moves), maps.Clone(s.Aside.Held)}
	for i := range c.Aside.Creatures {
		c.Aside.Creatures[i].Moves = slices.Clone(c.Aside.Creatures[i].Moves)
	}
	for id, moves := range c.Aside.Moves {
		c.Aside.Moves[id] = slices.Clone(moves)
	}
	return &c
}

// Known tells which ids the loaded content defines.
type Known struct {
	Species, Move, BagItem, HeldItem func(id string) bool
}

// Moved lists the ids of what Fit set aside, or of what it brought back.
type Moved struct {
	Species, Moves, Items []string
}

// Empty reports that nothing moved.
func (m Moved) Empty() bool { return len(m.Species)+len(m.Moves)+len(m.Items) == 0 }

// Fit makes the save playable with the loaded content: it sets aside what is
// not known and brings back what is known again. A creature that would have no
// move left is set aside whole; a move waits for a free place.
func (s *Save) Fit(known Known) (away, back Moved) {
	s.fitCreatures(known, &away, &back)
	s.fitBag(known, &away, &back)
	for _, creature := range s.State.Creatures() {
		s.fitMoves(creature, known, &away, &back)
		s.fitHeld(creature, known, &away, &back)
	}
	return away, back
}

func (s *Save) fitCreatures(known Known, away, back *Moved) {
	knownMove := func(move battle.KnownMove) bool { return known.Move(move.ID) }
	playable := func(c battle.Creature) bool {
		return known.Species(c.Species) && (len(c.Moves) == 0 ||
			slices.ContainsFunc(c.Moves, knownMove) || slices.ContainsFunc(s.Aside.Moves[c.ID], knownMove))
	}
	waiting := s.Aside.Creatures
	s.Aside.Creatures = nil
	setAside := func(c battle.Creature) bool {
		if playable(c) {
			return false
		}
		s.Aside.Creatures, away.Species = append(s.Aside.Creatures, c), append(away.Species, c.Species)
		return true
	}
	s.State.Party = slices.DeleteFunc(s.State.Party, setAside)
	s.State.Nursery.Left = slices.DeleteFunc(s.State.Nursery.Left, setAside)
	for i := range s.State.Boxes {
		s.State.Boxes[i] = slices.DeleteFunc(s.State.Boxes[i], setAside)
	}
	for _, c := range waiting {
		if playable(c) {
			s.State.Add(c)
			back.Species = append(back.Species, c.Species)
		} else {
			s.Aside.Creatures = append(s.Aside.Creatures, c)
		}
	}
	refillParty(&s.State)
}

// refillParty gives an emptied party the first creature of the boxes.
func refillParty(state *world.State) {
	for i, box := range state.Boxes {
		if len(state.Party) == 0 && len(box) > 0 {
			state.Party, state.Boxes[i] = append(state.Party, box[0]), box[1:]
		}
	}
}

func (s *Save) fitBag(known Known, away, back *Moved) {
	for id, count := range s.State.Bag {
		if !known.BagItem(id) {
			put(&s.Aside.Bag, id, s.Aside.Bag[id]+count)
			delete(s.State.Bag, id)
			away.Items = append(away.Items, id)
		}
	}
	for id, count := range s.Aside.Bag {
		if known.BagItem(id) {
			put(&s.State.Bag, id, s.State.Bag[id]+count)
			delete(s.Aside.Bag, id)
			back.Items = append(back.Items, id)
		}
	}
	slices.Sort(away.Items)
	slices.Sort(back.Items)
}

func (s *Save) fitMoves(c *battle.Creature, known Known, away, back *Moved) {
	waiting := s.Aside.Moves[c.ID]
	c.Moves = slices.DeleteFunc(c.Moves, func(move battle.KnownMove) bool {
		if !known.Move(move.ID) {
			waiting, away.Moves = append(waiting, move), append(away.Moves, move.ID)
		}
		return !known.Move(move.ID)
	})
	waiting = slices.DeleteFunc(waiting, func(move battle.KnownMove) bool {
		if slices.ContainsFunc(c.Moves, func(m battle.KnownMove) bool { return m.ID == move.ID }) {
			return true // learnt again meanwhile
		}
		if !known.Move(move.ID) || len(c.Moves) >= battle.MaxMoves {
			return false
		}
		c.Moves, back.Moves = append(c.Moves, move), append(back.Moves, move.ID)
		return true
	})
	if delete(s.Aside.Moves, c.ID); len(waiting) > 0 {
		put(&s.Aside.Moves, c.ID, waiting)
	}
}

func (s *Save) fitHeld(c *battle.Creature, known Known, away, back *Moved) {
	waiting := s.Aside.Held[c.ID]
	delete(s.Aside.Held, c.ID)
	taken := ""
	if c.Item != "" && !known.HeldItem(c.Item) {
		taken, c.Item, away.Items = c.Item, "", append(away.Items, c.Item)
		put(&s.Aside.Held, c.ID, taken)
	}
	switch {
	case waiting == "":
	case !known.HeldItem(waiting) && taken == "":
		put(&s.Aside.Held, c.ID, waiting)
	case !known.HeldItem(waiting):
		put(&s.Aside.Bag, waiting, s.Aside.Bag[waiting]+1)
	case c.Item == "":
		c.Item, back.Items = waiting, append(back.Items, waiting)
	default: // it has been given something else
		put(&s.State.Bag, waiting, s.State.Bag[waiting]+1)
		back.Items = append(back.Items, waiting)
	}
}

// put sets an entry of a map that may be nil.
func put[V any](m *map[string]V, key string, value V) {
	if *m == nil {
		*m = map[string]V{}
	}
	(*m)[key] = value
}
