package game

import (
	"context"
	"image"
	"syscall/js"
	"time"

	"github.com/hajimehoshi/ebiten/v2"

	"linklings/game/internal/dom"
)

// wheelNotch is in points, as a browser reports the wheel.
const wheelNotch = 50

// isPlatformKey reports a key that is left to the browser: Tab, and F1 and the like.
func isPlatformKey(key string) bool {
	return key == "Tab" || len(key) > 1 && key[0] == 'F' && key[1] >= '1' && key[1] <= '9'
}

// A platform is the browser's page.
type platform struct {
	scale      float64 // device pixels to a point
	touches    touchReader
	box        textBoxElement
	fullscreen bool
	pressed    bool // the player has pressed something, before which a page may not fill the screen
	stillTicks int
	stirred    chan struct{} // by any input
	pads       []ebiten.GamepadID
}

// newPlatform has no window to place.
func newPlatform(context.Context, Placement, func(Placement)) *platform {
	p := &platform{scale: ebiten.Monitor().DeviceScaleFactor(), stirred: make(chan struct{}, 1)}
	canvas := dom.Document().Call("querySelector", "canvas")
	// At a fractional density the canvas is part of a pixel short of its place, and would be blurred to fit.
	canvas.Get("style").Set("imageRendering", "pixelated")
	p.touches.listen(canvas, p.scale)
	p.box = textBoxElement{canvas: canvas, scale: p.scale}
	dom.Listen(js.Global(), func(event js.Value) {
		if event.Get("target").Equal(canvas) && isForBrowser(event) {
			event.Call("stopPropagation") // Ebitengine cancels every event that reaches it
		}
	}, "keydown", "wheel")
	dom.Listen(js.Global(), func(js.Value) {
		select {
		case p.stirred <- struct{}{}:
		default:
		}
	}, "keydown", "mousedown", "mousemove", "wheel", "touchstart", "touchmove", "touchend", "input", "resize", "drop")
	return p
}

// isForBrowser reports a key or a turn of the wheel that reloads, zooms, leaves the game and so on.
func isForBrowser(event js.Value) bool {
	if event.Get("type").String() == "wheel" {
		return event.Get("ctrlKey").Bool()
	}
	key := event.Get("key").String()
	modified := event.Get("ctrlKey").Bool() || event.Get("metaKey").Bool() || event.Get("altKey").Bool() && key != "Alt" && key != "Enter"
	return isPlatformKey(key) || modified
}

func (p *platform) addInput(d Devices) Devices {
	d.Touch = p.touches.next()
	p.pressed = p.pressed || d.Clicked || len(d.Pressed) > 0 || p.touches.lifted()
	d.Handheld = p.touches.inUse || d.Window.X < minWindowWidth || d.Window.Y < minWindowHeight
	d.Density, d.HasTextBox, d.BoxEdit = p.scale, true, p.box.takeEdit()
	return d
}

// apply does what the tick has asked of the page.
func (p *platform) apply(s *Shell) {
	p.box.show(s.shown.box)
	if p.fullscreen != s.settings.Fullscreen && p.pressed {
		p.fullscreen = !p.fullscreen
		go setFullscreen(p.fullscreen)
	}
	p.stillTicks++
	if !s.canRest() {
		p.stillTicks = 0
	}
}

// setFullscreen takes the whole page, as Ebitengine's would leave out the text box.
func setFullscreen(on bool) {
	page := dom.Document()
	switch {
	case !page.Get("fullscreenEnabled").Truthy() || on == page.Get("fullscreenElement").Truthy():
	case on:
		_, _ = dom.Await(page.Get("documentElement").Call("requestFullscreen")) // if it is refused, the game stays as it is
	default:
		page.Call("exitFullscreen")
	}
}

// draw also spares a phone's battery: once nothing has happened for a while, it
// holds back the next frame until there is input or it is time to look at the network.
func (p *platform) draw(s *Shell, screen *ebiten.Image) {
	const restAfter, rest = 20, 125 * time.Millisecond
	painted := s.Draw(screen)
	_, stirred := Poll(p.stirred)
	p.pads = ebiten.AppendGamepadIDs(p.pads[:0]) // which send no events
	if painted || stirred || len(p.pads) > 0 {
		p.stillTicks = 0
	}
	if p.stillTicks < restAfter || dom.Document().Get("hidden").Bool() { // where a timer may take a minute
		return
	}
	select {
	case <-p.stirred:
		p.stillTicks = 0
	case <-time.After(rest):
	}
}

// pixels rounds down, as Ebitengine does for the canvas.
func (p *platform) pixels(width, height float64) image.Point {
	return image.Pt(max(int(width*p.scale), 1), max(int(height*p.scale), 1))
}

func (*platform) end()     {}
func (p *platform) close() { p.box.show(TextBox{}) }

// canRest reports that nothing is counting ticks: a stage, a toast, a task or a press.
func (s *Shell) canRest() bool {
	return s.shown.view.size.Y != StageHeight && !s.unsettled && s.leaving.done == nil && len(s.toasts) == 0 && !s.top().tasks.Busy() &&
		len(s.input.Held) == 0 && !s.input.Touch.Down && s.input.aim.idle > aimPause
}
