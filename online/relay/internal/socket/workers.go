package socket

import "sync"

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
	mu        sync.Mutex
	spare     []chan job // the last is the likeliest to be in the cache
	dismissed bool
}

// job is an interface and not a func, which would be an object more for each socket.
type job interface{ work() }

func (w *workers) run(next job) {
	w.mu.Lock()
	defer w.mu.Unlock()
	last := len(w.spare) - 1
	if last < 0 {
		go w.work(next)
		return
	}
	w.spare[last] <- next
	w.spare = w.spare[:last]
}

func (w *workers) work(next job) {
	for jobs := make(chan job, 1); next != nil; next = <-jobs {
		next.work()
		w.rest(jobs)
	}
}

// rest makes a worker spare, or ends it.
func (w *workers) rest(jobs chan job) {
	w.mu.Lock()
	defer w.mu.Unlock()
	if w.dismissed || len(w.spare) == spareWorkers {
		close(jobs)
	} else {
		w.spare = append(w.spare, jobs)
	}
}

func (w *workers) dismiss() {
	w.mu.Lock()
	defer w.mu.Unlock()
	for _, jobs := range w.spare {
		close(jobs)
	}
	w.spare, w.dismissed = nil, true
}
