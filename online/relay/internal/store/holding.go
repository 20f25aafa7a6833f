package store

// holding keeps back what follows a synced write until the disk has it, while
// the commits go on. It belongs to the goroutine that commits.
type holding struct {
	// sync makes all that is committed safe from a power cut. It fails only when
	// the store is closing.
	sync   func() bool
	synced chan bool

	jobs    []Job           // committed, in order; the first is synced
	venues  map[string]bool // of those jobs
	covered int             // how many of them the sync under way will free
}

func newHolding(sync func() bool) *holding {
	return &holding{sync: sync, synced: make(chan bool), venues: map[string]bool{}}
}

// follow runs what follows each committed job, or holds it.
func (h *holding) follow(committed []Job) {
	for _, j := range committed {
		if j.synced() || len(h.jobs) > 0 && (!j.Urgent || h.venues[j.Venue]) {
			if j.Ahead != nil && !h.venues[j.Venue] {
				j.Ahead()
				j.Ahead = nil
			}
			h.jobs, h.venues[j.Venue] = append(h.jobs, j), true
		} else {
			j.follow()
		}
	}
	if h.covered == 0 && len(h.jobs) > 0 {
		h.covered = len(h.jobs)
		go func() {
			letTheWritesGoFirst()
			h.synced <- h.sync()
		}()
	}
}

// release takes the outcome of a sync. After a failure the jobs stay held.
func (h *holding) release(ok bool) {
	freed, later := h.jobs[:h.covered], h.jobs[h.covered:]
	h.covered = 0
	if !ok {
		return
	}
	h.jobs = nil
	clear(h.venues)
	for _, j := range freed {
		j.follow()
	}
	h.follow(later)
}

func (h *holding) drain() {
	for h.covered > 0 {
		h.release(<-h.synced)
	}
}
