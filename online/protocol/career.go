package protocol

import "linklings/online/bracket"

// CareerQuery asks for the Career of a claimed name, or with none for the sender's. Refereed.
type CareerQuery struct {
	Name string `json:"name,omitempty" wire:"max=128"`
}

// CareerGames is how many of a player's latest games their graphs and creatures are drawn from.
const CareerGames = 100

// Career is what a player's profile shows. It counts games between two claimed
// names, in a queue or where anyone could watch.
type Career struct {
	Name string `json:"name" wire:"max=128"`
	// Since is when the name was claimed.
	Since Time `json:"since"`
	// Record is of all seasons, rated or not.
	Record
	// Ratings has one for each ladder that they have played on, the last played first.
	Ratings []Rating `json:"ratings" wire:"max=32"`
	// Trophies are the latest, of TrophyCount.
	Trophies    []Trophy `json:"trophies" wire:"max=20"`
	TrophyCount int      `json:"trophyCount"`
	// Creatures are the most used first. A running tournament's are left out.
	Creatures []Usage `json:"creatures" wire:"max=6"`
	// Games are the latest first.
	Games []PastGame `json:"games" wire:"max=10"`
}

// Rating is a player's standing on a ladder, in the present season.
type Rating struct {
	Ladder
	Rating      int  `json:"rating"`
	Deviation   int  `json:"deviation"`
	Provisional bool `json:"provisional,omitempty"`
	// Rank is left out for one who is not on the ladder.
	Rank int `json:"rank,omitempty"`
	Record
	// Graph is the rating before their latest games, and then after each.
	Graph []int `json:"graph" wire:"max=101"`
}

// Trophy is a place in the first three, of a public tournament or of a ladder's season.
type Trophy struct {
	Place int  `json:"place" wire:"min=1,max=3"`
	At    Time `json:"at"`
	// Event is a tournament's code, and Title its note.
	Event  string `json:"event,omitempty" wire:"max=6"`
	Title  string `json:"title,omitempty" wire:"max=512"`
	Season int    `json:"season,omitempty"`
	Ladder Ladder `json:"ladder,omitzero"`
}

// Usage says in how many games a species was brought.
type Usage struct {
	Edition string `json:"edition" wire:"max=40"`
	Species string `json:"species" wire:"max=64"`
	Games   int    `json:"games"`
}

// PastGame is one of a player's.
type PastGame struct {
	At       Time   `json:"at"`
	Opponent string `json:"opponent" wire:"max=128"`
	// Result is Win, Lose or Draw.
	Result string `json:"result" wire:"max=8"`
	// Ladder has no queue for a game in a room or a tournament.
	Ladder
	Event string `json:"event,omitempty" wire:"max=6"`
	// Rating is what the game led to, by Change. It is left out if the game was not rated.
	Rating int `json:"rating,omitempty"`
	Change int `json:"change,omitempty"`
	// Replay is its code, until it is trimmed.
	Replay string `json:"replay,omitempty" wire:"max=16"`
}

// RatingQuery asks for the RatingChange of one of the sender's latest games. The
// answer is NotFound for a game that does not count at all. Refereed.
type RatingQuery struct {
	Replay string `json:"replay" wire:"max=16"`
}

// RatingChange is what a game did to a rating. Both are 0 if it was not rated.
type RatingChange struct {
	Rating int `json:"rating"`
	Change int `json:"change"`
}

// EventsPageSize is how many a PastEvents holds.
const EventsPageSize = 20

// EventsQuery asks for a page of PastEvents, from 0. Refereed.
type EventsQuery struct {
	Page int `json:"page,omitempty" wire:"min=0"`
}

// PastEvents lists public tournaments that have ended, the latest first, without their standings.
type PastEvents struct {
	Page   int         `json:"page"`
	More   bool        `json:"more,omitempty"`
	Events []PastEvent `json:"events" wire:"max=20"`
}

// EventQuery asks for a PastEvent with its standings. Refereed.
type EventQuery struct {
	Code string `json:"code" wire:"max=40"`
}

// PastEvent is a public tournament that has ended.
type PastEvent struct {
	Code string `json:"code" wire:"max=6"`
	// Title is its note, and Founder the name of who made it.
	Title    string         `json:"title,omitempty" wire:"max=512"`
	Founder  string         `json:"founder,omitempty" wire:"max=512"`
	Edition  string         `json:"edition" wire:"max=40"`
	Format   bracket.Format `json:"format" wire:"max=16"`
	Ended    Time           `json:"ended"`
	Entrants int            `json:"entrants"`
	// Champion is left out of one that was closed before its end.
	Champion  Person     `json:"champion,omitzero"`
	Standings []Finisher `json:"standings,omitempty" wire:"max=256"`
}

// Finisher is a line of a PastEvent's standings. Its record counts matches.
type Finisher struct {
	Person
	Rank int `json:"rank"`
	Record
}

// Type implements wire.Message.
func (CareerQuery) Type() string  { return "career_query" }
func (Career) Type() string       { return "career" }
func (RatingQuery) Type() string  { return "rating_query" }
func (RatingChange) Type() string { return "rating_change" }
func (EventsQuery) Type() string  { return "events_query" }
func (PastEvents) Type() string   { return "past_events" }
func (EventQuery) Type() string   { return "event_query" }
func (PastEvent) Type() string    { return "past_event" }
