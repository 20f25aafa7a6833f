package overworld

import "linklings/game/world"

// Restart begins a new game again with a known seed, so that a test always
// meets the same luck.
func (s *Scene) Restart(seed uint64) error {
	s.slot.Save.State = world.State{Name: s.slot.Save.State.Name}
	return s.begin(s.content, seed)
}

// Forget drops all that has been painted, as a change of map does.
func (s *Scene) Forget() { s.view = view{} }
