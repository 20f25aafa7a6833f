package pilot

import (
	"cmp"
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

// decide plays as someone who reads the move list and knows the type chart. It
// hits as hard as it can, heals when that helps, leaves a bad match for a good
// one, and fills the party with new species. It uses no move but attacks.
func (p *Pilot) decide(e *world.Encounter) Action {
	view, options := e.View(), e.Options()
	mine := view.Sides[0]
	m := matchup{p, view.Sides[1].Party[view.Sides[1].Active]}
	me := mine.Party[mine.Active]
	stay, reserve := battle.Pass, battle.Pass
	for _, c := range options {
		slot, isSwitch := c.Switch()
		best, _ := reserve.Switch()
		switch {
		case isSwitch && (reserve == battle.Pass || m.edge(mine.Party[slot]) > m.edge(mine.Party[best])):
			reserve = c
		case !isSwitch && (stay == battle.Pass || m.promise(me, c) > m.promise(me, stay)):
			stay = c
		}
	}
	if stay == battle.Pass {
		return Action{Choice: reserve}
	}
	if action, ok := m.fromBag(e, view); ok {
		return action
	}
	if slot, ok := reserve.Switch(); ok && (!e.Wild || m.dealt(me) == 0) {
		const losing, winning = 0.7, 1.5
		relief := mine.Party[slot]
		relief.HP -= int(m.taken(relief))
		if m.edge(me) < losing && m.edge(relief) > winning || m.dealt(me) == 0 && m.dealt(relief) > 0 {
			return Action{Choice: reserve}
		}
	}
	return Action{Choice: stay}
}

// treatParty uses the bag on the party, leader first, until each is fit to fight.
func (p *Pilot) treatParty() {
	g := p.Adventure()
	for slot := range g.State().Party {
		for _, stock := range g.Bag() {
			for stock.Pocket == world.Medicine && g.Item(stock.ID).Count > 0 && p.isWorn(slot) && g.Suits(stock.ID, slot) {
				p.Use(stock.ID, slot)
			}
		}
	}
}

// worn tells whether the party is in no state for a hard battle: its leader is not, or half of it.
func (p *Pilot) worn() bool {
	size, worn := len(p.Adventure().State().Party), 0
	for slot := range size {
		if p.isWorn(slot) {
			worn++
		}
	}
	return size > 0 && p.isWorn(0) || 2*worn > size
}

func (p *Pilot) isWorn(slot int) bool {
	c, attacks := p.Adventure().State().Party[slot], 0
	for _, known := range c.Moves {
		if move, _ := p.Rules.Move(known.ID); move.Power > 0 {
			attacks += known.PP
		}
	}
	return c.HP*10 < p.Rules.Stats(c).HP*7 || c.Status != battle.Healthy || attacks < 10
}

// matchup weighs the party against the foe in play.
type matchup struct {
	*Pilot
	foe battle.Sheet
}

func (m matchup) fromBag(e *world.Encounter, view battle.View) (Action, bool) {
	mine, g := view.Sides[0], m.Adventure()
	me := mine.Party[mine.Active]
	busy := slices.ContainsFunc(mine.Conditions, func(c battle.Condition) bool {
		return slices.Contains([]string{"recharging", "charging", "rampaging", "rolling", "raging"}, strings.TrimPrefix(c.Key, "battle.condition."))
	})
	use := func(effect string, slot int) (Action, bool) {
		for _, stock := range slices.Backward(e.Items()) {
			if strings.HasPrefix(g.Data().Items[stock.ID].Use, effect) && stock.Price > 0 && e.Forbids(stock.ID, slot) == nil {
				return Action{Item: stock.ID, Slot: slot}, !busy
			}
		}
		return Action{}, false
	}
	if me.Status == battle.Asleep || me.Status == battle.Frozen {
		return use("cure slp frz", mine.Active)
	}
	strongest := slices.MaxFunc(mine.Party, func(a, b battle.Sheet) int { return a.Level - b.Level })
	outruns := me.Stats.Spe > m.foe.Stats.Spe && m.dealt(me) >= float64(m.foe.HP)
	worthHealing := me.Level+5 > strongest.Level && 3*m.taken(me) < float64(me.MaxHP) && !outruns
	if tonic, ok := use("heal", mine.Active); ok && worthHealing && (3*me.HP < me.MaxHP || m.taken(me) >= float64(me.HP)) && m.dose(e) {
		return tonic, true
	}
	if root, ok := use("revive", 0); ok && mine.Party[0].HP == 0 && !e.Wild && m.dose(e) {
		return root, true
	}
	wanted := e.Wild && !g.State().Caught[m.foe.Species] && len(mine.Party) < battle.MaxParty && view.Turn < 6
	if wanted && (m.foe.HP < m.foe.MaxHP || m.dealt(me) >= float64(m.foe.HP)) {
		return use("catch", 0)
	}
	return Action{}, false
}

// dose counts a tonic or a revival, unless this battle has had its share. With no
// end to them, any battle lasts as long as the bag, and tells nothing of the trainer.
func (p *Pilot) dose(e *world.Encounter) bool {
	const share = 4
	if p.dosed != e {
		p.dosed, p.doses = e, 0
	}
	p.doses++
	return p.doses <= share
}

// edge is above 1 for a member that is likely to outlast the foe.
func (m matchup) edge(member battle.Sheet) float64 {
	if member.Status == battle.Frozen {
		return 0
	}
	edge := float64(member.HP) / m.taken(member) * m.dealt(member) / float64(max(1, m.foe.HP))
	if member.Status == battle.Asleep {
		return edge / 3
	}
	return edge
}

// promise is what a choice that is not a switch is likely to deal.
func (m matchup) promise(member battle.Sheet, c battle.Choice) float64 {
	slot, ok := c.Move()
	if !ok || !member.Moves[slot].Attack || member.Moves[slot].PP == 0 {
		return 0
	}
	move := member.Moves[slot]
	worth := cmp.Or(m.worth(move.ID, member.Types), member.Level)
	return m.damage(member, m.foe, move.Type, worth*move.Effectiveness/100)
}

// dealt is what a member's best attack is likely to deal.
func (m matchup) dealt(member battle.Sheet) (most float64) {
	for slot := range member.Moves {
		most = max(most, m.promise(member, battle.UseMove(slot)))
	}
	return most
}

// taken guesses what the foe deals, from its types and level and not its moves.
func (m matchup) taken(member battle.Sheet) float64 {
	power := min(35+m.foe.Level, 90)
	most := m.damage(m.foe, member, "plain", power)
	for _, own := range m.foe.Types {
		most = max(most, m.damage(m.foe, member, own, power*3/2*m.Rules.Effectiveness(own, member.Types)/100))
	}
	return most
}

func (m matchup) damage(from, to battle.Sheet, moveType string, power int) float64 {
	if power == 0 {
		return 0
	}
	attack, defence := from.Stats.Atk, to.Stats.Def
	if slices.ContainsFunc(m.Rules.Dataset().Types, func(t battle.Type) bool { return t.ID == moveType && t.Category == "special" }) {
		attack, defence = cmp.Or(from.Stats.Spa, from.Stats.Spc), cmp.Or(to.Stats.Spd, to.Stats.Spc)
	}
	return float64((2*from.Level/5+2)*power*attack)/float64(50*max(1, defence)) + 2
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
