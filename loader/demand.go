//go:build !js

package loader

import (
	"fmt"
	"image"
	"maps"
	"slices"
	"strings"

	"linklings/assets/art"
	"linklings/game/world"
)

// A demand gathers the pictures, music and text that records use or could use,
// and notes each picture that does not suit its use.
type demand struct {
	content *Content
	wanted  map[medium]bool // by their plain names
	lacking map[medium]bool // those of them that do not exist
	tunes   map[string]bool // that a map or a battle plays
	effects map[string]bool
	misfits map[string]*misfit // one for each picture
}

// A misfit is a picture that will look wrong where a record shows it.
type misfit struct {
	picture, reason string
	by              world.Showing
}

func (m *misfit) Error() string {
	return fmt.Sprintf("the picture %q %s", plainName(m.picture), m.reason)
}

func newDemand(c *Content) *demand {
	return &demand{
		content: c, wanted: map[medium]bool{}, lacking: map[medium]bool{},
		tunes: map[string]bool{}, effects: map[string]bool{}, misfits: map[string]*misfit{},
	}
}

// want tells whether it exists.
func (d *demand) want(kind, name string) bool {
	plain, exists := medium{kind, plainName(name)}, d.content.fold.has(medium{kind, name})
	d.wanted[plain] = true
	if !exists {
		d.lacking[plain] = true
	}
	return exists
}

func (d *demand) music(name string, isTune bool) bool {
	if isTune {
		d.tunes[plainName(name)] = true
	} else {
		d.effects[plainName(name)] = true
	}
	return d.want(kindMusic, name)
}

// A shape says what is wrong with a picture for some use, or gives "".
type shape func(*image.RGBA) string

func (d *demand) picture(by world.Showing, name string, shapes ...shape) bool {
	if !d.want(kindPictures, name) {
		return false
	}
	picture, _ := d.content.Picture(name)
	for _, fault := range shapes {
		if reason := fault(picture); reason != "" && (d.misfits[name] == nil || d.misfits[name].by.As == world.AsExhibit) {
			d.misfits[name] = &misfit{name, reason, by}
		}
	}
	return true
}

func (d *demand) show(s world.Showing) bool {
	const cell = world.CellSize
	switch s.As {
	case world.AsCreature:
		return d.creature(s)
	case world.AsGround:
		d.ground(s)
		return d.picture(s, s.Picture, d.flat(s.ID))
	case world.AsStanding:
		what := fmt.Sprintf("a standing tile of %dx%d cells", s.Cells.X, s.Cells.Y)
		least, most := s.Cells.Sub(image.Pt(1, 1)).Mul(cell).Sub(image.Pt(cell/2, cell/2)), s.Cells.Add(image.Pt(2, 5)).Mul(cell)
		return d.picture(s, s.Picture, between(what, least, most), visible)
	case world.AsObject:
		return d.picture(s, s.Picture, between("an object on a map", image.Point{}, image.Pt(6*cell, 6*cell)), visible)
	case world.AsWalker:
		d.figures(s)
		return d.picture(s, s.Picture, exactly("a sheet of 3 by 4 frames", 48, 96), visible, cutOut)
	case world.AsBackdrop:
		return d.picture(s, s.Picture, exactly("a backdrop", 320, 136), visible)
	case world.AsExhibit:
		return d.picture(s, s.Picture, between("a framed picture", image.Point{}, image.Pt(300, 124)), visible)
	case world.AsCrest:
		return d.picture(s, s.Picture, between("a crest", image.Pt(8, 8), image.Pt(24, 24)), visible)
	case world.AsPortrait:
		return d.picture(s, s.Picture, exactly("a portrait", 64, 64), visible, cutOut)
	case world.AsParticle:
		return d.picture(s, s.Picture, frames(48), visible)
	case world.AsIcon:
	}
	if strings.HasPrefix(d.content.data.world.Items[s.ID].Use, "catch") {
		d.picture(s, "thrown."+s.ID, frames(48))
	}
	return d.picture(s, s.Picture, exactly("an item's icon", 12, 12), visible)
}

func (d *demand) creature(s world.Showing) bool {
	view := strings.TrimPrefix(s.Picture, s.ID)
	name, size := art.Figure(d.content.Picture, s.ID)+view, exactly("a creature", 64, 64)
	if view == ".icon" {
		size = exactly("a creature's icon", 32, 32)
	}
	for _, coat := range []string{".shiny", ""} {
		d.picture(s, name+coat, size, visible, cutOut)
		if view == ".icon" || !d.picture(s, name+coat+art.Idle, frames(art.LargestFrame), visible, cutOut) {
			continue
		}
		idle, _ := d.content.Picture(name + coat + art.Idle)
		d.picture(s, name+coat+art.Asleep, frames(art.LargestFrame), asHighAs(idle), cutOut)
	}
	d.music("cry."+s.ID, false)
	return d.content.fold.has(medium{kindPictures, name})
}

// figures covers what a battle shows of a walker.
func (d *demand) figures(s world.Showing) {
	look, size := strings.TrimSuffix(s.Picture, ".sheet"), exactly("a trainer's figure", 64, 64)
	switch front := look + art.Front; s.Kind {
	case "start":
		d.picture(s, look+art.Behind, size, visible, cutOut)
		d.picture(s, front, size, visible, cutOut)
	case "trainers", "towers":
		if d.picture(s, front, size, visible, cutOut) {
			d.picture(s, front+"."+s.ID, size, visible, cutOut)
		}
	}
}

