package client

import (
	"context"

	"linklings/link"
	"linklings/online/protocol"
)

// sitting is what a Match holds of a run of trades.
type sitting struct {
	log      []link.Arrival
	received int // the room's count, as of the last line taken
	// sent holds the player's lines; sent[i] goes up with the number base+i+1.
	// base counts those of an earlier run of the game, and is -1 until known.
	sent          [][]byte
	base, flushed int
}

// Open gives a channel that delivers a sitting from its start, until ctx ends.
func (g *Match) Open(ctx context.Context) link.Channel {
	ch := channel{g, make(chan link.Arrival)}
	go ch.pump(ctx)
	return ch
}

type channel struct {
	game  *Match
	inbox chan link.Arrival
}

func (ch channel) Inbox() <-chan link.Arrival { return ch.inbox }

func (ch channel) Send(line []byte) {
	g := ch.game
	g.client.change(func() {
		g.sent = append(g.sent, line)
		g.flushLines()
	})
}

func (ch channel) pump(ctx context.Context) {
	defer close(ch.inbox)
	g := ch.game
	for next := 0; ; {
		g.client.mu.Lock()
		// The log only grows, so this part of it is safe to read unlocked.
		fresh, outcome, over, changed := g.log[next:len(g.log):len(g.log)], g.outcome, g.over, g.client.changed
		g.client.mu.Unlock()
		next += len(fresh)
		if outcome != nil {
			fresh = append(fresh, link.Arrival{Outcome: outcome})
		}
		for _, arrival := range fresh {
			select {
			case ch.inbox <- arrival:
			case <-ctx.Done():
				return
			}
		}
		if over {
			return
		}
		select {
		case <-changed:
		case <-ctx.Done():
			return
		}
	}
}

func (g *Match) flushLines() {
	l := g.openLine()
	if l == nil {
		return
	}
	for g.base = max(g.base, 0); g.flushed < len(g.sent); g.flushed++ {
		if err := l.send(protocol.RoomMsg{Seq: g.base + g.flushed + 1, Match: g.Start.Match, Msg: g.sent[g.flushed]}); err != nil {
			g.client.log.Error("a line could not be sent", "error", err)
		}
	}
}

func (g *Match) take(m protocol.RoomMsg) {
	const overhead = 64
	if m.Seq <= g.received || !g.admits(len(m.Msg)+overhead) {
		return
	}
	side, ok := m.Side.Side()
	if own, _ := g.Side(); !ok {
		side = 1 - own // the relay's ruling on a trade
	}
	g.received, g.log = m.Seq, append(g.log, link.Arrival{Side: side, Line: m.Msg})
}

func (g *Match) catchUp(m protocol.RoomReplay) {
	for _, missed := range m.Msgs {
		g.take(missed)
	}
	if m.YourSeq == nil {
		return
	}
	taken := max(*m.YourSeq, 0)
	if g.base < 0 || taken < g.base {
		g.base = taken
	}
	g.flushed = min(taken-g.base, len(g.sent))
}
