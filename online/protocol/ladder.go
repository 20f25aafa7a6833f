package protocol

// Queue is a kind of battle that players are paired and rated in.
type Queue string

// The queues.
const (
	RandomTeams Queue = "random"
	OwnTeams    Queue = "own"
)

// Queues gives every one, the default first.
func Queues() []Queue { return []Queue{RandomTeams, OwnTeams} }

// Ladder is what a rating is for.
type Ladder struct {
	Edition string `json:"edition" wire:"max=40"`
	Queue   Queue  `json:"queue" wire:"max=16"`
}
