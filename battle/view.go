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
	// Count is its counter, or 0 if it has none.
	Count int
}

// View copies the battle's state into a form that menus can show.
func (b *Battle) View() View {
	view := View{Turn: b.Turn(), Replacing: b.Replacing(), Weather: b.weather.name(), WeatherTurns: int(b.weatherCount)}
	for i := range b.sides {
		s := &b.sides[i]
		half := SideView{Active: int(s.active), Stages: b.rules.namedStages(s.stages), Conditions: b.conditions(s)}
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
	sheet := Sheet{Portrait: b.portrait(s, slot), Stats: r.namedStats(stats), Item: r.items[f.item].id, Sleep: int(f.sleep)}
	for _, typ := range types {
		if typ != 0 {
			sheet.Types = append(sheet.Types, r.typeName(typ))
		}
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

func (b *Battle) conditions(s *side) []Condition {
	var list []Condition
	add := func(key string, inForce bool, count int) {
		if inForce {
			list = append(list, Condition{Key: key, Count: count})
		}
	}
	counted := func(key string, count uint8) { add(key, count > 0, int(count)) }
	flagged := func(key string, f flag) { add(key, s.has(f), 0) }

	add("battle.condition.confused", s.confusion > 0, int(s.confusion))
	add("battle.condition.toxic", s.has(toxic), int(s.toxicCount))
	add("battle.condition.decoy", s.decoy > 0, int(s.decoy))
	add("battle.condition.bound", b.foe(s).lock == binding || s.bindCount > 0, int(max(s.bindCount, b.boundTurns(s))))
	add("battle.condition.recharging", s.lock == recharging, 0)
	add("battle.condition.charging", s.lock == charging, 0)
	add("battle.condition.biding", s.lock == biding, int(s.lockCount))
	add("battle.condition.rampaging", s.lock == rampaging, int(s.lockCount))
	add("battle.condition.rolling", s.lock == rolling, int(s.lockCount))
	add("battle.condition.raging", s.lock == raging || s.has(furious), int(s.rageCount))
	add("battle.condition.physical_screen", s.screened(false), int(s.screens[0]))
	add("battle.condition.special_screen", s.screened(true), int(s.screens[1]))
	add("battle.condition.spikes", s.spikes, 0)
	counted("battle.condition.disabled", s.disableCount)
	counted("battle.condition.encore", s.encoreCount)
	counted("battle.condition.perish", s.perishCount)
	counted("battle.condition.status_guard", s.statusGuard)
	counted("battle.condition.delayed", b.foe(s).delayedCount)
	flagged("battle.condition.seeded", seeded)
	flagged("battle.condition.focused", focused)
	flagged("battle.condition.stage_guard", stageGuarded)
	flagged("battle.condition.transformed", transformed)
	flagged("battle.condition.nightmare", nightmared)
	flagged("battle.condition.cursed", cursed)
	flagged("battle.condition.trapped", trapped)
	flagged("battle.condition.locked_on", lockedOn)
	flagged("battle.condition.identified", identified)
	flagged("battle.condition.smitten", attracted)
	flagged("battle.condition.bonded", bonded)
	return list
}

// boundTurns is how many more turns engine 1's bind holds a creature.
func (b *Battle) boundTurns(s *side) uint8 {
	if foe := b.foe(s); foe.lock == binding {
		return foe.lockCount
	}
	return 0
}
