package main

import (
	"os"
	"path/filepath"

	"linklings/scenes/browser"
)

// forBrowsers names both the program that runs in a browser and the folder that a relay serves it from.
const forBrowsers = "linklings-browser"

// browserFolder builds the game for browsers, which is the same for every target.
func browserFolder() []file {
	dir := must(os.MkdirTemp("", forBrowsers))
	defer os.RemoveAll(dir)
	check(browser.Build(dir))
	var list []file
	for _, entry := range must(os.ReadDir(dir)) {
		list = append(list, file{name: entry.Name(), data: must(os.ReadFile(filepath.Join(dir, entry.Name())))})
	}
	return under(forBrowsers+"/", list)
}
