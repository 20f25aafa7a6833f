// Package trade is the scene in which creatures change hands: on a LAN, in a
// relay's room, or between two of the player's own saves.
package trade

import (
	"cmp"
	"slices"

	"linklings/battle"
	"linklings/game"
	"linklings/link"
	"linklings/loader"
	"linklings/saves"
	"linklings/scenes/internal/app"
	"linklings/scenes/internal/errand"
)

// Seat is an open save and the content that it is played with.
type Seat struct {
	Content *loader.Content
	Slot    *saves.Slot
}

// Settle takes the journal's finished trades into the save, and writes it if
// there were any.
func (s Seat) Settle() error {
	changed, err := s.Slot.ApplyTrades()
	if !changed {
		return err
	}
	// A pending trade may have been made under a mod that is now off.
	s.Slot.Save.Fit(app.Known(s.Content))
	return s.Slot.Write()
}

// Ready saves the game, so that all it may give is on disk, and returns its
// party and the ids of its other creatures.
func (s Seat) Ready() (party []battle.Creature, boxed []string, err error) {
	if err := s.Settle(); err != nil {
		return nil, nil, err
	}
	party = slices.DeleteFunc(s.Slot.Save.State.Clone().Party, s.Slot.Save.State.Rests)
	return party, s.others(party), s.Slot.Write()
}

func (s Seat) others(party []battle.Creature) []string {
	var ids []string
	owned := slices.Clone(s.Slot.Save.Aside.Creatures)
	for _, c := range s.Slot.Save.State.Creatures() {
		owned = append(owned, *c)
	}
	for _, c := range owned {
		if !slices.ContainsFunc(party, func(p battle.Creature) bool { return p.ID == c.ID }) {
			ids = append(ids, c.ID)
		}
	}
	return ids
}

func (s Seat) all() []battle.Creature {
	state := &s.Slot.Save.State
	return slices.Concat(state.Party, slices.Concat(state.Boxes...))
}

func (s Seat) config(party []battle.Creature) link.TradeConfig {
	return link.TradeConfig{Rules: s.Content.Rules, Journal: s.Slot.Journal(), Party: party, Boxed: s.others(party)}
}

// Keep settles off the frame, and then calls then, which may be nil. The journal
// has each trade already, so failing loses nothing. Until then the calling
// scene must not read the saves.
func Keep(f *game.Frame, then func(*game.Frame), seats ...Seat) {
	var failed error
	errand.Run(f, func() error {
		for _, seat := range seats {
			failed = cmp.Or(failed, seat.Settle())
		}
		return nil
	}, func(f *game.Frame) {
		if failed != nil {
			f.Toast(f.T("trade.unsaved", "reason", f.Explain(failed)))
		}
		if then != nil {
			then(f)
		}
	})
}
