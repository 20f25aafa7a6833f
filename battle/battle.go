package battle

import (
	"cmp"
	"fmt"
	"math/bits"
)

// Battle is a battle in progress. Assigning it takes a snapshot: all that
// changes is held by value, and all that it points to is constant.
type Battle struct {
	state
	rules    *Rules
	engine2  bool
	ruleset  Ruleset
	looks    [2][MaxParty]look
	shown    [2]shown
	attempt  attempt
	luck     *luck   // nil in play
	hitsOnly bool    // for a damage range: no mechanic follows a move
	loud     bool    // events are wanted
	events   []Event // of the step under way
}

// look is what events show of a creature that the rules never read.
type look struct {
	nickname string
	progress int
}

// Setup is all that a link battle starts from. Side 0 is the host.
type Setup struct {
	// Ruleset is the default one when empty.
	Ruleset string
	Rule    Rule
	Teams   [2][]Creature
	Seed    int
	// Silent turns events off, and with them all allocation in Step.
	Silent bool
}

// NewBattle checks both teams and starts a link battle between healed copies
// of them. It returns the events that open it.
func (r *Rules) NewBattle(setup Setup) (Battle, []Event, error) {
	b, err := r.emptyBattle(setup.Ruleset, setup.Seed)
	if err != nil {
		return Battle{}, nil, err
	}
	b.loud = !setup.Silent
	for side, team := range setup.Teams {
		members, err := r.resolveTeam(team, setup.Rule)
		if err != nil {
			return Battle{}, nil, fmt.Errorf("side %d: %w", side, err)
		}
		for slot := range team {
			c := &team[slot]
			b.enlist(side, r.freshFighter(c, members[slot], cmp.Or(setup.Rule.ForceLevel, c.Level)), look{nickname: c.Nickname})
		}
	}
	if b.loud {
		b.events = make([]Event, 0, openingEvents)
	}
	b.open()
	events := b.takeEvents()
	return b, events, nil
}

// openingEvents are two teams, two entries and the first turn.
const openingEvents = 5

func (r *Rules) emptyBattle(ruleset string, seed int) (Battle, error) {
	switches, ok := r.Ruleset(cmp.Or(ruleset, r.DefaultRuleset()))
	if !ok {
		return Battle{}, fmt.Errorf("there is no ruleset %.60q", ruleset)
	}
	return Battle{rules: r, engine2: r.engine2, ruleset: switches, state: state{dice: seededChance(seed)}}, nil
}

// freshFighter readies a creature to fight at a level, in full health.
func (r *Rules) freshFighter(c *Creature, ids resolved, level int) fighter {
	f := fighter{
		species: ids.species, item: ids.item, stats: r.plainStats(ids.species, c, level), gender: r.genderOf(ids.species, c.DVs),
		ownTypes: r.species[ids.species].types, level: uint8(level), friendship: uint8(c.Friendship),
		dvs: c.DVs.packed(),
	}
	f.hp = f.stats[maxHP]
	for i, id := range ids.moves {
		f.known[i] = r.freshSlot(id)
	}
	return f
}

// enlist adds a member to a side's party, before the battle opens.
func (b *Battle) enlist(side int, f fighter, looks look) {
	s := &b.sides[side]
	s.party[s.size], b.looks[side][s.size] = f, looks
	if f.hp > 0 {
		s.reserves |= 1 << s.size
	}
	s.size++
}

// open sends in each side's first standing member.
func (b *Battle) open() {
	for i := range b.sides {
		s := &b.sides[i]
		s.index = uint8(i)
		s.active = uint8(bits.TrailingZeros8(s.reserves))
		s.fighter = s.party[s.active]
		b.tellTeam(s)
	}
	for i := range b.sides {
		s := &b.sides[i]
		s.enter(s.active)
		b.tellEntry(s)
	}
	b.offerChoices()
}

// Step plays both sides' choices, until the turn ends or someone must choose a
// replacement. A refused step changes nothing.
func (b *Battle) Step(choices [2]Choice) ([]Event, error) { return b.StepInto(nil, choices) }

// StepInto is Step for a caller with room for the events, which is used if they
// fit its capacity.
func (b *Battle) StepInto(room []Event, choices [2]Choice) ([]Event, error) {
	switch {
	case !b.Legal(0, choices[0]):
		return nil, illegalChoice(0, choices[0])
	case !b.Legal(1, choices[1]):
		return nil, illegalChoice(1, choices[1])
	}
	b.events = room[:0]
	b.step(choices)
	return b.takeEvents(), nil
}

func illegalChoice(side int, c Choice) error {
	return fmt.Errorf("side %d, %v: %w", side, c, errIllegalChoice)
}

// Steps returns how many steps have been played.
func (b *Battle) Steps() int { return int(b.steps) }

// Replacing reports whether the next step only sends in replacements.
func (b *Battle) Replacing() bool { return b.waiting != 0 }

// Result returns who has won, if anyone has yet.
func (b *Battle) Result() Result {
	if b.beaten == 0 {
		return Undecided
	}
	return [...]Result{1: Side1Wins, 2: Side0Wins, 3: Draw}[b.beaten]
}

// ResultByHP decides a battle that has run out of time: the side with the
// larger share of its party's HP wins.
func (b *Battle) ResultByHP() Result {
	var left, full [2]int
	for i := range b.sides {
		s := &b.sides[i]
		for slot := range int(s.size) {
			left[i] += int(s.member(slot).hp)
			full[i] += int(s.member(slot).stats[maxHP])
		}
	}
	return [...]Result{Side1Wins, Draw, Side0Wins}[1+cmp.Compare(left[0]*full[1], left[1]*full[0])]
}
