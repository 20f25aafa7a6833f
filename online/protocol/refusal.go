package protocol

// Refusal answers a request that changed nothing. The connection stays open.
type Refusal struct {
	Reason Reason `json:"reason" wire:"required,max=64"`
	// Field names the first difference of a ProfileMismatch: a result of
	// battle.Profile.Diff, or "features".
	Field string `json:"field,omitempty" wire:"max=64"`
	// Detail is in English, for classic clients and logs.
	Detail string `json:"detail,omitempty" wire:"max=160"`
	// Code is the room or tournament that was asked for.
	Code string `json:"code,omitempty" wire:"max=40"`
	// Request is the type of the message refused. Refereed.
	Request string `json:"request,omitempty" wire:"max=64"`
	// Key and Args word what is wrong with a party, or the cause of a ProfileMismatch, from the catalogue. Refereed.
	Key  string   `json:"key,omitempty" wire:"max=128"`
	Args []string `json:"args,omitempty" wire:"max=16,each=256"`
	// Minutes are those left of a mute or a ban that has an end. Refereed.
	Minutes int `json:"minutes,omitempty"`
}

// Type implements wire.Message.
func (Refusal) Type() string { return "join_error" }

func (r Refusal) Error() string {
	if r.Detail == "" {
		return string(r.Reason)
	}
	return string(r.Reason) + ": " + r.Detail
}

// Reason says why something was refused, closed or ended.
type Reason string

// The reasons of a Refusal.
const (
	NotFound        Reason = "not_found"        // no such room, code, person, match or replay
	Expired         Reason = "expired"          // the code has closed for want of use
	Full            Reason = "full"             // both seats are taken
	BadProfile      Reason = "bad_profile"      // missing or unreadable
	ProfileMismatch Reason = "profile_mismatch" // see Refusal.Field
	BadParty        Reason = "bad_party"        // unreadable
	PartyIneligible Reason = "party_ineligible" // missing, illegal, or against the rule
	AlreadyInRoom   Reason = "already_in_room"  // in another room or tournament
	SpectatorsFull  Reason = "spectators_full"
	SpectateLate    Reason = "spectate_late" // classic: the log is no longer whole
	ResumeUnknown   Reason = "resume_unknown"
	ResumeExpired   Reason = "resume_expired"
	TourNotFound    Reason = "tour_not_found"
	TourStarted     Reason = "tour_started"
	TourFull        Reason = "tour_full"
	AlreadyEntered  Reason = "already_entered" // the account has another seat in the tournament
	NotCreator      Reason = "not_creator"     // only the owner or organiser may
	TooFewPlayers   Reason = "too_few_players"
	StandIn         Reason = "stand_in"
	Missed          Reason = "missed"

	TooManyOrganisers Reason = "too_many_organisers"
	TooManyScheduled  Reason = "too_many_scheduled"

	BadRequest    Reason = "bad_request"    // unreadable, or a setting is out of range
	BadStart      Reason = "bad_start"      // the start time has passed, or is too far off
	WrongStage    Reason = "wrong_stage"    // not now, or not from where the client is
	Locked        Reason = "locked"         // the organiser has closed entry
	WatchOnly     Reason = "watch_only"     // that code admits spectators only
	Banned        Reason = "banned"         // from the tournament, or from the relay
	DatasetNeeded Reason = "dataset_needed" // upload it with DatasetPart, then ask again
	BadDataset    Reason = "bad_dataset"    // too large, invalid, or not the fingerprint's
	RateLimited   Reason = "rate_limited"
	RelayFull     Reason = "relay_full"     // one of the operator's caps is reached
	StorageFull   Reason = "storage_full"   // the relay's disk is full
	StorageFailed Reason = "storage_failed" // it cannot use its database, for any other reason

	// Of carts that are left with the relay.
	NoCart        Reason = "no_cart"         // none was left there, or the one named has not been uploaded
	BadCart       Reason = "bad_cart"        // what came does not have the SHA-256 that was claimed
	CartTooLarge  Reason = "cart_too_large"  // for this relay
	CartShareUsed Reason = "cart_share_used" // by the person, or by their address
	CartStoreFull Reason = "cart_store_full"

	// Of talk.
	Muted      Reason = "muted"       // by an organiser or the operator
	ChatClosed Reason = "chat_closed" // the lobby has no chat
	Absent     Reason = "absent"      // that person has gone
	Busy       Reason = "busy"        // they are in a room or tournament
	Unwilling  Reason = "unwilling"   // they take no challenges, or there is a block
	ListFull   Reason = "list_full"   // MaxIgnored is reached

	// Of names and accounts.
	BadName   Reason = "bad_name"
	NameTaken Reason = "name_taken"
	BadToken  Reason = "bad_token"
	// Unprotected is for a request that would take or give a secret in clear.
	Unprotected Reason = "unprotected"
)

// The reasons of RoomClosed, TourClosed and Goodbye, with Banned, RelayFull and TooFewPlayers.
const (
	Kicked   Reason = "kicked"
	Closed   Reason = "closed"
	Idle     Reason = "idle"
	Backlog  Reason = "backlog"  // classic: a spectator fell behind the log
	Stopping Reason = "stopping" // the relay is shutting down
	// HostingEnded is from a relay whose host has chosen to stop, and is not expected back soon.
	HostingEnded Reason = "hosting_ended"
	Replaced     Reason = "replaced" // the session was resumed on another connection
)
