package loader

import (
	"fmt"
	"maps"
	"slices"

	"linklings/battle"
	"linklings/mods/document"
)

// A randomRecord is how a species is dealt in random teams. No battle reads it,
// so it is no part of the fingerprint.
type randomRecord struct {
	Level int `toml:"level"`
}

// randomLevels gives the levels by species. It leaves out one that the edition,
// which may be nil, tuned for base stats that a mod has since changed.
func (d *decoded) randomLevels(edition *decoded) (map[string]int, error) {
	levels := map[string]int{}
	for _, id := range slices.Sorted(maps.Keys(d.battle.Random)) {
		level, writes := d.battle.Random[id].Level, d.from.records["random"][id].writes
		species, exists := d.battle.Species[id]
		fromMod := writes[len(writes)-1].owner != ""
		switch {
		case level < 1 || level > battle.MaxLevel:
			return nil, &recordFault{kind: "random", id: id, field: document.Path{"level"}, reason: fmt.Sprintf("must be from 1 to %d", battle.MaxLevel)}
		case fromMod && !exists:
			return nil, &recordFault{kind: "random", id: id, reason: "there is no such species" + document.SuggestClose(id, maps.Keys(d.battle.Species))}
		case fromMod || edition == nil || species.Base == edition.battle.Species[id].Base:
			levels[id] = level
		}
	}
	return levels, nil
}
