//go:build !js

package scenes

import (
	"context"
	"log/slog"
	"os"
	"os/signal"
	"slices"
	"syscall"

	"linklings/game"
	"linklings/game/world"
	"linklings/link/discovery"
	"linklings/saves"
	"linklings/scenes/internal/app"
	"linklings/scenes/internal/launcher"
	"linklings/scenes/internal/playtab"
)

// Flags are what the command line asks of the game.
type Flags = app.Flags

// CheckSave loads a save's file as the PLAY tab would, and writes nothing. It
// gives the state even if the error says that some of it would be set aside.
func CheckSave(store *saves.Store, path string) (*world.State, error) {
	return playtab.Check(store, path)
}

// Run opens the window on the launcher, and returns when the player quits.
func Run(store *saves.Store, log *slog.Logger, flags Flags) error {
	flags.RelaySearchPort = discovery.RelayPort
	// A signal is a quit too, so that a host's router is not left open. A second one kills.
	endings := slices.DeleteFunc([]os.Signal{os.Interrupt, syscall.SIGTERM, syscall.SIGHUP}, signal.Ignored)
	interrupted, release := signal.NotifyContext(context.Background(), endings...)
	defer release()
	context.AfterFunc(interrupted, release)
	var a *app.App
	remember := func(place game.Placement) {
		if err := store.SetWindow(saves.Window(place)); err != nil {
			log.Warn("the window's place was not stored", "error", err)
		}
	}
	err := game.Run(game.Placement(store.Window()), remember, func() (config game.Config, err error) {
		if a, err = app.New(store, log, flags); err != nil {
			return config, err
		}
		return quittingWhen(interrupted, a.Shell(launcher.New(a))), nil
	})
	if a != nil {
		a.Close()
	}
	return err
}

func quittingWhen(interrupted context.Context, config game.Config) game.Config {
	tick := config.EveryTick
	config.EveryTick = func(f *game.Frame) {
		tick(f)
		if interrupted.Err() != nil {
			f.Quit()
		}
	}
	return config
}
