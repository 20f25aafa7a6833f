package main

import (
	"errors"
	"fmt"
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
	file, err := openLog(filepath.Join(store.Dir(), "linklings.log"))
	if err != nil {
		fmt.Fprintln(os.Stderr, "logging here instead:", err) // a full disk must not stop play
		file = os.Stderr
	}
	log := slog.New(slog.NewTextHandler(file, nil))
	if err := crash.Watch(store.Dir()); err != nil {
		log.Warn("a crash would leave no report", "error", err)
	}
	return scenes.Run(store, log, scenes.Flags{
		Edition: c.Game, Cart: c.Cart, Slot: c.Slot, Relay: c.Relay, LANBind: g.LANBind, CrashReport: crash.TakeUntold(store.Dir()),
	})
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
