package main

import (
	"cmp"
	"fmt"
	"io"
	"os"
	"runtime/debug"
	"text/tabwriter"

	"linklings/loader"
	"linklings/mods"
)

type cartCommand struct {
	Build   cartBuildCommand   `cmd:"" help:"Make a cart's file from its cart.toml."`
	Install cartInstallCommand `cmd:"" help:"Install a cart's file."`
	List    cartListCommand    `cmd:"" help:"List the installed carts."`
}

type cartBuildCommand struct {
	File string `arg:"" help:"The cart.toml."`
	Out  string `short:"o" placeholder:"FILE" help:"Where to write (default ID.linkcart)."`
}

func (c cartBuildCommand) Run() error {
	// The cart waits on disk, since loading it may take all the memory that is allowed.
	draft, err := os.CreateTemp("", "linklings-cart-")
	if err != nil {
		return err
	}
	defer os.Remove(draft.Name())
	if err := cmp.Or(c.build(draft), draft.Close()); err != nil {
		return err
	}
	debug.FreeOSMemory()
	cart, err := mods.ReadCart(mods.Split(draft.Name()))
	if err != nil {
		return err
	}
	content, err := loader.Shipped(cart)
	if err != nil {
		return err
	}
	printCollisions(content.Contests)
	debug.FreeOSMemory()
	packed, err := cart.Packed()
	if err != nil {
		return err
	}
	return writeResult(cmp.Or(c.Out, cart.ID+mods.CartExtension), packed)
}

func (c cartBuildCommand) build(into io.Writer) error {
	cart, err := mods.BuildCart(c.File)
	if err != nil {
		return err
	}
	return cart.Pack(into)
}

type cartInstallCommand struct {
	File string `arg:"" help:"A .linkcart file."`
}

func (c cartInstallCommand) Run(g *globals) error {
	library, err := g.library()
	if err != nil {
		return err
	}
	cart, err := mods.ReadCart(mods.Split(c.File))
	if err == nil {
		err = loader.InstallCart(library, cart)
	}
	if err == nil {
		fmt.Printf("Installed %s %s.\n", cart.ID, cart.Version)
	}
	return err
}

type cartListCommand struct{}

func (cartListCommand) Run(g *globals) error {
	library, err := g.library()
	if err != nil {
		return err
	}
	carts, err := library.Carts()
	if err != nil {
		return err
	}
	if len(carts) == 0 {
		fmt.Println("No carts are installed.")
	}
	table := tabwriter.NewWriter(os.Stdout, 0, 0, 2, ' ', 0)
	for _, cart := range carts {
		state := cart.Hash
		if err := cart.Check(); err != nil {
			state = worded(err).Error()
		}
		fmt.Fprintf(table, "%s\t%s\t%s\t%s\t%s\t%s\n", cart.ID, cart.Version, cart.Title, cart.Base, cart.Seal, state)
	}
	return table.Flush()
}
