package battle

import "slices"

// MoveFor looks up a move as a creature makes it: with the type and power that
// its DVs, friendship and HP give it. Power is 0 where chance decides it, or
// where the damage is a set amount.
func (r *Rules) MoveFor(c Creature, id string) (Move, bool) {
	record, ok := r.Move(id)
	if !ok {
		return Move{}, false
	}
	f := fighter{hp: uint16(c.HP), friendship: uint8(c.Friendship), dvs: c.DVs.packed()}
	f.stats[maxHP] = uint16(max(r.Stats(c).HP, 1))
	w := r.moves[r.moveIndex[id]].blowBy(&f)
	record.Type, record.Power = r.typeName(w.typ), w.power
	return record, true
}

// StrongAgainst reports whether the type chart raises the damage of a creature's move to a type.
func (r *Rules) StrongAgainst(c Creature, move, defend string) bool {
	made, ok := r.MoveFor(c, move)
	flags := r.moves[r.moveIndex[move]].flags
	return ok && flags&attacks != 0 && flags&(setsAmount|typeless|skipsChart) == 0 && r.Effectiveness(made.Type, []string{defend}) > neutral
}

// moveSheet describes a party member's move, against the foe in play.
func (b *Battle) moveSheet(u *side, slot int, known moveSlot) MoveSheet {
	m, t := &b.rules.moves[known.move], b.foe(u)
	w, row := m.blowBy(u.member(slot)), b.rules.shownMoveSheet(known.move)
	row.Type, row.Power, row.PP, row.MaxPP = b.rules.typeName(w.typ), w.power, int(known.pp), int(known.max)
	switch {
	case !row.Attack || m.flags&skipsChart != 0:
	case !row.SetAmount:
		row.Effectiveness = b.effectiveness(t, m.charted(w.typ))
	case b.engine2 && b.immune(t, m, w.typ):
		row.Effectiveness = 0
	}
	if slot == int(u.active) {
		row.Power = b.reckonedPower(u, t, m, w) * u.buildUp(m)
		if b.boundToFail(u, m) {
			row.Effectiveness = 0
		}
	}
	return row
}

// buildUp is how many times harder a move strikes for what its user did before.
func (s *side) buildUp(m *move) int {
	switch {
	case m.flags&escalates != 0:
		return 1 << s.escalation
	case m.flags&rages != 0:
		return 1 + int(s.rageCount)
	case m.flags&rolls != 0 && s.has(curled):
		return 2
	}
	return 1
}

// boundToFail tries a move on a copy of the battle, with the best of luck.
func (b *Battle) boundToFail(u *side, m *move) bool {
	if m.flags&dependsOnTurn != 0 || b.anyoneDown() {
		return false
	}
	trial := *b
	trial.luck, trial.loud, trial.events = &luck{forDamage: highestRoll}, true, nil
	user, target := &trial.sides[u.index], &trial.sides[1-u.index]
	target.flags &^= hidden | protected // it may be back within reach by then
	trial.perform(user, target, m)
	return slices.ContainsFunc(trial.events, func(e Event) bool { return e.Kind == EventMiss })
}

// addHints describes the moves in a view, from a battle that was assumed from it.
func (b *Battle) addHints(view *View) {
	for i := range view.Sides {
		if view.Sides[i].Partial {
			b.sides[i].current[spe] = 1 // a guess at its speed must not rule out a one-hit knock-out
		}
	}
	for i := range view.Sides {
		half, s := &view.Sides[i], &b.sides[i]
		for slot := range half.Party {
			for n := range half.Party[slot].Moves {
				row, known := &half.Party[slot].Moves[n], s.member(slot).known[n]
				if half.Partial {
					*row = b.rules.shownMoveSheet(known.move)
				} else {
					*row = b.moveSheet(s, slot, known)
				}
				row.Disabled = slot == half.Active && s.disabledSlot&(1<<n) != 0
			}
		}
	}
}

// shownMoveSheet describes a move without regard to who makes it, or against whom.
func (r *Rules) shownMoveSheet(id moveID) MoveSheet {
	m := &r.moves[id]
	row := MoveSheet{ID: m.id, Type: r.typeName(m.typ), Attack: m.flags&attacks != 0, SetAmount: m.flags&setsAmount != 0, Effectiveness: neutral}
	if m.flags&powered != 0 {
		row.Power = m.power
	}
	if accuracy := r.data.Moves[id-1].Accuracy; accuracy != nil {
		row.Accuracy = *accuracy
	}
	return row
}
