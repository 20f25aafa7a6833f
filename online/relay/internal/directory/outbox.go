package directory

import (
	"linklings/online/protocol"
	"linklings/online/relay/internal/store"
	"linklings/online/relay/internal/venue"
)

// outbox carries one event's effects through the store's queue.
type outbox struct {
	venue.Effects
	from *host
	then func() // is release, bound once
}

// newOutbox reuses one that has been released, since every message needs one.
func (h *host) newOutbox() *outbox {
	out, ok := h.directory.outboxes.Get().(*outbox)
	if !ok {
		out = new(outbox)
		out.then = out.release
	}
	out.from = h
	return out
}

func (out *outbox) queue() {
	if out.Empty() {
		out.release()
		return
	}
	job := store.Job{Writes: out.Writes, Then: out.then, Size: out.Size, Venue: out.from.venue.Code, Urgent: out.Urgent && out.OnlyTraffic()}
	if out.LastStep > 0 {
		job.Ahead = out.DeliverLastStep
	}
	out.from.directory.Store.Queue(job)
}

// release carries out the effects that were waiting for the writes.
func (out *outbox) release() {
	h := out.from
	for _, ending := range out.Endings {
		h.directory.Decided(ending)
	}
	switch {
	case out.Closed != "", out.Listing != nil && *out.Listing == protocol.Entry{}:
		h.lobby().Remove(h.venue.Code)
	case out.Listing != nil:
		h.lobby().Put(h.venue.Code, *out.Listing)
	}
	for _, summons := range out.Summons {
		h.directory.Summon(summons)
	}
	out.Deliver()
	out.Reset()
	out.from = nil
	h.directory.outboxes.Put(out)
}
