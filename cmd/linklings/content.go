package main

import (
	"cmp"
	"context"
	"errors"

	"linklings/assets"
	"linklings/loader"
	"linklings/mods"
	"linklings/saves"
)

// arenaFlags choose what a command plays with: an edition, or a sealed cart.
type arenaFlags struct {
	Game string `placeholder:"E" help:"Edition: dawn (the default) or dusk."`
	Cart string `placeholder:"ID" help:"An installed, sealed cart."`
}

// load boots the arena that the flags name.
func (f arenaFlags) load(g *globals) (*loader.Content, error) {
	library, err := g.library()
	if err != nil {
		return nil, err
	}
	if f.Cart == "" {
		return loader.DisableAll(library.Dir, cmp.Or(f.Game, assets.Editions()[0]))
	}
	cart, err := library.Cart(f.Cart)
	if err != nil {
		return nil, err
	}
	return loader.CartOnly(library.Dir, cmp.Or(f.Game, cart.Base), f.Cart, false)
}

func (g *globals) library() (mods.Library, error) {
	store, err := saves.Open(g.DataDir)
	if err != nil {
		return mods.Library{}, err
	}
	return mods.Library{Dir: store.Dir()}, nil
}

// worded puts a refusal into English.
func worded(err error) error {
	if err == nil {
		return nil
	}
	if errors.Is(err, context.Canceled) {
		return errors.New("interrupted")
	}
	content, broken := loader.Edition(assets.Editions()[0])
	if broken != nil {
		return err
	}
	return errors.New(content.Catalogue(loader.English).Explain(err))
}
