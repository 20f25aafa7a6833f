package loader

import (
	"maps"
	"slices"

	"linklings/assets/manner"
	"linklings/mods/document"
)

const kindManners = "manners"

// Manner is how a species carries itself in battle. One that has no record gets the usual.
func (c *Content) Manner(species string) manner.Manner { return c.manners[species].Whole() }

func (d *decoded) manners() (map[string]manner.Manner, error) {
	for _, id := range slices.Sorted(maps.Keys(d.battle.Manners)) {
		if field, reason := d.battle.Manners[id].Check(); field != "" {
			return nil, &recordFault{kind: kindManners, id: id, field: document.Path{field}, reason: reason}
		}
	}
	return d.battle.Manners, nil
}

// mannerProblems finds mods' manners that are no species'. An edition's stays, harmless, if a mod removes its species.
func (c *Content) mannerProblems() (problems []error) {
	for _, id := range slices.Sorted(maps.Keys(c.manners)) {
		_, exists := c.data.battle.Species[id]
		if !exists && c.fold.records[kindManners][id].writes[0].owner != "" {
			reason := "there is no such species" + document.Suggest(id, maps.Keys(c.data.battle.Species))
			problems = append(problems, &recordFault{kind: kindManners, id: id, reason: reason})
		}
	}
	return problems
}
