package main

import (
	"cmp"
	"fmt"
	"os"
	"path/filepath"

	"linklings/mods"
	"linklings/mods/index"
)

type modIndexCommand struct {
	Dir  string `arg:"" help:"A folder of mods and carts, packed or not."`
	Name string `help:"What players see the index called (default: the folder's name)."`
}

func (c modIndexCommand) Run() error {
	_, folderName := mods.Split(c.Dir)
	built, err := index.Build(c.Dir, cmp.Or(c.Name, folderName))
	if err != nil {
		return err
	}
	for _, file := range built.Files {
		fmt.Printf("%s %s %s: %s\n", file.Kind, file.ID, file.Version, file.URL)
	}
	for _, unmet := range built.Unmet() {
		fmt.Fprintln(os.Stderr, "Warning:", worded(unmet))
	}
	fmt.Printf("Wrote %s. Put it on a web server with those files, and give players its address.\n", filepath.Join(c.Dir, index.FileName))
	return nil
}
