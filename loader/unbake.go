package loader

import (
	"encoding/json"
	"fmt"

	"linklings/assets/animation"
	"linklings/assets/manner"
	"linklings/battle"
)

// A bakedEdition is what online play needs of an edition, in a form that loads
// quickly. It has no world.
type bakedEdition struct {
	Fingerprint  string
	Dataset      battle.Dataset
	Rentals      []battle.Rental
	RandomLevels map[string]int
	Animations   map[string]*animation.Animation
	Manners      map[string]manner.Manner
	Text         map[string]wording
	Scores       map[string]string // by path
}

// Unbake loads an edition that was baked, and refuses one whose rules are not the same afterwards.
func Unbake(edition string, file []byte) (*Content, error) {
	var baked bakedEdition
	if err := json.Unmarshal(file, &baked); err != nil {
		return nil, fmt.Errorf("edition %s: %w", edition, err)
	}
	rules, err := battle.CompileOwn(baked.Dataset)
	if err != nil {
		return nil, fmt.Errorf("edition %s: %w", edition, err)
	}
	if rules.Fingerprint() != baked.Fingerprint {
		return nil, fmt.Errorf("edition %s: its fingerprint is %s, but was baked as %s", edition, rules.Fingerprint(), baked.Fingerprint)
	}
	pieces := map[string]Music{}
	for path, score := range baked.Scores {
		pieces[stem(path)] = Music{Path: path, data: []byte(score)}
	}
	return &Content{
		Edition: edition, Rules: rules, Rentals: baked.Rentals, randomLevels: baked.RandomLevels, animations: baked.Animations,
		manners: baked.Manners, fold: &fold{text: baked.Text, music: pieces},
	}, nil
}
