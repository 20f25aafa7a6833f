package game

import (
	"slices"
	"sync"
)

// Tasks do slow work (disk, network, search) off the frame, and bring its
// results back. Only the frame's goroutine may call their methods. The zero
// value is ready to use.
type Tasks struct {
	results []chan func(*Frame)
	running sync.WaitGroup
}

// Go starts work on another goroutine. What it returns, unless that is nil, is
// called on the frame by [Tasks.Finish].
func (t *Tasks) Go(work func() (then func(*Frame))) {
	result := make(chan func(*Frame), 1)
	t.results = append(t.results, result)
	t.running.Go(func() { result <- work() })
}

// Finish calls what the oldest finished work returned. It makes one such call
// at most, since that may close the scene. The owner calls it on every tick.
func (t *Tasks) Finish(f *Frame) {
	for i := 0; i < len(t.results); {
		then, done := Poll(t.results[i])
		if !done {
			i++
			continue
		}
		t.results = slices.Delete(t.results, i, i+1)
		if then != nil {
			then(f)
			return
		}
	}
}

// Busy reports whether any work has yet to be taken up by [Tasks.Finish].
func (t *Tasks) Busy() bool { return len(t.results) > 0 }

// Wait returns once no work is running. It is for the end of a scene or of the
// game, and never for a frame.
func (t *Tasks) Wait() { t.running.Wait() }
