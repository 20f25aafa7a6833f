package venue

import (
	"cmp"
	"errors"
	"strings"

	"linklings/link"
	"linklings/online/bracket"
	"linklings/online/protocol"
)

// maxBans bounds a tournament's list, in marks; the oldest lapse.
const maxBans = 3 * 512

// Start answers tour_start.
func (c Caller) Start(request protocol.TourStart) error {
	v, t := c.v, c.v.Tournament
	switch {
	case t.Bracket != nil:
		return refusal(protocol.TourStarted)
	case len(t.field()) < 2:
		return refusal(protocol.TooFewPlayers)
	}
	if len(request.Seeds) > 0 || t.Stage == protocol.Registering {
		t.Seeds = request.Seeds
	}
	t.StartKept = v.Settings.Starts
	if t.Stage == protocol.Registering && v.Settings.CheckIn > 0 {
		t.Stage, t.CheckInEnds = protocol.CheckingIn, v.now.Add(Seconds(v.Settings.CheckIn))
		c.m.CheckedIn, v.dirty = true, true
		return nil
	}
	t.begin()
	return nil
}

// CloseTour answers tour_close.
func (c Caller) CloseTour(protocol.TourClose) error {
	c.v.Close()
	return nil
}

// marks are what a ban knows someone by.
func marks(m *Member) []string {
	known := []string{"id " + m.ID, "name " + strings.ToLower(cmp.Or(m.Unnumbered, m.Name))}
	if m.Account != "" {
		known = append(known, "account "+m.Account)
	}
	return known
}

// KickFromTour answers tour_kick.
func (c Caller) KickFromTour(request protocol.TourKick) error {
	v, t := c.v, c.v.Tournament
	target, err := c.target(request.ID)
	if err != nil {
		return err
	}
	reason := protocol.Kicked
	if request.Ban && t.dialect.CanBan() {
		t.Bans, reason = append(t.Bans, marks(target)...), protocol.Banned
		t.Bans = t.Bans[max(len(t.Bans)-maxBans, 0):]
		if t.Bracket != nil {
			t.Bracket.Disqualify(target.ID)
		}
	}
	v.Expel(target, link.Kicked, t.closing(reason))
	return nil
}

// Lock answers tour_lock.
func (c Caller) Lock(request protocol.TourLock) error {
	c.v.Tournament.Locked, c.v.dirty = request.Locked, true
	return nil
}

// Pause answers tour_pause.
func (c Caller) Pause(request protocol.TourPause) error {
	c.v.Tournament.Paused, c.v.dirty = request.Paused, true
	return nil
}

// Recode answers tour_recode.
func (c Caller) Recode(protocol.TourRecode) error {
	v, t := c.v, c.v.Tournament
	entry, watch := v.host.ClaimCode(), v.host.ClaimCode()
	v.host.ReleaseCodes(t.Entry, t.Watch)
	t.Entry, t.Watch, v.dirty = entry, watch, true
	t.dialect.TellCodes()
	return nil
}

// Correct answers tour_correct. The next settling closes the tables of any
// matches that it undoes.
func (c Caller) Correct(request protocol.TourCorrect) error {
	b := c.v.Tournament.Bracket
	if b == nil {
		return refusal(protocol.WrongStage)
	}
	switch err := b.Correct(request.Match, request.Winner); {
	case errors.Is(err, bracket.ErrState):
		return refusal(protocol.WrongStage)
	case err != nil:
		return protocol.Refusal{Reason: protocol.BadRequest, Detail: err.Error()}
	}
	// Those who left with nothing more to play may now have a match again.
	for _, m := range c.v.Members {
		if m.Gone {
			b.Drop(m.ID)
		}
	}
	c.v.dirty = true
	return nil
}

// HandOver answers tour_hand_over.
func (c Caller) HandOver(request protocol.TourHandOver) error {
	heir, err := c.target(request.ID)
	if err != nil || heir.Bot {
		return refusal(protocol.NotFound)
	}
	c.v.handOver(heir)
	return nil
}
