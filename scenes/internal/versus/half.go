package versus

import (
	"image"
	"slices"

	"linklings/battle"
	"linklings/game"
)

// A half is one player's part of the screen.
type half struct {
	f     *game.Frame
	age   int
	way   int // -1 for the upper, and 1 for the lower
	shift int // downwards, while it comes or goes

	deep, ground, light game.Colour
}

// seam gives the y at which the halves meet.
func seam(x int) int { return middle - (x+slant/2-game.StageWidth/2+100*slant)/slant + 100 }

// band fills what lies between two distances from the seam, over some columns.
func (h half) band(left, right, from, to int, colour game.Colour) {
	for x := left; x < right; {
		next := x + 1
		for next < right && seam(next) == seam(x) {
			next++
		}
		y := seam(x) + h.shift
		h.f.Fill(image.Rect(x, y+h.way*from, next, y+h.way*to), colour)
		x = next
	}
}

func (h half) drawGround() {
	const across = game.StageWidth
	h.band(0, across, 1, game.StageHeight, h.deep)
	for i, alpha := range [...]uint8{70, 110, 255} {
		h.band(0, across, 1, 84-14*i, h.ground.Alpha(alpha))
	}
	// Streaks rush by, each at its own speed, and the way that the team faces.
	for i := range 14 {
		long, distance := 26+i*37%50, 7+i*53%88
		x := (i*131+h.f.Ticks()*(5+i%4))%(across+long) - long
		if h.way < 0 {
			x = across - x - long
		}
		h.band(max(x, 0), min(x+long, across), distance, distance+1, h.light.Alpha(uint8(110-distance)))
	}
	h.band(0, across, 1, 3, h.light)
}

// drawTeam lines the members up from the outer edge, where each runs in after the last.
func (h half) drawTeam(party []battle.Sheet) {
	const size, runTicks, widest = 64, 12, 56
	if len(party) == 0 {
		return
	}
	pitch := min(widest, 190/max(len(party)-1, 1))
	for i, member := range slices.Backward(party) {
		along := (game.StageWidth-size-pitch*(len(party)-1))/2 + pitch*(len(party)-1-i) - 20
		along -= still(game.StageWidth, h.age-namesIn-2*i, runTicks)
		at := image.Pt(along, middle+22+h.shift)
		if h.way < 0 {
			at = image.Pt(game.StageWidth-size-along, 6+h.shift)
		}
		h.drawMember(at, member.Portrait)
	}
}

func (h half) drawMember(at image.Point, who battle.Portrait) {
	f := h.f
	if who.Species == "" {
		centre := at.Add(image.Pt(32, 38))
		drawDiamond(f, centre, 18, 18, game.Ink0)
		drawDiamond(f, centre, 16, 1, h.light)
		f.BigText(centre.X-f.Width("?"), centre.Y-7, 2, h.light, "?")
		return
	}
	picture := f.Figure(who.Species)
	if who.Shiny {
		picture = f.Join(picture, ".shiny")
	}
	f.DrawWith(picture, at.X-2*h.way, at.Y+2, game.Look{Flip: h.way > 0, Cover: h.deep})
	f.DrawWith(picture, at.X, at.Y, game.Look{Flip: h.way > 0})
}

// drawName writes beside the mark, where the slant leaves the most room.
func (h half) drawName(name string) {
	const room, margin = 120, 8
	f := h.f
	place := game.Rect(margin, middle-14+h.shift, room, 14)
	if h.way > 0 {
		place = game.Rect(game.StageWidth-margin-room, middle+1+h.shift, room, 14)
	}
	if 2*f.Width(name) > room {
		f.TextIn(place.Add(image.Pt(1, 1)), game.AlignCentre, game.Ink0, name)
		f.TextIn(place, game.AlignCentre, game.Snow4, name)
		return
	}
	outlined(f, place.Min.X+(room-2*f.Width(name))/2, place.Min.Y+3*h.way, 2, game.Snow4, name)
}
