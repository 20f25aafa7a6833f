package overworld

import (
	"linklings/game/world"
	"linklings/saves"
)

func (s *Scene) Journal() saves.SaveJournal { return s.slot.Journal() }

// Resume plays on from any state, with a known seed so that a test always meets the same luck.
func (s *Scene) Resume(state world.State, seed uint64) error {
	s.slot.Save.State = state
	view := s.view // which a door does not forget
	view.stamp = 0
	defer func() { s.view = view }()
	return s.begin(seed)
}
