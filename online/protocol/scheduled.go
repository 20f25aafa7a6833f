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
	// Entered are those that hold a place for the account, which any TourJoin takes.
	Entered []Entry `json:"entered,omitempty" wire:"max=200"`
}

// TourStepOut leaves a tournament that awaits its start time, but keeps the
// sender's place and team. It needs an account. Nothing answers the sender. Refereed.
type TourStepOut struct{}

// TourSummons tells an entrant who has stepped out that the check-in or play has
// begun, that their match is called, or that the start time or the code has changed. Refereed.
type TourSummons struct {
	Entry Entry `json:"entry"`
	// NeedsTeam is set while they lack a team, since theirs broke a rule that was changed.
	NeedsTeam bool `json:"needsTeam,omitempty"`
}

// TourPlaceLost tells an entrant who is elsewhere that their place is no longer held. Refereed.
type TourPlaceLost struct {
	Reason Reason `json:"reason" wire:"required,max=40"`
	// Code, Note and Name are as in the tournament's Entry.
	Code string `json:"code" wire:"max=6"`
	Note string `json:"note,omitempty" wire:"max=320"`
	Name string `json:"name,omitempty" wire:"max=200"`
}

// Type implements wire.Message.
func (ScheduledQuery) Type() string { return "scheduled_query" }
func (TourStepOut) Type() string    { return "tour_step_out" }
func (TourSummons) Type() string    { return "tour_summons" }
func (TourPlaceLost) Type() string  { return "tour_place_lost" }
func (Scheduled) Type() string      { return "scheduled" }
