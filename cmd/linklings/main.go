// Command linklings is the game, and the tools that go with it.
package main

import (
	"errors"
	"log/slog"
	"os"

	"github.com/alecthomas/kong"

	"linklings/cmd/internal/crash"
	"linklings/mods"
	"linklings/saves"
)

//go:generate go run ../internal/icon

// globals are the flags that every command takes.
type globals struct {
	DataDir string `env:"LINKLINGS_DATA_DIR" type:"path" placeholder:"DIR" help:"Folder for saves, options and mods."`
	LANBind string `name:"lan-bind" env:"LINKLINGS_LAN_BIND" placeholder:"IP" help:"Confine LAN play and a hosted relay to one address."`
}

type commandLine struct {
	Globals globals          `embed:""`
	Version kong.VersionFlag `help:"Print the version."`

	Play    playCommand    `cmd:"" default:"withargs" help:"Open the launcher (the default)."`
	Bot     botCommand     `cmd:"" help:"Play to the end with no display, on a LAN or a relay."`
	Demo    demoCommand    `cmd:"" help:"Watch bots play a tournament on a relay inside this program."`
	Sim     simCommand     `cmd:"" help:"Answer battle cases, one JSON line each, from standard input."`
	Save    saveCommand    `cmd:"" help:"Check a save."`
	Team    teamCommand    `cmd:"" help:"Check teams written as text, and list the rentals."`
	Replay  replayCommand  `cmd:"" help:"Check a replay."`
	Mod     modCommand     `cmd:"" help:"Make, install and switch mods."`
	Cart    cartCommand    `cmd:"" help:"Build and install carts."`
	Profile profileCommand `cmd:"" help:"Print an arena's profile as JSON."`
	Dataset datasetCommand `cmd:"" help:"Print an arena's battle data, as sim reads it."`
}

func main() {
	crash.ServeAsReporter()
	var line commandLine
	command := kong.Parse(&line, kong.Name("linklings"), kong.Vars{"version": "linklings " + mods.GameVersion},
		kong.Description("A monster-catching game with link play that can be trusted."))
	err := command.Run(&line.Globals)
	if err != nil {
		command.Errorf("%s", worded(err))
		alert(worded(err).Error())
	}
	os.Exit(exitStatus(err))
}

func exitStatus(err error) int {
	switch {
	case err == nil:
		return 0
	case errors.Is(err, errUnconfirmed):
		return 3
	}
	return 1
}

// watchForCrashes is for the commands that run for long.
func (g *globals) watchForCrashes(watch func(dataDir string) error) {
	store, err := saves.Open(g.DataDir)
	if err == nil {
		err = watch(store.Dir())
	}
	if err != nil {
		slog.Warn("a crash would leave no report", "error", err)
	}
}
