// Package pairing decides who in a queue plays whom.
package pairing

import (
	"cmp"
	"slices"
	"time"

	"linklings/online/protocol"
)

// neighbours is how many of the next best rated are tried with each seeker. More
// than one are, since the nearest may not be allowed.
const neighbours = 4

// A Seeker is someone who is searching.
type Seeker struct {
	// ID is their session's, and Account is "" for a guest.
	ID, Account string
	Rating      int
	Waited      time.Duration
}

func (s Seeker) gapTo(other Seeker) int { return max(s.Rating-other.Rating, other.Rating-s.Rating) }

// Blocks reports whether one seeker has blocked another, by their ids.
type Blocks func(blocker, blocked string) bool

// Suits reports whether two may play.
func (s Seeker) Suits(other Seeker, blocks Blocks) bool {
	return s.reaches(other) && !s.shuns(other, blocks) && !other.shuns(s, blocks)
}

// reaches reports whether the longer of two people's searches takes in the other.
func (s Seeker) reaches(other Seeker) bool {
	samePerson := s.Account != "" && s.Account == other.Account
	return !samePerson && s.gapTo(other) <= protocol.SearchReach(max(s.Waited, other.Waited))
}

// shuns reports whether a block keeps the other away. So that it is no way to
// dodge a rated game against a stronger player, it then holds only while they may
// find someone else. That goes by their wait, which the blocker cannot start again.
func (s Seeker) shuns(other Seeker, blocks Blocks) bool {
	const stronger, patience = 100, 30 * time.Second
	dodges := s.Account != "" && other.Account != "" && other.Rating > s.Rating+stronger && other.Waited >= patience
	return !dodges && blocks(s.ID, other.ID)
}

// Pair matches the closest ratings first, and among equals the longest waits. It
// also gives those who are left.
func Pair(seekers []Seeker, blocks Blocks) (pairs [][2]Seeker, left []Seeker) {
	ranked := slices.SortedFunc(slices.Values(seekers), func(a, b Seeker) int {
		return cmp.Or(cmp.Compare(a.Rating, b.Rating), cmp.Compare(b.Waited, a.Waited), cmp.Compare(a.ID, b.ID))
	})
	var possible [][2]Seeker
	for i, s := range ranked {
		for _, other := range ranked[i+1 : min(i+1+neighbours, len(ranked))] {
			if s.reaches(other) {
				possible = append(possible, [2]Seeker{s, other})
			}
		}
	}
	slices.SortStableFunc(possible, func(a, b [2]Seeker) int {
		return cmp.Or(cmp.Compare(a[0].gapTo(a[1]), b[0].gapTo(b[1])), cmp.Compare(b[0].Waited+b[1].Waited, a[0].Waited+a[1].Waited))
	})
	paired := map[string]bool{}
	for _, pair := range possible {
		if !paired[pair[0].ID] && !paired[pair[1].ID] && pair[0].Suits(pair[1], blocks) {
			paired[pair[0].ID], paired[pair[1].ID] = true, true
			pairs = append(pairs, pair)
		}
	}
	return pairs, slices.DeleteFunc(ranked, func(s Seeker) bool { return paired[s.ID] })
}

// BotFor gives the bot that is nearest a rating in strength. A newcomer meets the middle one.
func BotFor(rating int) protocol.Strength {
	const skilledFrom, masterFrom = 1350, 1650
	switch {
	case rating >= masterFrom:
		return protocol.Master
	case rating >= skilledFrom:
		return protocol.Skilled
	}
	return protocol.Novice
}
