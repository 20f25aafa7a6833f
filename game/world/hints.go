package world

import (
	"maps"
	"slices"

	"linklings/battle"
)

// Hours says when a species is met in a place.
type Hours string

// The hours.
const (
	AnyTime     Hours = "any"
	ByDay       Hours = "day"
	ByNight     Hours = "night"
	MostlyDay   Hours = "mostly_day"
	MostlyNight Hours = "mostly_night"
	// Sometimes is for a species that waits on something other than the clock.
	Sometimes Hours = "sometimes"
)

// Haunt is a wild list that has a species.
type Haunt struct {
	Map   string // empty if the player has yet to go there
	List  string
	Hours Hours
}

// Haunts lists where and when a species is met, with the places that the player has been to first.
func (g *Adventure) Haunts(species string) []Haunt {
	day, night := *g.state, *g.state
	day.Ticks, night.Ticks = 0, int64(g.data.Start.DayMinutes)*60*TicksPerSecond*3/4
	var known, unknown []Haunt
	for _, id := range slices.Sorted(maps.Keys(g.areas)) {
		wild := g.areas[id].wild
		for _, list := range slices.Sorted(maps.Keys(wild)) {
			entries := slices.DeleteFunc(slices.Clone(wild[list]), func(e wildEntry) bool { return e.species != species })
			haunt := Haunt{List: list, Hours: hoursOf(g.weigh(&day, entries), g.weigh(&night, entries))}
			switch {
			case len(entries) == 0:
			case g.state.Flags["been:"+id] > 0:
				haunt.Map = id
				known = append(known, haunt)
			case !slices.Contains(unknown, haunt):
				unknown = append(unknown, haunt)
			}
		}
	}
	return append(known, unknown...)
}

func (r *Region) weigh(s *State, entries []wildEntry) (total int) {
	for _, e := range entries {
		if r.holds(s, e.when) {
			total += e.weight
		}
	}
	return total
}

// hoursOf compares a species' weight by day with that by night.
func hoursOf(day, night int) Hours {
	switch {
	case day+night == 0:
		return Sometimes
	case night == 0:
		return ByDay
	case day == 0:
		return ByNight
	case day >= 2*night:
		return MostlyDay
	case night >= 2*day:
		return MostlyNight
	}
	return AnyTime
}

// Origin says in a line how a species is had, if it is wild nowhere in this edition.
func (g *Adventure) Origin(species string) (battle.Phrase, bool) {
	switch {
	case g.Habitats(species) != nil:
		return battle.Phrase{}, false
	case g.data.Species[species].Elsewhere:
		return battle.Say("hint.elsewhere"), true
	case g.earlierForm(species) != "":
		return battle.Say("hint.evolved"), true
	}
	return battle.Say("hint.unique"), true
}

// EvolutionHints says what a species comes from and how it evolves. It names
// only those that have been seen, and is exact only once this one is caught.
func (g *Adventure) EvolutionHints(species string) (hints battle.Description) {
	name := func(id string) battle.Phrase {
		if g.state.Seen[id] {
			return battle.Say("battle.species", "id", id)
		}
		return battle.Say("hint.unseen")
	}
	if earlier := g.earlierForm(species); earlier != "" {
		hints = append(hints, battle.Say("hint.from").With("species", name(earlier)))
	}
	record, _ := g.rules.Species(species)
	for _, e := range record.Evolutions {
		how := vagueHint(e)
		if g.state.Caught[species] {
			how = exactHint(e)
		}
		hints = append(hints, battle.Say("hint.into").With("species", name(e.Into)).With("how", how))
	}
	if len(record.Evolutions) == 0 {
		hints = append(hints, battle.Say("hint.final"))
	}
	return hints
}

func vagueHint(e battle.Evolution) battle.Phrase {
	switch {
	case e.Trade:
		return battle.Say("hint.vague.trade")
	case e.Item != "":
		return battle.Say("hint.vague.item")
	case e.Friendship > 0:
		return battle.Say("hint.vague.friendship")
	}
	return battle.Say("hint.vague.level")
}

func exactHint(e battle.Evolution) battle.Phrase {
	var how battle.Phrase
	switch {
	case e.Trade && e.Item != "":
		how = battle.Say("hint.exact.trade_holding", "id", e.Item)
	case e.Trade:
		how = battle.Say("hint.exact.trade")
	case e.Item != "":
		how = battle.Say("hint.exact.item", "id", e.Item)
	case e.Friendship > 0:
		how = battle.Say("hint.exact.friendship")
	default:
		return battle.Say("hint.exact.level").Number("n", e.Level)
	}
	if e.Level > 1 {
		return battle.Say("hint.exact.from_level").With("how", how).Number("n", e.Level)
	}
	return how
}
