//go:build !js

package loader

import (
	"encoding/json"
	"hash/crc32"
	"io/fs"
	"maps"
	"path"
	"slices"
	"strings"

	"linklings/assets"
	"linklings/mods/document"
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
		Animations: map[string]span{}, Music: map[string]span{},
	}
	var body bakeBody
	for _, id := range slices.Sorted(maps.Keys(c.animations)) {
		part, err := json.Marshal(c.Animation(id))
		if err != nil {
			return nil, err
		}
		baked.Animations[id] = body.add(part)
	}
	for _, piece := range c.onlineMusic() {
		part, err := piece.Read()
		if err != nil {
			return nil, err
		}
		baked.Music[piece.Path] = body.add(part)
	}
	baked.BodySum = crc32.ChecksumIEEE(body)
	head, err := json.Marshal(baked)
	return slices.Concat(head, []byte{'\n'}, body), err
}

type bakeBody []byte

func (b *bakeBody) add(part []byte) span {
	start := len(*b)
	*b = append(*b, part...)
	return span{start, len(*b)}
}

// onlineMusic lists the cries, the effects, and the tunes of the launcher and of a link battle.
func (c *Content) onlineMusic() (pieces []Music) {
	for _, name := range slices.Sorted(maps.Keys(c.fold.music)) {
		piece := c.fold.music[name]
		isTune := path.Dir(piece.Path) == "music"
		if !isTune || slices.Contains([]string{"title", "battle.link", "victory"}, name) {
			pieces = append(pieces, piece)
		}
	}
	return pieces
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
	files, err := inParallel(names, func(name string) (*document.File, error) { return document.Read(folder, name) })
	if err != nil {
		return nil, err
	}
	languages, err := readText(files)
	return languages[English], err
}
