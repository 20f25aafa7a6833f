package overworld

import (
	"image"

	"linklings/assets/art"
	"linklings/battle"
	"linklings/game"
)

const line = 11 // between lines of a table

// fullScreen is embedded by the menus that cover the map.
type fullScreen struct{}

func (fullScreen) Surface() game.Surface { return game.Stage }

// page draws a menu's ground and title, has body fill the rest, and leaves on Back.
func page(f *game.Frame, title, note string, body func(r image.Rectangle)) {
	f.Fill(f.Bounds(), game.Ink1)
	head, rest := game.CutTop(f.Bounds(), 18)
	f.Fill(head, game.Ink0)
	head = game.Rect(7, 1, game.StageWidth-12, 16)
	back := f.T("world.back")
	hint, head := game.CutRight(head, f.Width(back)+f.Width(f.ButtonFor(game.Back))+16)
	f.Hint(hint.Add(image.Pt(0, 1)), game.Back, back)
	right, head := game.CutRight(head, f.Width(note)+8)
	f.TextIn(right, game.AlignLeft, game.Snow3, note)
	f.TextIn(head, game.AlignLeft, game.Gold3, title)
	body(rest.Inset(4))
	if f.Pressed(game.Back) {
		f.Sound("ui.back")
		f.Pop()
	}
}

// tabs draws a row of tabs that left, right and the shoulder buttons turn.
func tabs(f *game.Frame, r image.Rectangle, open *int, labels ...string) {
	turn := pressed(f, game.Right, game.NextTab) - pressed(f, game.Left, game.PreviousTab)
	if turn != 0 {
		*open = (*open + turn + len(labels)) % len(labels)
		f.Sound("ui.move")
		f.ResetFocus()
	}
	f.DrawWith("arrow", r.Min.X+1, r.Min.Y+4, game.Look{Flip: true, Cover: game.Gold3})
	f.DrawWith("arrow", r.Max.X-5, r.Min.Y+4, game.Look{Cover: game.Gold3})
	r.Min.X, r.Max.X = r.Min.X+8, r.Max.X-8
	for i, label := range labels {
		cell, box, ink := game.Cell(r, len(labels), 1, 2, i), "tab", game.Ink4
		if i == *open {
			box, ink = "tab.open", game.Ink0
		}
		f.Box(box, cell)
		f.TextIn(cell, game.AlignCentre, ink, label)
	}
}

// pressed counts how many of the actions fire on this tick.
func pressed(f *game.Frame, actions ...game.Action) int {
	n := 0
	for _, a := range actions {
		if f.Repeated(a) {
			n++
		}
	}
	return n
}

// choice is one row of a menu of actions.
type choice struct {
	label string
	do    func(*game.Frame)
}

func offer(f *game.Frame, title string, choices ...choice) {
	var labels []string
	for _, c := range choices {
		labels = append(labels, c.label)
	}
	f.Push(game.Pick(title, append(labels, f.T("shell.cancel")), func(f *game.Frame, i int) {
		if i < len(choices) {
			choices[i].do(f)
		}
	}))
}

// allowed reports whether the rules allowed something, and tells the player if not.
func (s *Scene) allowed(f *game.Frame, err error) bool {
	if err != nil {
		f.Sound("ui.refuse")
		f.Toast(f.Explain(err))
		return false
	}
	s.dirty = true
	s.deeds++
	for _, sound := range s.game.Sounds() {
		f.Sound(sound)
	}
	return true
}

func drawCentred(f *game.Frame, r image.Rectangle, picture string, look game.Look) {
	size := f.Picture(picture).Rect.Size()
	at := game.Centred(r, size.X, size.Y).Min
	f.DrawWith(picture, at.X, at.Y, look)
}

// picture names a creature's own picture; view is "" or ".icon".
func (s *Scene) picture(c battle.Creature, view string) string {
	key := creatureView{c.Species, view, s.content.Rules.Shiny(c)}
	name, known := s.pictures[key]
	if !known {
		name = art.Figure(s.content.Picture, c.Species) + view
		if key.shiny {
			name += ".shiny"
		}
		s.pictures[key] = name
	}
	return name
}

type creatureView struct {
	species, view string
	shiny         bool
}

// drawType draws a type's badge and some words at the left of r, and returns the rest.
func drawType(f *game.Frame, r image.Rectangle, ink game.Colour, typeID, words string) image.Rectangle {
	badge, r := game.CutLeft(r, 12)
	if f.HasPicture("badge." + typeID) {
		f.Draw("badge."+typeID, badge.Min.X, badge.Min.Y+(badge.Dy()-9)/2)
	}
	f.TextIn(r, game.AlignLeft, ink, words)
	_, r = game.CutLeft(r, f.Width(words)+5)
	return r
}
