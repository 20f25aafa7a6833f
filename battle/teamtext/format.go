package teamtext

import (
	"cmp"
	"fmt"
	"strings"

	"linklings/battle"
)

// Format writes a team in canonical form, which Parse reads as a team with the
// same stats and moves.
func Format(team Team, rules *battle.Rules, words Words) string {
	var blocks []string
	if team.Name != "" {
		title := team.Name
		if strings.HasPrefix(title, "[") { // or Parse would take it for a tag
			title = "[] " + title
		}
		blocks = append(blocks, "=== "+title+" ===\n")
	}
	for _, c := range team.Creatures {
		blocks = append(blocks, formatCreature(c, rules, words))
	}
	return strings.Join(blocks, "\n")
}

func formatCreature(c battle.Creature, rules *battle.Rules, words Words) string {
	engine := rules.Engine()
	var text strings.Builder
	heading := nameOf(words, "species", c.Species)
	if c.Nickname != "" {
		heading = c.Nickname + " (" + heading + ")"
	}
	if rules.Gender(c) == battle.Female {
		heading += " (F)"
	}
	if c.Item != "" && engine > 1 {
		heading += " @ " + nameOf(words, "item", c.Item)
	}
	fmt.Fprintf(&text, "%s\nLevel: %d\n", heading, c.Level)
	if rules.Shiny(c) {
		text.WriteString("Shiny: Yes\n")
	}
	if c.Friendship != battle.MaxFriendship && engine > 1 {
		fmt.Fprintf(&text, "Happiness: %d\n", c.Friendship)
	}
	if evs := evsOf(c.StatExp); evs != uniform(fullEVs) {
		fmt.Fprintf(&text, "EVs: %s\n", cmp.Or(evs.format(0), "0 HP"))
	}
	const top = 2 * battle.MaxDV
	if ivs := (spread{top, 2 * c.DVs.Atk, 2 * c.DVs.Def, 2 * c.DVs.Spc, 2 * c.DVs.Spe}); ivs != uniform(top) {
		fmt.Fprintf(&text, "IVs: %s\n", ivs.format(top))
	}
	for _, move := range c.Moves {
		name := nameOf(words, "move", move.ID)
		if made, _ := rules.MoveFor(c, move.ID); made.Effect == "dv_power" {
			name += " [" + nameOf(words, "type", made.Type) + "]"
		}
		fmt.Fprintf(&text, "- %s\n", name)
	}
	return text.String()
}
