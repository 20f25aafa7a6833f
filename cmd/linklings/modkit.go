package main

import (
	"fmt"
	"path/filepath"

	"linklings/loader/kit"
)

type modKitCommand struct {
	Dir string `arg:"" help:"A new or empty folder."`
}

func (c modKitCommand) Run() error {
	if err := kit.Write(c.Dir); err != nil {
		return err
	}
	fmt.Printf("Wrote the kit to %s. Start with %s\n", c.Dir, filepath.Join(c.Dir, "docs", "modding.md"))
	return nil
}
