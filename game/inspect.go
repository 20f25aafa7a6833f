package game

import (
	"image"
	"strings"

	"github.com/hajimehoshi/ebiten/v2"
)

// A Screen is what a shell shows, for a test to read.
type Screen struct {
	Texts    []string       // every piece of text in sight, in drawing order
	Controls []ShownControl // of the top scene
	Missing  []string       // pictures and text that were asked for and do not exist
	Settled  bool           // Texts and Controls are of the same, whole tick
	Busy     bool           // the top scene has unfinished tasks
	Typed    string         // in the open entry
	Alerts   int            // how often [Frame.Alert] has been called
	Top      Scene
}

// A ShownControl is a control and where it is.
type ShownControl struct {
	Label            string
	Rect, Seen       image.Rectangle // Seen is the part that is not scrolled or cut away
	Centre           image.Point     // of Seen, in window pixels
	Focused, Enabled bool
	Column           string // the name of the column that scrolls it, if any
}

// Inspect describes the last tick.
func (s *Shell) Inspect() Screen {
	screen := Screen{Texts: strings.Split(strings.TrimSuffix(string(s.shown.texts), textEnd), textEnd), Missing: s.missing, Alerts: s.alerts, Settled: !s.unsettled && s.ticks > 0}
	if len(s.stack) == 0 || !screen.Settled {
		return screen
	}
	top := s.top()
	screen.Top, screen.Busy = top.scene, top.tasks.Busy()
	if entry, ok := top.scene.(*entryScene); ok {
		screen.Typed = entry.Text
	}
	for _, c := range top.focus.controls {
		column := ""
		if c.region != nil {
			column = c.region.name
		}
		centre := s.shown.view.toWindow(c.seen.Min.Add(c.seen.Max).Div(2))
		screen.Controls = append(screen.Controls,
			ShownControl{c.label, c.rect, c.seen, centre, c.controlID == top.focus.current.controlID, c.enabled, column})
	}
	return screen
}

// Await returns once the clipboard, a drop and the scenes that have left are all dealt with.
func (s *Shell) Await() { s.ownWork.Wait() }

// Screenshot paints the last tick as the window would. Ebitengine must be running.
func (s *Shell) Screenshot() *image.RGBA {
	shot := image.NewRGBA(image.Rectangle{Max: s.input.Window})
	screen := ebiten.NewImageWithOptions(shot.Rect, &ebiten.NewImageOptions{Unmanaged: true})
	defer screen.Deallocate()
	s.Draw(screen)
	screen.ReadPixels(shot.Pix)
	return shot
}
