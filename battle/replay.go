package battle

// ReplayFormat is the version of the Replay layout.
const ReplayFormat = 1

// The limits of a replay that is read, in bytes.
const (
	MaxReplayBytes  = 16 << 20 // as JSON
	MaxReplayMemory = 24 << 20 // once decoded
)

// Replay is a whole link battle. It holds the events as well as the log, so it
// can still be watched after the rules change. Side 0 is the host.
type Replay struct {
	Format int `json:"format"`
	// Profile gives the ruleset and the team rule too.
	Profile Profile       `json:"profile"`
	Match   string        `json:"match,omitempty"`
	Played  int64         `json:"played,omitempty"` // Unix seconds
	Names   [2]string     `json:"names"`
	Teams   [2][]Creature `json:"teams"`
	Seed    int           `json:"seed"`
	Opening []Event       `json:"opening"`
	Steps   []ReplayStep  `json:"steps"`
	Result  Result        `json:"result"`
	// How is the link's word for the way the match ended, such as a forfeit.
	How string `json:"how,omitempty"`
	// Split holds each side's hash when the last step ended in a desync.
	Split [2]Hash `json:"split,omitzero"`
}

// Public reports a replay that has only the events that spectators saw, as a
// relay gives one until its tournament is over.
func (p *Replay) Public() bool { return len(p.Teams[0])+len(p.Teams[1]) == 0 }

// ReplayStep is one step's revealed choices and what came of them.
type ReplayStep struct {
	Choices [2]Choice `json:"choices"`
	Nonces  [2]string `json:"nonces"` // hexadecimal
	Hash    Hash      `json:"hash"`
	Events  []Event   `json:"events,omitempty"`
}

// Hash digests a battle's state in three parts, so that a desync can be placed.
type Hash struct {
	// Actives covers the creatures in play and the random state with its draw count.
	Actives string `json:"actives"`
	// Volatile covers passing conditions, the field and the place in the turn.
	Volatile string `json:"volatile"`
	// Bench covers every party member.
	Bench string `json:"bench"`
}

// Diff names the first part in which two hashes differ, or returns "".
func (h Hash) Diff(other Hash) string {
	switch {
	case h.Actives != other.Actives:
		return "actives"
	case h.Volatile != other.Volatile:
		return "volatile"
	case h.Bench != other.Bench:
		return "bench"
	}
	return ""
}
