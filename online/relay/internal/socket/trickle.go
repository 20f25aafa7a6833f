package socket

import (
	"sync"
	"time"
)

const (
	// trickleDelay lets a step's messages gather into one write.
	trickleDelay = 20 * time.Millisecond
	// The pause after every few writes lets players' messages through while a
	// crowd is served, even on one core.
	trickleBatch = 8
	tricklePause = 500 * time.Microsecond
)

// trickle wakes sockets a few at a time.
type trickle struct {
	mu      sync.Mutex
	waiting []*Socket
	running bool
}

func (t *trickle) add(s *Socket) {
	t.mu.Lock()
	defer t.mu.Unlock()
	t.waiting = append(t.waiting, s)
	if !t.running {
		t.running = true
		time.AfterFunc(trickleDelay, t.serve)
	}
}

func (t *trickle) serve() {
	t.mu.Lock()
	batch := t.waiting[:min(len(t.waiting), trickleBatch)]
	t.waiting = t.waiting[len(batch):]
	if t.running = len(t.waiting) > 0; t.running {
		time.AfterFunc(tricklePause, t.serve)
	} else {
		t.waiting = nil
	}
	t.mu.Unlock()
	for _, s := range batch {
		s.mu.Lock()
		s.enrolled = false
		if len(s.queue) > 0 {
			s.wake()
		}
		s.mu.Unlock()
	}
}
