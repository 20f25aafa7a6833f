package roomlog

import (
	"bytes"
	"slices"

	"linklings/link/wire"
	"linklings/online/protocol"
	"linklings/online/relay/internal/venue"
)

// A replay is sent in parts that fit the client's bounds.
const (
	replayPartLength = 512
	replayPartSize   = 192 << 10
	envelopeSize     = 96 // at most, around one message of a replay
)

// Replayable reports whether a message is shallow enough to go in a replay. One
// that is not would make its reader drop the whole of it, and so never resume.
func Replayable(msg []byte) bool {
	const envelopeDepth = 3
	if bytes.Count(msg, []byte("{"))+bytes.Count(msg, []byte("[")) <= wire.MaxDepth-envelopeDepth {
		return true
	}
	_, err := wire.TypeOf(slices.Concat([]byte(`{"type":"room_replay","msgs":[{"msg":`), msg, []byte(`}]}`)))
	return err == nil
}

// Request says what part of a log someone is to be sent.
type Request struct {
	// Ack is the last entry that they have.
	Ack int
	// WithOwn sends a player their own messages too, and WithSides says whose each is.
	WithOwn, WithSides bool
}

// Replay gives the messages that bring a member up to date, of which there is at least one.
func (l *Log) Replay(t *venue.Table, to *venue.Member, request Request) (parts []protocol.RoomReplay) {
	side := t.Side(to)
	part, size := protocol.RoomReplay{From: request.Ack, Msgs: []protocol.RoomMsg{}}, 0
	latestIsLogged := false
	for e := range l.All {
		own := side >= 0 && e.Side == side
		latestIsLogged = latestIsLogged || own && e.ClientSeq == to.Seq
		if e.Seq <= request.Ack || own && !request.WithOwn {
			continue
		}
		length := len(e.Msg) + envelopeSize
		if len(part.Msgs) == replayPartLength || len(part.Msgs) > 0 && size+length > replayPartSize {
			parts = append(parts, part)
			part, size = protocol.RoomReplay{From: part.Msgs[len(part.Msgs)-1].Seq}, 0
		}
		part.Msgs = append(part.Msgs, e.Message(request.WithSides))
		size += length
	}
	if side >= 0 {
		part.YourSeq = new(to.Seq)
		// Discarded messages are counted only in memory until a client is told.
		if to.Seq > 0 && !latestIsLogged {
			t.Venue.Changed()
		}
	}
	return append(parts, part)
}
