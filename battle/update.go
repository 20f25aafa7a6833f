package battle

import "slices"

// Update is a View as it is sent: without what the rules can work out, and,
// unless it is Whole, without the party members that have not changed.
type Update struct {
	Whole bool `json:"all,omitempty"`
	// Ruleset is given in a whole update.
	Ruleset      string            `json:"rules,omitempty"`
	Turn         int               `json:"t,omitempty"`
	Replacing    bool              `json:"r,omitempty"`
	Weather      string            `json:"w,omitempty"`
	WeatherTurns int               `json:"wt,omitempty"`
	Field        []ConditionUpdate `json:"f,omitempty"`
	Sides        [2]SideUpdate     `json:"s"`
}

// SideUpdate is one half of an Update.
type SideUpdate struct {
	// Partial is set in a whole update, for a side of which only what has been shown is known.
	Partial    bool              `json:"part,omitempty"`
	Active     int               `json:"a,omitempty"`
	Members    []MemberUpdate    `json:"m,omitempty"`
	Stages     Stages            `json:"g,omitzero"`
	Conditions []ConditionUpdate `json:"c,omitempty"`
	// Lasting holds the conditions that the dataset itself defines.
	Lasting []ConditionUpdate `json:"l,omitempty"`
	Streaks Streaks           `json:"k,omitzero"`
}

// ConditionUpdate is a Condition, named by the last word of its key.
type ConditionUpdate struct {
	Name  string `json:"id"`
	Count int    `json:"n,omitempty"`
	Move  string `json:"mv,omitempty"`
}

// MemberUpdate is what changes often in a party member.
type MemberUpdate struct {
	Slot   int    `json:"i,omitempty"`
	HP     int    `json:"h,omitempty"`
	Status Status `json:"st,omitempty"`
	Sleep  int    `json:"z,omitempty"`
	Rested bool   `json:"rest,omitempty"`
	PP     []int  `json:"pp,omitempty"`
	// Sheet is nil if nothing in it has changed.
	Sheet *SheetUpdate `json:"d,omitempty"`
}

// SheetUpdate is what seldom changes in a party member.
type SheetUpdate struct {
	Unseen   bool   `json:"u,omitempty"`
	Species  string `json:"sp,omitempty"`
	Nickname string `json:"nick,omitempty"`
	Level    int    `json:"lv,omitempty"`
	Gender   Gender `json:"sex,omitempty"`
	Shiny    bool   `json:"shiny,omitempty"`
	// Types are left out while they are the species' own.
	Types []string `json:"ty,omitempty"`
	Moves []string `json:"mv,omitempty"`
	Item  string   `json:"it,omitempty"`
	// ItemShown is for a partial side, where no Item may only mean that none has been shown.
	ItemShown bool `json:"its,omitempty"`

	// A partial side has none of the rest.
	MaxPP []int `json:"mpp,omitempty"`
	Stats Stats `json:"x,omitzero"`
	// Current is left out while it equals Stats.
	Current    Stats `json:"cx,omitzero"`
	DVs        DVs   `json:"dv,omitzero"`
	Friendship int   `json:"fr,omitempty"`
}

// memberFacts is all that an audience knows of a party member, in a form that
// is cheap to compare. What is hidden is zero.
type memberFacts struct {
	sheet  sheetFacts
	hp     uint16
	pp     [MaxMoves]uint8
	status ailment
	sleep  uint8
	rested bool
}

type sheetFacts struct {
	species, nickname string
	stats, current    [statCount]uint16
	moves             [MaxMoves]moveID
	item              itemID
	maxPP             [MaxMoves]uint8
	dvs               [4]uint8
	types             [2]typeID // zero while they are the species' own
	level, friendship uint8
	gender            gender
	unseen, shiny     bool
	itemShown         bool
}

func (b *Battle) update(room *ReportRoom, sights *[2]sight, since *Battle) Update {
	u := Update{Whole: since == nil, Turn: int(b.turn), Replacing: b.Replacing(), Weather: b.weather.name(), WeatherTurns: int(b.weatherCount)}
	if u.Whole {
		u.Ruleset = b.ruleset.ID
	}
	u.Field = b.lastingsOf(&b.sides[0], fieldScope)
	for i := range sights {
		v, s, half := &sights[i], &b.sides[i], &u.Sides[i]
		half.Partial = v.partial && u.Whole
		half.Stages = b.rules.namedStages(s.stages)
		half.Conditions = b.conditionsOf(s, v.sheets != SheetsOpen, v.partial)
		half.Lasting = b.lastingsOf(s, creatureScope, sideScope)
		if !v.partial || b.shown[i].count > 0 {
			half.Active = int(v.place[s.active])
		}
		if !v.partial {
			half.Streaks = s.streaks()
		}
		first := len(room.members)
		for place, slot := range v.listed[:s.size] {
			var was memberFacts
			now := b.factsOf(v, int(slot))
			if since != nil {
				// It may have had another place while it was unseen, but then only among its likes.
				was = since.factsOf(v, int(slot))
			}
			if now == was {
				continue
			}
			member := now.named(room, place, v.partial)
			if now.sheet != was.sheet {
				member.Sheet = now.sheet.named(room, b.rules, v.partial)
			}
			room.members = append(room.members, member)
		}
		half.Members = addedSince(first, room.members)
	}
	return u
}

