package overworld

import (
	"sync"

	"linklings/game"
)

// saving is an unseen overlay. It keeps the player's hands off the state while
// that is written, and lets frames go on being drawn.
type saving struct {
	s       *Scene
	then    func(*game.Frame)
	begun   bool
	writing sync.WaitGroup
}

// save stores the game and calls then, or tells the player why it could not.
func (s *Scene) save(f *game.Frame, then func(*game.Frame)) {
	s.saving = true
	f.Push(&saving{s: s, then: then})
}

func (*saving) Surface() game.Surface { return game.Overlay }

// Close sees the write out, should the window shut in the middle of it.
func (w *saving) Close() {
	w.writing.Wait()
	w.s.saving = false
}

func (w *saving) Run(f *game.Frame) {
	s := w.s
	if w.begun {
		return
	}
	w.begun = true
	w.writing.Add(1)
	f.Go(func() func(*game.Frame) {
		err := s.slot.Write()
		w.writing.Done()
		return func(f *game.Frame) {
			if f.Pop(); err != nil {
				f.Push(game.Notice(f.Explain(err)))
				return
			}
			s.dirty = false
			w.then(f)
		}
	})
}
