package pages

import (
	"strconv"

	"linklings/online/protocol"
	"linklings/online/relay/internal/store"
)

type eventsPage struct {
	Page   int       `json:"page"`
	More   bool      `json:"more"`
	Events []listing `json:"events"`
	Paging paging    `json:"-"`
}

func (s *Site) events(q request) (*answer, error) {
	const size = protocol.EventsPageSize
	number, err := q.number("page")
	if err != nil || number > store.KeptTournaments/size {
		return nil, store.ErrNotFound
	}
	past, err := s.Venues.PastTournaments(number*size, size+1)
	if err != nil {
		return nil, err
	}
	body := eventsPage{Page: number, More: len(past) > size, Events: []listing{}}
	for _, summary := range past[:min(len(past), size)] {
		body.Events = append(body.Events, pastListing(summary))
	}
	if number > 0 {
		body.Paging.Previous = "/events?page=" + strconv.Itoa(number-1)
	}
	if body.More {
		body.Paging.Next = "/events?page=" + strconv.Itoa(number+1)
	}
	return s.show(q, page{Template: "events", Title: "Past events", Description: "The tournaments that have been held here.", Picture: staticPath("cup.png"), Body: body})
}
