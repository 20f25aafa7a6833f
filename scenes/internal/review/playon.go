package review

import (
	"cmp"
	"image"
	"math/rand/v2"
	"slices"

	"linklings/battle"
	"linklings/game"
	"linklings/online/protocol"
	"linklings/scenes/internal/botmatch"
	"linklings/scenes/internal/errand"
	"linklings/scenes/internal/fight"
)

// offerPlayOn asks on which side, and against what, to go on from the start of a turn.
func (s subject) offerPlayOn(f *game.Frame, turn, side int) {
	var position battle.Battle
	errand.Run(f, func() error {
		positions, err := s.positions()
		if err == nil {
			position = positions[firstStepOf(&s.replay, turn)]
		}
		return err
	}, func(f *game.Frame) { f.Push(s.playOnDialog(f, position, side)) })
}

// firstStepOf gives the step that begins a turn, or the first if there is no such turn.
func firstStepOf(replay *battle.Replay, turn int) int {
	return max(0, slices.IndexFunc(replay.Steps, func(step battle.ReplayStep) bool {
		return slices.ContainsFunc(step.Events, func(e battle.Event) bool { return e.Kind == battle.EventTurn && e.Amount == turn })
	}))
}

func (s subject) playOnDialog(f *game.Frame, position battle.Battle, side int) game.Scene {
	strength, view := protocol.Skilled, position.View()
	return game.Dialog(f.T("review.play_on_from", "turn", f.Digits(view.Turn+1)), func(f *game.Frame, c *game.Column) {
		drawParty(f, c.Row(iconSize), view.Sides[side].Party)
		if c.Button(f.T("practice.start")) {
			f.Pop()
			s.playOn(f, position, side, strength)
			return
		}
		game.Choose(c, f.T("review.play_as"), &side, func(side int) string { return s.replay.Names[side] }, 0, 1)
		game.Choose(c, f.T("online.bots.strength"), &strength, func(strength protocol.Strength) string {
			return f.T("online.bots.strength_name", "id", string(strength))
		}, protocol.Strengths()...)
		c.Note(f.T("review.play_on_help"))
	})
}

// drawParty shows who is left, and in what health.
func drawParty(f *game.Frame, r image.Rectangle, party []battle.Sheet) {
	for slot, member := range party {
		cell := game.Centred(game.Cell(r, battle.MaxParty, 1, 0, slot), iconSize, iconSize)
		if member.HP == 0 {
			drawIcon(f, cell, member.Portrait, game.Look{Cover: game.Cream2})
			continue
		}
		drawIcon(f, cell.Sub(image.Pt(0, 3)), member.Portrait, game.Look{})
		gauge, _ := game.CutBottom(cell, 6)
		f.Gauge(gauge, member.HP, member.MaxHP)
	}
}

func (s subject) playOn(f *game.Frame, position battle.Battle, side int, strength protocol.Strength) {
	var names [2]string
	names[side] = cmp.Or(protocol.CleanName(s.app.Options.OnlineName), f.T("practice.player"))
	names[1-side] = f.T("practice.bot", "id", string(strength))
	match := botmatch.PlayOn(s.content.Rules, s.replay, position, side, names, strength.AI(rand.Int()))
	past := slices.Clone(s.replay.Opening)
	for _, step := range s.replay.Steps[:position.Steps()] {
		past = append(past, step.Events...)
	}
	f.Push(fight.Link(s.app, match, fight.LinkOptions{
		Past:   past,
		Review: func(f *game.Frame) { Open(f, s.app, s.content, match.Replay(), side) },
		Done: func(f *game.Frame) {
			errand.Run(f, func() error { return match.Keep(s.app.Store) }, nil)
		},
	}))
}
