package main

import (
	"errors"
	"log/slog"
	"os"
	"path/filepath"
	"runtime"

	"linklings/cmd/internal/crash"
	"linklings/saves"
	"linklings/scenes"
)

// playCommand opens the window.
type playCommand struct {
	Game  string `placeholder:"E" help:"Go straight to this edition: dawn or dusk."`
	Cart  string `placeholder:"ID" help:"Go straight to this installed cart."`
	Slot  int    `placeholder:"N" help:"Play this save slot of the edition or cart."`
	Relay string `placeholder:"INVITE" help:"Open the ONLINE tab on this invite."`
}

func (c *playCommand) Run(g *globals) error {
	if c.Slot != 0 && c.Game == "" && c.Cart == "" {
		return errors.New("--slot needs --game or --cart")
	}
	if runtime.GOOS == "linux" && os.Getenv("DISPLAY") == "" {
		return errors.New("there is no display to open a window on; `linklings demo` runs without one")
	}
	store, err := saves.Open(g.DataDir)
	if err != nil {
		return err
	}
	log := startLog(store.Dir())
	g.watchForCrashes(crash.WatchLazily)
	err = scenes.Run(store, log, scenes.Flags{
		Edition: c.Game, Cart: c.Cart, Slot: c.Slot, Relay: c.Relay, LANBind: g.LANBind, CrashReport: crash.TakeUntold(store.Dir()),
	})
	if err != nil {
		log.Error("the game stopped", "error", err)
	}
	return err
}

// startLog opens the game's log. What link play and mods' scripts say goes
// there as well as to the terminal, which most players do not have.
func startLog(dataDir string) *slog.Logger {
	file, err := openLog(filepath.Join(dataDir, "linklings.log"))
	if err != nil {
		slog.Warn("there will be no log file", "error", err) // a full disk must not stop play
		return slog.Default()
	}
	toFile := slog.NewTextHandler(file, nil)
	slog.SetDefault(slog.New(slog.NewMultiHandler(toFile, slog.NewTextHandler(os.Stderr, nil))))
	return slog.New(toFile)
}

// openLog appends to the log, which starts afresh once it is large.
func openLog(path string) (*os.File, error) {
	const large = 1 << 20
	flags := os.O_WRONLY | os.O_CREATE | os.O_APPEND
	if info, err := os.Stat(path); err == nil && info.Size() > large {
		flags |= os.O_TRUNC
	}
	return os.OpenFile(path, flags, 0o600)
}
