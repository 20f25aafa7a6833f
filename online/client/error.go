package client

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"linklings/online/protocol"
)

// Fault is a failure of the connection itself.
type Fault string

// The faults.
const (
	Unreachable Fault = "unreachable" // nothing answered at the address
	NotARelay   Fault = "not_a_relay" // what answered does not speak our protocol over TLS
	KeyChanged  Fault = "key_changed" // the key is not the one in the invite, or remembered
	Outdated    Fault = "outdated"    // the relay referees another version of the rules
	Offline     Fault = "offline"     // the connection is down, or fell before the answer
	Unanswered  Fault = "unanswered"  // no answer in time
	Garbled     Fault = "garbled"     // the answer made no sense

	// An authority's certificate is out of date, by this computer's clock.
	CertificateExpired Fault = "certificate_expired"
	CertificateEarly   Fault = "certificate_early"

	NoReplay            Fault = "no_replay"
	ReplayTooLarge      Fault = "replay_too_large"
	UnknownRecoveryCode Fault = "unknown_recovery_code"
)

func (f Fault) Error() string { return "relay: " + string(f) }

// Message words the fault for a player.
func (f Fault) Message() (key string, args []string) { return "online.fault." + string(f), nil }

// outdated says which end must update.
type outdated struct{ ours, theirs string }

func (o outdated) Error() string {
	return fmt.Sprintf("the relay referees rules version %q and this game has %q", o.theirs, o.ours)
}

func (outdated) Unwrap() error { return Outdated }

func (o outdated) Message() (key string, args []string) {
	return "online.fault.outdated", []string{"ours", o.ours, "theirs", o.theirs}
}

// olderRelay is one that does not run battles itself.
type olderRelay struct{}

func (olderRelay) Error() string { return "the relay is older than this game, and must be updated" }

func (olderRelay) Unwrap() error { return Outdated }

func (olderRelay) Message() (key string, args []string) { return "online.fault.older_relay", nil }

// Refused is the relay's no to a request, or its reason for hanging up.
type Refused struct{ protocol.Refusal }

// Message words the refusal for a player. The relay picks among our sentences
// and never supplies one.
func (r Refused) Message() (key string, args []string) {
	switch {
	case r.Reason == protocol.PartyIneligible && strings.HasPrefix(r.Key, "battle.team.") && len(r.Args)%2 == 0:
		return r.Key, r.Args
	case r.Reason == protocol.ProfileMismatch && strings.HasPrefix(r.Key, "online.differs.") && len(r.Args)%2 == 0:
		return r.Key, r.Args
	case r.Minutes > 0 && (r.Reason == protocol.Muted || r.Reason == protocol.Banned):
		return "talk.for_now." + string(r.Reason), Term(r.Minutes)
	case slices.Contains(wordedReasons(), r.Reason):
		return "online.refused." + string(r.Reason), nil
	}
	return "online.refused.other", []string{"reason", protocol.CleanASCII(string(r.Reason), protocol.MaxNote)}
}

// RefusedFor reports whether err is the relay's refusal for a reason.
func RefusedFor(err error, reason protocol.Reason) bool {
	refused, ok := errors.AsType[Refused](err)
	return ok && refused.Reason == reason
}

func wordedReasons() []protocol.Reason {
	return []protocol.Reason{
		protocol.NotFound, protocol.Expired, protocol.Full, protocol.BadProfile, protocol.ProfileMismatch,
		protocol.BadParty, protocol.PartyIneligible, protocol.AlreadyInRoom, protocol.SpectatorsFull,
		protocol.TourNotFound, protocol.TourStarted, protocol.TourFull, protocol.AlreadyEntered, protocol.NotCreator, protocol.TooFewPlayers,
		protocol.TooManyOrganisers, protocol.TooManyScheduled, protocol.BadStart,
		protocol.BadRequest, protocol.WrongStage, protocol.Locked, protocol.WatchOnly, protocol.Banned,
		protocol.BadDataset, protocol.RateLimited, protocol.RelayFull, protocol.StorageFull, protocol.StorageFailed,
		protocol.BadName, protocol.NameTaken, protocol.BadToken, protocol.Kicked, protocol.Stopping, protocol.HostingEnded, protocol.Replaced,
		protocol.NoCart, protocol.BadCart, protocol.CartTooLarge, protocol.CartShareUsed, protocol.CartStoreFull,
		protocol.Muted, protocol.ChatClosed, protocol.Absent, protocol.Busy, protocol.Unwilling, protocol.ListFull,
	}
}
