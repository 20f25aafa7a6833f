package drive

import (
	"runtime"
	"time"

	"github.com/hajimehoshi/ebiten/v2"
)

// Frames ticks and draws n frames as the window would, and returns the mean
// time and allocations of one. The graphics card's work is not counted.
func (p *Player) Frames(n int) (each time.Duration, allocations float64) {
	const batch = 30
	screen := ebiten.NewImage(p.devices.Window.X, p.devices.Window.Y)
	defer screen.Deallocate()
	pixels := make([]byte, 4*p.devices.Window.X*p.devices.Window.Y)
	var before, after runtime.MemStats
	var mallocs uint64
	for range n / batch {
		runtime.ReadMemStats(&before)
		start := time.Now()
		for range batch {
			p.tick()
			p.shell.Draw(screen)
		}
		each += time.Since(start)
		runtime.ReadMemStats(&after)
		mallocs += after.Mallocs - before.Mallocs
		screen.ReadPixels(pixels) // has the queued drawing done
	}
	n = n / batch * batch
	return each / time.Duration(n), float64(mallocs) / float64(n)
}
