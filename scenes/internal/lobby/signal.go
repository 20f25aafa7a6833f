package lobby

import (
	"image"
	"time"

	"linklings/game"
	"linklings/online/client"
	"linklings/online/protocol"
)

// A signal is the connection's state and delay, as shown.
type signal struct {
	bars   int
	colour game.Colour
	text   string
}

func (t *Tab) signal(f *game.Frame) signal {
	s := signal{3, game.Moss3, f.T("online.status.delay", "ms", number(int(max(1, t.state.Delay.Milliseconds()))))}
	switch {
	case client.RefusedFor(t.state.Err, protocol.Stopping):
		s = signal{0, game.Rose3, f.T("online.status.stopped_badge")}
	case t.state.Status != client.Online:
		s = signal{f.Ticks() / 20 % 4, game.Rose3, f.T("online.status.down")}
	case t.state.Delay > 400*time.Millisecond:
		s.bars, s.colour = 1, game.Flame3
	case t.state.Delay > 150*time.Millisecond:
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

// drawSignal shows the signal in a corner of any screen but a link battle's.
func (t *Tab) drawSignal(f *game.Frame) {
	switch screen := f.Bounds(); {
	case t.arena.Up() || t.inBattleAt == f.Ticks():
	case screen.Dy() != game.StageHeight:
		s := t.signal(f)
		s.draw(f, screen.Max.Sub(s.size(f).Max).Sub(image.Pt(4, 3)))
	default:
		s := t.signalAndCall(f)
		s.draw(f, image.Pt(screen.Max.X-s.size(f).Dx(), 0))
	}
}

func (t *Tab) drawSignalInBattle(f *game.Frame) {
	if t.inBattleAt = f.Ticks(); t.client != nil {
		t.signalAndCall(f).draw(f, image.Pt(0, 62))
	}
}

// signalAndCall adds the deadline of a call that the player has put off.
func (t *Tab) signalAndCall(f *game.Frame) signal {
	s := t.signal(f)
	if deadline, called := t.call(); called {
		s.text = dotted(s.text, f.T("online.status.called", "time", clockText(t.state.Until(deadline))))
	}
	return s
}

func (t *Tab) drawTimeLimit(f *game.Frame, g *client.Game) {
	if ends := g.Ends(); ends != 0 && !g.Over() {
		text := f.T("online.status.limit", "time", clockText(t.state.Until(ends)))
		f.Fill(game.Rect(0, 74, f.Width(text)+6, 11), game.Ink1.Alpha(200))
		f.Text(3, 76, game.Ink4, text)
	}
}

// whyReconnecting promises a held place only where there is one.
func (t *Tab) whyReconnecting(f *game.Frame) string {
	switch {
	case client.RefusedFor(t.state.Err, protocol.Stopping):
		return f.T("online.status.stopped")
	case t.state.Inside():
		return f.T("online.status.held")
	}
	return ""
}
