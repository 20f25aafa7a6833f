package battle

// View is a copy of all that both players may know, for menus and team sheets.
type View struct {
	Turn int
	// Replacing is true in a step that only sends in replacements.
	Replacing    bool
	Weather      string
	WeatherTurns int
	Sides        [2]SideView
}

// SideView is one half of a View.
type SideView struct {
	Active int
	Party  []Sheet
	// Stages and Conditions are those of the active creature and its side.
	Stages     Stages
	Conditions []Condition
}

// Sheet describes a party member. The active one's shows its current types,
// stats and moves, copied ones included.
type Sheet struct {
	Portrait
	Types []string
	Stats Stats
	Moves []MoveSheet
	Item  string
	// Sleep is the count of a sleeping creature.
	Sleep int
}

// MoveSheet describes a move slot.
type MoveSheet struct {
	ID       string
	Type     string
	Power    int
	Accuracy int // percent; 0 for no roll
	PP       int
	MaxPP    int
	Disabled bool
	// Attack is true for a move that deals damage.
	Attack bool
	// Effectiveness is an attack's percentage against the foe in play: 100 is neutral.
	Effectiveness int
}

// Condition is something passing, such as confusion or a screen.
type Condition struct {
	// Key is the catalogue key of its short name.
	Key string
	// Count is its counter, or 0 if it has none.
	Count int
}
