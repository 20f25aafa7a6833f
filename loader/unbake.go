package loader

import (
	"bytes"
	"encoding/binary"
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
// file is this as a line of JSON, and then a body of parts that are read when they are
// used, and last the CRC-32 of both.
type bake struct {
	Edition      string
	Cart         *bakedCart
	Fingerprint  string
	Dataset      battle.Dataset
	Rentals      []battle.Rental
	RandomLevels map[string]int
	Manners      map[string]manner.Manner
	Text         map[string]wording

	Animations map[string]span          // of JSON
	Music      map[string]span          // by path
	Pictures   map[string]*bakedPicture // a cart's; nil for one that it removes
}

type bakedCart struct{ ID, Version, Hash, Title string }

// A bakedPicture is bare pixels, so that a frame has nothing to decode.
type bakedPicture struct {
	Rect   image.Rectangle
	Stride int
	Pixels span
}

// A span is where a part starts and ends in the body.
type span [2]int

func (s span) of(body []byte) []byte { return body[s[0]:s[1]:s[1]] }

func (p *bakedPicture) of(body []byte) *image.RGBA {
	if p == nil {
		return nil
	}
	return &image.RGBA{Rect: p.Rect, Stride: p.Stride, Pix: p.Pixels.of(body)}
}

// Unbake loads what [Content.Bake] made, and keeps the file. It refuses one that
// is damaged, or whose rules are not the same afterwards.
func Unbake(file []byte) (*Content, error) {
	end := len(file) - crc32.Size
	if end < 0 || crc32.ChecksumIEEE(file[:end]) != binary.BigEndian.Uint32(file[end:]) {
		return nil, errors.New("the baked content is damaged")
	}
	var baked bake
	head, body, _ := bytes.Cut(file[:end], []byte{'\n'})
	if err := json.Unmarshal(head, &baked); err != nil {
		return nil, err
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
	for name, picture := range baked.Pictures {
		content.fold.pictures[name] = picture.of(body)
	}
	if pin := baked.Cart; pin != nil {
		content.Cart = &cart{ID: pin.ID, Version: pin.Version, Hash: pin.Hash, Title: pin.Title}
	}
	return content, nil
}

// unbakeAnimation reads a part that has passed the file's sum, so only a broken build fails.
func unbakeAnimation(part []byte) *animation.Animation {
	read := new(animation.Animation)
	if err := json.Unmarshal(part, read); err != nil {
		panic(fmt.Errorf("baked animation: %w", err))
	}
	return read
}
