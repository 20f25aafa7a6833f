package onlinetab

import (
	"image"
	"strconv"
	"time"

	"linklings/game"
	"linklings/online/client"
	"linklings/online/protocol"
	"linklings/scenes/internal/onlinetab/internal/connection"
	"linklings/scenes/internal/onlinetab/internal/table"
	"linklings/scenes/internal/onlinetab/internal/widgets"
)

// A badge shows the connection's signal over every screen.
type badge struct {
	conn       *connection.Connection
	table      *table.Table
	inBattleAt int // the last tick on which a link battle was on screen
}

// A signal is the connection's state and delay, as shown.
type signal struct {
	bars   int
	colour game.Colour
	text   string
}

func (b *badge) signal(f *game.Frame) signal {
	s := signal{3, game.Moss3, f.T("online.status.delay", "ms", strconv.Itoa(int(max(1, b.conn.State.Delay.Milliseconds()))))}
	switch {
	case client.RefusedFor(b.conn.State.Err, protocol.Stopping):
		s = signal{0, game.Rose3, f.T("online.status.stopped_badge")}
	case b.conn.State.Status != client.Online:
		s = signal{f.Ticks() / 20 % 4, game.Rose3, f.T("online.status.down")}
	case b.conn.State.Delay > 400*time.Millisecond:
		s.bars, s.colour = 1, game.Flame3
	case b.conn.State.Delay > 150*time.Millisecond:
		s.bars, s.colour = 2, game.Gold3
	}
	return s
}

func (s signal) size(f *game.Frame) image.Rectangle { return game.Rect(0, 0, f.Width(s.text)+18, 11) }

func (s signal) draw(f *game.Frame, at image.Point) {
	f.Fill(s.size(f).Add(at), game.Ink1.Alpha(200))
	for i := range 3 {
		bar := s.colour
		if i >= s.bars {
			bar = game.Ink2
		}
		f.Fill(game.Rect(at.X+3+3*i, at.Y+6-2*i, 2, 3+2*i), bar)
	}
	f.Text(at.X+15, at.Y+2, game.Ink4, s.text)
}

// draw shows the signal in a corner of any screen but a link battle's.
func (b *badge) draw(f *game.Frame) {
	switch screen := f.Bounds(); {
	case b.table.Arena.Up() || b.inBattleAt == f.Ticks():
	case screen.Dy() != game.StageHeight:
		s := b.signal(f)
		s.draw(f, screen.Max.Sub(s.size(f).Max).Sub(image.Pt(4, 3)))
	default:
		s := b.signalAndCall(f)
		s.draw(f, image.Pt(screen.Max.X-s.size(f).Dx(), 0))
	}
}

func (b *badge) drawInBattle(f *game.Frame, topRight image.Point) {
	b.inBattleAt = f.Ticks()
	if b.conn.Client != nil {
		s := b.signalAndCall(f)
		s.draw(f, topRight.Sub(image.Pt(s.size(f).Dx(), 0)))
	}
}

// signalAndCall adds the deadline of a call that the player has put off.
func (b *badge) signalAndCall(f *game.Frame) signal {
	s := b.signal(f)
	if deadline, called := b.conn.State.Call(); called {
		s.text = widgets.Dotted(s.text, f.T("online.status.called", "time", widgets.ClockText(b.conn.State.Until(deadline))))
	}
	return s
}
