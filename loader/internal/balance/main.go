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

	"linklings/assets"
	"linklings/loader"
)

// A measure is one table of win rates.
type measure struct {
	heading   string
	low, high float64 // percent
	decimals  int
	battles   int
	rate      func(content *loader.Content, battles int) (records, error)
}

func main() {
	log.SetFlags(0)
	perPair := flag.Int("pair", 200, "battles between each pair of rental teams")
	forms := flag.Int("forms", 5000, "battles between final forms at one level")
	random := flag.Int("random", 30_000, "battles between random teams")
	tuning := flag.String("tune", "", "set the random teams' levels in this folder of editions, and measure nothing")
	only := flag.String("edition", "", "leave the other editions out")
	flag.Parse()
	editions := assets.Editions()
	if *only != "" {
		editions = []string{*only}
	}
	var err error
	if *tuning != "" {
		err = tuneEditions(*tuning, editions)
	} else {
		err = errors.Join(
			measure{"Rental team", 40, 60, 0, *perPair, rateRentals}.run(editions),
			measure{"Final form", 40, 60, 0, *forms, rateFinalForms}.run(editions),
			measure{"In random teams", 47, 53, 1, *random, rateRandomTeams}.run(editions),
		)
	}
	if err != nil {
		log.Fatal(err)
	}
}

// run prints the table, and fails if a figure is out of bounds.
func (m measure) run(editions []string) error {
	t := table{}
	for _, edition := range editions {
		content, err := loader.Edition(edition)
		if err != nil {
			return err
		}
		if t[edition], err = m.rate(content, m.battles); err != nil {
			return err
		}
	}
	t.print(m.heading, m.decimals)
	if unfair := t.outside(m.low, m.high); len(unfair) > 0 {
		return fmt.Errorf("%s: outside %.0f to %.0f%%: %v", m.heading, m.low, m.high, unfair)
	}
	return nil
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
