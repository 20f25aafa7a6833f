package main

import (
	"cmp"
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
	candidates, err := rulesFor(g, replay.Profile)
	if err != nil {
		return err
	}
	if err := verifyUnderAny(&replay, candidates); err != nil {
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

// verifyUnderAny gives the first fault, if the replay verifies under none of the rules.
func verifyUnderAny(replay *battle.Replay, candidates []*battle.Rules) (first error) {
	for _, rules := range candidates {
		err := replay.Verify(rules)
		if err == nil {
			return nil
		}
		first = cmp.Or(first, err)
	}
	return first
}

// rulesFor loads a battle's arena or, as LAN battles are played with them, the
// player's mods. If none has its fingerprint, it gives all that there are.
func rulesFor(g *globals, profile battle.Profile) ([]*battle.Rules, error) {
	var all []*battle.Rules
	var fault error
	for _, load := range []func() (*loader.Content, error){
		func() (*loader.Content, error) {
			return arenaFlags{Game: profile.Edition, Cart: profile.Cart.ID}.load(g)
		},
		func() (*loader.Content, error) { return spareCart(g, profile) },
		func() (*loader.Content, error) { return withMods(g, profile) },
	} {
		content, err := load()
		if err != nil {
			fault = err
			continue
		}
		if rules := content.For(profile).Rules; rules.Fingerprint() == profile.Fingerprint {
			return []*battle.Rules{rules}, nil
		}
		all = append(all, content.Rules, content.AsReleased().Rules)
	}
	if all == nil {
		return nil, fault
	}
	return all, nil
}

func spareCart(g *globals, profile battle.Profile) (*loader.Content, error) {
	store, err := saves.Open(g.DataDir)
	if err != nil {
		return nil, err
	}
	return loader.CartNamed(store.Dir(), profile)
}

func withMods(g *globals, profile battle.Profile) (*loader.Content, error) {
	store, err := saves.Open(g.DataDir)
	if err != nil {
		return nil, err
	}
	options, _ := store.Options() // usable even when damaged
	return loader.Normal(store.Dir(), profile.Edition, loader.Choices{Settings: options.Mods, Cart: profile.Cart.ID})
}
