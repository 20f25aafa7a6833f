package battle

import "slices"

// The manners that keep a trainer's battle moving.
const (
	// maxIdle is how many turns in a row a trainer may spend on anything but an attack.
	maxIdle = 2
	// maxSupport is how often one creature may use one move that is not an attack.
	maxSupport = 2
	// maxSwitches is how often a trainer may call back a creature that could fight on.
	maxSwitches = 3
)

// trainer plays the foe's side of an encounter that is not wild. All that it
// learns of the battle comes from one that is imagined from what has been shown.
type trainer struct {
	strength  Strength
	openers   [MaxParty]moveID
	savesLast bool
	supplies  []Supply

	idle, switches int
	supported      [MaxParty][MaxMoves]int
	settled        bool // the creature in play has had a turn
	opened         [MaxParty]bool
}

// foeAction is what the foe does in a step: a choice, or Pass and an item.
type foeAction struct {
	choice Choice
	supply *Supply
}

func (r *Rules) newTrainer(setup *EncounterSetup) *trainer {
	t := &trainer{strength: setup.Strength, savesLast: setup.SavesLast, supplies: slices.Clone(setup.Supplies)}
	for slot, foe := range setup.Foes {
		t.openers[slot] = r.moveIndex[foe.Opener]
	}
	return t
}

// decide changes nothing, since the player's own action may yet be refused.
func (t *trainer) decide(imagine func() *Battle) foeAction {
	b := imagine()
	own := &b.sides[foeSide]
	if !b.Replacing() {
		if supply := t.supplyFor(b); supply != nil {
			return foeAction{Pass, supply}
		}
		if opener, ok := t.opener(b); ok {
			return foeAction{choice: opener}
		}
	}
	options := t.allowed(b)
	own.options = options
	switch {
	case options.count() == 1, t.strength == Novice && options&anyMove == 0:
		return foeAction{choice: options.first()}
	case t.strength == Novice:
		return foeAction{choice: b.plausibleMove(own, t.idle == 0)}
	case t.strength == Skilled:
		return foeAction{choice: b.bestWithSwitches(foeSide)}
	}
	battles := []*Battle{b}
	for len(battles) < guesses {
		other := imagine()
		other.sides[foeSide].options = options
		battles = append(battles, other)
	}
	return foeAction{choice: bestBySearch(battles, foeSide, searchBudget)}
}

// opener is the move that a creature makes first, unless it would be wasted.
func (t *trainer) opener(b *Battle) (Choice, bool) {
	own := &b.sides[foeSide]
	slot := own.slotOf(t.openers[own.active])
	choice := UseMove(int(slot))
	if t.opened[own.active] || t.idle >= maxIdle || slot == noSlot || !own.options.has(choice) || 2*int(own.hp) < own.maxHP() {
		return Pass, false
	}
	return choice, !b.wasted(own, &b.rules.moves[own.moves[slot].move])
}

// allowed leaves out of the trainer's options whatever would waste the player's time.
func (t *trainer) allowed(b *Battle) choiceSet {
	own := &b.sides[foeSide]
	switches := own.options & anySwitch
	if others := switches &^ (1 << SwitchTo(int(own.size)-1)); t.savesLast && (others != 0 || !b.Replacing()) {
		switches = others
	}
	if b.Replacing() {
		return switches
	}
	if t.strength == Novice || !t.settled || t.switches == maxSwitches {
		switches = 0
	}
	var harmful, helpful choiceSet
	for left := own.options & anyMove; left != 0; left = left.rest() {
		slot, _ := left.first().Move()
		m := &b.rules.moves[own.moves[slot].move]
		switch {
		case b.wasted(own, m):
		case b.expectedDamage(own, b.foe(own), m) > 0:
			harmful |= 1 << left.first()
		case t.supported[own.active][slot] < maxSupport:
			helpful |= 1 << left.first()
		}
	}
	switch {
	case harmful != 0 && t.idle >= maxIdle:
		return harmful
	case harmful == 0 && switches != 0 && own.options&anyMove != 0:
		return switches
	case harmful|helpful == 0:
		return own.options&^anySwitch | switches
	}
	return harmful | helpful | switches
}

// wasted is boundToFail, without counting on what the foe may do first, unless the move is an answer to that.
func (b *Battle) wasted(u *side, m *move) bool {
	now := *m
	if m.flags&counters == 0 {
		now.flags &^= dependsOnTurn
	}
	return b.boundToFail(u, &now)
}

// note keeps count of an action that is about to be played.
func (t *trainer) note(b *Battle, action foeAction) {
	own := &b.sides[foeSide]
	slot, isMove := action.choice.Move()
	_, isSwitch := action.choice.Switch()
	switch {
	case b.Replacing():
		t.settled = t.settled && !isSwitch
		return
	case isSwitch:
		t.switches++
		t.idle++
	case action.supply != nil:
		action.supply.Count--
		t.idle++
	case !isMove:
	case b.rules.moves[own.moves[slot].move].flags&(attacks|counters|bides) == attacks:
		t.idle = 0
	default:
		t.supported[own.active][slot]++
		t.idle++
	}
	t.settled = !isSwitch
	t.opened[own.active] = t.opened[own.active] || isMove
}

// plausibleMove is an ordinary trainer's: mostly what hurts most, and now and
// then, if it may dawdle, a move that is not an attack.
func (b *Battle) plausibleMove(u *side, mayDawdle bool) Choice {
	var weights [MaxMoves]int
	moves, heaviest := u.options&anyMove, 1
	for slot := range weights {
		if moves.has(UseMove(slot)) {
			damage := b.expectedDamage(u, b.foe(u), &b.rules.moves[u.moves[slot].move]) / 64
			weights[slot] = min(damage*damage, 1<<24)
			heaviest = max(heaviest, weights[slot])
		}
	}
	total, chosen := 0, moves.first()
	for ; moves != 0; moves = moves.rest() {
		slot, _ := moves.first().Move()
		weight := 64 * weights[slot] / heaviest
		if weights[slot] == 0 && mayDawdle && 2*int(u.hp) > u.maxHP() {
			weight = 24
		}
		total += weight
		if weight > 0 && b.dice.below(total) < weight {
			chosen = moves.first()
		}
	}
	return chosen
}

// bestWithSwitches is bestByTrial, unless a reserve would do clearly better.
func (b *Battle) bestWithSwitches(index int) Choice {
	const clearGain = 900 // about a third of a healthy creature's worth
	options := b.sides[index].options
	if options&^anySwitch == 0 {
		return b.imagined(b.dice).bestByTrial(index)
	}
	b.sides[index].options &^= anySwitch
	best := b.imagined(b.dice).bestByTrial(index)
	if options&anySwitch == 0 {
		return best
	}
	toBeat := b.leadAfter(index, best) + clearGain
	for options &= anySwitch; options != 0; options = options.rest() {
		if lead := b.leadAfter(index, options.first()); lead > toBeat {
			best, toBeat = options.first(), lead
		}
	}
	return best
}

// leadAfter is by how much a side's worth is likely to pass the other's, a few turns after a choice.
func (b *Battle) leadAfter(index int, choice Choice) (lead int) {
	var choices [2]Choice
	choices[index], choices[1-index] = choice, b.mostDamaging(&b.sides[1-index])
	for trial := range trials {
		tried := b.imagined(scrambledChance(int(b.dice.state), trial))
		tried.step(choices)
		tried.playOut(trialSteps)
		lead += tried.sides[index].worth() - tried.sides[1-index].worth()
	}
	return lead / trials
}
