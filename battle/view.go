package battle

// View is what one audience knows of a battle, for menus, team sheets and the
// AI. Battle.View gives everything, and Rules.Read what has been reported.
type View struct {
	Audience Audience
	Ruleset  string
	Turn     int
	// Replacing is true in a step that only sends in replacements.
	Replacing    bool
	Weather      string
	WeatherTurns int
	// Field lists the lasting conditions of the field.
	Field []Condition
	Sides [2]SideView
}

// SideView is one half of a View.
type SideView struct {
	// Partial is set when only what has been shown is known.
	Partial bool
	// Dealt is for whoever reads a report to set, if the format deals this side its
	// team. Those are fully trained, which narrows the ranges of a partial side.
	Dealt  bool
	Active int
	Party  []Sheet
	// Stages and Conditions are those of the active creature and its side.
	Stages     Stages
	Conditions []Condition
	Streaks    Streaks
}

// Streaks is what the creature in play has built up by its last moves. A partial side's is not known.
type Streaks struct {
	Escalation int  `json:"up,omitempty"`
	Guards     int  `json:"guard,omitempty"`
	Curled     bool `json:"curl,omitempty"`
}

func (s *side) streaks() Streaks {
	return Streaks{Escalation: int(s.escalation), Guards: int(s.guardStreak), Curled: s.has(curled)}
}

// Sheet describes a party member. The active one's shows its current types,
// stats and moves, copied ones included. A partial side's has no stats, DVs,
// friendship or PP, and only the moves that have been shown.
type Sheet struct {
	Portrait
	Types []string
	Stats Stats
	Moves []MoveSheet
	Item  string
	// ItemUnknown is set while it may hold anything.
	ItemUnknown bool
	// Sleep is the count of a sleeping creature, or 0 if that is secret.
	Sleep int
	// Rested is set if it fell asleep by its own move.
	Rested bool
	// OwnStats are its stats before stages, ailments and transformation.
	OwnStats   Stats
	DVs        DVs
	Friendship int
}

// MoveSheet describes a move slot. Type and Power are those that this creature gives it.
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
	// SetAmount is true for an attack whose damage the type chart does not scale.
	SetAmount bool
	// Effectiveness is a percentage against the foe in play: 100 is neutral. It is
	// 0 for any move that, as things stand, is bound to fail.
	Effectiveness int
}

// Condition is something passing, such as confusion or a screen.
type Condition struct {
	// Key is the catalogue key of its short name.
	Key string
	// Count is its counter, or 0 if it has none or that is secret.
	Count int
	// Move is the one that it concerns, if any.
	Move string
}

// View copies the battle's state into a form that menus can show.
func (b *Battle) View() View {
	view := View{Ruleset: b.ruleset.ID, Turn: int(b.turn), Replacing: b.Replacing(), Weather: b.weather.name(), WeatherTurns: int(b.weatherCount)}
	view.Field = keyed(nil, lastingKey, b.lastingsOf(&b.sides[0], fieldScope))
	for i := range b.sides {
		s := &b.sides[i]
		half := SideView{Active: int(s.active), Stages: b.rules.namedStages(s.stages), Conditions: keyed(nil, conditionKey, b.conditionsOf(s, false, false)), Streaks: s.streaks()}
		half.Conditions = keyed(half.Conditions, lastingKey, b.lastingsOf(s, creatureScope, sideScope))
		for slot := range int(s.size) {
			half.Party = append(half.Party, b.sheet(s, slot))
		}
		view.Sides[i] = half
	}
	return view
}

func (b *Battle) sheet(s *side, slot int) Sheet {
	r, f, active := b.rules, s.member(slot), slot == int(s.active)
	types, stats, moves := f.ownTypes, f.stats, f.known
	if active {
		types, stats, moves = s.types, s.current, s.moves
		stats[maxHP] = f.stats[maxHP]
	}
	sheet := Sheet{
		Portrait: b.portrait(s, slot), Types: r.typeNames(types), Stats: r.namedStats(stats), Item: r.items[f.item].id,
		Sleep: int(f.sleep), Rested: f.rested(), OwnStats: r.namedStats(f.stats), DVs: unpackedDVs(f.dvs), Friendship: int(f.friendship),
	}
	for i, known := range moves {
		if known.move != 0 {
			row := b.moveSheet(s, slot, known)
			row.Disabled = active && s.disabledSlot&(1<<i) != 0
			sheet.Moves = append(sheet.Moves, row)
		}
	}
	return sheet
}

// keyed appends conditions whose keys share a prefix.
func keyed(list []Condition, prefix string, conditions []ConditionUpdate) []Condition {
	for _, c := range conditions {
		list = append(list, Condition{Key: prefix + c.Name, Count: c.Count, Move: c.Move})
	}
	return list
}
