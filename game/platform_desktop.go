//go:build !js

package game

import (
	"context"
	"image"
	"math"
	"sync/atomic"

	"github.com/hajimehoshi/ebiten/v2"

	"linklings/assets"
)

const (
	// settledAt is the update from which there is time for work that the first frame can do without.
	settledAt  = 10
	wheelNotch = 1
)

func isPlatformKey(string) bool { return false }

// A platform is the desktop that the window is on.
type platform struct {
	open       context.Context
	placer     *placer
	scale      float64 // device pixels to a point
	updates    int
	alerts     int // of the shell's, those dealt with
	fullscreen bool
	exposed    atomic.Bool
}

// newPlatform must be called before the window opens.
func newPlatform(open context.Context, last Placement, remember func(Placement)) *platform {
	ebiten.SetWindowTitle("Linklings")
	ebiten.SetWindowResizingMode(ebiten.WindowResizingModeEnabled)
	ebiten.SetWindowClosingHandled(true)
	p := &platform{open: open, placer: newPlacer(last, remember), scale: 1}
	p.followScale()
	return p
}

// addInput has nothing to add to what Ebitengine reports.
func (*platform) addInput(d Devices) Devices { return d }

// apply does what the tick has asked of the desktop.
func (p *platform) apply(s *Shell) {
	p.updates++
	if p.updates == 1 { // not sooner, or the window would wait for the pictures' index
		if icon, ok := assets.Picture("kindlet.icon"); ok {
			ebiten.SetWindowIcon([]image.Image{icon})
		}
	}
	if p.updates == settledAt {
		go assets.DecodeAll()
		go watchExposure(p.open, func() { p.exposed.Store(true) })
	}
	if p.updates%lookEvery == 0 {
		p.followScale()
		p.placer.look()
	}
	if p.fullscreen != s.settings.Fullscreen {
		p.fullscreen = !p.fullscreen
		ebiten.SetFullscreen(p.fullscreen)
	}
	if p.alerts != s.alerts && !ebiten.IsFocused() {
		ebiten.RequestAttention()
	}
	p.alerts = s.alerts
}

// followScale takes up the monitor's scale, on which the smallest size in points depends.
func (p *platform) followScale() {
	if monitor := ebiten.Monitor(); monitor != nil { // there is none while the last is unplugged
		p.scale = monitor.DeviceScaleFactor()
	}
	smallest := smallestWindow(p.scale)
	if width, _, _, _ := ebiten.WindowSizeLimits(); width != smallest.X && !p.fullscreen {
		ebiten.SetWindowSizeLimits(smallest.X, smallest.Y, -1, -1)
	}
}

func (p *platform) draw(s *Shell, screen *ebiten.Image) {
	if p.exposed.Swap(false) {
		s.painter.screen = nil
	}
	s.Draw(screen)
}

func (p *platform) pixels(width, height float64) image.Point {
	return image.Pt(max(int(math.Round(width*p.scale)), minWindowWidth), max(int(math.Round(height*p.scale)), minWindowHeight))
}

// end is called while the window is still open, and close after.
func (p *platform) end()   { p.placer.noteFinalPlace() }
func (p *platform) close() { p.placer.close() }
