package overworld

import (
	"math/rand/v2"

	"linklings/game"
	"linklings/loader"
	"linklings/mods"
	"linklings/scenes/internal/app"
	"linklings/scenes/internal/devmenu"
)

// adopt plays on with content that was read again. It writes nothing, and what the
// mods no longer define is set aside, as when a save is opened.
func (s *Scene) adopt(f *game.Frame, fresh *loader.Content) error {
	save := &s.slot.Save
	trial := save.Clone()
	trial.Fit(app.Known(fresh))
	if len(trial.State.Party) == 0 && len(save.State.Party) > 0 {
		return &mods.Refusal{Key: "reload.all_aside"}
	}
	if _, err := fresh.World().Play(&trial.State, s.setup(fresh, 0)); err != nil {
		return err
	}
	words := s.app.Localise(fresh)
	for _, line := range app.Fit(save, fresh, words) {
		f.Toast(line)
	}
	g, err := fresh.World().PlayOn(s.game, s.setup(fresh, rand.Uint64()))
	if err != nil {
		return err
	}
	save.Mods = app.ModVersions(fresh)
	s.content, s.game, s.view = fresh, g, view{place: s.view.place}
	clear(s.pictures)
	f.Skin().Set(words)
	return nil
}

func (s *Scene) openDeveloperMenu(f *game.Frame) {
	s.tools.Open(f, devmenu.Subject{
		Game: s.game, Rules: s.content.Rules,
		Changed: func() { s.dirty = true },
		Reload:  func(f *game.Frame) { s.reloader.Now(f, s.content) },
	})
}
