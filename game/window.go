package game

import (
	"context"
	"image"
	"sync"

	"github.com/hajimehoshi/ebiten/v2"
)

// Run opens the window where it last was, and plays until the last scene is
// gone. prepare runs on another goroutine while the window opens, since both
// take a while. remember is called, off the frame, when the window has moved.
func Run(last Placement, remember func(Placement), prepare func() (Config, error)) error {
	open, stop := context.WithCancel(context.Background())
	defer stop()
	w := &window{prepare: sync.OnceValues(prepare), speaker: newSpeaker(open), devices: newDeviceReader()}
	go w.prepare() //nolint:errcheck // the first Update takes the result
	ebiten.SetScreenClearedEveryFrame(false)
	w.platform = newPlatform(open, last, remember)
	defer w.close()
	return ebiten.RunGameWithOptions(w, &ebiten.RunGameOptions{X11ClassName: "Linklings", X11InstanceName: "linklings"})
}

// lookEvery is the updates between looks at the monitor, the keyboard's layout
// and the window's place, as each is a round trip to the display.
const lookEvery = 30

// window is the ebiten.Game around a shell.
type window struct {
	prepare  func() (Config, error)
	shell    *Shell // nil until the first Update
	speaker  *speaker
	devices  *deviceReader
	platform *platform // the desktop or the browser
	size     image.Point
}

func (w *window) close() {
	_, _ = w.prepare() // waits for it, even if the window never opened
	if w.shell != nil {
		w.shell.Close()
	}
	w.platform.close()
}

func (w *window) Update() error {
	if w.shell == nil {
		config, err := w.prepare()
		if err != nil {
			return err
		}
		w.shell = NewShell(config)
		w.shell.Tick(w.platform.addInput(Devices{Window: w.size})) // a scene's first tick is never shown
	}
	if !w.shell.Tick(w.platform.addInput(w.devices.read(w.size))) {
		w.platform.end()
		return ebiten.Termination
	}
	w.speaker.apply(&w.shell.sound, w.shell.settings)
	w.platform.apply(w.shell)
	return nil
}

func (w *window) Draw(screen *ebiten.Image) { w.platform.draw(w.shell, screen) }

// LayoutF asks for device pixels, so that whole-number scales stay sharp on dense displays.
func (w *window) LayoutF(width, height float64) (float64, float64) {
	w.size = w.platform.pixels(width, height)
	return float64(w.size.X), float64(w.size.Y)
}

// Layout is never called on a game that has LayoutF.
func (w *window) Layout(int, int) (int, int) { return w.size.X, w.size.Y }
