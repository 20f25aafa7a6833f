package link

import "time"

// Channel carries the lines of one battle or sitting of trades: a LAN session,
// a relay's room, or a Pipe.
type Channel interface {
	// Send queues one line for the other side. It never blocks.
	Send(line []byte)
	// Inbox gives what arrives, in order. It is closed when the link is lost for good.
	Inbox() <-chan Arrival
}

// Arrival is one thing that a Channel delivers: a Line from Side, or one of the
// other fields.
type Arrival struct {
	Side int
	Line []byte
	// Outcome comes from a relay, when it ends a sitting of trades.
	Outcome *Outcome
	// Dropped and Restored come from a LAN session as its link goes and returns.
	Dropped, Restored bool
	// Silence is how long the link had been dead before it was found Dropped.
	Silence time.Duration
}

// pipeLength is far more than two honest ends ever have in flight.
const pipeLength = 256

type pipeEnd struct {
	side    int
	in, out chan Arrival
}

// Pipe joins a host and a guest in one process, as for a trade between two of
// a player's own saves.
func Pipe() [2]Channel {
	toHost, toGuest := make(chan Arrival, pipeLength), make(chan Arrival, pipeLength)
	return [2]Channel{pipeEnd{Host, toHost, toGuest}, pipeEnd{Guest, toGuest, toHost}}
}

func (p pipeEnd) Inbox() <-chan Arrival { return p.in }

func (p pipeEnd) Send(line []byte) {
	select {
	case p.out <- Arrival{Side: p.side, Line: line}:
	default: // the other end has stopped reading
	}
}
