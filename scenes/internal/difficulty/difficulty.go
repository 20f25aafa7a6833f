// Package difficulty holds the dialogs in which the player chooses how hard the adventure is.
package difficulty

import (
	"cmp"
	"image"
	"slices"

	"linklings/game"
	"linklings/game/world"
)

// Ask makes the dialog of a new game. Unless the player backs out, it closes
// and calls begin with the state as they have set it.
func Ask(f *game.Frame, state world.State, begin func(*game.Frame, world.State)) game.Scene {
	opening := true
	return game.Dialog(f.T("difficulty.title"), func(f *game.Frame, c *game.Column) {
		choose(f, c, &state.Difficulty)
		c.Toggle(f.T("challenge.title"), &state.ChallengeMode.On)
		c.Note(f.T("challenge.about"))
		c.Space(3)
		if opening { // or Confirm, pressed to get on, would change the difficulty
			opening = false
			f.Focus(f.T("difficulty.begin"))
		}
		if c.Button(f.T("difficulty.begin")) {
			f.Pop()
			begin(f, state)
		}
	})
}

// Change makes the dialog of a game in play.
func Change(f *game.Frame, adventure *world.Adventure) game.Scene {
	return game.Dialog(f.T("difficulty.title"), func(f *game.Frame, c *game.Column) {
		state := adventure.State()
		choose(f, c, &state.Difficulty)
		if level, trainer := adventure.LevelCap(); trainer != "" {
			c.Text(f.T("difficulty.cap_until", "level", f.Digits(level), "trainer", f.T("trainer."+trainer+".name")))
		}
		giveUp := ""
		if state.ChallengeMode.On {
			giveUp = f.T("challenge.give_up")
			c.Text(catchNote(f, adventure))
		}
		c.Space(3)
		switch c.Buttons(f.T("difficulty.done"), giveUp) {
		case 0:
			f.Pop()
		case 1:
			f.Push(game.Ask(f.T("challenge.sure"), f.T("challenge.agree"), func(*game.Frame) { adventure.GiveUpChallengeMode() }))
		}
	})
}

// Row draws the difficulty and any level cap as one control, and reports a press.
func Row(f *game.Frame, r image.Rectangle, adventure *world.Adventure) bool {
	state := adventure.State()
	name := f.T(nameKey(state.Difficulty))
	if state.ChallengeMode.On {
		name = f.T("challenge.short", "difficulty", name)
	}
	item := f.Item(r, f.T("difficulty.title"), true)
	left, right := f.T("difficulty.title"), name
	if level, trainer := adventure.LevelCap(); trainer != "" {
		left, right = name, f.T("difficulty.cap", "level", f.Digits(level))
	}
	f.TextIn(item.Rect, game.AlignLeft, item.Ink, left)
	f.TextIn(item.Rect, game.AlignRight, item.Ink, right)
	return item.Pressed
}

func nameKey(d world.Difficulty) string { return "difficulty." + cmp.Or(string(d), "normal") + ".name" }

func choose(f *game.Frame, c *game.Column, d *world.Difficulty) {
	all := world.Difficulties()
	var names []string
	for _, each := range all {
		names = append(names, f.T(nameKey(each)))
	}
	index := slices.Index(all, *d)
	if c.Choice(f.T("difficulty.opponents"), names, &index) {
		*d = all[index]
	}
	c.Note(f.T("difficulty." + cmp.Or(string(*d), "normal") + ".about"))
	c.Space(3)
}

func catchNote(f *game.Frame, adventure *world.Adventure) string {
	area, spent := adventure.CatchArea()
	if spent {
		return f.T("challenge.catch_spent", "map", area)
	}
	return f.T("challenge.catch_left", "map", area)
}
