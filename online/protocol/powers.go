package protocol

import (
	"slices"

	"linklings/battle"
)

// The limits on an organiser's powers.
const (
	MaxCoOrganisers = 8
	// MaxKicked is how many of the latest kicks can be undone.
	MaxKicked = 64
	// LongestExtension is the most that one TourExtend adds, in seconds.
	LongestExtension = 3600
)

// TourEdit replaces a tournament's terms, until it starts. Everyone gets a new
// TourState. An entrant whose team the new rule refuses NeedsTeam, and the
// relay changes its own bots' teams to fit. Refereed.
type TourEdit struct {
	Rule          battle.Rule `json:"rule,omitzero"`
	Ruleset       string      `json:"rulesetId" wire:"max=40"`
	Settings      Settings    `json:"settings,omitzero"`
	Note          string      `json:"note,omitempty"`
	Public        bool        `json:"public,omitempty"`
	MaxSpectators int         `json:"maxSpectators"`
}

// Terms gives the edit that would change nothing.
func (s TourState) Terms() TourEdit {
	return TourEdit{Rule: s.Rule, Ruleset: s.Profile.Ruleset, Settings: s.Settings, Note: s.Note, Public: s.Public, MaxSpectators: s.MaxSpectators}
}

// Organises reports whether a member is the organiser or a co-organiser.
func (s TourState) Organises(id string) bool {
	return id == s.Organiser || slices.ContainsFunc(s.CoOrganisers, func(p Person) bool { return p.ID == id })
}

// TourExtend puts off a deadline: a live match's to be ready by, or with Match
// 0 the end of the check-in or of a marathon. Refereed.
type TourExtend struct {
	Match   int `json:"match,omitempty"`
	Seconds int `json:"seconds"`
}

// TourAward gives a live match to one of its players, and calls off any battle. Refereed.
type TourAward struct {
	Match  int    `json:"match"`
	Winner string `json:"winner" wire:"max=40"`
}

// TourReadmit undoes the kick, and any ban, of one of TourState.Kicked. An
// entrant's place is restored as in bracket.Reinstate. Refereed.
type TourReadmit struct {
	ID string `json:"id" wire:"max=40"`
}

// TourReadmitted tells someone that their kick is undone, if they have stayed
// connected since. Refereed.
type TourReadmitted struct {
	// Code is the one to join by.
	Code    string         `json:"code" wire:"required,max=6"`
	Profile battle.Profile `json:"profile"`
	// Placed means that any TourJoin takes them back to their place in the bracket.
	Placed bool `json:"placed,omitempty"`
}

// TourAppoint makes a member a co-organiser, or with Dismiss no longer one. A
// co-organiser may send all that the organiser may, but for TourAppoint,
// TourHandOver and TourClose. Refereed.
type TourAppoint struct {
	ID      string `json:"id" wire:"max=40"`
	Dismiss bool   `json:"dismiss,omitempty"`
}

// Type implements wire.Message.
func (TourEdit) Type() string       { return "tour_edit" }
func (TourExtend) Type() string     { return "tour_extend" }
func (TourAward) Type() string      { return "tour_award" }
func (TourReadmit) Type() string    { return "tour_readmit" }
func (TourReadmitted) Type() string { return "tour_readmitted" }
func (TourAppoint) Type() string    { return "tour_appoint" }
