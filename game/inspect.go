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
	Box      TextBox
	Surface  image.Rectangle        // in window pixels
	Bar      map[Action]image.Point // the buttons of a handheld's bar, in window pixels
}

// A ShownControl is a control and where it is.
type ShownControl struct {
	Label            string
	Rect, Seen       image.Rectangle // Seen is the part that is not scrolled or cut away
	Centre           image.Point     // of Seen, or of its copy on a handheld's deck, in window pixels
	Focused, Enabled bool
	Below            bool            // it ends below its column
	ColumnPlace      image.Rectangle // in window pixels
	Column           string          // the name of the column that scrolls it, if any
}

// Toasts gives the lines that are up.
func (s *Shell) Toasts() (lines []string) {
	for _, t := range s.toasts {
		lines = append(lines, t.text)
	}
	return lines
}

// Inspect describes the last tick.
func (s *Shell) Inspect() Screen {
	screen := Screen{Texts: strings.Split(strings.TrimSuffix(string(s.shown.texts), textEnd), textEnd), Missing: s.missing, Alerts: s.alerts, Settled: !s.unsettled && s.ticks > 0}
	if v := s.shown.view; !v.canvas.Empty() {
		screen.Surface = v.rectToWindow(image.Rectangle{Max: v.size})
	}
	if len(s.stack) == 0 || !screen.Settled {
		return screen
	}
	top := s.top()
	screen.Top, screen.Busy = top.scene, top.tasks.Busy()
	if entry, ok := top.scene.(*entryScene); ok {
		screen.Typed = entry.Text
	}
	screen.Box, screen.Bar = s.shown.box, map[Action]image.Point{}
	for _, button := range s.handheld.shortcuts {
		if button.onBar {
			screen.Bar[button.action] = s.shown.view.toWindow(middle(button.rect))
		}
	}
	for _, c := range top.focus.controls {
		screen.Controls = append(screen.Controls, s.describe(c))
	}
	return screen
}

func (s *Shell) describe(c control) ShownControl {
	v := s.shown.view
	shown := ShownControl{
		Label: c.label, Rect: c.rect, Seen: c.seen, Centre: v.toWindow(middle(c.seen)),
		Focused: c.controlID == s.top().focus.current.controlID, Enabled: c.enabled,
	}
	if c.region != nil {
		shown.Column, shown.ColumnPlace = c.region.name, v.rectToWindow(c.region.view)
		shown.Below = c.rect.Max.Y > c.region.view.Max.Y
	}
	for _, button := range s.handheld.shortcuts {
		if !button.onBar && button.target == middle(c.seen) {
			shown.Centre = v.toWindow(middle(button.rect))
		}
	}
	return shown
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

// AwaitAbandoned returns once the tasks of the scenes that have left are over. A real
// game ends without waiting, but a test's folder must not be written to as it is deleted.
func (s *Shell) AwaitAbandoned() { s.abandoned.Wait() }
