package loader

import (
	"fmt"
	"image"
	"image/color"
	"image/draw"
	"maps"
	"regexp"
	"slices"

	"linklings/assets"
	"linklings/assets/art"
	"linklings/assets/music"
	"linklings/mods"
	"linklings/mods/document"
)

func (f *fold) removeMedia(w *write) error {
	found := false
	switch w.kind {
	case kindPictures:
		_, found = f.picture(w.id)
		f.dropStandIns(w.id)
		f.pictures[w.id] = nil
	case kindMusic:
		_, found = f.music[w.id]
		delete(f.music, w.id)
	case kindText:
		found = isFlavour(w.id) // which is optional, so a mod cannot know that there is any
		for language, entries := range f.text {
			if _, has := entries[w.id]; has {
				found = true
				delete(entries, w.id)
				f.ledger.replace(w.owner, kindText+"."+language+"."+w.id)
			}
		}
	}
	if !found {
		return w.faultf(nil, "there is no such thing to remove%s", f.suggest(w.kind, w.id))
	}
	f.ledger.replace(w.owner, w.name().String())
	return nil
}

func (f *fold) picture(name string) (*image.RGBA, bool) {
	if img, replaced := f.pictures[name]; replaced {
		return img, img != nil
	}
	return assets.Picture(name)
}

func (f *fold) patchMedia(writes []*write) (err error) {
	for _, w := range writes {
		switch {
		case w.verb == patch && w.kind == kindPictures:
			err = f.patchPicture(w)
		case w.verb == patch && w.kind == kindMusic:
			err = f.patchMusic(w)
		}
		if err != nil {
			return err
		}
	}
	return nil
}

type picturePatch struct {
	Colours map[mods.Colour]mods.Colour
	Over    string
	X, Y    int16
}

// patchPicture recolours a copy of a picture, and then draws another over it.
func (f *fold) patchPicture(w *write) error {
	var change picturePatch
	old, found := f.picture(w.id)
	if !found {
		return w.faultf(nil, `there is no such picture%s; a name with a dot needs quotes, as in "kindlet.back"`, f.suggest(kindPictures, w.id))
	}
	if bad := document.Decode(w.fields, &change); bad != nil {
		return w.faultf(bad.Path, "%s", bad.Reason)
	}
	img, err := f.recolour(old, change.Colours)
	if err != nil {
		return err
	}
	if change.Over != "" {
		over, found := f.picture(change.Over)
		if !found {
			return w.faultf(document.Path{"over"}, "there is no picture %.40q%s", change.Over, f.suggest(kindPictures, change.Over))
		}
		draw.Draw(img, image.Rectangle{Max: over.Rect.Size()}.Add(image.Pt(int(change.X), int(change.Y))), over, over.Rect.Min, draw.Over)
		if !art.IsStrip(w.id) { // nothing tells where it would go in each frame
			f.dropStandIns(w.id)
		}
	}
	f.pictures[w.id] = img
	for _, name := range f.standInsFor(w.id) {
		standIn, _ := f.picture(name)
		f.pictures[name], err = f.recolour(standIn, change.Colours)
		if err != nil {
			return err
		}
	}
	f.ledger.join(w.owner, w.name().String())
	return nil
}

// recolour returns a copy.
func (f *fold) recolour(old *image.RGBA, colours map[mods.Colour]mods.Colour) (*image.RGBA, error) {
	if err := f.take(mods.PictureMemory(old.Rect.Dx() * old.Rect.Dy())); err != nil {
		return nil, err
	}
	img := image.NewRGBA(image.Rectangle{Max: old.Rect.Size()})
	draw.Draw(img, img.Rect, old, old.Rect.Min, draw.Src)
	for y := range img.Rect.Dy() {
		for x := range img.Rect.Dx() {
			if to, ok := colours[mods.Colour(img.RGBAAt(x, y))]; ok {
				img.SetRGBA(x, y, color.RGBA(to))
			}
		}
	}
	return img, nil
}

// patchMusic replaces the tempo and voice lines of a score.
func (f *fold) patchMusic(w *write) error {
	var change struct {
		Tempo  int
		Voices map[string]string
	}
	piece, found := f.music[w.id]
	switch {
	case !found:
		return w.faultf(nil, `there is no such music%s; a name with a dot needs quotes, as in "battle.wild"`, f.suggest(kindMusic, w.id))
	case !piece.isScore():
		return w.faultf(nil, "%s is a recording, which can only be replaced or removed", piece.Path)
	}
	if bad := document.Decode(w.fields, &change); bad != nil {
		return w.faultf(bad.Path, "%s", bad.Reason)
	}
	score, err := piece.Read()
	if err != nil {
		return err
	}
	if err := f.take(mods.TextMemory(len(score))); err != nil {
		return err
	}
	setLine := func(start string, rest any, field ...string) error {
		line := regexp.MustCompile(`(?m)^[ \t]*` + regexp.QuoteMeta(start) + `[ \t].*`).FindIndex(score)
		if line == nil {
			return w.faultf(field, "%s has no %q line", piece.Path, start)
		}
		score = slices.Concat(score[:line[0]], fmt.Append(nil, start, " ", rest), score[line[1]:])
		f.ledger.replace(w.owner, w.name().Join(field...).String())
		return nil
	}
	if w.fields["tempo"] != nil {
		if err := setLine("tempo", change.Tempo, "tempo"); err != nil {
			return err
		}
	}
	for _, voice := range slices.Sorted(maps.Keys(change.Voices)) {
		if err := setLine("voice "+voice, change.Voices[voice], "voices", voice); err != nil {
			return err
		}
	}
	if _, err := music.Open(piece.Path, score); err != nil {
		return w.faultf(nil, "%s, %v", piece.Path, err)
	}
	f.music[w.id] = Music{Path: piece.Path, data: score}
	f.ledger.join(w.owner, w.name().String())
	return nil
}

// names lists the pictures, the pieces or the English keys.
func (f *fold) names(kind string) []string {
	switch kind {
	case kindPictures:
		return slices.AppendSeq(slices.Collect(assets.Names()), maps.Keys(f.pictures))
	case kindMusic:
		return slices.Collect(maps.Keys(f.music))
	}
	return slices.Collect(maps.Keys(f.text[English]))
}

func (f *fold) suggest(kind, name string) string {
	return document.SuggestClose(name, slices.Values(f.names(kind)))
}
