//go:build !js

package loader

import (
	"bytes"
	"cmp"
	"fmt"
	"image"
	"image/color"
	"io/fs"
	"maps"
	"slices"
	"strconv"
	"strings"
	"sync"
	"unicode"
	"unicode/utf8"

	"linklings/assets"
	"linklings/assets/art"
	"linklings/assets/music"
	"linklings/mods"
	"linklings/mods/document"
)

// editionParts tells what each of the game's pictures has been baked into.
var editionParts = sync.OnceValue(func() map[string][]string {
	layers, _ := assets.Layers(assets.Editions()[0]) // whose art is every edition's, and is known to load
	outline, _ := outlineArt(layers...)
	return outline.Wholes
})

// isOnlyAPart tells a picture of the game's that no screen draws by itself, unless a record names it.
func isOnlyAPart(name string) bool {
	drawnToo := []string{"meadow.far", "meadow.shadow", "bag.pouch", "bag.ring", "fx.glint", "fx.ring"}
	isParticle := strings.HasPrefix(name, "fx.")
	return editionParts()[name] != nil && !slices.Contains(drawnToo, name) &&
		(assets.Folder(name) != "ui" || isParticle || strings.HasPrefix(name, "logo.") && name != "logo.small")
}

// findPictures tells where each of a mod's pictures is drawn.
func findPictures(files fs.FS) (art.Outline, error) {
	outline, err := outlineArt(files)
	if err != nil {
		return outline, err
	}
	names, err := filesIn(files, "art", ".png")
	for _, name := range names {
		outline.Pictures[stem(name)] = art.Place{File: name}
	}
	return outline, err
}

func faultAt(at art.Place, format string, args ...any) error {
	return &document.Fault{File: at.File, Line: at.Line, Reason: fmt.Sprintf(format, args...)}
}

func (a *audit) pictures() {
	patchedOver := map[string]bool{}
	for _, w := range a.mod.writes {
		if w.kind == kindPictures && w.verb == patch {
			over, _ := w.fields["over"].(string)
			patchedOver[over] = true
			a.picturePatch(w)
		}
	}
	for _, name := range slices.Sorted(maps.Keys(a.art.Pictures)) {
		at, picture, m := a.art.Pictures[name], a.mod.pictures[name], medium{kindPictures, name}
		old, replaces := a.before.Picture(name)
		replaces = replaces && a.fold.namesakes[m].name == ""
		idle := strings.TrimSuffix(name, art.Asleep) + art.Idle
		isPart := a.art.Wholes[name] != nil || patchedOver[name]
		switch first, rest, _ := strings.Cut(name, "."); {
		case picture == nil:
		case replaces && sameSize(old, picture) && bytes.Equal(old.Pix, picture.Pix) && !isPart:
			a.addIdle(faultAt(at, "the picture %q is the same as the one that it replaces", name))
		case first == "font" && isLetter(rest) || first == "accent" && isAccent(rest):
			a.checkShape(name, between("a letter", image.Point{}, image.Pt(16, 11)))
		case strings.HasSuffix(name, art.Asleep) && !a.demand.wanted[m] && a.demand.lacking[medium{kindPictures, idle}]:
			a.addIdle(faultAt(at, "the picture %q is not drawn without %q", name, idle))
		case replaces && !isOnlyAPart(name):
			if !a.demand.wanted[m] {
				a.checkShape(name, standingIn(name, old))
			}
		case isPart || a.isWanted(m):
		case replaces:
			a.addIdle(faultAt(at, "the game's %q is baked into %q, so replacing it changes nothing: replace that", name, editionParts()[name][0]))
		default:
			a.addIdle(hinted{faultAt(at, "nothing uses the picture %q", name), a.nearest(m)})
		}
	}
	for _, name := range slices.Sorted(maps.Keys(a.art.IdleRamps)) {
		a.addIdle(faultAt(a.art.IdleRamps[name], "nothing in the mod is painted with the ramp %q, and the game's own pictures are baked", name))
	}
}

func isLetter(text string) bool {
	_, size := utf8.DecodeRuneInString(text)
	return size > 0 && !strings.ContainsFunc(text[size:], func(r rune) bool { return !unicode.IsMark(r) })
}

func isAccent(code string) bool {
	r, err := strconv.ParseInt(code, 16, 32)
	return err == nil && unicode.IsMark(rune(r)) && strconv.FormatInt(r, 16) == code
}

// standingIn is the shape of what replaces a picture that screens draw by its name.
func standingIn(name string, old *image.RGBA) shape {
	const what = "the one that it replaces"
	first, _, _ := strings.Cut(name, ".")
	switch {
	case slices.Contains([]string{"button", "panel", "tab", "row", "field", "gauge", "keycap"}, first): // which stretch
		return between("such a frame", image.Pt(3, 3), old.Rect.Size().Mul(2))
	case first == "logo":
		return between("the logo", image.Point{}, old.Rect.Size().Mul(5).Div(4))
	case first == "fx" || first == "thrown" || art.IsStrip(name):
		return frames(largestParticle)
	}
	return exactly(what, old.Rect.Dx(), old.Rect.Dy())
}

func (a *audit) checkShape(name string, fault shape) {
	if reason := fault(a.mod.pictures[name]); reason != "" {
		a.addWrong(faultAt(a.art.Pictures[name], "the picture %q %s", name, reason))
	}
}

