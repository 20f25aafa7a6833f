package venue

import (
	"linklings/link"
	"linklings/link/wire"
	"linklings/online/protocol"
	"linklings/online/relay/internal/store"
)

// crowd is the most recipients that are written to at once. More are served at
// leisure, so that an audience does not delay the players.
const crowd = 8

// Connection is where a member's lines go.
type Connection interface {
	Send(line []byte)
	// SendCopy keeps nothing of line.
	SendCopy(line []byte)
	// SendSoon may wait a moment, so that others' lines go first.
	SendSoon(line []byte)
}

// Effects gathers what one event does outside its venue. Nothing else in it may
// take effect until the writes are stored.
type Effects struct {
	Writes []store.Write
	// Size is of the lines to deliver, in bytes.
	Size int
	// Urgent marks an event that is a match's own traffic.
	Urgent bool
	// LastStep counts the first deliveries that are a battle's last step. They wait
	// for the commit, as any step does, and only the result waits for the sync.
	LastStep int
	// Listing is the venue's new entry in the lobby, if that changed. A zero entry unlists it.
	Listing *protocol.Entry
	// Endings says how each battle that ended did.
	Endings []link.Ending
	// Closed is why the venue closed, if it did.
	Closed protocol.Reason
	// Summons are for entrants who are elsewhere.
	Summons []Summons
	// Jobs are started at once.
	Jobs []Job

	deliveries []delivery
	delivered  int
	// copies holds the lines that were only lent. The next event uses it again.
	copies []byte
}

// Summons is a message for some accounts, wherever they are.
type Summons struct {
	Accounts []string
	Message  wire.Message
}

// Job is work that is too slow for an event, such as a bot's thinking.
type Job struct {
	// Work runs outside the venue's lock. Then follows as an event, if the venue is still open.
	Work, Then func()
	// CanWait is set if no person is waiting for it.
	CanWait bool
}

// StartJob has a job done once the event is over.
func (v *Venue) StartJob(job Job) { v.out.Jobs = append(v.out.Jobs, job) }

const deliverySize = 48 // in bytes

type delivery struct {
	to      Connection
	line    []byte
	inCrowd bool
	copied  bool
}

// Empty reports whether the event did nothing.
func (e *Effects) Empty() bool { return len(e.Writes)+len(e.deliveries) == 0 && e.OnlyTraffic() }

// OnlyTraffic reports whether there is nothing but writes and lines.
func (e *Effects) OnlyTraffic() bool {
	return e.Listing == nil && e.Endings == nil && e.Closed == "" && e.Summons == nil
}

// Deliver sends the lines that have not gone yet.
func (e *Effects) Deliver() { e.deliverUpTo(len(e.deliveries)) }

// DeliverLastStep sends the lines that LastStep counts.
func (e *Effects) DeliverLastStep() { e.deliverUpTo(e.LastStep) }

func (e *Effects) deliverUpTo(end int) {
	for ; e.delivered < end; e.delivered++ {
		switch d := e.deliveries[e.delivered]; {
		case d.inCrowd:
			d.to.SendSoon(d.line)
		case d.copied:
			d.to.SendCopy(d.line)
		default:
			d.to.Send(d.line)
		}
	}
}

// Reset empties e for another event.
func (e *Effects) Reset() {
	clear(e.Writes)
	clear(e.deliveries)
	*e = Effects{Writes: e.Writes[:0], deliveries: e.deliveries[:0], copies: e.copies[:0]}
}

// Write stores a change.
func (v *Venue) Write(writes ...store.Write) { v.out.Writes = append(v.out.Writes, writes...) }

// Encode gives a message in the venue's dialect.
func (v *Venue) Encode(m wire.Message) []byte { return v.dialect.Encode(m) }

// Send encodes a message once, for those of some members who are connected.
func (v *Venue) Send(m wire.Message, to ...*Member) {
	if len(to) > 0 {
		v.SendLine(v.Encode(m), to...)
	}
}

// SendLine is Send for a line that is encoded already. A nil line is not sent.
func (v *Venue) SendLine(line []byte, to ...*Member) {
	v.out.Size += len(line) + deliverySize*len(to)
	for _, m := range to {
		if m.connection != nil && line != nil {
			v.out.deliveries = append(v.out.deliveries, delivery{to: m.connection, line: line, inCrowd: len(to) > crowd})
		}
	}
}

// SendCopy is SendLine for a line that is only lent. Steps go to players this
// way, since their lines were a third of a full relay's garbage.
func (v *Venue) SendCopy(line []byte, to *Member) {
	if to.connection == nil {
		return
	}
	out, start := v.out, len(v.out.copies)
	out.Size += len(line) + deliverySize
	out.copies = append(out.copies, line...)
	out.deliveries = append(out.deliveries, delivery{to: to.connection, line: out.copies[start:], copied: true})
}
