package main

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"image/png"
	"os"
	"path/filepath"
	"runtime/debug"

	"linklings/assets"
	"linklings/loader"
	"linklings/mods"
	"linklings/mods/examples"
)

type modCommand struct {
	Kit       modKitCommand       `cmd:"" help:"Write out the manual, the examples, and the editions' data, art and maps."`
	New       modNewCommand       `cmd:"" help:"Start a mod with a creature and a map."`
	Check     modCheckCommand     `cmd:"" help:"Load a mod on each edition and report its mistakes."`
	Preview   modPreviewCommand   `cmd:"" help:"Draw a mod's pictures and maps to a PNG."`
	Tiled     modTiledCommand     `cmd:"" help:"Write maps and tilesets for the Tiled map editor."`
	Translate modTranslateCommand `cmd:"" help:"Write the entries that a translation still lacks, ready to fill in."`
	Pack      modPackCommand      `cmd:"" help:"Make a zip of a mod, to share."`
	Index     modIndexCommand     `cmd:"" help:"List a folder of mods and carts in an index, for players to browse."`
	Install   modInstallCommand   `cmd:"" help:"Install a mod from a folder or zip."`
	List      modListCommand      `cmd:"" help:"List the installed mods in order, with their state."`
	Enable    modEnableCommand    `cmd:"" help:"Switch a mod on."`
	Disable   modDisableCommand   `cmd:"" help:"Switch a mod off."`
}

// AfterApply has the runtime keep these commands within the limit on memory. Left
// to itself, it lets the garbage grow as large as the mod and its archive together.
func (modCommand) AfterApply() error { //nolint:unparam // kong requires the result
	debug.SetMemoryLimit(208 << 20) // the program's own code takes the rest
	return nil
}

// modFolder is the argument of the commands for a mod's author.
type modFolder struct {
	Dir string `arg:"" help:"The mod's folder."`
}

func (m modFolder) open(g *globals) (dataDir string, _ *mods.Archive, _ error) {
	library, err := g.library()
	if err != nil {
		return "", nil, err
	}
	archive, err := mods.Open(mods.Split(m.Dir))
	return library.Dir, archive, err
}

type modNewCommand struct{ modFolder }

func (c modNewCommand) Run() error {
	var species []string
	for _, edition := range assets.Editions() {
		content, err := loader.Edition(edition)
		if err != nil {
			return err
		}
		species = append(species, content.World().Species()...)
	}
	if err := examples.Scaffold(c.Dir, species...); err != nil {
		return err
	}
	fmt.Printf("Made %s. Its glade is through the trees south of Hearthwick.\nTo play it as you edit: linklings mod install --link %[1]s\n", c.Dir)
	return nil
}

type modCheckCommand struct{ modFolder }

func (c modCheckCommand) Run(g *globals) error {
	dataDir, archive, err := c.open(g)
	if err != nil {
		return err
	}
	problems, err := loader.Check(dataDir, archive)
	if err != nil {
		return err
	}
	if err := printCoverages(dataDir, archive); err != nil {
		return err
	}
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
	dataDir, archive, err := c.open(g)
	if err != nil {
		return err
	}
	id := archive.Manifest.ID
	sheet, err := loader.Preview(dataDir, archive, c.Zoom)
	if err != nil {
		return err
	}
	if sheet == nil {
		return errors.New("the mod has no pictures or maps")
	}
	var encoded bytes.Buffer
	if err := png.Encode(&encoded, sheet); err != nil {
		return err
	}
	return c.deliver(c.Out, id+".png", encoded.Bytes())
}

type modPackCommand struct {
	modFolder
	Out string `short:"o" placeholder:"FILE" help:"Where to write (default ID-VERSION.zip, beside the folder)."`
}

func (c modPackCommand) Run(g *globals) error {
	dataDir, archive, err := c.open(g)
	if err == nil {
		err = loader.Try(dataDir, archive)
	}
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
