package socket

import "sync/atomic"

// spareWorkers is how many may wait for a job. It covers one commit's writes.
const spareWorkers = 64

// workers run the reading and writing of all sockets on the few goroutines that
// are free. A job never waits for one, so any job may block.
//
// A goroutine's stack stays as large as its deepest work made it, and one that
// allocates during a garbage collection must first do a fixed share of the
// marking. With a goroutine at work for each connection, those stacks are a
// fifth of a full relay's memory, and that marking takes its core past full.
type workers struct {
	jobs  chan func()
	spare atomic.Int32
	quit  chan struct{}
}

func (w *workers) run(job func()) {
	select {
	case w.jobs <- job:
	default:
		go w.work(job)
	}
}

func (w *workers) work(job func()) {
	for ; job != nil; job = w.next() {
		job()
	}
}

func (w *workers) next() (job func()) {
	defer w.spare.Add(-1)
	if w.spare.Add(1) <= spareWorkers {
		select {
		case job = <-w.jobs:
		case <-w.quit:
		}
	}
	return job
}
