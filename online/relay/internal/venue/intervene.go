package venue

import (
	"errors"
	"fmt"
	"time"

	"linklings/link"
	"linklings/online/bracket"
	"linklings/online/protocol"
)

// furthestDeadline is how far off extensions can put one.
const furthestDeadline = 12 * time.Hour

// Extend answers tour_extend.
func (c Caller) Extend(request protocol.TourExtend) error {
	v, t := c.v, c.v.Tournament
	if request.Seconds < 1 || request.Seconds > protocol.LongestExtension {
		return protocol.Refusal{Reason: protocol.BadRequest, Detail: fmt.Sprintf("seconds must be 1 to %d", protocol.LongestExtension)}
	}
	deadline := t.deadlineOf(request.Match)
	if deadline == nil || deadline.IsZero() {
		return refusal(protocol.WrongStage)
	}
	later := deadline.Add(Seconds(request.Seconds))
	if later.Sub(v.now) > furthestDeadline {
		return protocol.Refusal{Reason: protocol.BadRequest, Detail: "a deadline can be at most 12 hours off"}
	}
	*deadline, t.Leeway, v.dirty = later, max(t.Leeway, later.Sub(v.now)), true
	if at := t.tableOf(request.Match); at != nil {
		at.changed()
	}
	return nil
}

// deadlineOf finds what tour_extend would put off, or gives nil.
func (t *Tournament) deadlineOf(match int) *time.Time {
	switch at := t.tableOf(match); {
	case at != nil:
		return &at.NoShow
	case match != 0:
		return nil
	case t.Stage == protocol.CheckingIn:
		return &t.CheckInEnds
	}
	return &t.Ends
}

func (t *Tournament) tableOf(match int) *Table {
	for _, at := range t.Venue.Tables {
		if at.Pairing == match {
			return at
		}
	}
	return nil
}

// Award answers tour_award. The next settling closes the match's table.
func (c Caller) Award(request protocol.TourAward) error {
	b := c.v.Tournament.Bracket
	switch {
	case b == nil:
		return refusal(protocol.WrongStage)
	case request.Winner == "":
		return protocol.Refusal{Reason: protocol.BadRequest, Detail: "a match is awarded to one of its players"}
	}
	if err := b.Award(request.Match, request.Winner, link.Awarded); err != nil {
		return bracketRefusal(err)
	}
	c.v.dirty = true
	return nil
}

func bracketRefusal(err error) error {
	if errors.Is(err, bracket.ErrState) {
		return refusal(protocol.WrongStage)
	}
	return protocol.Refusal{Reason: protocol.BadRequest, Detail: err.Error()}
}

// dropLeavers follows a change to the bracket, by which those who left with nothing more to play may have a match again.
func (t *Tournament) dropLeavers() {
	for _, m := range t.Venue.Members {
		if m.Gone && !m.Held {
			t.Bracket.Drop(m.ID)
		}
	}
}
