package overworld

import (
	"image"
	"strings"

	"linklings/game"
	"linklings/game/world"
)

const portraitSize = 64

// portraitOf names the picture of whoever speaks a prompt, in its mood if that
// is drawn. It is empty for those who have none.
func portraitOf(f *game.Frame, region *world.Region, p *world.Prompt) string {
	kind, name, _ := strings.Cut(p.Speaker, ".")
	if kind == "trainer" {
		name = strings.TrimSuffix(name, ".name")
		if !f.HasPicture(world.PortraitOf(name, "")) {
			name = region.Data().Trainers[name].Look
		}
	}
	plain, moody := world.PortraitOf(name, ""), world.PortraitOf(name, p.Mood)
	switch {
	case !f.HasPicture(plain):
		return ""
	case f.HasPicture(moody):
		return moody
	}
	return plain
}

// drawPortrait stands a portrait behind the top of the speech box, and returns
// where the name over the box may begin.
func drawPortrait(f *game.Frame, picture string, box image.Rectangle) int {
	const inset, sunk = 4, 2
	left := box.Min.X + inset
	f.DrawWith(picture, left, box.Min.Y+sunk-portraitSize, game.Look{From: image.Rect(0, 0, portraitSize, portraitSize)})
	return left + portraitSize
}
