package saves

import (
	"encoding/json"
	"errors"
	"slices"
	"time"

	"linklings/battle"
)

// Online is what the game remembers of online play.
type Online struct {
	// Relays are those that the player has used, latest first.
	Relays []Relay `json:"relays,omitempty"`
	// Connected and Hosting say that the game was closed while it was on the
	// first of Relays, and while it hosted one.
	Connected bool `json:"connected,omitempty"`
	Hosting   bool `json:"hosting,omitempty"`
	// Presets are the rules that the player has saved, latest first.
	Presets []Preset `json:"presets,omitempty"`
	// Port is the hosted relay's, kept so that its invite stays the same.
	Port int `json:"port,omitempty"`
	// PublicAddress is the one for the hosted relay's invite, if the player gave
	// one. LocalInvite leaves it out, as they host for their own network.
	PublicAddress string `json:"public_address,omitempty"`
	LocalInvite   bool   `json:"local_invite,omitempty"`
	// OpenRouter says that they asked for the router to be opened, and Outside where it last was.
	OpenRouter bool   `json:"open_router,omitempty"`
	Outside    string `json:"outside,omitempty"`
	MuteEmotes bool   `json:"mute_emotes,omitempty"`
	Entry      Entry  `json:"entry,omitzero"`
	Quick      Quick  `json:"quick,omitzero"`

	Reminders []Reminder `json:"reminders,omitempty"`
	// NoChat and NoChallenges turn those off on every relay.
	NoChat       bool `json:"no_chat,omitempty"`
	NoChallenges bool `json:"no_challenges,omitempty"`
	// Device is the secret by which relays know this copy of the game again.
	Device string `json:"device,omitempty"`
	// Renamed says that the player changed their name while offline, and no relay has been told.
	Renamed bool `json:"renamed,omitempty"`
	// Lineups are the teams last chosen, one for each arena, latest first.
	Lineups []Lineup `json:"lineups,omitempty"`
	// Form is the choices with which the player last made a room or tournament.
	Form json.RawMessage `json:"form,omitempty"`
}

// Lineup is a team that was chosen for the arena with a fingerprint.
type Lineup struct {
	Fingerprint string `json:"fingerprint"`
	Team
}

// Choose puts a lineup first, in place of its arena's last.
func (o *Online) Choose(l Lineup) {
	const kept = 8
	others := slices.DeleteFunc(slices.Clone(o.Lineups), func(other Lineup) bool { return other.Fingerprint == l.Fingerprint })
	o.Lineups = append([]Lineup{l}, others[:min(len(others), kept-1)]...)
}

// Quick is the queue that the player last chose for Play now.
type Quick struct {
	Edition string `json:"edition,omitempty"`
	OwnTeam bool   `json:"own_team,omitempty"`
}

// Reminder is of a tournament that the player does not want to miss.
type Reminder struct {
	Invite string    `json:"invite"`
	Title  string    `json:"title"`
	Starts time.Time `json:"starts"`
	At     time.Time `json:"at"`
	// Held is set if the tournament holds a place for the player.
	Held bool `json:"held,omitempty"`
}

// Is reports whether two reminders are of one tournament.
func (r Reminder) Is(other Reminder) bool { return r.Invite == other.Invite }

// Remind sets a reminder, or takes it away.
func (o *Online) Remind(r Reminder, wanted bool) {
	o.Reminders = slices.DeleteFunc(slices.Clone(o.Reminders), r.Is)
	if wanted {
		o.Reminders = append(o.Reminders, r)
	}
}

// Entry is the player's latest to a tournament: what its relay never sends back.
type Entry struct {
	Tournament string `json:"tournament"`
	// Code is the one that they joined by, which may be WatchOnly.
	Code      string            `json:"code,omitempty"`
	WatchOnly bool              `json:"watch_only,omitempty"`
	Team      []battle.Creature `json:"team,omitempty"`
}

// Relay is one that the player has connected to.
type Relay struct {
	Host string `json:"host"`
	Port int    `json:"port"`
	// Own marks the relay that this game hosts.
	Own bool `json:"own,omitempty"`
	// Pin is its key, unless an authority Vouched for it.
	Pin       string `json:"pin,omitempty"`
	Vouched   bool   `json:"vouched,omitempty"`
	FormerPin string `json:"former_pin,omitempty"` // before it was vouched for
	HTTPSPort int    `json:"https_port,omitempty"` // where 1.0.0 found accounts
	// Session is the secret that leads back to a seat, while there is one.
	Session string `json:"session,omitempty"`
	// Account and Token prove that AccountName is the player's there.
	Account     string `json:"account,omitempty"`
	AccountName string `json:"account_name,omitempty"`
	Token       string `json:"token,omitempty"`
}

// Find returns what is known of a relay: by its key if pin is given, since an
// address can change hands, and else by its address. There one that was vouched
// for comes first, so that a pinned link cannot displace its account.
func (o Online) Find(host string, port int, pin string) (Relay, bool) {
	sought := Relay{Host: host, Port: port, Pin: pin}
	i := slices.IndexFunc(o.Relays, func(known Relay) bool { return known.Vouched && sought.is(known) })
	if i < 0 {
		i = slices.IndexFunc(o.Relays, sought.is)
	}
	if i < 0 {
		return Relay{}, false
	}
	return o.Relays[i], true
}

func (r Relay) is(known Relay) bool {
	if r.Pin != "" {
		return r.Pin == known.Pin
	}
	return r.Host == known.Host && r.Port == known.Port
}

// Remember puts a relay first in the list.
func (o *Online) Remember(r Relay) {
	o.Forget(r)
	o.Relays = slices.Insert(o.Relays, 0, r)
}

// Forget takes a relay off the list, with its key and account.
func (o *Online) Forget(r Relay) {
	o.Relays = slices.DeleteFunc(o.Relays, func(known Relay) bool { return known.Pin == r.Pin && r.is(known) })
}

func onlineFormat() format { return format{name: "online", version: 1, backups: 1} }

// Online reads what is remembered of online play, which may be nothing.
func (s *Store) Online() (Online, error) {
	var online Online
	if err := onlineFormat().readOrBackup(s.path("online.json"), &online); err != nil && !errors.Is(err, Missing) {
		return Online{}, err
	}
	return online, nil
}

// UpdateOnline applies change to what is stored, and returns the result.
func (s *Store) UpdateOnline(change func(*Online)) (Online, error) {
	var online Online
	err := locked(s.path("online.json"), func() error {
		online, _ = s.Online() // write reports a file that must not be replaced
		change(&online)
		return onlineFormat().write(s.path("online.json"), online)
	})
	return online, err
}

// ClaimOnline makes this copy of the game the one whose seats are remembered,
// until release is called. It fails with InUse if another copy is that one.
func (s *Store) ClaimOnline() (release func(), err error) {
	path := s.path("online.seat")
	lock, err := takeLock(path)
	if err != nil {
		return nil, err
	}
	return func() { lock.Close() }, nil
}
