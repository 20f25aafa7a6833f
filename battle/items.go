package battle

import "slices"

// itemEffect is what a held item does. Those that only change a number are
// read where that number is worked out.
type itemEffect uint8

const (
	inertItem itemEffect = iota
	typeBoostItem
	speciesAttackItem
	speciesDefenceItem
	critUpItem
	speciesCritItem
	evadeItem
	goFirstItem
	surviveItem
	flinchItem
	regenerateItem
	restoreHPItem
	restorePPItem
	cureItem
	berserkItem
)

type itemKind struct {
	effect itemEffect
	needs  string // the parameters that it cannot do without
}

// itemEffects finds each effect by the name that datasets use.
func itemEffects() map[string]itemKind {
	return map[string]itemKind{
		"":                {inertItem, ""},
		"type_boost":      {typeBoostItem, "type percent"},
		"species_attack":  {speciesAttackItem, "stat"},
		"species_defense": {speciesDefenceItem, ""},
		"crit_up":         {critUpItem, ""},
		"species_crit":    {speciesCritItem, ""},
		"evade":           {evadeItem, "amount"},
		"go_first":        {goFirstItem, "chance"},
		"survive":         {surviveItem, "chance"},
		"flinch":          {flinchItem, "chance"},
		"regenerate":      {regenerateItem, "divisor"},
		"restore_hp":      {restoreHPItem, "amount"},
		"restore_pp":      {restorePPItem, "amount"},
		"cure":            {cureItem, "cures"},
		"berserk":         {berserkItem, "stages"},
	}
}

// held returns the active creature's item, if it has this effect and works for its species.
func (b *Battle) held(s *side, effect itemEffect) *item {
	if s.item == 0 {
		return nil
	}
	return b.rules.working(s.item, effect, s.species)
}

func (r *Rules) working(id itemID, effect itemEffect, holder speciesID) *item {
	if held := &r.items[id]; held.effect == effect && (held.species == nil || slices.Contains(held.species, holder)) {
		return held
	}
	return nil
}

func (b *Battle) useUp(s *side) {
	b.tellItem(s, "battle.item.used")
	s.item = 0
}

// itemHaste is 1 if an item sends its holder first this turn.
func (b *Battle) itemHaste(s *side) int {
	if held := b.held(s, goFirstItem); held != nil && s.plan == planMove && b.roll(forItem, held.odds) {
		b.tellItem(s, "battle.item.haste")
		return 1
	}
	return 0
}

func (b *Battle) itemFlinch(u, t *side, m *move) {
	if held := b.held(u, flinchItem); held != nil && m.flags&itemFlinches != 0 && b.roll(forItem, held.odds) {
		b.flinch(t)
	}
}

func (b *Battle) goBerserk(s *side) {
	if held := b.held(s, berserkItem); held != nil {
		b.useUp(s)
		b.shiftOwnStages(s, held.stages)
		s.confusion = 256
		b.note(s, "battle.confusion.starts")
	}
}

func (b *Battle) regenerate(s *side) {
	if held := b.held(s, regenerateItem); held != nil && int(s.hp) < s.maxHP() {
		b.tellItem(s, "")
		b.restore(s, s.share(held.divisor), "battle.heal.item")
	}
}

func (b *Battle) restoreHP(s *side) {
	if held := b.held(s, restoreHPItem); held != nil && int(s.hp)*2 < s.maxHP() {
		b.useUp(s)
		b.restore(s, held.amount, "battle.heal.move")
	}
}

func (b *Battle) restorePP(s *side) {
	held := b.held(s, restorePPItem)
	if held == nil {
		return
	}
	for i, slot := range s.moves {
		if slot.move != 0 && slot.pp == 0 {
			b.useUp(s)
			s.setPP(uint8(i), uint8(min(held.amount, int(slot.max))))
			b.showMove(s, slot.move)
			b.noteMove(s, "battle.item.pp", slot.move)
			return
		}
	}
}

// eatCure uses up a curing item if there is anything for it to cure.
func (b *Battle) eatCure(s *side) {
	held := b.held(s, cureItem)
	if held == nil {
		return
	}
	ailing, confused := held.cures.has(s.status), s.confusion > 0 && held.cures.has(confusion)
	if ailing || confused {
		b.useUp(s)
	}
	if ailing {
		b.cure(s)
	}
	if confused {
		s.confusion = 0
		b.note(s, "battle.confusion.ends")
	}
}
