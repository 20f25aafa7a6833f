//go:build !js

package game

import (
	"image"
	"slices"
	"sync"

	"github.com/hajimehoshi/ebiten/v2"
)

// A placer puts the window where it last was, and has it remembered as it moves.
type placer struct {
	seen, settled Placement // at the last look, and at the last two that agreed
	told          Placement
	changes       chan Placement
	remembering   sync.WaitGroup
}

// newPlacer must be called before the window opens.
func newPlacer(last Placement, remember func(Placement)) *placer {
	opening := last
	if all := ebiten.AppendMonitors(nil); len(all) > 0 { // with none, the window will fail to open and say why
		var monitors []monitor
		for _, m := range all {
			monitors = append(monitors, monitor{m.Name(), image.Pt(m.Size()), m.DeviceScaleFactor()})
		}
		opening = place(last, monitors, max(0, slices.Index(all, ebiten.Monitor())))
		ebiten.SetMonitor(all[opening.MonitorNumber])
		ebiten.SetWindowSize(opening.Width, opening.Height)
		ebiten.SetWindowPosition(opening.X, opening.Y)
	}
	if opening.Maximised {
		ebiten.MaximizeWindow()
	}
	p := &placer{settled: opening, told: opening, changes: make(chan Placement, 1)}
	p.remembering.Go(func() {
		for change := range p.changes {
			remember(change)
		}
	})
	return p
}

// look notes where the window is. A place counts once the window has stayed
// there for two looks, and so not while it is dragged or on its way to full screen.
func (p *placer) look() {
	before := p.seen
	p.seen = p.current()
	if p.seen == before {
		p.settled = p.seen
	}
	if p.settled != p.told {
		select {
		case p.changes <- p.settled:
			p.told = p.settled
		default:
		}
	}
}

// noteFinalPlace notes where the window is as the game ends.
func (p *placer) noteFinalPlace() { p.settled = p.current() }

func (p *placer) current() Placement {
	now, m := p.settled, ebiten.Monitor()
	if m == nil || ebiten.IsFullscreen() || ebiten.IsWindowMinimized() {
		return now
	}
	now.Monitor, now.MonitorNumber = m.Name(), slices.Index(ebiten.AppendMonitors(nil), m)
	now.Maximised = ebiten.IsWindowMaximized()
	if !now.Maximised {
		now.X, now.Y = ebiten.WindowPosition()
		now.Width, now.Height = ebiten.WindowSize()
	}
	return now
}

// close returns once the last place is remembered.
func (p *placer) close() {
	if p.settled != p.told {
		p.changes <- p.settled
	}
	close(p.changes)
	p.remembering.Wait()
}
