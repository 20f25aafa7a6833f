package pages

import (
	"errors"
	"fmt"
	"runtime/debug"
	"sync"
	"time"
)

const (
	mostWaiting = 256 // different pages
	// After making a page the queue rests, so that pages get a quarter of one core.
	restPerWork = 3
	longestRest = 250 * time.Millisecond
)

var errBusy = errors.New("too many pages are waiting")

// A queue makes one page at a time. All who are waiting for the same page get
// one answer, begun after they asked: so a crowd costs little, and nothing is stale.
type queue struct {
	turn chan struct{}

	mu      sync.Mutex
	waiting map[string]*order
}

type order struct {
	done   chan struct{}
	answer *answer
	err    error
}

func newQueue() *queue { return &queue{turn: make(chan struct{}, 1), waiting: map[string]*order{}} }

func (q *queue) await(key string, work func() (*answer, error)) (*answer, error) {
	o, first := q.join(key)
	if o == nil {
		return nil, errBusy
	}
	if first {
		q.fill(key, o, work)
	}
	<-o.done
	return o.answer, o.err
}

// join gives nil if the queue is full.
func (q *queue) join(key string) (o *order, first bool) {
	q.mu.Lock()
	defer q.mu.Unlock()
	if q.waiting[key] == nil && len(q.waiting) < mostWaiting {
		q.waiting[key], first = &order{done: make(chan struct{})}, true
	}
	return q.waiting[key], first
}

func (q *queue) fill(key string, o *order, work func() (*answer, error)) {
	q.turn <- struct{}{}
	q.mu.Lock()
	delete(q.waiting, key)
	q.mu.Unlock()
	began := time.Now()
	defer func() {
		if cause := recover(); cause != nil {
			o.err = fmt.Errorf("panic: %v\n%s", cause, debug.Stack())
		}
		close(o.done)
		time.AfterFunc(min(restPerWork*time.Since(began), longestRest), func() { <-q.turn })
	}()
	o.answer, o.err = work()
}
