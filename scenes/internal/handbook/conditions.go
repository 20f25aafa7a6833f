package handbook

import (
	"strings"

	"linklings/battle"
	"linklings/game"
	"linklings/scenes/internal/describe"
)

func (b *book) listConditions(s sheet) {
	f := s.f
	for i, condition := range b.conditions {
		if i == 0 || condition.Kind != b.conditions[i-1].Kind {
			section := [...]string{
				battle.Ailment: "handbook.conditions.ailments", battle.Passing: "handbook.conditions.passing", battle.Weather: "handbook.conditions.weather",
			}[condition.Kind]
			s.heading(section)
			s.note(f.Join(section, "_help"))
		}
		// Each is shown by the label that it has in a battle.
		line, label := s.entry(describe.Condition(f, b.rules, b.ruleset, condition.Key)), f.T(condition.Key)
		chip, rest := game.CutLeft(line.Inset(1), f.Width(label)+7)
		rounded(f, chip, game.Plum1)
		f.TextIn(chip, game.AlignCentre, game.Snow4, label)
		if status, ok := strings.CutPrefix(condition.Key, "battle.tag."); ok {
			rest.Min.X += padding
			f.TextIn(rest, game.AlignLeft, game.Sea1, f.T(f.Join("handbook.ailment.", status)))
		}
	}
}
