package drive

import (
	"image"
	"runtime"
	"testing"
	"time"

	"github.com/hajimehoshi/ebiten/v2"

	"linklings/assets"
)

// A Cost is what some frames took in our Update and Draw, without the graphics driver's work.
type Cost struct {
	Frames         int
	Total, Slowest time.Duration
	Allocations    uint64
}

// Measure draws each tick of some play as the window would, and gives the cost.
func (p *Player) Measure(play func()) Cost {
	assets.DecodeAll() // as a real game has by now
	if p.screen == nil {
		p.screen = ebiten.NewImageWithOptions(image.Rectangle{Max: p.devices.Window}, &ebiten.NewImageOptions{Unmanaged: true})
	}
	p.cost = &Cost{}
	defer func() { p.cost = nil }()
	play()
	return *p.cost
}

func (p *Player) measuredTick() (running bool) {
	var before, after runtime.MemStats
	runtime.ReadMemStats(&before)
	start := time.Now()
	running = p.shell.Tick(p.devices)
	p.shell.Draw(p.screen)
	took := time.Since(start)
	runtime.ReadMemStats(&after)
	p.screen.At(0, 0) // has the queued drawing done
	c := p.cost
	*c = Cost{c.Frames + 1, c.Total + took, max(c.Slowest, took), c.Allocations + after.Mallocs - before.Mallocs}
	return running
}

// Report gives the mean frame as a benchmark's result.
func (c Cost) Report(b *testing.B) {
	each := c.Total / time.Duration(c.Frames)
	b.ReportMetric(float64(each), "ns/op")
	b.ReportMetric(each.Seconds()*60, "of-a-frame")
	b.ReportMetric(float64(c.Allocations)/float64(c.Frames), "allocs/frame")
}

// Run holds down some buttons in turn, each for some ticks, and makes no garbage itself.
func (p *Player) Run(ticks int, buttons ...string) {
	for i := range buttons {
		p.devices.Held = buttons[i : i+1]
		p.Tick(ticks)
	}
	p.devices.Held = nil
}
