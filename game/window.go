package game

import (
	"context"
	"image"
	"math"
	"sync"
	"sync/atomic"

	"github.com/hajimehoshi/ebiten/v2"

	"linklings/assets"
)

// Run opens the window where it last was, and plays until the last scene is
// gone. prepare runs on another goroutine while the window opens, since both
// take a while. remember is called, off the frame, when the window has moved.
func Run(last Placement, remember func(Placement), prepare func() (Config, error)) error {
	open, stop := context.WithCancel(context.Background())
	defer stop()
	w := &window{open: open, prepare: sync.OnceValues(prepare), speaker: newSpeaker(open), devices: newDeviceReader(), scale: 1}
	go w.prepare() //nolint:errcheck // the first Update takes the result
	ebiten.SetWindowTitle("Linklings")
	if icon, ok := assets.Picture("kindlet.icon"); ok {
		ebiten.SetWindowIcon([]image.Image{icon})
	}
	ebiten.SetWindowResizingMode(ebiten.WindowResizingModeEnabled)
	ebiten.SetWindowClosingHandled(true)
	ebiten.SetScreenClearedEveryFrame(false)
	w.placer = newPlacer(last, remember)
	w.followScale()
	defer w.close()
	return ebiten.RunGameWithOptions(w, &ebiten.RunGameOptions{X11ClassName: "Linklings", X11InstanceName: "linklings"})
}

const (
	// settledAt is the update from which there is time for work that the first frame can do without.
	settledAt = 10
	// lookEvery is the updates between looks at the monitor and the window's
	// place, as each is a round trip to the display.
	lookEvery = 30
)

// window is the ebiten.Game around a shell.
type window struct {
	open       context.Context
	prepare    func() (Config, error)
	shell      *Shell // nil until the first Update
	speaker    *speaker
	devices    *deviceReader
	placer     *placer
	size       image.Point
	scale      float64 // device pixels to a point
	updates    int
	alerts     int // of the shell's, those dealt with
	fullscreen bool
	exposed    atomic.Bool
}

func (w *window) close() {
	_, _ = w.prepare() // waits for it, even if the window never opened
	if w.shell != nil {
		w.shell.Close()
	}
	w.placer.close()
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
		w.placer.noteFinalPlace()
		return ebiten.Termination
	}
	w.updates++
	if w.updates == settledAt {
		go assets.DecodeAll()
		go watchExposure(w.open, func() { w.exposed.Store(true) })
	}
	if w.updates%lookEvery == 0 {
		w.followScale()
		w.placer.look()
	}
	w.apply()
	return nil
}

// apply does what the tick has asked of the sound device and the desktop.
func (w *window) apply() {
	w.speaker.apply(&w.shell.sound, w.shell.settings)
	if w.fullscreen != w.shell.settings.Fullscreen {
		w.fullscreen = !w.fullscreen
		ebiten.SetFullscreen(w.fullscreen)
	}
	if w.alerts != w.shell.alerts && !ebiten.IsFocused() {
		ebiten.RequestAttention()
	}
	w.alerts = w.shell.alerts
}

// followScale takes up the monitor's scale, on which the smallest size in points depends.
func (w *window) followScale() {
	if monitor := ebiten.Monitor(); monitor != nil { // there is none while the last is unplugged
		w.scale = monitor.DeviceScaleFactor()
	}
	smallest := smallestWindow(w.scale)
	if width, _, _, _ := ebiten.WindowSizeLimits(); width != smallest.X && !w.fullscreen {
		ebiten.SetWindowSizeLimits(smallest.X, smallest.Y, -1, -1)
	}
}

func (w *window) Draw(screen *ebiten.Image) {
	if w.exposed.Swap(false) {
		w.shell.painter.screen = nil
	}
	w.shell.Draw(screen)
}

// LayoutF asks for device pixels, so that whole-number scales stay sharp on dense displays.
func (w *window) LayoutF(width, height float64) (float64, float64) {
	w.size = image.Pt(max(int(math.Round(width*w.scale)), minWindowWidth), max(int(math.Round(height*w.scale)), minWindowHeight))
	return float64(w.size.X), float64(w.size.Y)
}

// Layout is never called on a game that has LayoutF.
func (w *window) Layout(int, int) (int, int) { return w.size.X, w.size.Y }
