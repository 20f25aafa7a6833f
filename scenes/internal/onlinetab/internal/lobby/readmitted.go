package lobby

import (
	"linklings/game"
	"linklings/online/protocol"
)

// OfferReturn tells the player that their kick is undone, and leads back if they are free to go.
func (j *Joiner) OfferReturn(f *game.Frame, m protocol.TourReadmitted) {
	if j.conn.State.Inside() {
		f.Toast(f.T("online.powers.readmitted"))
		return
	}
	f.Alert()
	f.Push(game.Ask(f.T("online.powers.readmitted"), f.T("online.powers.go_back"), func(*game.Frame) {
		if m.Placed {
			j.conn.Request(protocol.TourJoin{Code: m.Code, As: protocol.Spectator, Profile: m.Profile}, nil)
		} else {
			j.LookUp(m.Code)
		}
	}))
}
