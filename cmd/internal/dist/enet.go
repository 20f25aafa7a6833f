package main

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
)

// checkENet refuses a folder of which something would silently be left out.
func checkENet(dir string) error {
	entries, err := os.ReadDir(dir)
	if err == nil && len(entries) == 0 {
		return fmt.Errorf("%s is empty", dir)
	}
	for _, entry := range entries {
		if name := entry.Name(); !slices.Contains(strings.Fields(allTargets), name) && name[0] != '.' {
			return fmt.Errorf("%s belongs to no target: put ENet's files in subfolders named from %s", filepath.Join(dir, name), allTargets)
		}
	}
	return err
}

// enet takes all that was given for this target, so that the library's licence comes too.
func (t target) enet(dir string) (given []file) {
	if dir == "" {
		return nil
	}
	dir = filepath.Join(dir, t.String())
	entries, _ := os.ReadDir(dir) // a target may have none
	for _, entry := range entries {
		given = append(given, file{name: entry.Name(), data: must(os.ReadFile(filepath.Join(dir, entry.Name())))})
	}
	return given
}
