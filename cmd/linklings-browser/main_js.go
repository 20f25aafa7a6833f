// Linklings-browser is the game as WebAssembly, which a relay serves at /play.
// `make browser` builds it.
package main

import (
	"log/slog"
	"os"
	"runtime/debug"

	"linklings/saves"
	"linklings/scenes"
)

func main() {
	// The heap is small, and a page has one thread, on which the collector holds up the start and the frames.
	debug.SetGCPercent(400)
	log := slog.New(slog.NewTextHandler(os.Stderr, nil))
	if err := scenes.RunInBrowser(saves.InBrowser(), log); err != nil {
		log.Error("the game stopped", "error", err)
		os.Exit(1)
	}
}
