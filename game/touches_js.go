package game

import (
	"image"
	"syscall/js"

	"linklings/game/internal/dom"
)

// A touchReader follows the first finger. Ebitengine reports only the fingers
// that are down at a frame, and so loses a quick tap.
type touchReader struct {
	inUse  bool    // the device is a phone or a tablet, or its screen has been touched
	queue  []Touch // that no tick has seen
	last   Touch
	finger js.Value // its identifier; undefined if none is down
	moving bool     // the end of the queue is a move, which a later one may replace
}

func (r *touchReader) listen(canvas js.Value, scale float64) {
	r.inUse = js.Global().Call("matchMedia", "(pointer: coarse)").Get("matches").Bool()
	dom.Listen(canvas, func(event js.Value) {
		kind, changed := event.Get("type").String(), event.Get("changedTouches")
		if kind == "touchstart" && event.Get("targetTouches").Length() == changed.Length() {
			r.finger = changed.Index(0).Get("identifier")
		}
		for i := range changed.Length() {
			if touch := changed.Index(i); touch.Get("identifier").Equal(r.finger) {
				r.add(kind, image.Pt(int(touch.Get("clientX").Float()*scale), int(touch.Get("clientY").Float()*scale)))
			}
		}
	}, "touchstart", "touchmove", "touchend", "touchcancel")
}

func (r *touchReader) add(kind string, at image.Point) {
	moved := kind == "touchmove"
	if moved && r.moving && len(r.queue) > 0 {
		r.queue = r.queue[:len(r.queue)-1]
	}
	touch := Touch{Down: moved || kind == "touchstart", At: at, Lost: kind == "touchcancel"}
	r.queue, r.moving = append(r.queue, touch), moved
	if !touch.Down {
		r.finger = js.Undefined()
	}
}

// lifted reports that a finger has been down, and is not now.
func (r *touchReader) lifted() bool { return !r.last.Down && r.last != Touch{} }

// next gives one change a tick.
func (r *touchReader) next() Touch {
	// A laptop's layout changes only after the tap, not under the finger.
	r.inUse = r.inUse || r.lifted()
	if len(r.queue) > 0 {
		r.last, r.queue = r.queue[0], r.queue[1:]
	}
	return r.last
}
