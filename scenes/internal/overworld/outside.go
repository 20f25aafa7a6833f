package overworld

import (
	"linklings/battle"
	"linklings/game"
	"linklings/scenes/internal/club"
	"linklings/scenes/internal/errand"
)

// withJournal reads the trade journal off the frame, and then does something
// that the rules refuse for a creature in an unsettled trade.
func (s *Scene) withJournal(f *game.Frame, c battle.Creature, then func(*game.Frame)) {
	journal, locked := s.slot.Journal(), true
	errand.Run(f, func() error { locked = journal.Locked(c.ID); return nil }, func(f *game.Frame) {
		s.free = map[string]bool{c.ID: !locked}
		then(f)
		s.free = nil
	})
}

// clearParty is withJournal for the whole party, whose fallen give up their items
// some prompts later. It holds until the player next links, which alone can begin a trade.
func (s *Scene) clearParty(f *game.Frame, then func(*game.Frame)) {
	journal, party, free := s.slot.Journal(), s.game.State().Party, map[string]bool{}
	errand.Run(f, func() error {
		for i := range party {
			free[party[i].ID] = !journal.Locked(party[i].ID)
		}
		return nil
	}, func(f *game.Frame) {
		s.free = free
		then(f)
	})
}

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
