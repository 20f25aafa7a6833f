// Command restless is the baseline for a still launcher: the same launcher, made to redraw every frame.
package main

import (
	"log"
	"log/slog"
	"os"

	"linklings/game"
	"linklings/saves"
	"linklings/scenes/internal/app"
	"linklings/scenes/internal/launcher"
)

func main() {
	store, err := saves.Open(os.Getenv("LINKLINGS_DATA_DIR"))
	if err != nil {
		log.Fatal(err)
	}
	a, err := app.New(store, slog.Default(), app.Flags{LANBind: "127.0.0.1"})
	if err != nil {
		log.Fatal(err)
	}
	a.EveryTick(func(f *game.Frame) { f.Fill(game.Rect(f.Ticks()%100, 0, 1, 1), game.Ink0) })
	if err := game.Run(game.Placement{}, func(game.Placement) {}, func() (game.Config, error) { return a.Shell(launcher.New(a)), nil }); err != nil {
		log.Fatal(err)
	}
}
