package main

import (
	"fmt"
	"runtime/debug"
	"slices"
	"strings"

	"linklings/assets"
	"linklings/loader"
	"linklings/mods"
	"linklings/saves"
)

func wordContest(contest loader.Contest) string {
	return fmt.Sprintf("%s wins %s from %s", contest.Winner, contest.Field, strings.Join(contest.Losers, ", "))
}

// reportCollisions says where a mod that has just been installed or switched on collides with the others.
func reportCollisions(g *globals, id string) error {
	store, err := saves.Open(g.DataDir)
	if err != nil {
		return err
	}
	installed, _ := mods.Library{Dir: store.Dir()}.Mods() // mod list tells of any fault
	if len(installed) < 2 {
		return nil
	}
	options, _ := store.Options()
	var contests []loader.Contest
	for _, edition := range assets.Editions() {
		debug.FreeOSMemory() // as each boot may take all that is allowed
		content, err := loader.Normal(store.Dir(), edition, loader.Choices{Settings: options.Mods})
		if err != nil {
			return err
		}
		for _, contest := range content.Contests {
			if contest.Winner == id || slices.Contains(contest.Losers, id) {
				contests = append(contests, contest)
			}
		}
	}
	printCollisions(contests)
	return nil
}

func printCollisions(contests []loader.Contest) {
	const mostShown = 12
	var lines []string
	for _, contest := range contests {
		lines = append(lines, wordContest(contest))
	}
	slices.Sort(lines)
	lines = slices.Compact(lines)
	for _, line := range lines[:min(len(lines), mostShown)] {
		fmt.Println("Mods collide:", line)
	}
	if len(lines) > mostShown {
		fmt.Printf("And in %d more places.\n", len(lines)-mostShown)
	}
}
