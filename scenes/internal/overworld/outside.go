package overworld

import (
	"math/rand/v2"

	"linklings/game"
	"linklings/scenes/internal/app"
	"linklings/scenes/internal/club"
)

func (s *Scene) inTrade(creature string) bool { return s.slot.Journal().Locked(creature) }

func (s *Scene) link(f *game.Frame) { club.Open(f, s.app, s.content, s.slot) }

// reload reads the mods again and plays on from the same place.
func (s *Scene) reload(f *game.Frame) {
	fresh, err := s.content.Reload()
	if err == nil {
		s.slot.Save.Fit(app.Known(fresh))
		err = s.begin(fresh, rand.Uint64())
	}
	if err != nil {
		s.slot.Save.Fit(app.Known(s.content))
		f.Push(game.Notice(f.Explain(err)))
		return
	}
	f.Skin().Set(s.app.Dress(fresh))
	f.Toast(f.T("mods.reloaded"))
}
