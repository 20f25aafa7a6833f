package battle

import (
	"errors"
	"fmt"
	"slices"
	"strings"
)

// ErrBadReport is returned for a report that no battle under these rules could give.
var ErrBadReport = errors.New("bad report")

const mostConditions = 32

// Read checks a report, which may come from anyone, and returns the audience's
// view after it. known is the view after the last report, and is left as it is;
// a whole report needs none. Once a report is accepted, its events and options
// and the view are safe to draw and to give to an AI.
func (r *Rules) Read(to Audience, known View, report Report) (View, error) {
	view, err := r.updated(to, known, &report.View)
	if err == nil {
		err = r.checkEvents(&view, report.Events)
	}
	if err == nil {
		err = checkOptions(&view, report.Options)
	}
	if err != nil {
		return View{}, fmt.Errorf("%w: %w", ErrBadReport, err)
	}
	return view, nil
}

func (r *Rules) updated(to Audience, known View, u *Update) (View, error) {
	view := View{Audience: to, Ruleset: known.Ruleset, Turn: u.Turn, Replacing: u.Replacing, Weather: u.Weather, WeatherTurns: u.WeatherTurns}
	if u.Whole {
		view.Ruleset = u.Ruleset
	}
	if _, ok := r.Ruleset(view.Ruleset); !ok {
		return View{}, errors.New("the ruleset is unknown, or no whole view came first")
	}
	if u.Turn < 0 || weatherOf(u.Weather).name() != u.Weather || !within(u.WeatherTurns, 0, sideCount) {
		return View{}, errors.New("the turn or the weather is out of range")
	}
	if len(u.Field) > mostLastings {
		return View{}, errors.New("the field has too many conditions")
	}
	view.Field = keyed(nil, lastingKey, u.Field)
	for i := range u.Sides {
		was := known.Sides[i]
		if u.Whole {
			was = SideView{Partial: u.Sides[i].Partial}
		}
		half, err := r.updatedSide(was, &u.Sides[i], u.Whole)
		if err != nil {
			return View{}, fmt.Errorf("side %d: %w", i, err)
		}
		if half.Partial && to == Audience(i) {
			return View{}, errors.New("the player's own team is hidden")
		}
		view.Sides[i] = half
	}
	b, ok := r.assume(&view, nil)
	if !ok {
		return View{}, errors.New("a condition is unknown")
	}
	b.addHints(&view)
	return view, nil
}

func (r *Rules) updatedSide(was SideView, u *SideUpdate, whole bool) (SideView, error) {
	half := SideView{Partial: was.Partial, Active: u.Active, Party: slices.Clone(was.Party), Stages: u.Stages, Streaks: u.Streaks}
	if len(u.Members) > MaxParty || len(u.Conditions) > mostConditions || len(u.Lasting) > 2*mostLastings {
		return half, errors.New("too many members or conditions")
	}
	if whole {
		half.Party = make([]Sheet, len(u.Members))
	}
	for slot := range half.Party {
		half.Party[slot].Moves = slices.Clone(half.Party[slot].Moves)
	}
	for i, member := range u.Members {
		if !within(member.Slot, 0, len(half.Party)-1) || whole && (member.Slot != i || member.Sheet == nil) {
			return half, errors.New("a member is missing or out of range")
		}
		if err := r.updateSheet(&half.Party[member.Slot], &member, half.Partial); err != nil {
			return half, fmt.Errorf("member %d: %w", member.Slot, err)
		}
	}
	if !within(u.Active, 0, len(half.Party)-1) || !u.Stages.inRange() || !u.Streaks.inRange() {
		return half, errors.New("the creature in play is out of range")
	}
	half.Conditions = keyed(keyed(nil, conditionKey, u.Conditions), lastingKey, u.Lasting)
	return half, nil
}

