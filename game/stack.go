package game

import (
	"fmt"
	"runtime/debug"
	"slices"
)

// A Scene is one thing on screen. It may also be a [Closer] or a [Pinner].
type Scene interface {
	Surface() Surface
	// Run is called once a tick while the scene can be seen.
	Run(f *Frame)
}

// A layer is a scene on the stack.
type layer struct {
	scene   Scene
	pinner  Pinner // the scene, if it is one; asking on each tick would allocate now and then
	skin    *Skin
	age     int
	focus   focus
	tasks   Tasks
	onPanic func(*Frame, error)
}

func newLayer(scene Scene, skin *Skin) *layer {
	pinner, _ := scene.(Pinner)
	return &layer{scene: scene, pinner: pinner, skin: skin}
}

// Push shows a scene above all others, in the calling scene's skin.
func (f *Frame) Push(scene Scene) { f.PushSkinned(scene, f.owner.skin) }

// PushSkinned shows a scene, and those that it pushes, in other art and words.
func (f *Frame) PushSkinned(scene Scene, skin *Skin) {
	f.shell.stack = append(f.shell.stack, newLayer(scene, skin))
	f.shell.unsettled, f.covered = true, true
}

// Guard contains panics from now on in the top scene, which is the one just
// pushed, and in all above it: they are closed, and onPanic speaks for the
// scene beneath. Only link play is guarded, so that other bugs stay loud.
func (f *Frame) Guard(onPanic func(f *Frame, err error)) { f.shell.top().onPanic = onPanic }

// Pop removes the calling scene and all above it. Further stack changes on this
// frame speak for the scene beneath, so a second Pop removes that one.
func (f *Frame) Pop() {
	if i := slices.Index(f.shell.stack, f.owner); i >= 0 {
		f.shell.truncate(i)
		if i > 0 {
			f.owner = f.shell.top()
		}
	}
	f.covered = true
}

// PopTo removes every scene above the given one, which must be comparable.
func (f *Frame) PopTo(scene Scene) {
	if i := slices.IndexFunc(f.shell.stack, func(l *layer) bool { return l.scene == scene }); i >= 0 {
		f.shell.truncate(i + 1)
		f.owner, f.covered = f.shell.top(), true
	}
}

// Quit closes every scene, which ends the game.
func (f *Frame) Quit() { f.shell.truncate(0) }

// Tasks are the calling scene's own. The shell finishes them before the scene's
// Run, and drops their results once it has left the stack.
func (f *Frame) Tasks() *Tasks { return &f.owner.tasks }

// Poll receives from a channel if that needs no waiting.
func Poll[T any](from <-chan T) (value T, ok bool) {
	select {
	case value = <-from:
		return value, true
	default:
		return value, false
	}
}

func (s *Shell) top() *layer { return s.stack[len(s.stack)-1] }

func (s *Shell) truncate(n int) {
	for len(s.stack) > n {
		l := s.top()
		s.stack = slices.Delete(s.stack, len(s.stack)-1, len(s.stack))
		s.unsettled = true
		if l.tasks.Busy() {
			s.abandoned.Go(l.tasks.Wait)
		}
		if closer, ok := l.scene.(Closer); ok {
			if finish := closer.Close(); finish != nil {
				s.leaving.queued = append(s.leaving.queued, finish)
			}
		}
	}
}

// guardOf finds the nearest guarded layer at or beneath l.
func (s *Shell) guardOf(l *layer) *layer {
	for i := slices.Index(s.stack, l); i > 0; i-- {
		if s.stack[i].onPanic != nil {
			return s.stack[i]
		}
	}
	return nil
}

func (s *Shell) unwindTo(guard *layer) {
	cause := recover()
	if cause == nil {
		return
	}
	err := fmt.Errorf("panic: %v\n%s", cause, debug.Stack())
	if i := slices.Index(s.stack, guard); i >= 0 {
		s.truncate(i)
	}
	s.overTop(func(f *Frame) { guard.onPanic(f, err) })
}
