package pilot

import (
	"slices"
	"strings"

	"linklings/battle"
	"linklings/game/world"
)

// Action is a turn of a battle: an Item used on a Slot, or else a Choice.
type Action struct {
	Choice battle.Choice
	Item   string
	Slot   int
}

// decide hits as hard as it can, heals when low, and fills the party with new species.
func (p *Pilot) decide(e *world.Encounter) Action {
	view, g := e.View(), p.Adventure()
	mine, theirs := view.Sides[0], view.Sides[1]
	me, foe := mine.Party[mine.Active], theirs.Party[theirs.Active]
	best := func(effect string) string {
		for _, stock := range slices.Backward(e.Items()) {
			if strings.HasPrefix(g.Data().Items[stock.ID].Use, effect) && stock.Price > 0 {
				return stock.ID
			}
		}
		return ""
	}
	if options := e.Options(); !view.Replacing && me.HP > 0 && options[0] != battle.Auto {
		wanted := e.Trainer == "" && !g.State().Caught[foe.Species] && len(mine.Party) < battle.MaxParty
		switch ring, tonic, root := best("catch"), best("heal"), best("revive"); {
		case tonic != "" && me.HP*3 < me.MaxHP && mine.Active == 0:
			return Action{Item: tonic}
		case root != "" && mine.Party[0].HP == 0 && e.Trainer != "":
			return Action{Item: root}
		case ring != "" && wanted && (foe.HP < foe.MaxHP || me.Level > foe.Level+4) && view.Turn < 6:
			return Action{Item: ring}
		}
	}
	score := func(c battle.Choice) int {
		if slot, ok := c.Switch(); ok {
			return mine.Party[slot].Level - 1000
		}
		slot, ok := c.Move()
		if !ok || !me.Moves[slot].Attack {
			return 0
		}
		return p.worth(me.Moves[slot].ID, me.Types) * me.Moves[slot].Effectiveness
	}
	return Action{Choice: slices.MaxFunc(e.Options(), func(a, b battle.Choice) int { return score(a) - score(b) })}
}

// worth is roughly the damage that a move does in a turn.
func (p *Pilot) worth(id string, types []string) int {
	move, _ := p.Rules.Move(id)
	worth := move.Power
	if move.Accuracy != nil {
		worth = worth * *move.Accuracy / 100
	}
	if slices.Contains(types, move.Type) {
		worth = worth * 3 / 2
	}
	for _, drawback := range []string{"charge", "destruct", "explo", "dream", "future"} {
		if strings.Contains(move.Effect, drawback) || move.Params.NeedsSleep {
			return worth / 3
		}
	}
	return worth
}

// forget picks the move to lose, which may be the new one. A second attack of
// a type counts for little.
func (p *Pilot) forget(prompt *world.Prompt) int {
	if prompt.Subject == "" {
		return world.Cancel
	}
	species, _ := p.Rules.Species(prompt.Creature.Species)
	moves := append(slices.Clip(prompt.Options), prompt.Subject)
	value := func(id string) int {
		move, _ := p.Rules.Move(id)
		worth := p.worth(id, species.Types)
		for _, other := range moves {
			if rival, _ := p.Rules.Move(other); rival.Type == move.Type && p.worth(other, species.Types) > worth {
				return worth / 3
			}
		}
		return worth
	}
	worst := slices.MinFunc(moves, func(a, b string) int { return value(a) - value(b) })
	return slices.Index(prompt.Options, worst)
}
