// Package errand has the player wait for a task, without stopping the frames.
// Input waits meanwhile, so nothing can be asked twice or changed under the work.
package errand

import (
	"fmt"
	"runtime/debug"

	"linklings/game"
)

// An errand is an overlay that shows nothing unless it takes long.
type errand struct {
	task game.Tasks
	err  error
	bug  string // the work's panic, raised again on the frame for a guard to see
	then func(*game.Frame)
	age  int
}

// Run does work on another goroutine. Afterwards it tells the player of the
// error, or else calls then, which may be nil. That call can push and pop as
// the asking scene would, but cannot move its focus.
func Run(f *game.Frame, work func() error, then func(*game.Frame)) {
	e := &errand{then: then}
	e.task.Go(func() func(*game.Frame) {
		defer func() {
			if cause := recover(); cause != nil {
				e.bug = fmt.Sprintf("%v\n%s", cause, debug.Stack())
			}
		}()
		e.err = work()
		return nil
	})
	f.Push(e)
}

// Is reports whether a scene is an errand.
func Is(scene game.Scene) bool {
	_, ok := scene.(*errand)
	return ok
}

// Failed tells the player of an error, and reports whether there was one.
func Failed(f *game.Frame, err error) bool {
	if err != nil {
		f.Push(game.Notice(f.Explain(err)))
	}
	return err != nil
}

func (*errand) Surface() game.Surface { return game.Overlay }

// Close keeps the game from ending in the middle of a write.
func (e *errand) Close() (finish func()) {
	if e.task.Busy() {
		return e.task.Wait
	}
	return nil
}

func (e *errand) Run(f *game.Frame) {
	e.task.Finish(f)
	switch {
	case e.task.Busy():
		e.age++
		f.Waiting(e.age)
	case e.bug != "":
		panic(e.bug)
	case !f.Covered(): // or closing would close what is above too
		f.Pop()
		if !Failed(f, e.err) && e.then != nil {
			e.then(f)
		}
	}
}
