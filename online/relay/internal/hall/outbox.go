package hall

import (
	"linklings/link/wire"
	"linklings/online/relay/internal/socket"
	"linklings/online/relay/internal/store"
)

// crowd is the most recipients that are written to at once. More are served at
// leisure, so that an audience does not delay the players.
const crowd = 8

// outbox gathers the effects of one event. Recipients are chosen here, before
// any byte is written.
type outbox struct {
	writes     []store.Write
	deliveries []delivery
	size       int // of the deliveries, in bytes
	// followUps run after the writes and before the deliveries.
	followUps []func()
	// urgent marks an event that is a game's own traffic.
	urgent bool
	then   func() // sends it, and gives it back
}

type delivery struct {
	to      *socket.Socket
	line    []byte
	trickle bool
}

// write stores a change. Version 1 has no resume, so its halls are not kept.
func (h *Hall) write(writes ...store.Write) {
	if h.Dialect != V1 {
		h.out.writes = append(h.out.writes, writes...)
	}
}

func (h *Hall) after(followUp func()) { h.out.followUps = append(h.out.followUps, followUp) }

// encode gives a message in the hall's dialect, or nil if that has no such thing.
func (h *Hall) encode(m wire.Message) []byte {
	if h.Dialect == V1 {
		return h.encodeV1(m)
	}
	return mustEncode(m)
}

// mustEncode is for the relay's own messages, whose parts are all bounded.
func mustEncode(m wire.Message) []byte {
	line, err := wire.Encode(m)
	if err != nil {
		panic(err)
	}
	return line
}

func (h *Hall) send(m wire.Message, to ...*member) {
	if len(to) > 0 {
		h.sendLine(h.encode(m), to...)
	}
}

func (h *Hall) sendLine(line []byte, to ...*member) {
	const deliverySize = 40
	h.out.size += len(line) + deliverySize*len(to)
	for _, m := range to {
		if m.socket != nil && line != nil {
			h.out.deliveries = append(h.out.deliveries, delivery{m.socket, line, len(to) > crowd})
		}
	}
}

func (h *Hall) sendLines(lines [][]byte, to *member) {
	for _, line := range lines {
		h.sendLine(line, to)
	}
}

// newOutbox reuses one that has been sent, since every message needs one.
func (w *World) newOutbox() *outbox {
	out, ok := w.outboxes.Get().(*outbox)
	if !ok {
		out = new(outbox)
		out.then = func() {
			out.send()
			out.empty()
			w.outboxes.Put(out)
		}
	}
	return out
}

func (h *Hall) flush() {
	out := h.out
	h.out = nil
	if len(out.writes)+len(out.deliveries)+len(out.followUps) == 0 {
		out.then()
		return
	}
	h.world.Store.Queue(store.Job{Writes: out.writes, Then: out.then, Size: out.size, Hall: h.Code, Urgent: out.urgent && out.followUps == nil})
}

func (out *outbox) empty() {
	clear(out.writes)
	clear(out.deliveries)
	*out = outbox{writes: out.writes[:0], deliveries: out.deliveries[:0], then: out.then}
}

func (out *outbox) send() {
	for _, followUp := range out.followUps {
		followUp()
	}
	for _, d := range out.deliveries {
		if d.trickle {
			d.to.Trickle(d.line)
		} else {
			d.to.Send(d.line)
		}
	}
}
