package venue

import (
	"cmp"
	"strings"

	"linklings/link"
	"linklings/online/protocol"
)

// maxBans bounds a tournament's list, in marks; the oldest lapse.
const maxBans = 4 * 512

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
	if c.v.Tournament.inTrust() && !c.v.traits.StandInsClose {
		return refusal(protocol.StandIn)
	}
	c.v.Close()
	return nil
}

// marks are what a ban knows someone by.
func marks(m *Member) []string {
	known := []string{"id " + m.ID, "name " + strings.ToLower(cmp.Or(m.Unnumbered, m.Name))}
	if m.Account != "" {
		known = append(known, "account "+m.Account)
	}
	if m.Device != "" {
		known = append(known, "device "+m.Device)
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
	if !c.outranks(target) {
		return refusal(protocol.NotCreator)
	}
	reason := protocol.Kicked
	var bans []string
	if request.Ban && t.dialect.CanBan() {
		bans, reason = marks(target), protocol.Banned
		t.Bans = append(t.Bans, bans...)
		t.Bans = t.Bans[max(len(t.Bans)-maxBans, 0):]
		if t.Bracket != nil {
			t.Bracket.Disqualify(target.ID)
		}
	}
	t.noteKick(target, bans)
	if target.Held {
		t.giveUpPlace(target, link.Kicked, reason)
	} else {
		v.Expel(target, link.Kicked, t.closing(reason))
	}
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
	if err := b.Correct(request.Match, request.Winner); err != nil {
		return bracketRefusal(err)
	}
	c.v.Tournament.dropLeavers()
	c.v.dirty = true
	return nil
}
