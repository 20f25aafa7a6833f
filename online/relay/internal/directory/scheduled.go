package directory

import (
	"cmp"
	"slices"

	"linklings/online/protocol"
	"linklings/online/relay/internal/venue"
)

// byAccount files tournaments under the accounts that can come back to them.
type byAccount map[string][]*host

func (all byAccount) refile(h *host, was, is []string) {
	for _, account := range was {
		all[account] = slices.DeleteFunc(all[account], func(other *host) bool { return other == h })
		if len(all[account]) == 0 {
			delete(all, account)
		}
	}
	for _, account := range is {
		if account != "" {
			all[account] = append(all[account], h)
		}
	}
}

// Scheduled gives the tournaments whose Scheduler an account is, and those that hold a place for it.
func (d *Directory) Scheduled(account string) protocol.Scheduled {
	return protocol.Scheduled{Entries: entriesOf(d.filedUnder(d.scheduled, account)), Entered: entriesOf(d.filedUnder(d.expecting, account))}
}

// entriesOf gives the soonest, since hand-overs can pass MaxScheduled.
func entriesOf(hosts []*host) []protocol.Entry {
	entries := []protocol.Entry{}
	for _, h := range hosts {
		h.run(func(v *venue.Venue) { entries = append(entries, v.Entry()) })
	}
	slices.SortFunc(entries, func(a, b protocol.Entry) int { return cmp.Compare(a.Settings.Starts, b.Settings.Starts) })
	return entries[:min(len(entries), protocol.PageSize)]
}

func (d *Directory) filedUnder(files byAccount, account string) []*host {
	d.mu.RLock()
	defer d.mu.RUnlock()
	return slices.Clone(files[account])
}

// fileUnderAccounts follows each event.
func (h *host) fileUnderAccounts() {
	d, scheduler, expected := h.directory, h.venue.Scheduler(), h.venue.Expected()
	if scheduler == h.scheduler && slices.Equal(expected, h.expected) {
		return
	}
	d.mu.Lock()
	defer d.mu.Unlock()
	d.scheduled.refile(h, []string{h.scheduler}, []string{scheduler})
	d.expecting.refile(h, h.expected, expected)
	h.scheduler, h.expected = scheduler, expected
}