func (r *Rules) updateSheet(sheet *Sheet, u *MemberUpdate, partial bool) error {
	if u.Sheet != nil {
		var err error
		if *sheet, err = r.sheetFrom(u.Sheet, partial); err != nil {
			return err
		}
	}
	sheet.HP, sheet.Status, sheet.Sleep, sheet.Rested = u.HP, u.Status, u.Sleep, u.Rested
	if !within(u.HP, 0, sheet.MaxHP) || !u.Status.known() || !within(u.Sleep, 0, 255) {
		return errors.New("its HP or status is out of range")
	}
	if partial {
		return nil
	}
	if len(u.PP) != len(sheet.Moves) {
		return errors.New("its PP do not match its moves")
	}
	for i, pp := range u.PP {
		if !within(pp, 0, 255) {
			return errors.New("its PP are out of range")
		}
		sheet.Moves[i].PP = pp
	}
	return nil
}

// publicSheet is the part of a sheet that a partial side has too. It checks nothing.
func (r *Rules) publicSheet(u *SheetUpdate, partial bool) Sheet {
	sheet := Sheet{
		Portrait: Portrait{
			Species: u.Species, Nickname: u.Nickname, Level: u.Level, Gender: u.Gender, Shiny: u.Shiny,
			MaxHP: 100, Percent: partial, Unseen: u.Unseen,
		},
		Types: u.Types, Item: u.Item, ItemUnknown: partial && !u.ItemShown,
	}
	if species, known := r.speciesIndex[u.Species]; known && len(u.Types) == 0 {
		sheet.Types = r.typeNames(r.species[species].types)
	}
	for _, id := range u.Moves {
		sheet.Moves = append(sheet.Moves, MoveSheet{ID: id})
	}
	return sheet
}

func (r *Rules) sheetFrom(u *SheetUpdate, partial bool) (Sheet, error) {
	if len(u.Types) > 2 || len(u.Moves) > MaxMoves || !allKnown(r.typeIndex, u.Types...) || !allKnown(r.moveIndex, u.Moves...) || !knownOrNone(r.itemIndex, u.Item) {
		return Sheet{}, errors.New("its types, moves or item are unknown")
	}
	sheet := r.publicSheet(u, partial)
	if !r.fitPortrait(&sheet.Portrait) || u.Unseen && !partial {
		return sheet, errors.New("its species, level or name is not allowed")
	}
	if partial {
		return sheet, nil
	}
	sheet.MaxHP, sheet.OwnStats, sheet.Stats, sheet.DVs, sheet.Friendship = u.Stats.HP, u.Stats, u.Stats, u.DVs, u.Friendship
	if u.Current != (Stats{}) {
		sheet.Stats = u.Current
	}
	numbers := []int{u.DVs.Atk, u.DVs.Def, u.DVs.Spe, u.DVs.Spc}
	if slices.Min(numbers) < 0 || slices.Max(numbers) > MaxDV || !within(u.Friendship, 0, MaxFriendship) ||
		u.Stats.HP < 1 || !u.Stats.inRange() || !u.Current.inRange() {
		return sheet, errors.New("its stats are out of range")
	}
	if len(u.Moves) == 0 || len(u.MaxPP) != len(u.Moves) || slices.Min(u.MaxPP) < 0 || slices.Max(u.MaxPP) > 255 {
		return sheet, errors.New("its PP do not match its moves")
	}
	for i, most := range u.MaxPP {
		sheet.Moves[i].MaxPP = most
	}
	return sheet, nil
}

func (r *Rules) fitPortrait(who *Portrait) bool {
	blank := who.Unseen && who.Species == "" && who.Level == 0
	return (blank || allKnown(r.speciesIndex, who.Species) && within(who.Level, 1, MaxLevel)) &&
		plainName(who.Nickname) && who.Status.known() && genderNamed(who.Gender).named() == who.Gender &&
		within(who.MaxHP, 1, maxDamage) && within(who.HP, 0, who.MaxHP) && who.Progress == 0
}

func (r *Rules) checkEvents(view *View, events []Event) error {
	for i := range events {
		if !r.fitEvent(view, &events[i]) {
			return fmt.Errorf("event %d is out of range", i)
		}
	}
	return nil
}

