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

// A ladder has up to LadderPages pages of LadderPageSize places.
const LadderPages, LadderPageSize = 10, 50

// LadderQuery asks for a LadderPage. What is left out means the relay's first
// edition, RandomTeams, the present season and the top. Refereed.
type LadderQuery struct {
	Ladder
	Season int `json:"season,omitempty" wire:"min=0"`
	Page   int `json:"page,omitempty" wire:"min=0"` // from 0
}

// LadderPage is some places of a ladder. It has no provisional rating.
type LadderPage struct {
	Ladder
	// Editions are those that have ladders.
	Editions []string `json:"editions" wire:"max=16,each=40"`
	Season   int      `json:"season"`
	// Seasons is the number of the present one. Ended is set for any other.
	Seasons int     `json:"seasons"`
	Ended   Time    `json:"ended,omitempty"`
	Page    int     `json:"page"`
	More    bool    `json:"more,omitempty"`
	Places  []Place `json:"places" wire:"max=50"`
}

// Place is a line of a ladder.
type Place struct {
	Rank   int    `json:"rank"`
	Name   string `json:"name" wire:"max=128"`
	Rating int    `json:"rating"`
	Record
}

// Record counts games.
type Record struct {
	Wins   int `json:"wins"`
	Losses int `json:"losses"`
	Draws  int `json:"draws"`
}

// Type implements wire.Message.
func (LadderQuery) Type() string { return "ladder_query" }
func (LadderPage) Type() string  { return "ladder_page" }
