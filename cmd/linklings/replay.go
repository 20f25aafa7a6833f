package main

import (
	"errors"
	"fmt"
	"os"

	"linklings/battle"
	"linklings/link"
	"linklings/loader"
	"linklings/saves"
)

// errUnconfirmed has an exit status of its own, since an honest forfeit gives it too.
var errUnconfirmed = errors.New("the log cannot confirm who won")

type replayCommand struct {
	Verify replayVerifyCommand `cmd:"" help:"Play a replay's log again, and confirm its result."`
}

type replayVerifyCommand struct {
	File *os.File `arg:"" help:"A .linkreplay file."`
}

func (c *replayVerifyCommand) Run(g *globals) error {
	defer c.File.Close()
	replay, err := saves.DecodeReplay(c.File.Name(), c.File)
	if err != nil {
		return err
	}
	rules, err := rulesFor(g, replay.Profile)
	if err != nil {
		return err
	}
	if err := replay.Verify(rules); err != nil {
		return fmt.Errorf("%s does not verify: %w", c.File.Name(), worded(err))
	}
	if !link.Conclusive(&replay) {
		return fmt.Errorf("%s: its %d steps play as recorded, but it was ended by %.20q, so %w",
			c.File.Name(), len(replay.Steps), replay.How, errUnconfirmed)
	}
	result := "a draw"
	if side, ok := replay.Result.Winner(); ok {
		result = fmt.Sprintf("%q won", replay.Names[side])
	}
	_, err = fmt.Printf("verified: %q v %q, %d steps, %s\n", replay.Names[0], replay.Names[1], len(replay.Steps), result)
	return err
}

// rulesFor loads a battle's arena or, as LAN battles are played with them, the player's mods.
func rulesFor(g *globals, profile battle.Profile) (*battle.Rules, error) {
	arena, err := arenaFlags{Game: profile.Edition, Cart: profile.Cart.ID}.load(g)
	if err == nil && arena.Rules.Fingerprint() == profile.Fingerprint {
		return arena.Rules, nil
	}
	store, err := saves.Open(g.DataDir)
	if err != nil {
		return nil, err
	}
	spare, err := loader.CartNamed(store.Dir(), profile)
	if err == nil && spare.Rules.Fingerprint() == profile.Fingerprint {
		return spare.Rules, nil
	}
	options, _ := store.Options() // usable even when damaged
	modded, err := loader.Normal(store.Dir(), profile.Edition, loader.Choices{Settings: options.Mods, Cart: profile.Cart.ID})
	if err != nil {
		return nil, err
	}
	return modded.Rules, nil
}
