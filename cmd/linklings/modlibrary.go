package main

import (
	"errors"
	"fmt"
	"os"
	"text/tabwriter"

	"linklings/assets"
	"linklings/loader"
	"linklings/mods"
	"linklings/saves"
)

type modInstallCommand struct {
	Path string `arg:"" help:"A mod's folder or zip."`
	Link bool   `help:"Use the folder where it is, so that your edits reach the game."`
}

func (c modInstallCommand) Run(g *globals) error {
	library, err := g.library()
	if err != nil {
		return err
	}
	parcel, err := mods.Unwrap(mods.Split(c.Path))
	var unloaded error
	switch {
	case err != nil:
	case parcel.Cart != nil:
		err = errors.New("this is a cart; use: linklings cart install")
	case parcel.Set != nil:
		err = errors.New("this is a set; install it from the launcher's MODS tab")
	default:
		unloaded, err = loader.Admit(library, parcel.Mod)
	}
	if err != nil {
		return err
	}
	if c.Link {
		err = library.Link(parcel.Mod, c.Path)
	} else {
		err = library.Install(parcel.Mod)
	}
	if err != nil {
		return err
	}
	fmt.Printf("Installed %s %s.\n", parcel.Mod.Manifest.ID, parcel.Mod.Manifest.Version)
	if unloaded != nil {
		fmt.Fprintln(os.Stderr, "It does not load yet.", worded(unloaded))
		return nil
	}
	return reportCollisions(g, parcel.Mod.Manifest.ID)
}

// editionFlag narrows a command that otherwise covers every edition.
type editionFlag struct {
	Game string `placeholder:"E" help:"Only this edition."`
}

func (f editionFlag) editions() ([]string, error) {
	if f.Game == "" {
		return assets.Editions(), nil
	}
	_, err := assets.Layers(f.Game)
	return []string{f.Game}, err
}

type modListCommand struct{ editionFlag }

func (c modListCommand) Run(g *globals) error {
	editions, err := c.editions()
	if err != nil {
		return err
	}
	store, err := saves.Open(g.DataDir)
	if err != nil {
		return err
	}
	options, notice := store.Options()
	if notice != nil {
		fmt.Fprintln(os.Stderr, worded(notice))
	}
	if settings, err := mods.ReadSettings(options.Mods); err == nil && settings.SafeMode {
		fmt.Println("Safe mode is on.")
	}
	for _, edition := range editions {
		content, err := loader.Normal(store.Dir(), edition, loader.Choices{Settings: options.Mods})
		if err != nil {
			return err
		}
		for _, warning := range content.Warnings {
			fmt.Fprintln(os.Stderr, worded(warning))
		}
		if len(content.Mods) == 0 {
			fmt.Println("No mods are installed in", mods.Library{Dir: store.Dir()}.ModsFolder())
			return nil
		}
		if err := printMods(content); err != nil {
			return err
		}
	}
	return nil
}

func printMods(content *loader.Content) error {
	words := content.Catalogue(loader.English)
	table := tabwriter.NewWriter(os.Stdout, 0, 0, 2, ' ', 0)
	fmt.Fprintln(table, content.Edition+":")
	for _, e := range content.Mods {
		state := words.Text("modtab.state." + string(e.State))
		if e.Problem != nil {
			state += ": " + words.Explain(e.Problem)
		}
		fmt.Fprintf(table, "  %s\t%s\t%s\n", e.ID, e.Version, state)
	}
	for _, contest := range content.Contests {
		fmt.Fprintln(table, " ", wordContest(contest))
	}
	return table.Flush()
}
