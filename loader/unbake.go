package loader

import (
	"bytes"
	"encoding/json"
	"fmt"
	"sync"

	"linklings/assets/animation"
	"linklings/assets/manner"
	"linklings/battle"
)

// A bakedEdition is what online play needs of an edition, in a form that loads
// quickly. It has no world. It is the file's first line, and each animation has a
// line after it, which is read when it is first played.
type bakedEdition struct {
	Fingerprint  string
	Dataset      battle.Dataset
	Rentals      []battle.Rental
	RandomLevels map[string]int
	Animations   []string // the ids of the lines that follow
	Manners      map[string]manner.Manner
	Text         map[string]wording
	Scores       map[string]string // by path
}

// Unbake loads an edition that was baked, and refuses one whose rules are not the same afterwards.
func Unbake(edition string, file []byte) (*Content, error) {
	var baked bakedEdition
	lines := bytes.Split(file, []byte{'\n'})
	if err := json.Unmarshal(lines[0], &baked); err != nil {
		return nil, fmt.Errorf("edition %s: %w", edition, err)
	}
	if len(lines) != 1+len(baked.Animations) {
		return nil, fmt.Errorf("edition %s: it has %d animations, and lists %d", edition, len(lines)-1, len(baked.Animations))
	}
	animations := map[string]func() *animation.Animation{}
	for i, id := range baked.Animations {
		animations[id] = sync.OnceValue(func() *animation.Animation { return unbakeAnimation(lines[1+i]) })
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
		Edition: edition, Rules: rules, Rentals: baked.Rentals, randomLevels: baked.RandomLevels, bakedAnimations: animations,
		manners: baked.Manners, fold: &fold{text: baked.Text, music: pieces},
	}, nil
}

// unbakeAnimation gives an empty one for a damaged line, so that the battle goes on.
func unbakeAnimation(line []byte) *animation.Animation {
	var read animation.Animation
	if json.Unmarshal(line, &read) != nil {
		return &animation.Animation{}
	}
	return &read
}
