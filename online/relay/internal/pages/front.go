package pages

import (
	"maps"
	"slices"
	"time"

	"linklings/battle"
	"linklings/online/protocol"
	"linklings/online/relay/internal/refereed"
	"linklings/online/relay/internal/venue"
)

const (
	mostListed = 24 // in each part of the front page, from each lobby
	mostRecent = 6
)

type frontPage struct {
	Online int `json:"online"`
	// Now is the tournaments under way, and Next those that have yet to start.
	Now    []listing `json:"now"`
	Next   []listing `json:"next"`
	Rooms  []listing `json:"rooms"`
	Recent []listing `json:"recent"`
	// Unlisted counts what is public but did not fit.
	Unlisted int    `json:"more"`
	PlayLink string `json:"-"`
}

// A listing is a public room or tournament in a list. The template "listing" draws one.
type listing struct {
	Name       string            `json:"name"`
	Intent     protocol.Intent   `json:"intent"`
	Host       string            `json:"host"`
	Stage      protocol.Stage    `json:"stage"`
	Profile    battle.Profile    `json:"profile"`
	Settings   protocol.Settings `json:"settings"`
	Players    int               `json:"players"`
	Spectators int               `json:"spectators"`
	Date       time.Time         `json:"date,omitzero"`
	// Starts is there until a tournament with a start time has begun.
	Starts   time.Time       `json:"starts,omitzero"`
	Champion protocol.Person `json:"champion,omitzero"`
	// Page, Join and Watch are paths, each there if it can be followed.
	Page  string `json:"page,omitempty"`
	Join  string `json:"join,omitempty"`
	Watch string `json:"watch,omitempty"`

	Status string   `json:"-"`
	Terms  []string `json:"-"`
	Art    string   `json:"-"`
}

func (s *Site) front(q request) (*answer, error) {
	body := frontPage{Now: []listing{}, Next: []listing{}, Rooms: []listing{}, Recent: []listing{}, PlayLink: "/join" + q.invite("")}
	// Backwards, the lobby of our own game comes first.
	for _, dialect := range slices.Backward(slices.Sorted(maps.Keys(s.Venues.Lobbies))) {
		board := s.Venues.Lobbies[dialect]
		body.Online += board.Online()
		for part, passes := range map[*[]listing]func(*protocol.Entry) bool{&body.Now: isUnderWay, &body.Next: isToCome, &body.Rooms: isRoom} {
			entries, passed := board.Newest(mostListed, passes)
			body.Unlisted += passed - len(entries)
			for _, entry := range entries {
				*part = append(*part, s.openListing(q, entry, dialect))
			}
		}
	}
	slices.SortStableFunc(body.Next, sooner)
	past, err := s.Venues.PastTournaments(0, mostRecent)
	if err != nil {
		return nil, err
	}
	for _, summary := range past {
		body.Recent = append(body.Recent, pastListing(summary))
	}
	return s.show(q, page{
		Template: "front", Title: "What's on", Live: true, Body: body,
		Description: "Battles and tournaments in Linklings. Watch one, or rent a team and play.",
	})
}

func isRoom(e *protocol.Entry) bool { return e.Code != "" && e.Intent != protocol.Tournament }

func isUnderWay(e *protocol.Entry) bool {
	return e.Intent == protocol.Tournament && e.Stage == protocol.Running
}

func isToCome(e *protocol.Entry) bool {
	return e.Code != "" && e.Intent == protocol.Tournament && e.Stage != protocol.Running
}

func (s *Site) openListing(q request, e protocol.Entry, dialect string) listing {
	w := wordsOf(e.Profile.Edition)
	l := listing{
		Name: venueName(e.Note, e.Name, e.Intent), Intent: e.Intent, Host: e.Name, Stage: e.Stage, Profile: e.Profile, Settings: e.Settings,
		Players: e.Players, Spectators: e.Spectators, Status: w.stage(e.Stage), Terms: []string{w.arena(e.Profile)}, Art: mascot(e.ID),
	}
	if e.Intent == protocol.Tournament {
		l.Page, l.Terms = "/t/"+s.Venues.OwnCode(e.Code), append(l.Terms, w.format(e.Settings.Format))
		l.Starts = startOf(e.Stage, e.Settings)
	}
	if often := recurrence(e.Regular); often != "" {
		l.Terms = append(l.Terms, often)
	}
	if dialect != refereed.Name { // our game cannot join it
		return l
	}
	if e.Open && e.For == "" {
		l.Join = "/join" + q.invite(e.Code)
	}
	if e.Spectators < e.MaxSpectators {
		l.Watch = "/join?watch=1" + q.invite(e.Code)
	}
	return l
}

func pastListing(t venue.TournamentSummary) listing {
	w := wordsOf(t.Profile.Edition)
	return listing{
		Name: venueName(t.Note, t.Founder, protocol.Tournament), Intent: protocol.Tournament, Host: t.Founder, Stage: stageOf(t),
		Profile: t.Profile, Settings: t.Settings, Players: t.Entrants, Date: dateOf(t), Champion: t.Champion, Page: "/t/" + t.Code,
		Status: w.status(t), Terms: []string{w.arena(t.Profile), w.format(t.Settings.Format)}, Art: "cup",
	}
}

// mascot picks a creature's picture for an id. It has nothing to do with anyone's team.
func mascot(id string) string {
	mascots := [...]string{"frondle", "kindlet", "sploop", "zipwit", "puffet", "tuffle", "dingle", "muffkin", "rollick", "gustling", "morelet"}
	sum := 0
	for _, c := range id {
		sum += int(c)
	}
	return mascots[sum%len(mascots)]
}
