package loader

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"hash/crc32"
	"image"
	"sync"

	"linklings/assets/animation"
	"linklings/assets/manner"
	"linklings/battle"
)

// A bake is what online play needs of an arena, in a form that loads quickly. Its
// file is this as a line of JSON, and then a body of parts that are read when they are used.
type bake struct {
	Edition      string
	Fingerprint  string
	Dataset      battle.Dataset
	Rentals      []battle.Rental
	RandomLevels map[string]int
	Manners      map[string]manner.Manner
	Text         map[string]wording

	Animations map[string]span // of JSON
	Music      map[string]span // by path
	BodySum    uint32
}

// A span is where a part starts and ends in the body.
type span [2]int

func (s span) of(body []byte) []byte { return body[s[0]:s[1]:s[1]] }

// Unbake loads what [Content.Bake] made, and keeps the file. It refuses one that
// is damaged, or whose rules are not the same afterwards.
func Unbake(file []byte) (*Content, error) {
	var baked bake
	head, body, _ := bytes.Cut(file, []byte{'\n'})
	if json.Unmarshal(head, &baked) != nil || crc32.ChecksumIEEE(body) != baked.BodySum {
		return nil, errors.New("the baked content is damaged")
	}
	rules, err := battle.CompileOwn(baked.Dataset)
	if err != nil {
		return nil, err
	}
	if rules.Fingerprint() != baked.Fingerprint {
		return nil, fmt.Errorf("the fingerprint is %s, but was baked as %s", rules.Fingerprint(), baked.Fingerprint)
	}
	content := &Content{
		Edition: baked.Edition, Rules: rules, Rentals: baked.Rentals, randomLevels: baked.RandomLevels, manners: baked.Manners,
		animations: map[string]func() *animation.Animation{},
		fold:       &fold{text: baked.Text, music: map[string]Music{}, pictures: map[string]*image.RGBA{}},
	}
	for id, part := range baked.Animations {
		content.animations[id] = sync.OnceValue(func() *animation.Animation { return unbakeAnimation(part.of(body)) })
	}
	for path, part := range baked.Music {
		content.fold.music[stem(path)] = Music{Path: path, data: part.of(body)}
	}
	return content, nil
}

// unbakeAnimation reads a part that has passed the body's sum, so only a broken build fails.
func unbakeAnimation(part []byte) *animation.Animation {
	read := new(animation.Animation)
	if err := json.Unmarshal(part, read); err != nil {
		panic(fmt.Errorf("baked animation: %w", err))
	}
	return read
}
