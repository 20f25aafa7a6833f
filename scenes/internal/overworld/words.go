package overworld

import (
	"linklings/battle"
	"linklings/game"
)

func speciesName(f *game.Frame, id string) string { return f.T("species." + id) }

func creatureName(f *game.Frame, c battle.Creature) string {
	if c.Nickname != "" {
		return c.Nickname
	}
	return speciesName(f, c.Species)
}

func levelText(f *game.Frame, level int) string {
	return f.T("world.lv", "level", f.Digits(level))
}

func moneyText(f *game.Frame, money int) string {
	return f.T("world.money", "money", f.Digits(money))
}

func fraction(f *game.Frame, part, whole int) string {
	return f.Join(f.Digits(part), "/", f.Digits(whole))
}

func twoDigits(f *game.Frame, n int) string {
	if n < 10 {
		return f.Join("0", f.Digits(n))
	}
	return f.Digits(n)
}
