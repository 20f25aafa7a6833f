package battle

import (
	"cmp"
	"fmt"
	"math/bits"
	"slices"
)

// Battle is a battle in progress. Assigning it takes a snapshot: all that
// changes is held by value, and all that it points to is constant.
type Battle struct {
	state
	rules   *Rules
	engine2 bool
	ruleset Ruleset
	teams   [2][]Creature // for what only events show, such as nicknames
	luck    *luck         // nil in play
	loud    bool          // events are wanted
	events  []Event       // of the step under way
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
		if err := r.CheckTeam(team, setup.Rule); err != nil {
			return Battle{}, nil, fmt.Errorf("side %d: %w", side, err)
		}
		b.teams[side] = slices.Clone(team)
		for slot := range team {
			c := &b.teams[side][slot]
			c.Level, c.Exp = cmp.Or(setup.Rule.ForceLevel, c.Level), 0
			b.sides[side].party[slot] = r.freshFighter(c)
		}
	}
	b.open()
	events := b.takeEvents()
	return b, events, nil
}

func (r *Rules) emptyBattle(ruleset string, seed int) (Battle, error) {
	switches, ok := r.Ruleset(cmp.Or(ruleset, r.DefaultRuleset()))
	if !ok {
		return Battle{}, fmt.Errorf("there is no ruleset %.60q", ruleset)
	}
	return Battle{rules: r, engine2: r.engine2, ruleset: switches, state: state{dice: seededChance(seed)}}, nil
}

// freshFighter readies a checked creature, at full health.
func (r *Rules) freshFighter(c *Creature) fighter {
	index := r.speciesIndex[c.Species]
	f := fighter{
		species: index, stats: r.plainStats(index, c), gender: r.genderOf(index, c.DVs),
		level: uint8(c.Level), friendship: uint8(c.Friendship), item: r.itemIndex[c.Item],
		dvs: [4]uint8{uint8(c.DVs.Atk), uint8(c.DVs.Def), uint8(c.DVs.Spe), uint8(c.DVs.Spc)},
	}
	f.hp = f.stats[maxHP]
	for i, known := range c.Moves {
		m := &r.moves[r.moveIndex[known.ID]]
		f.known[i] = moveSlot{move: m.index, pp: m.pp, max: m.pp}
	}
	return f
}

// open sends in each side's first standing member, once teams and parties are filled.
func (b *Battle) open() {
	for i := range b.sides {
		s := &b.sides[i]
		s.index, s.size = uint8(i), uint8(len(b.teams[i]))
		for slot := range s.size {
			if s.party[slot].hp > 0 {
				s.reserves |= 1 << slot
			}
		}
		s.active = uint8(bits.TrailingZeros8(s.reserves))
		s.fighter = s.party[s.active]
		b.tellTeam(s)
	}
	for i := range b.sides {
		s := &b.sides[i]
		b.enter(s, s.active)
		b.tellEntry(s)
	}
}

// Step plays both sides' choices, until the turn ends or someone must choose a
// replacement. A refused step changes nothing.
func (b *Battle) Step(choices [2]Choice) ([]Event, error) {
	for side, choice := range choices {
		if !b.Legal(side, choice) {
			return nil, fmt.Errorf("side %d, %v: %w", side, choice, ErrIllegalChoice)
		}
	}
	b.step(choices)
	return b.takeEvents(), nil
}

// Turn returns how many turns have begun.
func (b *Battle) Turn() int { return int(b.turn) }

// Steps returns how many steps have been played.
func (b *Battle) Steps() int { return int(b.steps) }

// Replacing reports whether the next step only sends in replacements.
func (b *Battle) Replacing() bool { return b.waiting != 0 }

// Result returns who has won, if anyone has yet.
func (b *Battle) Result() Result {
	return [...]Result{Undecided, Side1Wins, Side0Wins, Draw}[b.beaten]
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
