package overworld

import (
	"linklings/battle"
	"linklings/game"
	"linklings/scenes/internal/club"
	"linklings/scenes/internal/errand"
)

// clearOfTrades reads the trade journal off the frame, before something that the rules refuse for a
// creature in an unsettled trade. It holds until the player next links, which alone can begin one.
func (s *Scene) clearOfTrades(f *game.Frame, creatures []battle.Creature, then func(*game.Frame)) {
	journal, free := s.slot.Journal(), map[string]bool{}
	errand.Run(f, func() error {
		for i := range creatures {
			free[creatures[i].ID] = !journal.Locked(creatures[i].ID)
		}
		return nil
	}, func(f *game.Frame) {
		s.free = free
		then(f)
	})
}

// withJournal clears one creature of trades, for one deed.
func (s *Scene) withJournal(f *game.Frame, c battle.Creature, then func(*game.Frame)) {
	s.clearOfTrades(f, []battle.Creature{c}, func(f *game.Frame) {
		then(f)
		s.free = nil
	})
}

// noteFallen runs in a turn's task. If it fails, the save that follows the battle tells the player why.
func (s *Scene) noteFallen(ids []string) { _ = s.slot.NoteFallen(ids) }

// inTrade errs towards keeping a creature that the journal has not just cleared.
func (s *Scene) inTrade(creature string) bool { return !s.free[creature] }

// save stores the game and calls then, or tells the player why it could not.
func (s *Scene) save(f *game.Frame, then func(*game.Frame)) {
	var failed error
	s.saving = true
	errand.Run(f, func() error { failed = s.slot.Write(); return nil }, func(f *game.Frame) {
		if s.saving = false; !errand.Failed(f, failed) {
			s.dirty = false
			then(f)
		}
	})
}

func (s *Scene) link(f *game.Frame) {
	s.free = nil
	club.Open(f, s.app, s.content, s.slot)
}

// takeInLinks counts an online battle that was played over the adventure.
func (s *Scene) takeInLinks() {
	if open := s.app.Adventure; open != nil && open.Links != nil {
		s.game.State().Club.Merge(*open.Links)
		open.Links = nil
	}
}
