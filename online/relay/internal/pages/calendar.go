package pages

import (
	"strings"
	"time"

	"linklings/online/ics"
	"linklings/online/protocol"
	"linklings/online/relay/internal/refereed"
	"linklings/online/relay/internal/store"
)

const asCalendar form = "ics"

// calendar gives every public tournament with a start time, for a calendar program to follow.
func (s *Site) calendar(q request) (*answer, error) {
	const most = 200
	entries, _ := s.Venues.Lobbies[refereed.Name].Newest(most, func(e *protocol.Entry) bool { return e.Settings.Starts != 0 })
	var events []ics.Event
	var latest protocol.Time
	for _, e := range entries {
		w := wordsOf(e.Profile.Edition)
		latest = max(latest, e.Since)
		events = append(events, ics.Event{
			Title: venueName(e.Note, e.Name, e.Intent), Link: q.origin + "/t/" + s.Venues.OwnCode(e.Code), Settings: e.Settings,
			Description: strings.Join(append([]string{w.format(e.Settings.Format)}, w.terms(e.Profile, e.Settings)...), " · "),
		})
	}
	return newAnswer(ics.ContentType, ics.File(latest.Wall(), events...)), nil
}

func (p *tournamentPage) calendar(q request, created time.Time) (*answer, error) {
	if p.Settings.Starts == 0 {
		return nil, store.ErrNotFound
	}
	event := ics.Event{Title: p.Name, Description: strings.Join(p.Terms, " · "), Settings: p.Settings}
	if p.Public {
		event.Link = q.origin + "/t/" + p.Code
	}
	made := newAnswer(ics.ContentType, ics.File(created, event))
	made.fileName, made.unlisted = "linklings-"+p.Date.Format(time.DateOnly)+ics.Extension, true
	return made, nil
}

// startOf is zero for a tournament that has no start time, or has begun.
func startOf(stage protocol.Stage, settings protocol.Settings) time.Time {
	if settings.Starts == 0 || stage != protocol.Registering && stage != protocol.CheckingIn {
		return time.Time{}
	}
	return settings.Starts.Wall().UTC()
}

// sooner orders listings by their start times. One with none may start at any moment.
func sooner(a, b listing) int { return a.Starts.Compare(b.Starts) }

// recurrence is "" for a tournament that is held once.
func recurrence(regular protocol.Regular) string {
	switch {
	case regular.ID == "":
		return ""
	case regular.Weekly:
		return "Every week"
	}
	return "Every day"
}
