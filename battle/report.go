package battle

import (
	"cmp"
	"slices"
)

// Report is all that one audience is told of a battle. Whoever runs the battle
// makes it, and whoever receives it gives it to Rules.Read:
//
//	b, opening, err := rules.NewBattle(setup)
//	first := b.Report(to, sheets, nil, opening)
//	before := b
//	events, err := b.Step(choices)
//	next := b.Report(to, sheets, &before, events)
//
//	view, err := rules.Read(to, View{}, first)
//	view, err = rules.Read(to, view, next)
type Report struct {
	Events []Event `json:"events,omitempty"`
	View   Update  `json:"view"`
	// Options are a player's legal choices for the next step.
	Options []Choice `json:"options,omitempty"`
}

// Report gives an audience its own events, view and options. It is the one place
// where what is hidden is removed. The battle must not be Silent.
//
// since is a copy of the battle as it was at the audience's last report, and the
// view leaves out what has not changed. With nil the view is whole, as for a
// start, a resume or a late spectator. events may be any of the battle's so far;
// they are not written to.
//
// A hidden side's slots are not its real ones. They follow Preview's list or,
// with closed sheets, the order of entry, and never change.
func (b *Battle) Report(to Audience, sheets Sheets, since *Battle, events []Event) Report {
	return b.ReportInto(new(ReportRoom), to, sheets, since, events)
}

// ReportInto is Report, but good only until the room is used again.
func (b *Battle) ReportInto(room *ReportRoom, to Audience, sheets Sheets, since *Battle, events []Event) Report {
	var report Report
	var sights [2]sight
	for i := range sights {
		sights[i] = b.sightOf(i, to, sheets)
	}
	room.empty(since == nil)
	report.View = b.update(room, &sights, since)
	report.Events = events
	if sheets != SheetsOpen {
		room.events = append(room.events[:0], events...)
		report.Events = addedSince(0, room.events)
		for i := range report.Events {
			e := &report.Events[i]
			b.conceal(e, &sights[e.Side])
		}
	}
	if to != Spectators {
		report.Options = b.Options(int(to))
	}
	return report
}

// sight is how an audience sees one side.
type sight struct {
	side    int
	sheets  Sheets
	partial bool // it knows only what has been shown
	// listed gives the party slot at each place of the audience's list, and place is its inverse.
	listed, place [MaxParty]uint8
}

func (b *Battle) sightOf(side int, to Audience, sheets Sheets) sight {
	v := sight{side: side, sheets: sheets, partial: sheets != SheetsOpen && to != Audience(side)}
	s, p := &b.sides[side], &b.shown[side]
	listed := v.listed[:0]
	if v.partial {
		listed = append(listed, p.entered[:p.count]...)
	}
	for slot := range s.size {
		if !v.partial || !p.hasEntered(int(slot)) {
			listed = append(listed, slot)
		}
	}
	if v.partial && sheets == SheetsPreview {
		// Of two that look alike, the first to enter takes the first place.
		slices.SortStableFunc(listed, func(i, j uint8) int {
			x, y := &s.party[i], &s.party[j]
			return cmp.Or(cmp.Compare(x.species, y.species), cmp.Compare(x.level, y.level))
		})
	}
	for place, slot := range listed {
		v.place[slot] = uint8(place)
	}
	return v
}

// conceal removes what is hidden from an event about a side.
func (b *Battle) conceal(e *Event, v *sight) {
	switch e.Kind {
	case EventTurn, EventWeather, EventEnd:
		return // these concern neither side
	case EventHit:
		// The exact figure would narrow down a type that comes from DVs.
		e.Effectiveness = clamp(e.Effectiveness, neutral/2, neutral*2)
	}
	if !v.partial {
		return
	}
	most := int(b.sides[v.side].party[e.Slot].stats[maxHP])
	e.Slot = int(v.place[e.Slot])
	switch e.Kind {
	case EventHit, EventHurt, EventHeal:
		e.Amount, e.HP = 0, percentOf(e.HP, most)
	case EventTeam:
		party := make([]Portrait, len(e.Party))
		for place := range party {
			party[place] = Portrait{HP: 100, MaxHP: 100, Percent: true, Unseen: true}
			if v.sheets == SheetsPreview {
				member := e.Party[v.listed[place]]
				party[place].Species, party[place].Level = member.Species, member.Level
			}
		}
		e.Slot, e.Party = 0, party
	}
	if e.Who != nil {
		who := *e.Who
		who.HP, who.MaxHP, who.Percent = percentOf(who.HP, who.MaxHP), 100, true
		e.Who = &who
	}
}

// percentOf is 0 only for a creature that has fainted, and 100 only for one that is unhurt.
func percentOf(hp, most int) int {
	if hp == most {
		return 100
	}
	return min((100*hp+most-1)/most, 99)
}
