package fight

import (
	"slices"

	"linklings/battle"
	"linklings/game"
	"linklings/link"
)

// replayViews gives a replay's scene the views that a feed would, for its sheets and conditions.
type replayViews struct {
	rules    *battle.Rules
	replay   *battle.Replay
	stepEnds []int // in the events

	asked     bool
	positions []battle.Battle // nil unless the battle has been played again
	// How many steps had ended, and events begun, when the scene's view was made.
	steps, events int
}

// follow renews the scene's view after each step, and whenever a sheet may have been opened.
func (v *replayViews) follow(f *game.Frame, s *scene, seen []battle.Event) {
	if len(seen) < len(v.replay.Opening) {
		seen = v.replay.Opening
	}
	if !v.asked {
		v.asked, v.steps = true, -1
		v.playAgain(f)
	}
	if v.stepsWithin(seen) != v.steps || f.Covered() && len(seen) != v.events {
		v.catchUp(s, seen)
	}
}

func (v *replayViews) playAgain(f *game.Frame) {
	if v.replay.Public() || len(v.replay.Steps) > link.MaxSteps {
		return
	}
	f.Tasks().Go(func() func(*game.Frame) {
		positions, _ := v.replay.Positions(v.rules) // without them, the events must do
		return func(*game.Frame) { v.positions, v.steps = positions, -1 }
	})
}

func (v *replayViews) stepsWithin(seen []battle.Event) int {
	steps, _ := slices.BinarySearch(v.stepEnds, len(seen)+1)
	return steps
}

// catchUp renews the view. In the middle of a step it has the HP and ailments that are on the field.
func (v *replayViews) catchUp(s *scene, seen []battle.Event) {
	v.steps, v.events = v.stepsWithin(seen), len(seen)
	if v.positions == nil {
		s.view = viewOfEvents(v.rules, seen)
		s.shown = s.view
		return
	}
	s.view = v.positions[v.steps].View()
	s.view.Audience = battle.Spectators
	for side, now := range &s.show.tableau.Sides {
		for slot := range now.Size {
			s.view.Sides[side].Party[slot].Portrait = now.Party[slot]
		}
		s.view.Sides[side].Active = now.Active
	}
	s.shown = s.view
}

// viewOfEvents is what some events tell of both teams, for a replay that cannot
// be played again. The rules need not be its own.
func viewOfEvents(rules *battle.Rules, events []battle.Event) battle.View {
	var tableau battle.Tableau
	var sheets [2][battle.MaxParty]battle.Sheet
	for i, e := range events {
		if e.Side < 0 || e.Side > 1 || e.Slot < 0 || e.Slot >= battle.MaxParty {
			continue // a replay file may hold anything
		}
		tableau.Apply(e)
		sheet := &sheets[e.Side][e.Slot]
		called := i > 0 && events[i-1].Kind == battle.EventMove && events[i-1].Side == e.Side
		transformed := tableau.Sides[e.Side].Guise != tableau.Sides[e.Side].Party[e.Slot].Species
		switch {
		case e.Kind == battle.EventItem:
			sheet.Item = e.Item
		case e.Kind == battle.EventMove && !called && !transformed:
			addMove(rules, sheet, e)
		}
	}
	view := battle.View{Audience: battle.Spectators, Turn: tableau.Turn, Weather: tableau.Weather}
	for side, now := range tableau.Sides {
		party := sheets[side][:now.Size]
		for slot := range party {
			species, _ := rules.Species(now.Party[slot].Species)
			party[slot].Portrait, party[slot].Types, party[slot].ItemUnknown = now.Party[slot], species.Types, party[slot].Item == ""
		}
		view.Sides[side] = battle.SideView{Partial: true, Active: now.Active, Party: party, Stages: now.Stages}
	}
	return view
}

func addMove(rules *battle.Rules, sheet *battle.Sheet, used battle.Event) {
	move, known := rules.Move(used.Move)
	listed := slices.ContainsFunc(sheet.Moves, func(m battle.MoveSheet) bool { return m.ID == used.Move })
	if !known || listed || len(sheet.Moves) == battle.MaxMoves || move.ID == rules.Dataset().FallbackMove {
		return
	}
	row := battle.MoveSheet{ID: move.ID, Type: move.Type, Power: move.Power, Attack: move.Power > 0, Effectiveness: 100}
	if move.Accuracy != nil {
		row.Accuracy = *move.Accuracy
	}
	sheet.Moves = append(sheet.Moves, row)
}
