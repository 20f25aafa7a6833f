package battle

// A mechanic is a compiled Mechanic. It is about two creatures: self, whose move,
// item or condition lists it, and self's foe.
type mechanic struct {
	when  moment
	tests []test
	odds  int // out of 256; 0 for no roll
	whom  whom
	deeds []deed
}

// moment is a set of the times at which a mechanic can be tried.
type moment uint16

const (
	onUse moment = 1 << iota
	onHit
	onMiss
	onStruck
	onEnter
	onTurnEnd
	onExpire
	onAttack
	onDefend
	onOrder

	// At a reckoning a number is worked out. Nothing changes and nothing is rolled,
	// so hints and the AI may ask as often as they like.
	reckonings  = onAttack | onDefend | onOrder
	afterAMove  = onUse | onHit | onMiss | onStruck
	happenings  = afterAMove | onEnter | onTurnEnd | onExpire
	anyMoment   = reckonings | happenings
	moveMoments = onUse | onHit | onMiss | onAttack | onOrder
	itemMoments = anyMoment &^ onExpire
)

// moments are those that come for a move with some flags.
func (m *Move) moments(flags moveFlag) moment {
	moments := moveMoments
	if flags&attacks == 0 || m.Effect == "delayed" {
		moments &^= onHit
	}
	if flags&attacks == 0 || flags&setsAmount != 0 {
		moments &^= onAttack
	}
	return moments
}

func (c *LastingCondition) moments() moment {
	moments := anyMoment
	if c.Turns == 0 {
		moments &^= onExpire
	}
	if c.On == "creature" { // it has none as it comes in
		moments &^= onEnter
	}
	return moments
}

func momentNames() map[string]moment {
	return map[string]moment{
		"use": onUse, "hit": onHit, "miss": onMiss, "struck": onStruck, "enter": onEnter, "turn_end": onTurnEnd, "expire": onExpire,
		"attack": onAttack, "defend": onDefend, "order": onOrder,
	}
}

// whom is a set of the creatures that deeds are done to.
type whom uint8

const (
	toSelf whom = 1 << iota
	toFoe
)

func whomNames() map[string]whom {
	return map[string]whom{"": toSelf, "self": toSelf, "foe": toFoe, "both": toSelf | toFoe}
}

// A test is one clause of a mechanic's "if".
type test struct {
	kind           testKind
	ofFoe, negated bool
	operand
}

type testKind uint8

const (
	isAiling testKind = iota
	hasStatus
	hasType
	hasLasting
	isBelow
	moveHasType
	moveIsPhysical
	moveIsSpecial
	hitIsStrong
	hitIsCritical
	hitTakes
	fieldHasWeather
)

// A deed is one clause of a mechanic's "do".
type deed struct {
	kind deedKind
	operand
}

type deedKind uint8

const (
	doHurt deedKind = iota
	doHeal
	doInflict
	doConfuse
	doFlinch
	doCure
	doStage
	doStart
	doEnd
	doSwitch
	doUseUp
	doPower
	doSpeed
	doPriority
	doSlowerFirst
)

// An operand is what follows the word of a test or a deed. Each reads one part.
type operand struct {
	number  int
	ofHit   bool // number is a percentage of the hit's damage, and not of maximum HP
	typ     typeID
	ailment ailment
	weather weather
	lasting lastingID
	stages  []stageChange
}

// A form is what an operand looks like.
type form uint8

const (
	noOperand form = iota
	aShare
	anAmount
	aScale
	aStep
	aStage
	aType
	aStatus
	anInfliction
	aWeather
	aLasting
)

// A word is an entry of the vocabulary: what it means, what follows it, and when it may be used.
type word[Kind testKind | deedKind] struct {
	kind    Kind
	takes   form
	moments moment
}

func testWords() map[string]word[testKind] {
	const withAMove, withAHit = afterAMove | reckonings, onHit | onStruck
	words := map[string]word[testKind]{
		"move type":     {moveHasType, aType, withAMove},
		"move physical": {moveIsPhysical, noOperand, withAMove},
		"move special":  {moveIsSpecial, noOperand, withAMove},
		"hit strong":    {hitIsStrong, noOperand, withAHit},
		"hit critical":  {hitIsCritical, noOperand, withAHit},
		"hit takes":     {hitTakes, aShare, withAHit},
		"field weather": {fieldHasWeather, aWeather, anyMoment},
	}
	for _, who := range [...]string{"self", "foe"} {
		words[who+" ailing"] = word[testKind]{isAiling, noOperand, anyMoment}
		words[who+" status"] = word[testKind]{hasStatus, aStatus, anyMoment}
		words[who+" type"] = word[testKind]{hasType, aType, anyMoment}
		words[who+" has"] = word[testKind]{hasLasting, aLasting, anyMoment}
		words[who+" below"] = word[testKind]{isBelow, aShare, anyMoment}
	}
	return words
}

func deedWords() map[string]word[deedKind] {
	return map[string]word[deedKind]{
		"hurt":    {doHurt, anAmount, happenings},
		"heal":    {doHeal, anAmount, happenings},
		"inflict": {doInflict, anInfliction, happenings},
		"confuse": {doConfuse, noOperand, happenings},
		"flinch":  {doFlinch, noOperand, onUse | onHit | onMiss | onEnter},
		"cure":    {doCure, noOperand, happenings},
		"stage":   {doStage, aStage, happenings},
		"start":   {doStart, aLasting, happenings},
		"end":     {doEnd, aLasting, happenings},
		// Only a move leads to a switch, so one entry can never lead to another.
		"switch":       {doSwitch, noOperand, afterAMove},
		"use_up":       {doUseUp, noOperand, happenings},
		"power":        {doPower, aScale, onAttack | onDefend},
		"speed":        {doSpeed, aScale, onOrder},
		"priority":     {doPriority, aStep, onOrder},
		"slower_first": {doSlowerFirst, noOperand, onOrder},
	}
}

func (m *mechanic) does(kind deedKind) bool {
	for i := range m.deeds {
		if m.deeds[i].kind == kind {
			return true
		}
	}
	return false
}
