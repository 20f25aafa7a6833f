package venue

import "linklings/online/protocol"

// Scheduler is the account whose tournament this is, if it has a start time and
// is not finished; or "". They need not be in it.
func (v *Venue) Scheduler() string {
	t := v.Tournament
	switch {
	case t == nil || v.closed || v.Settings.Starts == 0 || t.IsRegular() || t.Stage == protocol.Finished:
		return ""
	case t.Claim.ID != "" || v.byID[v.Owner] == nil:
		return t.Claim.Account
	}
	return v.byID[v.Owner].Account
}

// keepsItself reports whether the tournament stays open with nobody in it, and
// passes to nobody whom its organiser did not choose.
func (t *Tournament) keepsItself() bool {
	if t.IsRegular() {
		return t.Stage != protocol.Finished
	}
	checkingIn, comeAndGo := t.Stage == protocol.CheckingIn, t.Bracket != nil && t.IsMarathon()
	return t.Venue.Scheduler() != "" && (t.awaitsStart() || checkingIn || comeAndGo)
}

// Entry is the venue's row, whether or not the lobby lists it.
func (v *Venue) Entry() protocol.Entry {
	entry, _ := v.entry()
	return entry
}
