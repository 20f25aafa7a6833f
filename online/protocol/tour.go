package protocol

import "linklings/battle"

// TourCreate makes a tournament, with the sender as its organiser. The answer
// is TourCodes (refereed) and TourState.
type TourCreate struct {
	Profile battle.Profile `json:"profile"`
	// Rule is Profile.Rule when left out.
	Rule battle.Rule `json:"rule,omitzero"`
	// Playing and Public are true, and MaxSpectators 8, when left out. A playing
	// organiser brings a Party.
	Playing       *bool    `json:"playing,omitempty"`
	Public        *bool    `json:"public,omitempty"`
	MaxSpectators *int     `json:"maxSpectators,omitempty"`
	Party         Party    `json:"party,omitempty"`
	Note          string   `json:"note,omitempty"`
	ShotClock     int      `json:"shotClock,omitempty"` // classic: 3, 6 or 9 seconds
	Settings      Settings `json:"settings,omitzero"`   // refereed
	Cart          LeftCart `json:"cart,omitzero"`       // as in RoomCreate
}

// TourJoin enters a tournament or watches it. The sender gets TourState. A
// refereed Swiss tournament takes players until its last round, and a marathon
// until its time is up, with their points if they had left it.
type TourJoin struct {
	Code    string         `json:"code"`
	As      Role           `json:"as"`
	Profile battle.Profile `json:"profile"`
	Party   Party          `json:"party,omitempty"`
	// Program says that no person is playing, so the joiner never becomes an organiser.
	Program bool `json:"program,omitempty"`
}

// TourLeave leaves for good, and loses any match left to play. Nothing answers
// the sender. An organiser's powers pass on.
type TourLeave struct{}

// TourTeam changes an entrant's team before the start. The answer is a
// TourDelta, even if it is empty. Refereed.
type TourTeam struct {
	Party Party `json:"party"`
}

// TourCheckIn says that an entrant is present, while CheckingIn. Refereed.
type TourCheckIn struct{}

// TourRest takes a break from a marathon, or ends one. A call whose battle has not
// begun is withdrawn. Refereed.
type TourRest struct {
	Resting bool `json:"resting"`
}

// TourWatch picks the live match that an idle member watches, by its id in the
// bracket. With 0 the relay picks one, and another whenever that ends, as it
// does from the start; with -1 the member watches none until they ask. Refereed.
type TourWatch struct {
	Match int `json:"match"`
}

// The requests below are for organisers alone, as are those in powers.go.

// TourStart starts the tournament, or its check-in if it has one. The check-in
// ends when all have checked in, at its deadline, or on a second TourStart;
// those who have not become spectators.
type TourStart struct {
	// Seeds are entrants' ids, best first; any left out follow as they joined.
	// Without it, seeding is random. Refereed.
	Seeds []string `json:"seeds,omitempty" wire:"max=256,each=40"`
}

// TourClose ends the tournament for everyone.
type TourClose struct{}

// TourKick puts someone out.
type TourKick struct {
	ID string `json:"id" wire:"max=40"`
	// Ban keeps their session, account, device and name out. Refereed.
	Ban bool `json:"ban,omitempty"`
}

// TourLock closes entry to players, or opens it again. Refereed.
type TourLock struct {
	Locked bool `json:"locked"`
}

// TourPause holds back new matches, or lets it go on. Refereed.
type TourPause struct {
	Paused bool `json:"paused"`
}

// TourRecode replaces both codes; the old ones stop working. The answer is
// TourCodes. Refereed.
type TourRecode struct{}

// TourCorrect sets the result of a done match, as bracket.Correct does. Refereed.
type TourCorrect struct {
	Match  int    `json:"match"`
	Winner string `json:"winner,omitempty" wire:"max=40"`
}

// TourHandOver makes another member the organiser. Refereed.
type TourHandOver struct {
	ID string `json:"id" wire:"max=40"`
}

// Type implements wire.Message.
func (TourCreate) Type() string   { return "tour_create" }
func (TourJoin) Type() string     { return "tour_join" }
func (TourLeave) Type() string    { return "tour_leave" }
func (TourTeam) Type() string     { return "tour_team" }
func (TourCheckIn) Type() string  { return "tour_check_in" }
func (TourRest) Type() string     { return "tour_rest" }
func (TourWatch) Type() string    { return "tour_watch" }
func (TourStart) Type() string    { return "tour_start" }
func (TourClose) Type() string    { return "tour_close" }
func (TourKick) Type() string     { return "tour_kick" }
func (TourLock) Type() string     { return "tour_lock" }
func (TourPause) Type() string    { return "tour_pause" }
func (TourRecode) Type() string   { return "tour_recode" }
func (TourCorrect) Type() string  { return "tour_correct" }
func (TourHandOver) Type() string { return "tour_hand_over" }
