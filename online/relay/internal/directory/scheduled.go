package directory

import (
	"cmp"
	"slices"

	"linklings/online/protocol"
	"linklings/online/relay/internal/venue"
)

// Scheduled gives the tournaments whose Scheduler an account is.
func (d *Directory) Scheduled(account string) protocol.Scheduled {
	entries := []protocol.Entry{}
	for _, h := range d.scheduledBy(account) {
		h.run(func(v *venue.Venue) {
			if v.Scheduler() == account {
				entries = append(entries, v.Entry())
			}
		})
	}
	slices.SortFunc(entries, func(a, b protocol.Entry) int { return cmp.Compare(a.Settings.Starts, b.Settings.Starts) })
	return protocol.Scheduled{Entries: entries[:min(len(entries), protocol.PageSize)]} // hand-overs can pass MaxScheduled
}

func (d *Directory) scheduledBy(account string) []*host {
	d.mu.RLock()
	defer d.mu.RUnlock()
	return slices.Clone(d.scheduled[account])
}

// fileUnderScheduler follows each event.
func (h *host) fileUnderScheduler() {
	d, was, is := h.directory, h.scheduler, h.venue.Scheduler()
	if was == is {
		return
	}
	h.scheduler = is
	d.mu.Lock()
	defer d.mu.Unlock()
	d.scheduled[was] = slices.DeleteFunc(d.scheduled[was], func(other *host) bool { return other == h })
	if len(d.scheduled[was]) == 0 {
		delete(d.scheduled, was)
	}
	if is != "" {
		d.scheduled[is] = append(d.scheduled[is], h)
	}
}
