package directory

import (
	"sync"

	"linklings/online/relay/internal/venue"
)

// jobs does venues' slow work one piece at a time, so that a thread is always free for players.
type jobs struct {
	running sync.WaitGroup
	// turn is held while working. A job that can wait takes queue first, so one
	// that cannot is behind one of those at most.
	turn, queue chan struct{}
}

func newJobs() *jobs { return &jobs{turn: make(chan struct{}, 1), queue: make(chan struct{}, 1)} }

func (h *host) startJob(job venue.Job) {
	d := h.directory
	d.jobs.running.Go(func() {
		if job.CanWait {
			d.jobs.queue <- struct{}{}
			defer func() { <-d.jobs.queue }()
		}
		d.jobs.turn <- struct{}{}
		if !d.stopped() {
			d.Shared.Guard(h.venue.Code, job.Work)
		}
		<-d.jobs.turn
		h.run(func(*venue.Venue) { job.Then() })
	})
}
