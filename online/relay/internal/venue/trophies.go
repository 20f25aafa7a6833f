package venue

import (
	"cmp"
	"maps"
	"slices"

	"linklings/online/bracket"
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
// tournament. So that there is no trophy for beating bots or one friend, three
// people must have played, and each winner must have finished ahead of a person
// and, unless they are the champion, have beaten one.
func (t *Tournament) winners() (winners []store.Winner) {
	const podium, leastPeople = 3, 3
	v := t.Venue
	if t.Stage != protocol.Finished || !v.Public || v.Rules == nil || t.peopleWhoPlayed() < leastPeople {
		return nil
	}
	standings, lastPerson := t.Bracket.Standings(), 0
	for _, s := range standings {
		if v.byID[s.ID].isPerson() {
			lastPerson = s.Rank
		}
	}
	for _, s := range standings {
		account := v.byID[s.ID].Account
		if account != "" && s.Rank <= podium && s.Rank < lastPerson && (s.Rank == 1 || t.beatAPerson(s.ID)) {
			winners = append(winners, store.Winner{Account: account, Place: s.Rank})
		}
	}
	return winners
}

// peopleWhoPlayed counts those who had a battle. A guest on another entrant's device is that entrant.
func (t *Tournament) peopleWhoPlayed() int {
	names, devices, guests := 0, map[string]bool{}, map[string]bool{}
	for _, m := range t.Venue.Members {
		played := slices.ContainsFunc(t.Bracket.Matches, func(match bracket.Match) bool { return match.Has(m.ID) && len(match.Games) > 0 })
		switch {
		case !played || !m.isPerson():
		case m.Account != "":
			names++
			devices[m.Device] = true
		default:
			guests[cmp.Or(m.Device, m.ID)] = true
		}
	}
	maps.DeleteFunc(guests, func(device string, _ bool) bool { return devices[device] })
	return names + len(guests)
}

func (t *Tournament) beatAPerson(id string) bool {
	return slices.ContainsFunc(t.Bracket.Matches, func(m bracket.Match) bool {
		loser := t.Venue.byID[m.Opponent(id)]
		return m.Winner == id && loser != nil && loser.isPerson()
	})
}
