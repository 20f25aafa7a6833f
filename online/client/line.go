package client

import (
	"context"
	"net"
	"time"

	"linklings/battle"
	"linklings/link/wire"
	"linklings/online/protocol"
)

// patience is how long a relay may take over a connection or a request.
const patience = 15 * time.Second

// A line is one socket's life. Its fields are guarded by the client's lock.
type line struct {
	out    chan []byte
	hangUp context.CancelCauseFunc
	// calls await their pongs, oldest first.
	calls    []*call
	lastCall int64
	// welcomed is set by the Welcome; synced, once all that follows it has come.
	welcomed, synced bool
	resuming         bool
	heartbeat        time.Duration
	heard            time.Time // when a message last came
	lastSize         int       // of that message, in bytes
	// described says which of the remembered room, tournament and search the
	// relay has spoken of since the Welcome.
	described struct{ room, tour, search bool }
	// partner is the room and the player opposite, once asked about old trades.
	partner string
	// catchUp holds the events of a BattleStep that is coming in parts.
	catchUp []battle.Event
}

// A call is a request and the ping behind it. A relay answers in order, so the
// pong says that every answer has come.
type call struct {
	id      int64
	request string
	sent    time.Time
	answers []wire.Message
	err     error
	done    chan struct{}
	then    func() // runs under the lock, on the pong
}

// send never blocks: a relay that has stopped reading is hung up on.
func (l *line) send(m wire.Message) error {
	data, err := wire.Encode(m)
	if err != nil {
		return err
	}
	select {
	case l.out <- append(data, '\n'):
	default:
		l.hangUp(Unanswered)
	}
	return nil
}

// ask sends a request, or with nil just the ping.
func (l *line) ask(m wire.Message) *call {
	l.lastCall++
	k := &call{id: l.lastCall, sent: time.Now(), done: make(chan struct{})}
	if m != nil {
		k.request, k.err = m.Type(), l.send(m)
	}
	_ = l.send(protocol.Ping{T: k.id}) // a ping always encodes
	l.calls = append(l.calls, k)
	return k
}

// finish ends the oldest call.
func (l *line) finish() {
	k := l.calls[0]
	l.calls = l.calls[1:]
	if k.then != nil {
		k.then()
	}
	close(k.done)
}

func (l *line) write(ctx context.Context, conn net.Conn) {
	for {
		select {
		case <-ctx.Done():
			return
		case data := <-l.out:
			// A request and its ping share a packet.
			for range min(len(l.out), 16) {
				data = append(data, <-l.out...)
			}
			if _, err := conn.Write(data); err != nil {
				l.hangUp(Offline)
				return
			}
		}
	}
}
