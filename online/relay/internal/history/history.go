// Package history answers what players ask of the past: ladders, careers and
// events. The game and the pages are given the same answers. Each reads a
// bounded number of rows, however many games are stored.
package history

import (
	"cmp"
	"slices"
	"time"

	"linklings/online/protocol"
	"linklings/online/relay/internal/directory"
	"linklings/online/relay/internal/store"
)

// History reads a relay's store. What is not there is store.ErrNotFound.
type History struct {
	Store  *store.Store
	Venues *directory.Directory
	// Editions are those that have ladders.
	Editions []string
	Now      func() time.Time
}

// Ladder gives a page of one.
func (h *History) Ladder(q protocol.LadderQuery) (protocol.LadderPage, error) {
	seasons, err := h.Store.Season()
	if err != nil {
		return protocol.LadderPage{}, err
	}
	page := protocol.LadderPage{Ladder: q.Ladder, Editions: h.Editions, Season: cmp.Or(q.Season, seasons), Seasons: seasons, Page: q.Page, Places: []protocol.Place{}}
	page.Queue = cmp.Or(q.Queue, protocol.RandomTeams)
	page.Edition = cmp.Or(q.Edition, cmp.Or(h.Editions...))
	if !slices.Contains(h.Editions, page.Edition) || !slices.Contains(protocol.Queues(), page.Queue) || q.Page < 0 || q.Page >= protocol.LadderPages {
		return page, store.ErrNotFound
	}
	at := h.Now()
	if page.Season != seasons {
		at, err = h.Store.SeasonEnd(page.Season)
		if err != nil {
			return page, err
		}
		page.Ended = stamp(at)
	}
	skip := q.Page * protocol.LadderPageSize
	places, err := h.Store.Places(page.Season, page.Ladder, at, skip, protocol.LadderPageSize+1)
	page.More = len(places) > protocol.LadderPageSize && q.Page+1 < protocol.LadderPages
	for i, place := range first(places, protocol.LadderPageSize) {
		place.Rank = skip + i + 1
		page.Places = append(page.Places, place)
	}
	return page, err
}

func stamp(at time.Time) protocol.Time { return protocol.Time(at.UnixMilli()) }

func first[T any](list []T, most int) []T { return list[:min(len(list), most)] }
