package main

import (
	"encoding/json"
	"os"
)

type profileCommand struct{ arenaFlags }

func (c profileCommand) Run(g *globals) error {
	content, err := c.load(g)
	if err != nil {
		return err
	}
	out := json.NewEncoder(os.Stdout)
	out.SetIndent("", "  ")
	return out.Encode(content.Profile())
}

type datasetCommand struct{ arenaFlags }

func (c datasetCommand) Run(g *globals) error {
	content, err := c.load(g)
	if err != nil {
		return err
	}
	return json.NewEncoder(os.Stdout).Encode(content.Rules.Dataset())
}
