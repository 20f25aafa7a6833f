package battle

// state is all that changes in a battle. It holds arrays of sized numbers and
// no pointers, so assigning it copies it, and Hash covers every field.
type state struct {
	sides [2]side
	dice  chance
	field
	mechanicState
}

// field is the state that belongs to neither side.
type field struct {
	turn, steps  uint32
	lastDamage   uint16 // what the latest hit dealt
	weather      weather
	weatherCount uint8
	phase        phase // where a paused turn goes on
	first        uint8 // the side that acts first this turn
	waiting      uint8 // a bit for each side that must send in a replacement
	beaten       uint8 // a bit for each side with nobody left
	calls        uint8 // how many moves deep the present called move is
}

type weather uint8

const (
	clearSky weather = iota
	rain
	sun
	sand
)

func (w weather) name() string { return [...]string{"", "rain", "sun", "sand"}[w] }

// weatherOf takes an unknown name for a clear sky.
func weatherOf(name string) weather {
	for w := rain; w <= sand; w++ {
		if w.name() == name {
			return w
		}
	}
	return clearSky
}

// side is one player's half of a battle.
type side struct {
	// fighter is the member in play. Its place in party is stale until it leaves.
	fighter
	inPlay
	volatile
	camp
	party [MaxParty]fighter
}

// fighter is what a party member keeps when it leaves play.
type fighter struct {
	stats      [statCount]uint16
	known      [MaxMoves]moveSlot
	hp         uint16
	species    speciesID
	item       itemID
	ownTypes   [2]typeID
	dvs        [4]uint8 // atk, def, spe, spc
	level      uint8
	friendship uint8
	gender     gender
	status     ailment
	sleep      uint8
	lulled     bool // the foe put it to sleep
}

func (f *fighter) rested() bool { return f.status == sleep && !f.lulled }

type moveSlot struct {
	move    moveID
	pp, max uint8
}

// noSlot stands for the slot of a move that costs no PP.
const noSlot = MaxMoves

// inPlay is the active creature as moves have changed it.
type inPlay struct {
	plain    [statCount]uint16
	current  [statCount]uint16
	stages   [stageCount]int8
	moves    [MaxMoves]moveSlot
	guise    speciesID
	types    [2]typeID
	borrowed uint8 // a bit for each slot whose PP is not the fighter's own
}

// volatile holds the conditions that end when the creature leaves play.
type volatile struct {
	flags      flag
	decoy      uint16 // its HP
	confusion  uint16
	stored     uint16 // bide's sum, or the damage that bind repeats
	lastMove   moveID
	encoreMove moveID // as lastMove, but not hidden by the foe's entry
	disabled   moveID
	lockMove   moveID
	lock       lock
	lockSlot   uint8
	lockCount  uint8

	disableCount uint8
	disabledSlot uint8 // as a bit; engine 1 may know the disabled move in another slot too
	encoreCount  uint8
	encoreSlot   uint8
	bindCount    uint8 // on engine 2, while it is bound
	perishCount  uint8
	toxicCount   uint8
	rageCount    uint8
	escalation   uint8
	guardStreak  uint8
}

// lock is a move under way that takes the choice of move away.
type lock uint8

const (
	unlocked lock = iota
	// A creature may switch out of these two.
	biding
	binding // engine 1

	recharging
	charging
	rampaging
	rolling
	raging // engine 1
)

type flag uint32

const (
	flinched flag = 1 << iota
	inAir
	underground
	toxic // it has a toxic counter
	seeded
	focused
	stageGuarded
	physicalScreen // engine 1
	specialScreen  // engine 1
	transformed

	// Engine 2 only.
	nightmared
	cursed
	trapped
	lockedOn
	identified
	attracted
	protected
	enduring
	bonded
	furious // it is building rage
	curled
	small
	justFrozen

	hidden = inAir | underground
)

// camp is what stays with a side whoever is in play, and its plan for the turn.
type camp struct {
	index, size, active uint8
	reserves            uint8 // a bit for each standing member not in play

	options choiceSet // for the next step
	plan    plan
	slot    uint8  // the move slot or party slot that the plan names
	chosen  moveID // the move that it plans, or is making
	acted   bool

	// Engine 2 only.
	screens       [2]uint8 // counts, physical then special
	statusGuard   uint8
	spikes        bool
	delayedCount  uint8
	delayedMove   moveID
	delayedDamage uint16
}

type plan uint8

const (
	planMove    plan = iota
	planNothing      // engine 1: it could not choose
	planSwitch
	planSpent // the adventure used the turn on the bag, or on running
)

func (s *side) has(f flag) bool { return s.flags&f != 0 }

func (s *side) hasType(t typeID) bool { return s.types[0] == t || s.types[1] == t }

func (s *side) maxHP() int { return int(s.stats[maxHP]) }

// share is a fraction of the creature's maximum HP, at least 1.
func (s *side) share(divisor int) int { return max(1, s.maxHP()/divisor) }

// member returns the up-to-date record of a party slot.
func (s *side) member(slot int) *fighter {
	if slot == int(s.active) {
		return &s.fighter
	}
	return &s.party[slot]
}

// slotOf returns the first slot that holds a move now, or noSlot.
func (s *side) slotOf(m moveID) uint8 {
	for i := range s.moves {
		if s.moves[i].move == m && m != 0 {
			return uint8(i)
		}
	}
	return noSlot
}

func (s *side) setPP(slot, pp uint8) {
	s.moves[slot].pp = pp
	if s.borrowed&(1<<slot) == 0 {
		s.known[slot].pp = pp
	}
}

func (b *Battle) foe(s *side) *side { return &b.sides[^s.index&1] }

func (b *Battle) hasTrait(s *side, wanted trait) bool {
	return b.rules.typeHas(s.types[0], wanted) || b.rules.typeHas(s.types[1], wanted)
}
