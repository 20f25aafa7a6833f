// Command balance plays the AI against itself and prints, as Markdown, how often
// each rental team and each final form wins. It fails if any is outside 40 to 60%.
package main

import (
	"flag"
	"fmt"
	"log"
	"maps"
	"slices"

	"linklings/assets"
	"linklings/loader"
)

const fairLow, fairHigh = 40, 60

func main() {
	log.SetFlags(0)
	perPair := flag.Int("pair", 200, "battles between each pair of rental teams")
	random := flag.Int("random", 5000, "battles between random teams")
	flag.Parse()
	rentals, forms := table{}, table{}
	for _, edition := range assets.Editions() {
		content, err := loader.Edition(edition)
		if err != nil {
			log.Fatal(err)
		}
		if rentals[edition], err = rateRentals(content, *perPair); err != nil {
			log.Fatal(err)
		}
		if forms[edition], err = rateFinalForms(content, *random); err != nil {
			log.Fatal(err)
		}
	}
	rentals.print("Rental team")
	forms.print("Final form")
	if unfair := append(rentals.unfair(), forms.unfair()...); len(unfair) > 0 {
		log.Fatalf("outside %d to %d%%: %v", fairLow, fairHigh, unfair)
	}
}

// A table holds the records of each edition.
type table map[string]records

func (t table) print(heading string) {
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
				fmt.Printf(" %.0f%%", r.percent())
			}
			fmt.Print(" |")
		}
		fmt.Println()
	}
	fmt.Println()
}

func (t table) unfair() (names []string) {
	for edition, all := range t {
		for id, r := range all {
			if p := r.percent(); p < fairLow || p > fairHigh {
				names = append(names, edition+"/"+id)
			}
		}
	}
	slices.Sort(names)
	return names
}
