package main

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"image/png"
	"os"
	"path/filepath"

	"linklings/loader"
	"linklings/mods"
	"linklings/mods/examples"
)

type modCommand struct {
	New     modNewCommand     `cmd:"" help:"Start a mod with a creature and a map."`
	Check   modCheckCommand   `cmd:"" help:"Load a mod on each edition and report its mistakes."`
	Preview modPreviewCommand `cmd:"" help:"Draw a mod's pictures and maps to a PNG."`
	Pack    modPackCommand    `cmd:"" help:"Make a zip of a mod, to share."`
	Install modInstallCommand `cmd:"" help:"Install a mod from a folder or zip."`
	List    modListCommand    `cmd:"" help:"List the installed mods in order, with their state."`
	Enable  modEnableCommand  `cmd:"" help:"Switch a mod on."`
	Disable modDisableCommand `cmd:"" help:"Switch a mod off."`
}

// modFolder is the argument of the commands for a mod's author.
type modFolder struct {
	Dir string `arg:"" help:"The mod's folder."`
}

func (m modFolder) try(g *globals) (*mods.Archive, *loader.Trial, error) {
	library, err := g.library()
	if err != nil {
		return nil, nil, err
	}
	archive, err := mods.Open(mods.Split(m.Dir))
	if err != nil {
		return nil, nil, err
	}
	trial, err := loader.Try(library.Dir, archive)
	return archive, trial, err
}

type modNewCommand struct{ modFolder }

func (c modNewCommand) Run() error {
	if err := examples.Scaffold(c.Dir); err != nil {
		return err
	}
	fmt.Printf("Made %s. Its glade is through the trees south of Hearthwick.\nTo play it as you edit: linklings mod install --link %[1]s\n", c.Dir)
	return nil
}

type modCheckCommand struct{ modFolder }

func (c modCheckCommand) Run(g *globals) error {
	archive, trial, err := c.try(g)
	if err != nil {
		return err
	}
	problems := trial.Problems()
	for _, problem := range problems {
		fmt.Fprintln(os.Stderr, worded(problem))
	}
	if len(problems) > 0 {
		return errors.New("the mod loads, but has the problems above")
	}
	fmt.Println(archive.Manifest.Name, archive.Manifest.Version, "is sound.")
	return nil
}

type modPreviewCommand struct {
	modFolder
	Out  string `short:"o" placeholder:"FILE" help:"Where to write (default ID.png, beside the folder)."`
	Zoom int    `default:"2" enum:"1,2,3,4" help:"Magnification, 1 to 4."`
}

func (c modPreviewCommand) Run(g *globals) error {
	archive, trial, err := c.try(g)
	if err != nil {
		return err
	}
	sheet := trial.Preview(c.Zoom)
	if sheet == nil {
		return errors.New("the mod has no pictures or maps")
	}
	var encoded bytes.Buffer
	if err := png.Encode(&encoded, sheet); err != nil {
		return err
	}
	return c.deliver(c.Out, archive.Manifest.ID+".png", encoded.Bytes())
}

type modPackCommand struct {
	modFolder
	Out string `short:"o" placeholder:"FILE" help:"Where to write (default ID-VERSION.zip, beside the folder)."`
}

func (c modPackCommand) Run(g *globals) error {
	archive, _, err := c.try(g)
	if err != nil {
		return err
	}
	packed, err := archive.Pack()
	if err != nil {
		return err
	}
	return c.deliver(c.Out, archive.Manifest.ID+"-"+archive.Manifest.Version+".zip", packed)
}

// deliver writes a file where asked, or else beside the mod's folder: inside,
// it would become part of the mod.
func (m modFolder) deliver(out, name string, data []byte) error {
	return writeResult(cmp.Or(out, filepath.Join(m.Dir, "..", name)), data)
}

func writeResult(name string, data []byte) error {
	if err := os.WriteFile(name, data, 0o644); err != nil {
		return err
	}
	fmt.Println("Wrote", name)
	return nil
}
