package protocol

// MaxScheduled is how many unfinished tournaments with a start time an account
// may have before it is refused another tournament.
const MaxScheduled = 10

// ScheduledQuery asks for Scheduled. Refereed.
type ScheduledQuery struct{}

// Scheduled lists the unfinished tournaments with a start time that the client's
// account organises, soonest first. Joining one takes it over again.
type Scheduled struct {
	Entries []Entry `json:"entries" wire:"max=200"`
}

// Type implements wire.Message.
func (ScheduledQuery) Type() string { return "scheduled_query" }
func (Scheduled) Type() string      { return "scheduled" }