func (r *Rules) fitEvent(view *View, e *Event) bool {
	if !within(e.Side, 0, 1) || !within(e.Slot, 0, len(view.Sides[e.Side].Party)-1) || len(e.Party) > len(view.Sides[e.Side].Party) {
		return false
	}
	for i := range e.Party {
		if !r.fitPortrait(&e.Party[i]) {
			return false
		}
	}
	_, won := e.Result.Winner()
	return (e.Who == nil || r.fitPortrait(e.Who) && !e.Who.Unseen) &&
		e.Kind.inLinkBattles() && (e.Line == "" || strings.HasPrefix(e.Line, "battle.")) && plainKey(e.Line) && plainKey(e.Stat) &&
		knownOrNone(r.moveIndex, e.Move) && knownOrNone(r.typeIndex, e.Type) && knownOrNone(r.itemIndex, e.Item) && knownOrNone(r.lastingIndex, e.Condition) &&
		within(e.HP, 0, maxDamage) && e.Status.known() && e.Stages.inRange() && weatherOf(e.Weather).name() == e.Weather &&
		(e.Place == "" || e.Place == "air" || e.Place == "ground") && (won || e.Result == Undecided || e.Result == Draw)
}

func (kind EventKind) inLinkBattles() bool {
	switch kind {
	case EventTeam, EventTurn, EventLeave, EventEnter, EventMove, EventMiss, EventHit, EventHurt, EventHeal, EventFaint, EventStatus,
		EventStop, EventStage, EventHide, EventAppear, EventDecoy, EventTransform, EventWeather, EventItem, EventNote, EventEnd:
		return true
	}
	return false
}

// plainKey reports whether text could be a catalogue key, which is drawn as it is if there is no such line.
func plainKey(text string) bool {
	return len(text) <= maxIDLength && !strings.ContainsFunc(text, func(c rune) bool { return (c < 'a' || c > 'z') && c != '.' && c != '_' })
}

func checkOptions(view *View, options []Choice) error {
	if len(options) == 0 {
		return nil
	}
	if view.Audience == Spectators || len(options) > int(choiceCount) {
		return errors.New("too many options")
	}
	own := &view.Sides[view.Audience]
	hasMove := slices.ContainsFunc(options, func(c Choice) bool { return anyMove.has(c) })
	for _, c := range options {
		fits := c == Pass && len(options) == 1 || c == Auto && !hasMove
		if slot, ok := c.Move(); ok {
			fits = slot < len(own.Party[own.Active].Moves)
		}
		if slot, ok := c.Switch(); ok {
			fits = slot < len(own.Party) && slot != own.Active && own.Party[slot].HP > 0
		}
		if !fits {
			return fmt.Errorf("the option %v cannot be taken", c)
		}
	}
	return nil
}

func allKnown[T any](index map[string]T, ids ...string) bool {
	for _, id := range ids {
		if _, ok := index[id]; !ok {
			return false
		}
	}
	return true
}

func knownOrNone[T any](index map[string]T, id string) bool { return id == "" || allKnown(index, id) }

func (s Status) known() bool { return ailmentOf(s).named() == s }

func (s Stats) inRange() bool {
	return min(s.HP, s.Atk, s.Def, s.Spe, s.Spc, s.Spa, s.Spd) >= 0 && max(s.HP, s.Atk, s.Def, s.Spe, s.Spc, s.Spa, s.Spd) <= maxDamage
}

func (s Stages) inRange() bool {
	return min(s.Atk, s.Def, s.Spe, s.Spc, s.Spa, s.Spd, s.Acc, s.Eva) >= -maxStage && max(s.Atk, s.Def, s.Spe, s.Spc, s.Spa, s.Spd, s.Acc, s.Eva) <= maxStage
}

func (s Streaks) inRange() bool {
	return within(s.Escalation, 0, mostDoublings) && within(s.Guards, 0, 255)
}
