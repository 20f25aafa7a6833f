package game

// A Closer is a scene that has something to do on leaving the stack, for
// whatever reason.
type Closer interface {
	// Close is called on the frame, and returns the slow part of its work, if any.
	// That is done on another goroutine, in the order in which scenes left. No
	// scene runs meanwhile and the game does not end, so it has their state to itself.
	Close() (finish func())
}

// leaving is the slow work of the scenes that have left.
type leaving struct {
	queued []func()
	done   chan struct{} // nil unless work is under way
	ticks  int           // that it has taken
	quads  int           // of the picture that stays up meanwhile
}

func (l *leaving) finishQueued() {
	for _, finish := range l.queued {
		finish()
	}
	l.queued = nil
}

// Close removes every scene, top first, and waits for all that they have to finish.
func (s *Shell) Close() {
	if s.leaving.done != nil {
		<-s.leaving.done
	}
	s.truncate(0)
	s.leaving.finishQueued()
}

func (s *Shell) startFinishing() {
	if l := &s.leaving; len(l.queued) > 0 {
		*l = leaving{queued: l.queued, done: make(chan struct{}), quads: len(s.shown.quads)}
		s.ownWork.Go(func() {
			l.finishQueued()
			close(l.done)
		})
	}
}

// finishing reports that scenes must wait, and keeps their last picture up.
func (s *Shell) finishing() bool {
	l := &s.leaving
	if l.done == nil {
		return false
	}
	if _, done := Poll(l.done); done {
		l.done = nil
		return false
	}
	l.ticks++
	s.drawing, s.shown = s.shown, s.drawing
	s.drawing.quads = s.drawing.quads[:l.quads]
	s.frameFor(s.top(), true).Waiting(l.ticks)
	s.drawing, s.shown = s.shown, s.drawing
	return true
}

// Waiting shows that work is under way, once it has taken long enough to notice.
func (f *Frame) Waiting(ticks int) {
	const quietTicks, dots = 20, 3
	if ticks < quietTicks {
		return
	}
	box := Centred(f.Bounds(), 44, 22)
	f.Box("panel.night", box)
	for i := range dots {
		colour := Ink3
		if ticks/10%dots == i {
			colour = Gold4
		}
		f.Fill(Centred(Cell(box.Inset(7), dots, 1, 0, i), 4, 4), colour)
	}
}
