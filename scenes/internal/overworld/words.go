package overworld

import (
	"linklings/battle"
	"linklings/game"
	"linklings/game/world"
)

func speciesName(f *game.Frame, id string) string { return f.T("species." + id) }

func creatureName(f *game.Frame, c battle.Creature) string {
	return f.T(battle.DisplayName(c.Nickname, c.Species))
}

func levelText(f *game.Frame, level int) string {
	return f.T("world.lv", "level", f.Digits(level))
}

func moneyText(f *game.Frame, money int) string {
	return f.T("world.money", "money", f.Digits(money))
}

// PlayTime words how long an adventure has been played, with units, so that it is not taken for the time of day.
func PlayTime(f *game.Frame, state *world.State) string {
	minutes := int(state.PlayTime().Minutes())
	if minutes < 60 {
		return f.T("world.minutes", "minutes", f.Digits(minutes))
	}
	return f.T("world.hours", "hours", f.Digits(minutes/60), "minutes", f.Digits(minutes%60))
}

func fraction(f *game.Frame, part, whole int) string {
	return f.Join(f.Digits(part), "/", f.Digits(whole))
}

func threeDigits(f *game.Frame, n int) string {
	switch {
	case n < 10:
		return f.Join("00", f.Digits(n))
	case n < 100:
		return f.Join("0", f.Digits(n))
	}
	return f.Digits(n)
}