func (d *demand) flat(tile string) shape {
	const cell, tuft = world.CellSize, world.CellSize + 4
	if t := d.content.data.world.Tiles[tile]; t.Wild != "" || t.Cover != "" { // which may hang over its neighbours
		return between("a tile of tall grass", image.Pt(cell, cell), image.Pt(tuft, tuft))
	}
	return exactly("a flat tile", cell, cell)
}

func (d *demand) ground(s world.Showing) {
	for _, view := range art.TileViews()[1:] {
		size := d.flat(s.ID)
		if strings.HasPrefix(view, ".edge") {
			size = exactly("a tile's edge", 24, 24)
		}
		if strings.HasPrefix(view, art.Detail) {
			size = wholeCells
		}
		d.picture(s, s.Picture+view, size)
	}
	for _, pair := range [][2]string{{".edge", ".hole"}, {".hole", ".edge"}} {
		if !d.content.fold.has(medium{kindPictures, s.Picture + pair[1]}) {
			d.picture(s, s.Picture+pair[0], func(*image.RGBA) string { return fmt.Sprintf("is not drawn without %q", plainName(s.Picture)+pair[1]) })
		}
	}
}

// battle adds what battles show and play, and returns what they lack.
func (d *demand) battle() (problems []error) {
	data := &d.content.data.battle
	for _, id := range slices.Sorted(maps.Keys(data.Types)) {
		by := world.Showing{Kind: "types", ID: id}
		d.picture(by, "badge."+id, exactly("a type's badge", 9, 9), visible)
		d.picture(by, d.content.data.attack(id, usualPower).Particles[0].Picture, frames(largestParticle), visible)
	}
	for _, id := range slices.Sorted(maps.Keys(data.Animations)) {
		lacks := func(field, what, kind, name string) {
			reason := fmt.Sprintf("there is no %s %.40q%s", what, name, d.content.fold.suggest(kind, name))
			problems = append(problems, &recordFault{kind: kindAnimations, id: id, field: splitField(field), reason: reason})
		}
		for i, particles := range data.Animations[id].Particles {
			by := world.Showing{Kind: kindAnimations, ID: id, Field: fmt.Sprintf("particles.%d.picture", i+1)}
			if !d.picture(by, particles.Picture, frames(largestParticle), visible) {
				lacks(by.Field, "picture", kindPictures, particles.Picture)
			}
		}
		for i, sound := range data.Animations[id].Sounds {
			if !d.music(sound.Name, false) {
				lacks(fmt.Sprintf("sounds.%d.name", i+1), "sound", kindMusic, sound.Name)
			}
		}
	}
	return problems
}

// largestParticle is the height of the field.
const largestParticle = 136

func sizeOf(picture *image.RGBA) string {
	return fmt.Sprintf("%dx%d", picture.Rect.Dx(), picture.Rect.Dy())
}

func exactly(what string, width, height int) shape {
	return func(picture *image.RGBA) string {
		if picture.Rect.Size() == image.Pt(width, height) {
			return ""
		}
		return fmt.Sprintf("is %s, but %s is %dx%d", sizeOf(picture), what, width, height)
	}
}

func wholeCells(picture *image.RGBA) string {
	if size := picture.Rect.Size(); size.X%world.CellSize != 0 || size.Y%world.CellSize != 0 {
		return fmt.Sprintf("is %s, but a tile's detail is a whole number of 16x16 cells each way", sizeOf(picture))
	}
	return ""
}

func between(what string, least, most image.Point) shape {
	return func(picture *image.RGBA) string {
		switch size := picture.Rect.Size(); {
		case size.X > most.X || size.Y > most.Y:
			return fmt.Sprintf("is %s, but %s is %dx%d at most", sizeOf(picture), what, most.X, most.Y)
		case size.X < least.X || size.Y < least.Y:
			return fmt.Sprintf("is %s, but %s is at least %dx%d", sizeOf(picture), what, max(least.X, 1), max(least.Y, 1))
		}
		return ""
	}
}

func frames(largest int) shape {
	return func(picture *image.RGBA) string {
		switch size := picture.Rect.Size(); {
		case size.Y == 0 || size.X%size.Y != 0:
			return fmt.Sprintf("is %s, which is not a whole number of square frames side by side", sizeOf(picture))
		case size.Y > largest:
			return fmt.Sprintf("is %s, but its frames may be %dx%[2]d at most", sizeOf(picture), largest)
		}
		return ""
	}
}

func asHighAs(idle *image.RGBA) shape {
	return func(picture *image.RGBA) string {
		if picture.Rect.Dy() == idle.Rect.Dy() {
			return ""
		}
		return fmt.Sprintf("is %d high, but the idle strip is %d", picture.Rect.Dy(), idle.Rect.Dy())
	}
}

func hasPixel(picture *image.RGBA, test func(opacity uint8) bool) bool {
	for i := 3; i < len(picture.Pix); i += 4 {
		if test(picture.Pix[i]) {
			return true
		}
	}
	return false
}

func visible(picture *image.RGBA) string {
	if hasPixel(picture, func(opacity uint8) bool { return opacity > 0 }) {
		return ""
	}
	return "is wholly clear"
}

func cutOut(picture *image.RGBA) string {
	if hasPixel(picture, func(opacity uint8) bool { return opacity == 0 }) {
		return ""
	}
	return "has no clear background, so it is drawn as a box"
}