func (b *Battle) factsOf(v *sight, slot int) (facts memberFacts) {
	s, p, sheet := &b.sides[v.side], &b.shown[v.side], &facts.sheet
	f := s.member(slot)
	sheet.unseen = v.partial && !p.hasEntered(slot)
	if !sheet.unseen || v.sheets == SheetsPreview {
		sheet.species, sheet.level = b.rules.species[f.species].ID, f.level
	}
	if sheet.unseen {
		facts.hp = 100
		return facts
	}
	sheet.nickname, sheet.gender = b.looks[v.side][slot].nickname, f.gender
	sheet.shiny = b.rules.shiny(int(f.dvs[1]), int(f.dvs[2]), int(f.dvs[3]))
	facts.status, facts.rested = f.status, f.rested()
	if v.sheets == SheetsOpen || facts.rested {
		facts.sleep = f.sleep
	}
	active, moves, shownMoves := slot == int(s.active), &f.known, p.known[slot]
	if active {
		moves, shownMoves = &s.moves, p.inPlay
	}
	if active && s.types != f.ownTypes {
		sheet.types = s.types
	}
	if v.partial {
		facts.hp = uint16(percentOf(int(f.hp), int(f.stats[maxHP])))
		sheet.moves = sortedMoves(moves, shownMoves)
		if p.items&(1<<slot) != 0 {
			sheet.item, sheet.itemShown = f.item, true
		}
		return facts
	}
	facts.hp = f.hp
	sheet.item, sheet.dvs, sheet.friendship = f.item, f.dvs, f.friendship
	sheet.stats, sheet.current = f.stats, f.stats
	for i, known := range moves {
		sheet.moves[i], sheet.maxPP[i], facts.pp[i] = known.move, known.max, known.pp
	}
	if active {
		sheet.current = s.current
		if s.has(transformed) && v.sheets != SheetsOpen {
			sheet.current = [statCount]uint16{} // they are the foe's
		}
		sheet.current[maxHP] = f.stats[maxHP]
	}
	return facts
}

// sortedMoves lists the moves in some slots, with no trace of which slots those are.
func sortedMoves(moves *[MaxMoves]moveSlot, slots uint8) (sorted [MaxMoves]moveID) {
	list := sorted[:0]
	for i, known := range moves {
		if slots&(1<<i) != 0 && !slices.Contains(list, known.move) {
			list = append(list, known.move)
		}
	}
	slices.Sort(list)
	return sorted
}

func (facts *memberFacts) named(room *ReportRoom, place int, partial bool) MemberUpdate {
	member := MemberUpdate{Slot: place, HP: int(facts.hp), Status: facts.status.named(), Sleep: int(facts.sleep), Rested: facts.rested}
	if !partial {
		member.PP = facts.sheet.perMove(room, facts.pp)
	}
	return member
}

func (sheet *sheetFacts) perMove(room *ReportRoom, numbers [MaxMoves]uint8) []int {
	first := len(room.numbers)
	for i, id := range sheet.moves {
		if id != 0 {
			room.numbers = append(room.numbers, int(numbers[i]))
		}
	}
	return addedSince(first, room.numbers)
}

func (sheet *sheetFacts) named(room *ReportRoom, r *Rules, partial bool) *SheetUpdate {
	room.sheets = append(room.sheets, SheetUpdate{
		Unseen: sheet.unseen, Species: sheet.species, Nickname: sheet.nickname, Level: int(sheet.level),
		Gender: sheet.gender.named(), Shiny: sheet.shiny, Types: r.typeNames(sheet.types),
		Item: r.items[sheet.item].id, ItemShown: sheet.itemShown,
		Stats: r.namedStats(sheet.stats), DVs: unpackedDVs(sheet.dvs), Friendship: int(sheet.friendship),
	})
	named, first := &room.sheets[len(room.sheets)-1], len(room.moves)
	for _, id := range sheet.moves {
		if id != 0 {
			room.moves = append(room.moves, r.moves[id].id)
		}
	}
	named.Moves = addedSince(first, room.moves)
	if !partial {
		named.MaxPP = sheet.perMove(room, sheet.maxPP)
	}
	if sheet.current != sheet.stats {
		named.Current = r.namedStats(sheet.current)
	}
	return named
}
