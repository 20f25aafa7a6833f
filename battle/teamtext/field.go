package teamtext

import (
	"slices"

	"linklings/battle"
)

// fields are the labels that are read. The id is what the line sets.
func fields() index {
	return index{
		{"level", "Level", "level"}, {"lv", "Level", "level"}, {"lvl", "Level", "level"},
		{"evs", "EVs", "evs"}, {"ev", "EVs", "evs"},
		{"ivs", "IVs", "ivs"}, {"iv", "IVs", "ivs"}, {"dvs", "DVs", "dvs"}, {"dv", "DVs", "dvs"},
		{"happiness", "Happiness", "friendship"}, {"friendship", "Friendship", "friendship"},
		{"item", "Item", "item"},
	}
}

// field reads "Label: value". A label that is not ours is a mechanic that we
// lack, unless it looks like a slip of the finger.
func (p *parser) field(label, value string) error {
	field, ours := fields().find(label)
	if !ours {
		if guess := fields().nearest(label); guess != "" {
			return refuse("teamtext.misspelt", "name", label, "guess", guess)
		}
		if _, isSpecies := p.species.find(label); isSpecies {
			return refuse("teamtext.no_colon", "name", label)
		}
		p.skip()
		return nil
	}
	if len(p.places) == 0 {
		return refuse("teamtext.no_heading")
	}
	c, at := p.last()
	if slices.Contains(at.fields, field) { // most likely, a heading was lost
		return refuse("teamtext.twice", "name", label, "species", c.Species)
	}
	at.fields = append(at.fields, field)
	var err error
	var values spread
	switch field {
	case "level":
		c.Level, err = parseNumber(value, 1, battle.MaxLevel)
	case "friendship":
		c.Friendship, err = parseNumber(value, 0, battle.MaxFriendship)
	case "item":
		err = p.hold(value)
	case "evs":
		values, err = parseSpread(value, 0, 255)
		c.StatExp = values.training()
	case "ivs":
		values, err = parseSpread(value, 2*battle.MaxDV, 2*battle.MaxDV+1)
		c.DVs = values.dvs(2)
	case "dvs":
		values, err = parseSpread(value, battle.MaxDV, battle.MaxDV)
		c.DVs = values.dvs(1)
	}
	return err
}
