//go:build !js

package loader

import (
	"bytes"
	"encoding/json"
	"maps"
	"slices"
)

// Bake gives an edition that has no mods in the form that [Unbake] reads.
func (c *Content) Bake() ([]byte, error) {
	ids := slices.Sorted(maps.Keys(c.animations))
	baked := bakedEdition{c.Rules.Fingerprint(), c.data.battle.dataset(), c.Rentals, c.randomLevels, ids, c.manners, c.fold.text, map[string]string{}}
	for _, piece := range c.fold.music {
		score, err := piece.Read()
		if err != nil {
			return nil, err
		}
		baked.Scores[piece.Path] = string(score)
	}
	var file bytes.Buffer
	lines := json.NewEncoder(&file)
	if err := lines.Encode(baked); err != nil {
		return nil, err
	}
	for _, id := range ids {
		if err := lines.Encode(c.animations[id]); err != nil {
			return nil, err
		}
	}
	return bytes.TrimSpace(file.Bytes()), nil
}