func (a *audit) picturePatch(w *write) {
	var change picturePatch
	old, found := a.before.Picture(cmp.Or(a.fold.namesakes[medium{kindPictures, w.id}].name, w.id))
	if own := a.mod.pictures[w.id]; own != nil {
		old, found = own, true
	}
	if !found || document.Decode(w.fields, &change) != nil {
		return
	}
	if isOnlyAPart(w.id) && !a.isWanted(medium{kindPictures, w.id}) {
		a.addIdle(w.remarkf(nil, "it is baked into %q, so patching it changes nothing: patch that", editionParts()[w.id][0]))
	}
	has := coloursOf(old)
	byName := func(a, b mods.Colour) int { return strings.Compare(hexOf(color.RGBA(a)), hexOf(color.RGBA(b))) }
	for _, from := range slices.SortedFunc(maps.Keys(change.Colours), byName) {
		switch name := hexOf(color.RGBA(from)); {
		case from == change.Colours[from]:
			a.addIdle(w.remarkf(document.Path{"colours", name}, "the patch changes nothing"))
		case !has[name]:
			a.addIdle(hinted{w.remarkf(document.Path{"colours", name}, "the picture has no such colour"), func() string { return nearestColour(old, from) }})
		}
	}
	over, hasOver := a.Picture(change.Over)
	switch {
	case change.Over == "" && len(change.Colours) == 0:
		a.addIdle(w.remarkf(nil, "the patch has neither colours nor over"))
	case change.Over == "" && (change.X != 0 || change.Y != 0):
		a.addIdle(w.remarkf(nil, "x and y do nothing without over"))
	case hasOver && !over.Rect.Add(image.Pt(int(change.X), int(change.Y))).Overlaps(old.Rect):
		a.addIdle(w.remarkf(document.Path{"over"}, "at %d,%d it lies outside the picture, which is %s", change.X, change.Y, sizeOf(old)))
	}
}

func hexOf(c color.RGBA) string { return fmt.Sprintf("#%02x%02x%02x", c.R, c.G, c.B) }

func coloursOf(picture *image.RGBA) map[string]bool {
	opaque := map[color.RGBA]bool{}
	for pixel := range slices.Chunk(picture.Pix, 4) {
		opaque[color.RGBA{pixel[0], pixel[1], pixel[2], pixel[3]}] = pixel[3] == 0xff
	}
	names := map[string]bool{}
	for c, is := range opaque {
		names[hexOf(c)] = names[hexOf(c)] || is
	}
	return names
}

func nearestColour(picture *image.RGBA, to mods.Colour) (hint string) {
	least := 1 << 30
	for pixel := range slices.Chunk(picture.Pix, 4) {
		r, g, b := int(pixel[0])-int(to.R), int(pixel[1])-int(to.G), int(pixel[2])-int(to.B)
		if distance := r*r + g*g + b*b; pixel[3] == 0xff && distance < least {
			least, hint = distance, fmt.Sprintf(" (the nearest is %q)", hexOf(color.RGBA{R: pixel[0], G: pixel[1], B: pixel[2]}))
		}
	}
	return hint
}

// removals finds those that leave a hole in the game's own screens.
func (a *audit) removals() {
	for _, w := range a.mod.writes {
		section, _, _ := strings.Cut(w.id, ".")
		isInterface := w.kind == kindPictures && editionRole(w.id) == asInterface && !isOnlyAPart(w.id) && !slices.Contains([]string{"font", "accent", "badge", "region"}, section) ||
			w.kind == kindText && !slices.Contains(recordSections(), section) && !isSpeech(w.id) && section != "person" && section != "ability"
		if w.verb == remove && isInterface && !a.fold.has(medium{w.kind, w.id}) {
			a.addWrong(w.remarkf(nil, "the game's own screens show this, so they will have a hole"))
		}
	}
}

func (a *audit) music() {
	for _, name := range slices.Sorted(maps.Keys(a.mod.music)) {
		piece, m := a.mod.music[name], medium{kindMusic, name}
		at := art.Place{File: piece.Path}
		old, replaces := a.before.Music(name)
		if !replaces && !a.isWanted(m) {
			a.addIdle(hinted{faultAt(at, "nothing plays %q", name), a.nearest(m)})
		}
		if !piece.isScore() {
			continue
		}
		remarks, loops := music.Remarks(string(piece.data))
		for _, remark := range remarks {
			a.addWrong(faultAt(at, "%s", remark))
		}
		replaces = replaces && a.fold.namesakes[m].name == ""
		isEffect := a.demand.effects[name] || replaces && a.before.fold.role(m) == asEffect
		switch {
		case replaces && sameScore(old, piece):
			a.addIdle(faultAt(at, "it is the same as the piece that it replaces"))
		case loops && isEffect && !a.demand.tunes[name]:
			a.addWrong(faultAt(at, "it loops, so as an effect it never ends"))
		}
	}
	for _, w := range a.mod.writes {
		if w.kind == kindMusic && w.verb == patch && sameScore(a.before.fold.music[w.id], a.fold.music[w.id]) {
			a.addIdle(w.remarkf(nil, "the patch changes nothing"))
		}
	}
}

func sameScore(a, b Music) bool {
	if !a.isScore() || !b.isScore() {
		return false
	}
	first, errFirst := a.Read()
	second, errSecond := b.Read()
	return errFirst == nil && errSecond == nil && bytes.Equal(first, second)
}
