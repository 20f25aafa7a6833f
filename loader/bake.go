//go:build !js

package loader

import "encoding/json"

// Bake gives an edition that has no mods in the form that [Unbake] reads.
func (c *Content) Bake() ([]byte, error) {
	baked := bakedEdition{c.Rules.Fingerprint(), c.data.battle.dataset(), c.Rentals, c.randomLevels, c.animations, c.manners, c.fold.text, map[string]string{}}
	for _, piece := range c.fold.music {
		score, err := piece.Read()
		if err != nil {
			return nil, err
		}
		baked.Scores[piece.Path] = string(score)
	}
	return json.Marshal(baked)
}
