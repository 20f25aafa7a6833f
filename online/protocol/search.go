package protocol

import (
	"time"

	"linklings/battle"
)

// BotOfferAfter is how long a search runs before the relay offers a bot.
const BotOfferAfter = 15 * time.Second

// SearchReach is the gap in rating that a search accepts after some wait.
func SearchReach(waited time.Duration) int {
	const atFirst, eachSecond = 100, 25
	return atFirst + eachSecond*int(waited/time.Second)
}

// QueueTerms says what a relay's queues play. Refereed.
type QueueTerms struct {
	// Editions each have every Queue.
	Editions []string `json:"versions" wire:"max=16,each=40"`
	// StandardRule is for teams that players bring.
	StandardRule battle.Rule `json:"rule"`
}

// QueueJoin searches for an opponent, in place of any search of the sender's. It
// takes them out of a room that a queue made. The answer is QueueState, and when
// there is an opponent, the RoomState of a battle that has begun. Refereed.
type QueueJoin struct {
	// Profile is an edition's, with no mods. Its rule is passed over.
	Profile battle.Profile `json:"profile"`
	// Queue is RandomTeams when left out.
	Queue Queue `json:"queue,omitempty" wire:"max=16"`
	// Party is for OwnTeams alone.
	Party Party `json:"party,omitempty"`
}

// QueueLeave ends the sender's search, if they have one. Refereed.
type QueueLeave struct{}

// QueueBot takes the bot that is on offer. Refereed.
type QueueBot struct {
	// Name is what to call it.
	Name string `json:"name,omitempty"`
}

// QueueState is the whole of a search, sent after each change and on a resume.
// The zero value says that there is none. Refereed.
type QueueState struct {
	Queue   Queue  `json:"queue,omitempty" wire:"max=16"`
	Edition string `json:"version,omitempty" wire:"max=40"`
	Since   Time   `json:"since,omitempty"`
	// Rating is the middle of the search.
	Rating int `json:"rating,omitempty"`
	// Bot is the strength of the one on offer.
	Bot Strength `json:"bot,omitempty" wire:"max=16"`
	// WithBot is set while the player is in a room with that bot. Nobody is paired
	// with them then, but Rival says that somebody would be after a QueueJoin.
	WithBot bool `json:"withBot,omitempty"`
	Rival   bool `json:"rival,omitempty"`
}

// Waiting reports whether the player may be paired at any moment.
func (s QueueState) Waiting() bool { return s.Queue != "" && !s.WithBot }

// Type implements wire.Message.
func (QueueJoin) Type() string  { return "queue_join" }
func (QueueLeave) Type() string { return "queue_leave" }
func (QueueBot) Type() string   { return "queue_bot" }
func (QueueState) Type() string { return "queue_state" }
