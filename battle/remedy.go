package battle

import "slices"

// Remedy is what a bag item does to one creature.
type Remedy struct {
	HP      int
	FullHP  bool
	Cures   []Status
	CureAll bool // in battle, confusion too
	// Revive is the percentage of its HP that a fainted creature gets back.
	// Nothing else works on one.
	Revive int
	// PP is restored to every move.
	PP int
	// Stages work only on the creature in play.
	Stages Stages
}

// Treat applies a remedy outside battle, and reports whether it did anything.
func (r *Rules) Treat(c *Creature, remedy Remedy) bool {
	before, full := *c, r.Stats(*c).HP
	switch {
	case c.HP == 0 && remedy.Revive <= 0:
		return false
	case c.HP == 0:
		c.HP = max(1, full*min(remedy.Revive, 100)/100)
	case remedy.FullHP:
		c.HP = full
	default:
		c.HP += clamp(remedy.HP, 0, full-c.HP)
	}
	if remedy.CureAll || slices.Contains(remedy.Cures, c.Status) {
		c.Status = Healthy
	}
	c.Moves = slices.Clone(c.Moves)
	for i, known := range c.Moves {
		c.Moves[i].PP += clamp(remedy.PP, 0, r.fullPP(known.ID)-known.PP)
	}
	return c.HP != before.HP || c.Status != before.Status || !slices.Equal(c.Moves, before.Moves)
}

// UseItem spends the turn on a bag item, for the party member in slot.
func (e *Encounter) UseItem(item string, remedy Remedy, slot int) ([]Event, error) {
	b := &e.battle
	player := &b.sides[playerSide]
	if err := e.mayAct(); err != nil {
		return nil, err
	}
	if !within(slot, 0, int(player.size)-1) {
		return nil, &refusal{"battle.refused.useless"}
	}
	theirs, before := e.foeChoice(), b.state
	b.emitAt(player, slot, Event{Kind: EventItem, Line: "battle.bag.used", Item: item})
	e.treatMember(player, remedy, slot)
	if slot == int(player.active) {
		e.treatInPlay(player, remedy)
	}
	if b.state == before {
		b.takeEvents()
		return nil, &refusal{"battle.refused.useless"}
	}
	return e.spendTurn(theirs), nil
}

func (e *Encounter) treatMember(s *side, remedy Remedy, slot int) {
	b := &e.battle
	c := e.creature(int(s.index), slot)
	b.rules.Treat(&c, remedy)
	f, active := s.member(slot), slot == int(s.active)
	if gained := c.HP - int(f.hp); gained > 0 {
		line := "battle.heal.move"
		if f.hp == 0 {
			line = "battle.bag.revived"
			s.reserves |= 1 << slot
		}
		f.hp = uint16(c.HP)
		b.emitAt(s, slot, Event{Kind: EventHeal, Line: line, Amount: gained, HP: c.HP})
	}
	switch {
	case c.Status == f.status.named():
	case active:
		b.cureWholly(s)
	default:
		b.cureMember(s, slot)
	}
	before := f.known
	for i, known := range c.Moves {
		if f.known[i].pp = uint8(known.PP); active && s.borrowed&(1<<i) == 0 {
			s.moves[i].pp = f.known[i].pp
		}
	}
	if f.known != before {
		b.emitAt(s, slot, Event{Kind: EventNote, Line: "battle.bag.pp"})
	}
}

func (e *Encounter) treatInPlay(s *side, remedy Remedy) {
	b := &e.battle
	if remedy.CureAll && s.confusion > 0 {
		s.confusion = 0
		b.note(s, "battle.confusion.ends")
	}
	for which, by := range remedy.Stages.forEngine(b.rules.Engine()).list() {
		b.shiftStage(s, s, stat(which), int8(clamp(by, -maxStage, maxStage)))
	}
}
