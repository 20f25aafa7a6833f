// Command balance plays the AI against itself and prints, as Markdown, how often
// each rental team, each final form and each species of the random teams wins. It
// fails if any is out of bounds. With -tune it sets the random teams' levels instead.
package main

import (
	"errors"
	"flag"
	"fmt"
	"log"
	"maps"
	"slices"
	"sync"

	"linklings/assets"
	"linklings/loader"
)

// A measure is one table of win rates.
type measure struct {
	heading   string
	low, high float64 // percent
	decimals  int
	each      int // about how many battles a figure rests on
	rate      func(content *loader.Content, seeds seedSet, each int) (records, error)
}

func main() {
	log.SetFlags(0)
	rentals := flag.Int("rentals", 2000, "battles for each rental team; 0 leaves the table out")
	forms := flag.Int("forms", 2000, "battles for each final form at one level")
	random := flag.Int("random", 10_000, "battles for each species in random teams")
	trying := flag.Bool("trying", false, "measure on the seeds that are for tuning, while trying out stats or rentals")
	tuning := flag.String("tune", "", "set the random teams' levels in this folder of editions, and measure nothing")
	only := flag.String("edition", "", "leave the other editions out")
	flag.Parse()
	editions := assets.Editions()
	if *only != "" {
		editions = []string{*only}
	}
	seeds := heldOutSeeds
	if *trying {
		seeds = tuningSeeds
	}
	var err error
	if *tuning != "" {
		err = tuneEditions(*tuning, editions)
	} else {
		err = errors.Join(
			measure{"Rental team", 40, 60, 0, *rentals, rateRentals}.run(editions, seeds),
			measure{"Final form", 40, 60, 0, *forms, rateFinalForms}.run(editions, seeds),
			measure{"In random teams", 47, 53, 1, *random, rateRandomTeams}.run(editions, seeds),
		)
	}
	if err != nil {
		log.Fatal(err)
	}
}

// run prints the table, and fails if a figure is out of bounds.
func (m measure) run(editions []string, seeds seedSet) error {
	if m.each <= 0 {
		return nil
	}
	t, err := forEach(editions, func(content *loader.Content) (records, error) { return m.rate(content, seeds, m.each) })
	if err != nil {
		return err
	}
	return m.report(t)
}

func (m measure) report(t table) error {
	t.print(m.heading, m.decimals)
	if unfair := t.outside(m.low, m.high); len(unfair) > 0 {
		return fmt.Errorf("%s: outside %.0f to %.0f%%: %v", m.heading, m.low, m.high, unfair)
	}
	return nil
}

// forEach works on the editions side by side, and gives the results by edition.
func forEach[Result any](editions []string, work func(*loader.Content) (Result, error)) (map[string]Result, error) {
	results, faults := make([]Result, len(editions)), make([]error, len(editions))
	var workers sync.WaitGroup
	for i, edition := range editions {
		content, err := loader.Edition(edition)
		if err != nil {
			return nil, err
		}
		workers.Go(func() { results[i], faults[i] = work(content) })
	}
	workers.Wait()
	byEdition := map[string]Result{}
	for i, edition := range editions {
		byEdition[edition] = results[i]
	}
	return byEdition, errors.Join(faults...)
}

// A table holds the records of each edition.
type table map[string]records

func (t table) print(heading string, decimals int) {
	editions := slices.Sorted(maps.Keys(t))
	var ids []string
	head, rule := "| "+heading+" |", "|---|"
	for _, edition := range editions {
		ids = slices.AppendSeq(ids, maps.Keys(t[edition]))
		head, rule = head+" "+edition+" |", rule+"--:|"
	}
	fmt.Printf("%s\n%s\n", head, rule)
	slices.Sort(ids)
	for _, id := range slices.Compact(ids) {
		fmt.Printf("| %s |", id)
		for _, edition := range editions {
			if r, ok := t[edition][id]; ok {
				fmt.Printf(" %.*f%%", decimals, r.percent())
			}
			fmt.Print(" |")
		}
		fmt.Println()
	}
	fmt.Println()
}

// outside names the records that are out of bounds, or have no battles.
func (t table) outside(low, high float64) (names []string) {
	for edition, all := range t {
		for id, r := range all {
			if p := r.percent(); r.battles == 0 || p < low || p > high {
				names = append(names, edition+"/"+id)
			}
		}
	}
	slices.Sort(names)
	return names
}
