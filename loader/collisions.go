//go:build !js

package loader

import (
	"fmt"
	"slices"
	"strings"

	"linklings/game/world"
)

// contests leaves out what a mod writes over one that it builds on, which is no accident.
func (c *Content) contests() (contests []Contest) {
	if len(c.layers) < 2 {
		return nil
	}
	needs := map[string][]string{}
	for _, l := range c.layers {
		needs[l.owner] = l.needs
	}
	add := func(field, winner string, losers ...string) {
		losers = slices.DeleteFunc(slices.Compact(slices.Clone(losers)), func(loser string) bool {
			return loser == winner || slices.Contains(needs[winner], loser) || slices.Contains(needs[loser], winner)
		})
		if len(losers) > 0 {
			contests = append(contests, Contest{field, winner, losers})
		}
	}
	for field, claim := range c.fold.ledger {
		// A legend goes with its rows, and a Tiled map's has letters that nobody wrote.
		record, _, inLegend := strings.Cut(field, ".legend.")
		if rows := c.fold.ledger[record+".rows"]; inLegend && rows != nil && slices.Equal(rows.losers, claim.losers) {
			continue
		}
		add(field, claim.holders[0], claim.losers...)
	}
	var overlaps []world.Overlap
	if c.world != nil && writesRecords(c.layers) { // translations alone must not have the region linked
		overlaps = c.World().Overlaps()
	}
	for _, overlap := range overlaps {
		things := "maps." + overlap.Map + ".things."
		winner, loser := c.fold.ledger[things+overlap.Winner+".at"], c.fold.ledger[things+overlap.Loser+".at"]
		if winner != nil && loser != nil {
			add(fmt.Sprintf("maps.%s@%d,%d", overlap.Map, overlap.Cell.X, overlap.Cell.Y), winner.holders[0], loser.holders[0])
		}
	}
	slices.SortStableFunc(contests, func(a, b Contest) int { return strings.Compare(a.Field, b.Field) })
	return contests
}
