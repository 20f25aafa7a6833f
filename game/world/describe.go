package world

import (
	"fmt"
	"strings"

	"linklings/battle"
)

// Describe says what the item does, used from the bag or held.
func (s Stock) Describe() battle.Description { return s.region.describeItem(s.ID) }

// describeItem is empty for an item that only a script or the story gives a use.
func (r *Region) describeItem(id string) battle.Description {
	u := r.uses[id]
	lines := r.rules.DescribeRemedy(u.remedy)
	if u.catch > 0 {
		lines = append(lines, describeRing(u.catch))
	}
	if u.teach != "" {
		lines = append(lines, battle.Say("does.bag.teach", "move", u.teach))
	}
	if u.evolve {
		lines = append(lines, r.rules.DescribeEvolving(id)...)
	}
	if u.level {
		lines = append(lines, battle.Say("does.bag.level"))
	}
	lines = append(lines, u.raising.describe(r.rules)...)
	if u.quiet > 0 {
		lines = append(lines, battle.Say("does.bag.quiet").Number("n", u.quiet))
	}
	if u.fish {
		lines = append(lines, battle.Say("does.bag.fish"))
	}
	if u.escape {
		lines = append(lines, battle.Say("does.bag.escape"))
	}
	if r.data.Items[id].Keep && len(lines) > 0 {
		lines = append(lines, battle.Say("does.bag.keep"))
	}
	return append(lines, r.rules.DescribeItem(id)...)
}

// Teaches gives the move that the item teaches, or "".
func (s Stock) Teaches() string { return s.region.uses[s.ID].teach }

func describeRing(percent int) battle.Phrase {
	const sure = 3 * 255 * 100 // even at full HP, with a catch rate of 1
	switch {
	case percent >= sure:
		return battle.Say("does.bag.catch_always")
	case percent == 100:
		return battle.Say("does.bag.catch")
	}
	times := strings.TrimSuffix(strings.TrimRight(fmt.Sprintf("%d.%02d", percent/100, percent%100), "0"), ".")
	return battle.Say("does.bag.catch_times", "times", times)
}
