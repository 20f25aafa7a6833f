package venue

import (
	"slices"

	"linklings/online/protocol"
	"linklings/online/relay/internal/store"
)

// awardTrophies keeps them true to the results, which may be corrected after the end.
func (t *Tournament) awardTrophies() {
	v, winners := t.Venue, t.winners()
	if !slices.Equal(winners, t.Winners) {
		t.Winners, v.dirty = winners, true
		v.Write(store.PutTrophies(v.Code, v.Note, winners, v.host.WallNow())...)
	}
}

// winners are the claimed names among the first three of a finished, public
// tournament. Each must have won a match and finished ahead of another person,
// so that there is no trophy for beating bots.
func (t *Tournament) winners() (winners []store.Winner) {
	const podium = 3
	v := t.Venue
	if t.Stage != protocol.Finished || !v.Public || v.Rules == nil {
		return nil
	}
	standings, lastPerson := t.Bracket.Standings(), 0
	for _, s := range standings {
		if !v.byID[s.ID].Bot {
			lastPerson = s.Rank
		}
	}
	for _, s := range standings {
		account := v.byID[s.ID].Account
		if account != "" && s.Rank <= podium && s.Rank < lastPerson && s.Wins > 0 {
			winners = append(winners, store.Winner{Account: account, Place: s.Rank})
		}
	}
	return winners
}
