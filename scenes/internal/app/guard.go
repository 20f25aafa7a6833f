package app

import (
	"linklings/game"
	"linklings/scenes/internal/errand"
)

// Guard contains a bug in the link play that was just pushed. The bug is logged,
// and the player is told of it in the words of a catalogue key.
func (a *App) Guard(f *game.Frame, key string) {
	f.Guard(func(f *game.Frame, bug error) {
		errand.Run(f, func() error {
			a.Log.Error("bug during link play", "error", bug)
			return nil
		}, func(f *game.Frame) { f.Push(game.Notice(f.T(key))) })
	})
}
