package protocol

import (
	"linklings/battle"
	"linklings/link"
	"linklings/online/bracket"
)

// TourState is the whole of a tournament. A classic client gets it after each
// change. A refereed one gets it on joining and resuming, then TourDelta.
type TourState struct {
	TourHeader
	Profile battle.Profile `json:"profile"`
	Rule    battle.Rule    `json:"rule"`
	// Players are in the order that they joined. After the start those who leave
	// stay listed, so that the bracket keeps their names.
	Players []Entrant `json:"players" wire:"max=256"`
	// Spectators holds the first 64.
	Spectators    []Person `json:"spectators" wire:"max=64"`
	MaxSpectators int      `json:"maxSpectators"`

	// These are classic.

	ShotClock int     `json:"shotClock,omitempty"`
	Rounds    []Round `json:"bracket,omitzero" wire:"max=7"`
	Live      string  `json:"live,omitempty" wire:"max=40"`

	// These are refereed.

	Settings Settings `json:"settings,omitzero"`
	Note     string   `json:"note,omitempty" wire:"max=320"`
	Public   bool     `json:"public,omitempty"`
	// CoOrganisers share the organiser's powers, and Kicked are those whose kick can be undone.
	CoOrganisers []Person `json:"coOrganisers,omitempty" wire:"max=8"`
	Kicked       []Person `json:"kicked,omitempty" wire:"max=64"`
	// Regular is set for an event of the operator's, which needs no organiser.
	Regular Regular `json:"regular,omitzero"`
	// Bracket is there from the start of play.
	Bracket *bracket.Bracket `json:"draw,omitempty"`
	// Tables holds one for each live match of the bracket.
	Tables []Table `json:"tables,omitempty" wire:"max=128"`
}

// TourHeader is the part of a TourState that every TourDelta repeats.
type TourHeader struct {
	// Code names the tournament for life. A refereed one is not joined by it: see
	// TourCodes.
	Code      string `json:"code" wire:"required,max=6"`
	Stage     Stage  `json:"stage" wire:"max=16"`
	Organiser string `json:"creator" wire:"max=40"`
	Round     int    `json:"round"`
	// Champion and ChampionID both hold the winner's id.
	Champion   string `json:"champion,omitempty" wire:"max=40"`
	ChampionID string `json:"championId,omitempty" wire:"max=40"`

	// The rest are refereed.

	Locked   bool `json:"locked,omitempty"`
	Paused   bool `json:"paused,omitempty"`
	Watching int  `json:"watching,omitempty"` // all spectators
	// CheckInEnds is the deadline while CheckingIn.
	CheckInEnds Time `json:"checkInEnds,omitempty"`
	// Ends is when a marathon that is running pairs no more.
	Ends Time `json:"ends,omitempty"`
	// More says that the bracket's matches did not fit one message, and that
	// deltas with the rest follow at once. Do not draw it until it is false.
	More bool `json:"more,omitempty"`
}

// Regular marks an event that recurs. Its name is its tournament's note.
type Regular struct {
	// ID is the same each time that it is held.
	ID     string `json:"id" wire:"max=40"`
	Weekly bool   `json:"weekly,omitempty"` // or else daily
}

// Entrant is a player in a tournament.
type Entrant struct {
	Person
	Online     bool `json:"online"`
	Eliminated bool `json:"eliminated"`
	CheckedIn  bool `json:"checkedIn,omitempty"` // refereed
	Resting    bool `json:"resting,omitempty"`   // refereed: on a break from a marathon
	// NeedsTeam is set while a new rule has left them without one. If it is still
	// set at the start, they watch. Refereed.
	NeedsTeam bool `json:"needsTeam,omitempty"`
	Program   bool `json:"program,omitempty"` // as in TourJoin
}

// Table is where a live match of a refereed bracket stands.
type Table struct {
	Match int   `json:"match"` // its id in the bracket
	Stage Stage `json:"stage" wire:"max=16"`
	// Ready is for the match's A and B, and NoShow their deadline, until Battling.
	Ready  [2]bool `json:"ready"`
	NoShow Time    `json:"noShow,omitempty"`
}

// Round is a round of a classic bracket.
type Round struct {
	Round   int       `json:"round"`
	Matches []Pairing `json:"matches" wire:"max=32"`
}

// Pairing is a match of a classic bracket.
type Pairing struct {
	Match  string        `json:"match" wire:"max=40"`
	A      string        `json:"a" wire:"max=40"`
	B      string        `json:"b,omitempty" wire:"max=40"`
	Winner string        `json:"winner,omitempty" wire:"max=40"`
	How    link.Ending   `json:"how,omitempty" wire:"max=40"`
	State  bracket.State `json:"state" wire:"max=16"`
}

// TourCodes goes to organisers alone. Entry admits players and spectators,
// and is the code that the lobby lists; Watch admits only spectators. Refereed.
type TourCodes struct {
	Code  string `json:"code" wire:"max=6"`
	Entry string `json:"entry" wire:"max=6"`
	Watch string `json:"watch" wire:"max=6"`
}

// TourMatch calls a player to a room of the tournament; its RoomState follows.
//
// A classic match then starts at once, and its room ends with RoomResult. A
// refereed room waits for RoomReady before each game of the series, and ends
// with RoomClosed, as does watching one. Either way the client is in one room at
// a time, and stays in the tournament.
type TourMatch struct {
	// Match is the token of a classic match; a refereed room has one for each game.
	Match string `json:"match,omitempty" wire:"max=40"`
	Code  string `json:"code" wire:"required,max=6"` // the room's
	Round int    `json:"round"`
	ID    int    `json:"id,omitempty"` // refereed: the match's id in the bracket
}

// TourMatchSpectate attaches an idle member to a room as a spectator.
type TourMatchSpectate TourMatch

// TourBye tells a player that they advance without playing. Classic.
type TourBye struct {
	Match string `json:"match" wire:"required,max=40"`
	Round int    `json:"round"`
}

// TourDeadline starts a countdown. Classic.
type TourDeadline struct {
	Deadline
	Match string `json:"match,omitempty" wire:"max=40"`
}

// TourOver follows the state that says Finished. Members stay until they leave,
// or create or join something else.
type TourOver struct {
	Code       string `json:"code" wire:"required,max=6"`
	Champion   string `json:"champion,omitempty" wire:"max=128"` // a name
	ChampionID string `json:"championId,omitempty" wire:"max=40"`
}

// TourClosed says that the client is no longer in the tournament or its room.
type TourClosed RoomClosed

// Check refuses a bracket that would be unsafe to draw.
func (s TourState) Check() error {
	if s.Bracket == nil {
		return nil
	}
	return s.Bracket.Check()
}

// Type implements wire.Message.
func (TourState) Type() string         { return "tour_state" }
func (TourCodes) Type() string         { return "tour_codes" }
func (TourMatch) Type() string         { return "tour_match" }
func (TourMatchSpectate) Type() string { return "tour_match_spectate" }
func (TourBye) Type() string           { return "tour_bye" }
func (TourDeadline) Type() string      { return "tour_deadline" }
func (TourOver) Type() string          { return "tour_over" }
func (TourClosed) Type() string        { return "tour_closed" }
