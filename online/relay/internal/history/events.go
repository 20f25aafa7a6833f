package history

import (
	"linklings/online/protocol"
	"linklings/online/relay/internal/store"
	"linklings/online/relay/internal/venue"
)

// Events gives a page of the public tournaments that have ended, from 0.
func (h *History) Events(page int) (protocol.PastEvents, error) {
	list := protocol.PastEvents{Page: page, Events: []protocol.PastEvent{}}
	if page < 0 || page > store.KeptTournaments/protocol.EventsPageSize {
		return list, store.ErrNotFound
	}
	past, err := h.Venues.PastTournaments(page*protocol.EventsPageSize, protocol.EventsPageSize+1)
	list.More = len(past) > protocol.EventsPageSize
	for _, summary := range first(past, protocol.EventsPageSize) {
		list.Events = append(list.Events, event(summary))
	}
	return list, err
}

// Event gives one of them with its standings, by its code as typed.
func (h *History) Event(typed string) (protocol.PastEvent, error) {
	code, _ := protocol.CleanCode(typed)
	record, err := h.Venues.TournamentRecord(code)
	if err != nil {
		return protocol.PastEvent{}, err
	}
	if !record.Public || record.Ended.IsZero() || record.Bracket == nil {
		return protocol.PastEvent{}, store.ErrNotFound
	}
	players := map[string]protocol.Person{}
	for _, p := range record.Players {
		players[p.ID] = p
	}
	e := event(record.TournamentSummary)
	for _, s := range record.Bracket.Standings() {
		e.Standings = append(e.Standings, protocol.Finisher{Person: players[s.ID], Rank: s.Rank, Record: protocol.Record{Wins: s.Wins, Losses: s.Losses, Draws: s.Draws}})
	}
	return e, nil
}

func event(s venue.TournamentSummary) protocol.PastEvent {
	return protocol.PastEvent{
		Code: s.Code, Title: s.Note, Founder: s.Founder, Edition: s.Profile.Edition, Format: s.Settings.WithDefaults().Format,
		Ended: stamp(s.Ended), Entrants: s.Entrants, Champion: s.Champion,
	}
}
