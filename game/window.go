package game

import (
	"image"

	"github.com/hajimehoshi/ebiten/v2"
)

// Run opens the window and plays until the last scene is gone.
func Run(config Config) error {
	w := &window{shell: NewShell(config), speaker: newSpeaker()}
	defer w.shell.Close()
	ebiten.SetWindowTitle(config.Skin.content.Text("shell.title"))
	if icon, ok := config.Skin.content.Picture("kindlet.icon"); ok {
		ebiten.SetWindowIcon([]image.Image{icon})
	}
	ebiten.SetWindowSize(1280, 720)
	ebiten.SetWindowSizeLimits(minWindowWidth, minWindowHeight, -1, -1)
	ebiten.SetWindowResizingMode(ebiten.WindowResizingModeEnabled)
	ebiten.SetWindowClosingHandled(true)
	ebiten.SetScreenClearedEveryFrame(false)
	return ebiten.RunGameWithOptions(w, &ebiten.RunGameOptions{X11ClassName: "Linklings", X11InstanceName: "linklings"})
}

// window is the ebiten.Game around a shell.
type window struct {
	shell      *Shell
	speaker    *speaker
	devices    deviceReader
	size       image.Point
	fullscreen bool
}

func (w *window) Update() error {
	if !w.shell.Tick(w.devices.read(w.size)) {
		return ebiten.Termination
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
	scale := ebiten.Monitor().DeviceScaleFactor()
	w.size = image.Pt(max(int(float64(width)*scale), minWindowWidth), max(int(float64(height)*scale), minWindowHeight))
	return w.size.X, w.size.Y
}
