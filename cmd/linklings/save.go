package main

import (
	"cmp"
	"encoding/json"
	"os"

	"linklings/saves"
	"linklings/scenes"
)

type saveCommand struct {
	Check saveCheckCommand `cmd:"" help:"Load a save as PLAY would, write nothing, and print its state as JSON."`
}

type saveCheckCommand struct {
	File string `arg:"" type:"path" help:"A .save or .linksave file."`
}

func (c *saveCheckCommand) Run(g *globals) error {
	store, err := saves.Find(g.DataDir)
	if err != nil {
		return err
	}
	state, err := scenes.CheckSave(store, c.File)
	if state == nil {
		return err
	}
	printer := json.NewEncoder(os.Stdout)
	printer.SetIndent("", "  ")
	return cmp.Or(printer.Encode(state), err)
}
