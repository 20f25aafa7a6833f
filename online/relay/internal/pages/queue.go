package pages

import (
	"errors"
	"fmt"
	"hash/maphash"
	"runtime/debug"
	"sync"
	"time"
)

const (
	mostWaiting = 1024 // different pages
	// After making a page the queue rests, so that pages get a quarter of one core.
	restPerWork = 3
	longestRest = 250 * time.Millisecond
)

var errBusy = errors.New("too many pages are waiting")

// A queue makes one page at a time. All who are waiting for the same page get
// one answer, begun after they asked: so a crowd costs little, and nothing is stale.
type queue struct {
	turn chan struct{}
	// An address waits in one lane, and only the first in each lane waits for the
	// turn. So one who asks for many pages delays the others by one.
	lanes [64]chan struct{}
	seed  maphash.Seed

	mu      sync.Mutex
	waiting map[string]*order
}

type order struct {
	key    string
	done   chan struct{}
	answer *answer
	err    error
}

func newQueue() *queue {
	q := &queue{turn: make(chan struct{}, 1), seed: maphash.MakeSeed(), waiting: map[string]*order{}}
	for i := range q.lanes {
		q.lanes[i] = make(chan struct{}, 1)
	}
	return q
}

func (q *queue) laneOf(address string) chan struct{} {
	return q.lanes[maphash.String(q.seed, address)%uint64(len(q.lanes))]
}

func (q *queue) await(address, key string, work func() (*answer, error)) (*answer, error) {
	o, lane := q.join(key), q.laneOf(address)
	if o == nil {
		return nil, errBusy
	}
	if o.enter(lane) {
		if o.enter(q.turn) {
			q.fill(o, work)
		}
		<-lane
	}
	<-o.done
	return o.answer, o.err
}

// enter waits for a place, unless someone else fills the order first.
func (o *order) enter(place chan struct{}) bool {
	select {
	case place <- struct{}{}:
		return true
	case <-o.done:
		return false
	}
}

// join gives nil if the queue is full.
func (q *queue) join(key string) *order {
	q.mu.Lock()
	defer q.mu.Unlock()
	if q.waiting[key] == nil && len(q.waiting) < mostWaiting {
		q.waiting[key] = &order{key: key, done: make(chan struct{})}
	}
	return q.waiting[key]
}

// begin closes an order to newcomers, and reports whether it was still to be filled.
func (q *queue) begin(o *order) bool {
	q.mu.Lock()
	defer q.mu.Unlock()
	if q.waiting[o.key] != o {
		return false
	}
	delete(q.waiting, o.key)
	return true
}

// fill uses the turn, and gives it up.
func (q *queue) fill(o *order, work func() (*answer, error)) {
	if !q.begin(o) {
		<-q.turn
		return
	}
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
