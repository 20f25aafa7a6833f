package game

import "image"

// A Pinner is a scene with something, such as a running clock, that must stay
// in sight whatever is opened over it.
type Pinner interface {
	// Pin draws over the top scene, within some room, on each tick that the scene is not on top.
	Pin(f *Frame, room image.Rectangle)
}

func (s *Shell) drawPins() {
	for i := 0; i < len(s.stack)-1; i++ {
		if s.stack[i].pinner != nil {
			s.drawPin(s.stack[i])
		}
	}
}

func (s *Shell) drawPin(l *layer) {
	if guard := s.guardOf(l); guard != nil {
		defer s.unwindTo(guard)
	}
	f := s.frameFor(l, true)
	f.clip = s.drawing.view.room
	l.pinner.Pin(f, f.clip)
}
