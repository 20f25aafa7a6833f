package socket

import (
	"sync"
	"time"
)

const (
	// gatherDelay lets a step's messages gather into one write.
	gatherDelay = 20 * time.Millisecond
	// The pause after every few writes lets players' messages through while a
	// crowd is served, even on one core.
	wakeBatch = 8
	wakePause = 500 * time.Microsecond
)

// pacer wakes sockets a few at a time.
type pacer struct {
	mu      sync.Mutex
	waiting []*Socket
	running bool
}

func (p *pacer) add(s *Socket) {
	p.mu.Lock()
	defer p.mu.Unlock()
	p.waiting = append(p.waiting, s)
	if !p.running {
		p.running = true
		time.AfterFunc(gatherDelay, p.serve)
	}
}

func (p *pacer) serve() {
	p.mu.Lock()
	batch := p.waiting[:min(len(p.waiting), wakeBatch)]
	p.waiting = p.waiting[len(batch):]
	p.running = len(p.waiting) > 0
	if p.running {
		time.AfterFunc(wakePause, p.serve)
	} else {
		p.waiting = nil
	}
	p.mu.Unlock()
	for _, s := range batch {
		s.mu.Lock()
		s.enrolled = false
		if len(s.queue) > 0 {
			s.wake()
		}
		s.mu.Unlock()
	}
}
