//go:build !js

package loader

import (
	"encoding/binary"
	"encoding/json"
	"hash/crc32"
	"image"
	"io/fs"
	"maps"
	"path"
	"slices"
	"strings"

	"linklings/assets"
)

// Bake gives an arena in the form that [Unbake] reads. It leaves out what only
// the adventure has: the world, the story's text and its tunes.
func (c *Content) Bake() ([]byte, error) {
	text, err := c.textLessStory()
	if err != nil {
		return nil, err
	}
	baked := bake{
		Edition: c.Edition, Fingerprint: c.Rules.Fingerprint(), Dataset: c.data.battle.dataset(),
		Rentals: c.Rentals, RandomLevels: c.randomLevels, Manners: c.manners, Text: text,
		Animations: map[string]span{}, Music: map[string]span{}, Pictures: map[string]*bakedPicture{},
	}
	if c.Cart != nil {
		baked.Cart = &bakedCart{c.Cart.ID, c.Cart.Version, c.Cart.Hash, c.Cart.Title}
	}
	pieces, err := c.onlineMusic()
	if err != nil {
		return nil, err
	}
	var body bakeBody
	for _, id := range slices.Sorted(maps.Keys(c.animations)) {
		part, err := json.Marshal(c.Animation(id))
		if err != nil {
			return nil, err
		}
		baked.Animations[id] = body.add(part)
	}
	for _, piece := range pieces {
		part, err := piece.Read()
		if err != nil {
			return nil, err
		}
		baked.Music[piece.Path] = body.add(part)
	}
	for _, name := range slices.Sorted(maps.Keys(c.fold.pictures)) {
		baked.Pictures[name] = body.addPicture(c.fold.pictures[name])
	}
	head, err := json.Marshal(baked)
	return summed(slices.Concat(head, []byte{'\n'}, body)), err
}

func summed(file []byte) []byte {
	return binary.BigEndian.AppendUint32(file, crc32.ChecksumIEEE(file))
}

type bakeBody []byte

func (b *bakeBody) add(part []byte) span {
	start := len(*b)
	*b = append(*b, part...)
	return span{start, len(*b)}
}

func (b *bakeBody) addPicture(picture *image.RGBA) *bakedPicture {
	if picture == nil {
		return nil
	}
	return &bakedPicture{picture.Rect, picture.Stride, b.add(picture.Pix)}
}

// onlineMusic lists the cries, the effects, what animations play, and the tunes of
// the launcher and of a link battle. A mod may keep any of them in any folder.
func (c *Content) onlineMusic() (pieces []Music, _ error) {
	edition, err := Edition(c.Edition)
	if err != nil {
		return nil, err
	}
	played := map[string]bool{"title": true, "battle.link": true, "victory": true}
	for id := range c.animations {
		for _, sound := range c.Animation(id).Sounds {
			played[sound.Name] = true
		}
	}
	for _, name := range slices.Sorted(maps.Keys(c.fold.music)) {
		isEffect := path.Dir(edition.fold.music[name].Path) == "music/effects"
		if played[name] || isEffect || strings.HasPrefix(name, "cry.") {
			pieces = append(pieces, c.fold.music[name])
		}
	}
	return pieces, nil
}

// textLessStory leaves out the entries of the edition's files text/en/story*.toml.
func (c *Content) textLessStory() (map[string]wording, error) {
	folders, err := assets.Layers(c.Edition)
	if err != nil {
		return nil, err
	}
	text := map[string]wording{}
	for language, entries := range c.fold.text {
		text[language] = maps.Clone(entries)
	}
	for _, folder := range folders {
		story, err := storyText(folder)
		if err != nil {
			return nil, err
		}
		for _, entries := range text {
			for key := range story {
				delete(entries, key)
			}
		}
	}
	return text, nil
}

func storyText(folder fs.FS) (wording, error) {
	names, err := filesIn(folder, "text", ".toml")
	if err != nil {
		return nil, err
	}
	names = slices.DeleteFunc(names, func(name string) bool { return !strings.HasPrefix(path.Base(name), "story") })
	files, err := readOwnFiles(folder, names)
	if err != nil {
		return nil, err
	}
	languages, err := readText(files)
	return languages[English], err
}
