// Package scenes is all that is on screen: the launcher, the overworld,
// battles, the link club and arenas.
package scenes

import (
	"log/slog"

	"linklings/game"
	"linklings/saves"
	"linklings/scenes/internal/app"
	"linklings/scenes/internal/launcher"
)

// Flags are what the command line asks of the game.
type Flags = app.Flags

// Run opens the window on the launcher, and returns when the player quits.
func Run(store *saves.Store, log *slog.Logger, flags Flags) error {
	var a *app.App
	err := game.Run(func() (config game.Config, err error) {
		if a, err = app.New(store, log, flags); err != nil {
			return config, err
		}
		return a.Shell(launcher.New(a)), nil
	})
	if a != nil {
		a.Close()
	}
	return err
}
