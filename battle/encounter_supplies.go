package battle

import "slices"

// Supply is an item that a trainer carries, to use on the creature in play.
type Supply struct {
	Item   string
	Remedy Remedy
	Count  int
}

// supplyFor picks an item that is worth the turn, or gives nil. The last of
// each kind is kept for the last creature.
func (t *trainer) supplyFor(b *Battle) *Supply {
	own := &b.sides[foeSide]
	if own.lock != unlocked || t.idle >= maxIdle {
		return nil
	}
	for i := range t.supplies {
		supply := &t.supplies[i]
		spare := supply.Count > 1 || supply.Count == 1 && own.reserves == 0
		if spare && b.worthUsing(own, &supply.Remedy, t.settled) {
			return supply
		}
	}
	return nil
}

func (b *Battle) worthUsing(own *side, remedy *Remedy, settled bool) bool {
	hp, full, player := int(own.hp), own.maxHP(), b.foe(own)
	healed := min(remedy.HP, full-hp)
	if remedy.FullHP {
		healed = full - hp
	}
	feared := 0
	for _, known := range player.moves {
		if known.move != 0 {
			feared = max(feared, b.expectedDamage(player, own, &b.rules.moves[known.move])/sureAccuracy)
		}
	}
	cures := own.status != healthy && (remedy.CureAll || slices.Contains(remedy.Cures, own.status.named()))
	switch {
	case healed > 0 && 5*hp <= 2*full:
		return healed >= feared
	case cures:
		return hp > 2*feared && 2*hp > full
	}
	return remedy.Stages != Stages{} && !settled && hp > 2*feared
}

// tellSupplies says what a trainer carries, so that the player can plan for it.
func (e *Encounter) tellSupplies() {
	for _, supply := range e.trainer.supplies {
		e.battle.emit(&e.battle.sides[foeSide], Event{Kind: EventNote, Line: "battle.trainer.carries", Item: supply.Item, Amount: supply.Count})
	}
}

// useSupply gives a trainer's item to the creature in play.
func (e *Encounter) useSupply(supply *Supply) {
	own := &e.battle.sides[foeSide]
	e.battle.emit(own, Event{Kind: EventItem, Line: "battle.bag.theirs", Item: supply.Item})
	e.treatMember(own, supply.Remedy, int(own.active))
	e.treatInPlay(own, supply.Remedy)
}
