package teams

import (
	"slices"
	"strconv"

	"linklings/battle"
	"linklings/game"
)

// unset is a size or level about which a rule says nothing.
const unset = 0

// EditRule adds the form for a team rule to a column. Rentals are taken as they
// are, so a rule for them can only set their number and their level.
func EditRule(f *game.Frame, c *game.Column, rule *battle.Rule, rentals bool) {
	game.Choose(c, f.T("online.form.size"), &rule.PartySize, numberOr(f, "online.form.any"), unset, 1, 2, 3, 4, 5, 6)
	levels := []int{unset, 50, 100}
	if rentals {
		levels = levels[1:]
	} else if !slices.Contains(levels, rule.ForceLevel) { // another program has set it
		levels = append(levels, rule.ForceLevel)
	}
	game.Choose(c, f.T("online.form.force"), &rule.ForceLevel, numberOr(f, "online.form.own_levels"), levels...)
	if rule.ForceLevel == unset {
		editLevelBounds(f, c, rule)
	} else {
		rule.MinLevel, rule.MaxLevel = unset, unset
	}
	if rentals {
		return
	}
	built, repeats := !rule.NoBuilt, !rule.UniqueSpecies
	c.Toggle(f.T("online.form.built"), &built)
	c.Toggle(f.T("online.form.repeats"), &repeats)
	rule.NoBuilt, rule.UniqueSpecies = !built, !repeats
}

func editLevelBounds(f *game.Frame, c *game.Column, rule *battle.Rule) {
	word := numberOr(f, "online.form.any")
	game.Choose(c, f.T("online.form.least"), &rule.MinLevel, word, levelsFrom(unset)...)
	if rule.MaxLevel != unset {
		rule.MaxLevel = max(rule.MaxLevel, rule.MinLevel)
	}
	game.Choose(c, f.T("online.form.most"), &rule.MaxLevel, word, levelsFrom(rule.MinLevel)...)
}

// levelsFrom lists no bound, and then every fifth level from the least.
func levelsFrom(least int) []int {
	const step = 5
	levels := []int{unset}
	for level := max(least, step); level <= battle.MaxLevel; level += step {
		levels = append(levels, level)
	}
	return levels
}

// numberOr words a number, or one that is unset by a catalogue key.
func numberOr(f *game.Frame, key string) func(int) string {
	return func(n int) string {
		if n == unset {
			return f.T(key)
		}
		return strconv.Itoa(n)
	}
}
