package game

import (
	"context"
	"image"
	"sync"

	"github.com/hajimehoshi/ebiten/v2"

	"linklings/assets"
)

// Run opens the window and plays until the last scene is gone. prepare runs on
// another goroutine while the window opens, since both take a while.
func Run(prepare func() (Config, error)) error {
	open, stop := context.WithCancel(context.Background())
	defer stop()
	w := &window{prepare: sync.OnceValues(prepare), speaker: newSpeaker(open), scale: 1}
	go w.prepare() //nolint:errcheck // the first Update takes the result
	defer w.close()
	ebiten.SetWindowTitle("Linklings")
	if icon, ok := assets.Picture("kindlet.icon"); ok {
		ebiten.SetWindowIcon([]image.Image{icon})
	}
	ebiten.SetWindowSize(1280, 720)
	ebiten.SetWindowSizeLimits(minWindowWidth, minWindowHeight, -1, -1)
	ebiten.SetWindowResizingMode(ebiten.WindowResizingModeEnabled)
	ebiten.SetWindowClosingHandled(true)
	ebiten.SetScreenClearedEveryFrame(false)
	return ebiten.RunGameWithOptions(w, &ebiten.RunGameOptions{X11ClassName: "Linklings", X11InstanceName: "linklings"})
}

// decodeAt is the tick from which there is time to get the rest of the art ready.
const decodeAt = 10

// window is the ebiten.Game around a shell.
type window struct {
	prepare    func() (Config, error)
	shell      *Shell // nil until the first Update
	speaker    *speaker
	devices    deviceReader
	size       image.Point
	scale      float64 // device pixels to a point
	layouts    int
	fullscreen bool
	decode     sync.Once
}

func (w *window) close() {
	_, _ = w.prepare() // waits for it, even if the window never opened
	if w.shell != nil {
		w.shell.Close()
	}
}

func (w *window) Update() error {
	if w.shell == nil {
		config, err := w.prepare()
		if err != nil {
			return err
		}
		w.shell = NewShell(config)
		w.shell.Tick(Devices{Window: w.size}) // a scene's first tick is never shown
	}
	if !w.shell.Tick(w.devices.read(w.size)) {
		return ebiten.Termination
	}
	if w.shell.ticks == decodeAt {
		w.decode.Do(func() { go assets.DecodeAll() })
	}
	w.speaker.obey(&w.shell.sound, w.shell.settings)
	if w.fullscreen != w.shell.settings.Fullscreen {
		w.fullscreen = !w.fullscreen
		ebiten.SetFullscreen(w.fullscreen)
	}
	return nil
}

func (w *window) Draw(screen *ebiten.Image) { w.shell.Draw(screen) }

// Layout asks for device pixels, so that whole-number scales stay sharp on dense displays.
func (w *window) Layout(width, height int) (int, int) {
	const every = 30 // frames, as asking is a round trip to the display
	if w.layouts++; w.layouts%every == 1 {
		if monitor := ebiten.Monitor(); monitor != nil { // there is none while the last is unplugged
			w.scale = monitor.DeviceScaleFactor()
		}
	}
	w.size = image.Pt(max(int(float64(width)*w.scale), minWindowWidth), max(int(float64(height)*w.scale), minWindowHeight))
	return w.size.X, w.size.Y
}
