package world

import "slices"

// Looks lists those that a new game may choose from. A mod that has made
// start.look one of its own leaves no choice.
func (r *Region) Looks() []string {
	start := r.data.Start
	if !slices.Contains(start.Looks, start.Look) {
		return []string{start.Look}
	}
	return start.Looks
}

// LookOf is how a player is drawn: as they chose, while that look is on offer.
func (r *Region) LookOf(s *State) string {
	if start := r.data.Start; slices.Contains(start.Looks, start.Look) && slices.Contains(start.Looks, s.Look) {
		return s.Look
	}
	return r.data.Start.Look
}

// Look is how the player is drawn.
func (g *Adventure) Look() string { return g.LookOf(g.state) }
