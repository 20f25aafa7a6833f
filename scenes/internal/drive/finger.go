package drive

import (
	"flag"
	"fmt"
	"image"

	"linklings/game"
)

var phoneShots = flag.Bool("phone-shots", false, "also save what OnPhones checks, in .build/shots")

// Phone has the player use a finger alone, in a browser of some size in points.
func Phone(w, h int) Option {
	return func(p *Player) {
		p.finger, p.pad = true, false
		p.Turn(w, h)
	}
}

// Turn gives a phone another size in points.
func (p *Player) Turn(w, h int) {
	const density = 3
	p.devices.Handheld, p.devices.HasTextBox, p.devices.Density = true, true, density
	p.Resize(w*density, h*density)
}

// OnPhones checks the screen's layout as [Player.Shot] does, on a phone held either way.
func (p *Player) OnPhones(name string) {
	p.t.Helper()
	before := p.devices
	for way, size := range map[string]image.Point{"upright": {390, 844}, "sideways": {844, 390}} {
		p.Turn(size.X, size.Y)
		// A touch that presses nothing, so that the hints are for a finger.
		p.touch(game.Touch{Down: true, At: p.devices.Window})
		p.touch(game.Touch{Lost: true})
		p.checkLayout()
		if *phoneShots {
			p.save(name+"-"+way, p.shell.Screenshot())
		}
	}
	p.devices = before
	p.Tick(3)
}

func (p *Player) touch(touch game.Touch) {
	p.devices.Touch = touch
	p.Tick(1)
}

// TapAt taps a pixel of the window, whatever is there.
func (p *Player) TapAt(spot image.Point) {
	p.t.Helper()
	p.awaitErrand()
	p.touch(game.Touch{Down: true, At: spot})
	p.touch(game.Touch{At: spot})
	p.settle()
}

// Drag moves a finger between two pixels of the window, and holds it still before lifting it.
func (p *Player) Drag(from, to image.Point) {
	p.t.Helper()
	const steps, stillTicks = 4, 40
	p.awaitErrand()
	for step := range steps + 1 {
		p.touch(game.Touch{Down: true, At: from.Add(to.Sub(from).Mul(step).Div(steps))})
	}
	p.Tick(stillTicks)
	p.touch(game.Touch{At: to})
	p.settle()
}

// bringIntoSight drags a control's column until all of it shows.
func (p *Player) bringIntoSight(label string) (c game.ShownControl) {
	p.t.Helper()
	p.Until(fmt.Sprintf("%q is in sight", label), func() (ok bool) {
		c, ok = p.find(label)
		if !ok || c.Seen == c.Rect {
			return ok
		}
		from := c.ColumnPlace.Min.Add(c.ColumnPlace.Size().Div(2))
		way := image.Pt(0, c.ColumnPlace.Dy()/3)
		if c.Below {
			way.Y = -way.Y
		}
		p.Drag(from, from.Add(way))
		return false
	})
	return c
}

// tapControl pauses first, as someone who aims does.
func (p *Player) tapControl(label string) {
	p.t.Helper()
	const pause = 50
	p.Tick(pause)
	p.TapAt(p.bringIntoSight(label).Centre)
}

// tapAction taps an action's button on the bar, or else the middle of the screen for Confirm.
func (p *Player) tapAction(a game.Action) {
	p.t.Helper()
	spot, ok := p.devices.Window.Div(2), a == game.Confirm
	p.Until(a.String()+" is on the bar", func() bool {
		if !ok {
			spot, ok = p.Screen().Bar[a]
		}
		return ok
	})
	p.TapAt(spot)
}

// typeInBox replaces the text of the browser's box and accepts it.
func (p *Player) typeInBox(text string) {
	p.t.Helper()
	p.Until("a text box is open", func() bool { return !p.Screen().Box.Place.Empty() })
	p.devices.BoxEdit = game.BoxEdit{Changed: true, Text: text, Accepted: true}
	p.Tick(1)
	p.settle()
}
