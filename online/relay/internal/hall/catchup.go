package hall

import (
	"bytes"
	"slices"

	"linklings/link/wire"
	"linklings/online/protocol"
)

// A replay is sent in parts that fit the client's bounds.
const (
	replayPartLength = 512
	replayPartSize   = 192 << 10
	envelopeSize     = 96 // at most, around one message of a replay
)

// replayable reports whether a message is shallow enough to go in a replay. One
// that is not would make its reader drop the whole of it, and so never resume.
func replayable(msg []byte) bool {
	const envelopeDepth = 3
	if bytes.Count(msg, []byte("{"))+bytes.Count(msg, []byte("[")) <= wire.MaxDepth-envelopeDepth {
		return true
	}
	_, err := wire.Decode[struct{}](slices.Concat([]byte(`{"msgs":[{"msg":`), msg, []byte(`}]}`)))
	return err == nil
}

// replay sends the entries above ack to watchers, or to one player, who gets
// their own as well if withOwn.
func (t *table) replay(ack int, withOwn bool, to ...*member) {
	side, refereed := t.side(to[0]), t.h.Dialect == Refereed
	part, size := protocol.RoomReplay{From: ack, Msgs: []protocol.RoomMsg{}}, 0
	var log entries
	if g := t.Game; g != nil && (side < 0 || t.listening(side)) {
		if log = g.entries; refereed {
			part.Match = g.Token
		}
	}
	logged := false // the player's latest message
	for e := range log.all {
		logged = logged || e.Side == side && e.ClientSeq == to[0].Seq
		if e.Seq <= ack || side >= 0 && e.Side == side && !withOwn {
			continue
		}
		if size += len(e.Msg) + envelopeSize; len(part.Msgs) == replayPartLength || size > replayPartSize && len(part.Msgs) > 0 {
			part.More = refereed
			t.h.send(part, to...)
			part.From, part.Msgs, size = part.Msgs[len(part.Msgs)-1].Seq, nil, len(e.Msg)+envelopeSize
		}
		part.Msgs = append(part.Msgs, e.message(refereed || side < 0))
	}
	if part.More = false; side >= 0 {
		part.YourSeq = new(to[0].Seq)
		// Discarded messages are counted only in memory until a client is told.
		t.h.dirty = t.h.dirty || to[0].Seq > 0 && !logged
	}
	t.h.send(part, to...)
}

// greet tells a member who has resumed what they have missed at the table.
// ending is how the last game ended, if they missed that.
func (t *table) greet(m *member, resumed resumption, ending [][]byte) {
	h, g, side := t.h, t.Game, t.side(m)
	if h.Dialect == Classic && side < 0 && g != nil && g.Overflowed && (g.entries.count == 0 || resumed.Ack < g.entries.first().Seq-1) {
		t.dropLaggard(m)
		return
	}
	t.stale = t.stale || side >= 0
	if h.Room == nil || !h.Room.parting() {
		t.publishTo(m)
	}
	h.sendLines(ending, m)
	if g == nil {
		if h.Dialect == Classic {
			t.replay(resumed.Ack, false, m)
		}
		return
	}
	fresh := h.Dialect == Refereed && resumed.Match != g.Token
	if fresh {
		resumed.Ack = 0
	}
	if h.Dialect == Refereed || !g.Umpire.seenStart(side, resumed.Ack) {
		if side < 0 {
			h.send(t.spectate(), m)
		} else {
			h.send(t.start(side), m)
		}
	}
	t.replay(resumed.Ack, fresh, m)
	if side < 0 {
		g.judge.brief(m)
	}
}

// dropLaggard puts out a classic spectator whose place in the log is gone.
func (t *table) dropLaggard(m *member) {
	farewell := t.h.encode(protocol.RoomClosed{Reason: protocol.Backlog, Code: t.Code})
	if t.h.Room != nil {
		t.h.expel(m, protocol.HowDisconnect, farewell)
		return
	}
	t.release(m)
	t.h.sendLine(farewell, m)
}
