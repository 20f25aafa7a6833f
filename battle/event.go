package battle

import (
	"math"
	"strconv"
)

// EventKind says how to animate an Event and which of its fields are set.
type EventKind string

// The kinds of event. Each concerns the creature at Side and Slot, unless it says otherwise.
const (
	EventTeam      EventKind = "team"      // Party is Side's whole team; comes first
	EventTurn      EventKind = "turn"      // turn number Amount begins
	EventLeave     EventKind = "leave"     // it is called back or driven out
	EventEnter     EventKind = "enter"     // Who enters play
	EventMove      EventKind = "move"      // it uses Move, of Type
	EventMiss      EventKind = "miss"      // its move missed, failed or had no effect
	EventHit       EventKind = "hit"       // a move strikes it for Amount: HP, Effectiveness, Critical, Decoy
	EventHurt      EventKind = "hurt"      // it loses Amount otherwise: HP
	EventHeal      EventKind = "heal"      // it regains Amount: HP
	EventFaint     EventKind = "faint"     // it faints
	EventStatus    EventKind = "status"    // its Status is now this; Healthy when cured
	EventStop      EventKind = "stop"      // it cannot move, perhaps for its Status
	EventStage     EventKind = "stage"     // Stat changed by Amount (0 when all were set); Stages is the outcome
	EventHide      EventKind = "hide"      // it goes out of sight: Place is "air" or "ground"
	EventAppear    EventKind = "appear"    // it is back in sight
	EventDecoy     EventKind = "decoy"     // Decoy says whether one now stands in for it
	EventTransform EventKind = "transform" // it now looks like Who
	EventWeather   EventKind = "weather"   // Weather is now this; "" when clear
	EventItem      EventKind = "item"      // Item, held or from the bag, takes effect
	EventNote      EventKind = "note"      // nothing to show but its line
	EventEnd       EventKind = "end"       // the battle is over: Result

	// Only in the adventure.
	EventThrow  EventKind = "throw"  // Item is thrown at it and shakes Amount times, 0 to 3
	EventCaught EventKind = "caught" // it is caught
	EventFlee   EventKind = "flee"   // Side gets away
	EventExp    EventKind = "exp"    // it gains Amount experience; Who has the new Progress
	EventLevel  EventKind = "level"  // it reaches level Amount and is now Who: Growth
	EventLearn  EventKind = "learn"  // it learns Move
)

// Event is one thing that happened. A battle's events are enough to animate
// and narrate it without its state; Tableau keeps the running picture.
type Event struct {
	Kind EventKind `json:"kind"`
	// Line is the catalogue key that narrates it, or "" if nothing is said.
	Line string `json:"line,omitempty"`
	Side int    `json:"side,omitempty"`
	Slot int    `json:"slot,omitempty"` // in the party

	Who   *Portrait  `json:"who,omitempty"`
	Party []Portrait `json:"party,omitempty"`
	Move  string     `json:"move,omitempty"`
	Type  string     `json:"type,omitempty"`
	Item  string     `json:"item,omitempty"`
	// Condition is the id of a lasting condition that the line names.
	Condition string `json:"condition,omitempty"`
	Amount    int    `json:"amount,omitempty"`
	HP        int    `json:"hp,omitempty"` // what is left afterwards
	// Effectiveness is a percentage: 100 is neutral.
	Effectiveness int    `json:"effectiveness,omitempty"`
	Critical      bool   `json:"critical,omitempty"`
	Decoy         bool   `json:"decoy,omitempty"`
	Status        Status `json:"status,omitempty"`
	Stat          string `json:"stat,omitempty"`
	Stages        Stages `json:"stages,omitzero"`
	Place         string `json:"place,omitempty"`
	Weather       string `json:"weather,omitempty"`
	Result        Result `json:"result,omitempty"`

	Growth *Growth `json:"-"` // the adventure's events are never sent or stored
}

// Growth is a creature's stats before and after a new level.
type Growth struct{ From, To Stats }

// Portrait is what a battle shows of a creature.
type Portrait struct {
	Species  string `json:"species"`
	Nickname string `json:"nickname,omitempty"`
	Level    int    `json:"level"`
	HP       int    `json:"hp"`
	MaxHP    int    `json:"maxHp"`
	Status   Status `json:"status,omitempty"`
	Gender   Gender `json:"gender,omitempty"`
	Shiny    bool   `json:"shiny,omitempty"`
	// Progress is the percentage of the way to its next level, in the adventure.
	Progress int `json:"progress,omitempty"`
	// Percent is set when its HP is hidden, and told out of 100.
	Percent bool `json:"percent,omitempty"`
	// Unseen is set for a hidden member that has yet to enter. It has no more than a species and a level, if those.
	Unseen bool `json:"unseen,omitempty"`
}

// PercentLeft is its HP as a hidden creature's is told.
func (p Portrait) PercentLeft() int {
	most := clamp(p.MaxHP, 1, math.MaxUint16) // a replay file may hold anything
	return percentOf(clamp(p.HP, 0, most), most)
}

// Message returns the catalogue key and arguments that narrate the event, or
// "" if nothing is said. name words the creature in a side's party slot.
func (e Event) Message(name func(side, slot int) string) (key string, args []string) {
	if e.Line == "" {
		return "", nil
	}
	args = []string{"name", name(e.Side, e.Slot), "amount", strconv.Itoa(e.Amount)}
	for _, arg := range [][2]string{{"move", e.Move}, {"type", e.Type}, {"item", e.Item}, {"stat", e.Stat}, {"condition", e.Condition}} {
		if arg[1] != "" {
			args = append(args, arg[0], arg[1])
		}
	}
	return e.Line, args
}
