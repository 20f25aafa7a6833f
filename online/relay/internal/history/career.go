package history

import (
	"cmp"
	"errors"
	"slices"
	"strings"

	"linklings/online/protocol"
	"linklings/online/relay/internal/likeness"
	"linklings/online/relay/internal/store"
)

const shownRatings, shownTrophies, shownCreatures, shownGames = 32, 20, 6, 10

// Find gives the account that has a name, or one that looks like it.
func (h *History) Find(name string) (store.Account, error) {
	name = protocol.CleanName(name)
	owners, err := h.Store.NameOwners(likeness.Of(name))
	if err != nil || len(owners) == 0 {
		return store.Account{}, cmp.Or(err, store.ErrNotFound)
	}
	exact := slices.IndexFunc(owners, func(a store.Account) bool { return strings.EqualFold(a.Name, name) })
	return owners[max(exact, 0)], nil
}

// Career gives an account's.
func (h *History) Career(account store.Account) (protocol.Career, error) {
	claimed, claimedErr := h.Store.Claimed(account.ID)
	standings, standingsErr := h.Store.Standings(account.ID)
	outings, outingsErr := h.Store.Outings(account.ID, protocol.CareerGames)
	games, gamesErr := h.Store.PastGames(account.ID, shownGames)
	trophies, trophyCount, trophiesErr := h.Store.Trophies(account.ID, shownTrophies)
	ratings, ratingsErr := h.ratings(account.ID, standings, outings)
	career := protocol.Career{
		Name: account.Name, Since: stamp(claimed), Ratings: listed(ratings), Trophies: listed(trophies), TrophyCount: trophyCount,
		Creatures: listed(h.creatures(outings)), Games: listed(games),
	}
	for _, s := range standings {
		career.Wins, career.Losses, career.Draws = career.Wins+s.Wins, career.Losses+s.Losses, career.Draws+s.Draws
	}
	return career, errors.Join(claimedErr, standingsErr, outingsErr, gamesErr, trophiesErr, ratingsErr)
}

// listed has an empty list written as one in JSON.
func listed[T any](list []T) []T { return append([]T{}, list...) }

func (h *History) ratings(account string, standings []store.LadderStanding, outings []store.Outing) (ratings []protocol.Rating, _ error) {
	const ranked = protocol.LadderPages * protocol.LadderPageSize
	season, err := h.Store.Season()
	if err != nil {
		return nil, err
	}
	now := h.Now()
	for _, s := range standings {
		if s.Ladder.Queue == "" || slices.ContainsFunc(ratings, func(r protocol.Rating) bool { return r.Ladder == s.Ladder }) {
			continue
		}
		s.Standing = s.In(season)
		r := protocol.Rating{
			Ladder: s.Ladder, Rating: store.Round(s.Value), Deviation: store.Round(s.At(now).Deviation), Provisional: s.Provisional(now),
			Record: s.Record, Graph: graph(s.Ladder, outings),
		}
		if !r.Provisional {
			ahead, err := h.Store.Ahead(account, s, now, ranked)
			if err != nil {
				return nil, err
			}
			if ahead < ranked {
				r.Rank = ahead + 1
			}
		}
		ratings = append(ratings, r)
	}
	return first(ratings, shownRatings), nil
}

func graph(ladder protocol.Ladder, outings []store.Outing) []int {
	points := []int{}
	for _, o := range slices.Backward(outings) {
		if o.Ladder != ladder || o.Rating == 0 {
			continue
		}
		if len(points) == 0 {
			points = append(points, o.Rating-o.Change)
		}
		points = append(points, o.Rating)
	}
	return points
}

func (h *History) creatures(outings []store.Outing) (usage []protocol.Usage) {
	games := map[protocol.Usage]int{}
	for _, o := range outings {
		if o.Tournament != "" && h.running(o.Tournament) {
			continue
		}
		for _, species := range slices.Compact(slices.Sorted(strings.FieldsSeq(o.Team))) {
			games[protocol.Usage{Edition: o.Ladder.Edition, Species: species}]++
		}
	}
	for u, count := range games {
		u.Games = count
		usage = append(usage, u)
	}
	slices.SortFunc(usage, func(a, b protocol.Usage) int {
		return cmp.Or(b.Games-a.Games, cmp.Compare(a.Species, b.Species), cmp.Compare(a.Edition, b.Edition))
	})
	return first(usage, shownCreatures)
}

// running reports whether a tournament is still being played, and so hides its teams.
func (h *History) running(code string) bool {
	_, _, unfinished := h.Venues.Unfinished(code)
	return unfinished
}
