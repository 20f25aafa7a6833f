package main

import (
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"

	"linklings/mods"
	"linklings/mods/document"
	"linklings/saves"
)

type modSwitch struct {
	ID string `arg:"" help:"The mod's id."`
	editionFlag
}

type (
	modEnableCommand  struct{ modSwitch }
	modDisableCommand struct{ modSwitch }
)

func (c modEnableCommand) Run(g *globals) error  { return c.set(g, true) }
func (c modDisableCommand) Run(g *globals) error { return c.set(g, false) }

func (c modSwitch) set(g *globals, on bool) error {
	editions, err := c.editions()
	if err != nil {
		return err
	}
	store, err := saves.Open(g.DataDir)
	if err != nil {
		return err
	}
	mod, err := findMod(mods.Library{Dir: store.Dir()}, c.ID)
	if err != nil {
		return err
	}
	if on && c.Game == "" { // forcing a mod onto another edition takes --game
		editions = slices.DeleteFunc(editions, func(edition string) bool { return !mod.For(edition) })
	}
	var refusal error
	_, err = store.UpdateOptions(func(options *saves.Options) {
		var settings *mods.Settings
		if settings, refusal = mods.ReadSettings(options.Mods); refusal != nil {
			return
		}
		for _, edition := range editions {
			if refusal = settings.Switch(edition, mod.ID, on); refusal == nil {
				options.Mods = settings.Encode()
			}
		}
	})
	if err := errors.Join(refusal, err); err != nil {
		return err
	}
	fmt.Printf("%s is %s in %s.\n", mod.ID, map[bool]string{true: "on", false: "off"}[on], strings.Join(editions, " and "))
	if !on {
		return nil
	}
	return reportCollisions(g, mod.ID)
}

func findMod(library mods.Library, id string) (*mods.Mod, error) {
	installed, err := library.Mods()
	byID := map[string]*mods.Mod{}
	for _, mod := range installed {
		byID[mod.ID] = mod
	}
	if byID[id] == nil && err == nil {
		err = fmt.Errorf("no mod %q is installed%s", id, document.Suggest(id, maps.Keys(byID)))
	}
	return byID[id], err
}
