package battle

import "slices"

// Rules is a compiled Dataset. It never changes, so goroutines may share it.
// The records that it hands out share their slices with it: do not write to them.
type Rules struct {
	data        Dataset
	fingerprint string
	engine2     bool
	// hasMechanics is false for the editions as released, whose battles then take none of those paths.
	hasMechanics bool

	// Index 0 of types, moves, items and lastings stands for "none".
	traits   [maxTypes]trait
	chart    [maxTypes][maxTypes]matchup // by attacking, then defending type
	species  []species
	moves    []move
	items    []item
	lastings []lasting
	fallback moveID
	// randomPool is what random_move may call.
	randomPool []moveID

	typeIndex    map[string]typeID
	speciesIndex map[string]speciesID
	moveIndex    map[string]moveID
	itemIndex    map[string]itemID
	lastingIndex map[string]lastingID
}

type (
	typeID    uint8
	speciesID uint16
	moveID    uint16
	itemID    uint16
)

const (
	maxTypes    = 64 // counting "none"
	maxRecords  = 4096
	maxRulesets = 64
)

// trait is a set of the rules that a type takes part in.
type trait uint16

const (
	specialType trait = 1 << iota
	poisonProof
	seedProof
	sandProof
	spikesProof
	haunting // uses curse as a ghost does
	rainFed
	sunFed
	earthed   // on engine 1, its status moves obey chart immunity
	plainType // on engine 2, its moves may burn or freeze their own type
	voidType  // own_move_type never picks it
)

// matchup is a cell of the type chart.
type matchup struct {
	row    uint16   // its position in the chart, from 1; 0 if the pair is not listed
	tenths [2]uint8 // against an ordinary target, and an identified one
}

type species struct {
	*Species
	types   [2]typeID
	base    [statCount]uint16
	parents []speciesID // those that evolve into it
}

type move struct {
	run      effectFunc
	flags    moveFlag
	index    moveID
	typ      typeID
	priority int8
	power    int
	accuracy int // out of 255; 0 for no roll
	chance   int // of the side effect, out of 256
	params
	id        string
	pp        uint8
	mechanics []mechanic
	reach     reach
}

type item struct {
	effect itemEffect
	params
	id        string
	mechanics []mechanic
	reach     reach
}

// params is Params with its names resolved.
type params struct {
	amount, divisor, percent, odds int
	minHits, maxHits               int
	stages                         []stageChange
	onSelf, needsSleep, inverse    bool
	special                        bool // the category is "special"
	hide                           flag
	weather                        weather
	stat                           stat
	boosted                        typeID
	cures                          ailmentSet
	ailments                       []ailment
	types                          []typeID
	species                        []speciesID
	table                          [][]int
}

// Engine returns 1 or 2.
func (r *Rules) Engine() int { return r.data.Engine }

// Fingerprint returns the SHA-256, in hexadecimal, of the canonical dataset.
func (r *Rules) Fingerprint() string { return r.fingerprint }

// Dataset returns the canonical dataset, which compiles to the same fingerprint.
func (r *Rules) Dataset() Dataset { return r.data }

// DefaultRuleset returns the id of the ruleset used when none is chosen.
func (r *Rules) DefaultRuleset() string { return r.data.DefaultRuleset }

// Profile returns the profile of an arena with these rules, no cart and the default ruleset.
func (r *Rules) Profile(edition string) Profile {
	return Profile{
		Engine: r.Engine(), Edition: edition, EngineVersion: EngineVersion, APIVersion: apiVersion,
		Fingerprint: r.fingerprint, Ruleset: r.DefaultRuleset(), Kind: KindVanilla,
	}
}

// apiVersion is what protocol v2 expects in a profile. Nothing compares it.
const apiVersion = 2

// Species looks up a species.
func (r *Rules) Species(id string) (Species, bool) {
	if i, ok := r.speciesIndex[id]; ok {
		return r.data.Species[i], true
	}
	return Species{}, false
}

// Move looks up a move.
func (r *Rules) Move(id string) (Move, bool) {
	if i, ok := r.moveIndex[id]; ok {
		return r.data.Moves[i-1], true
	}
	return Move{}, false
}

// Item looks up a held item.
func (r *Rules) Item(id string) (Item, bool) {
	if i, ok := r.itemIndex[id]; ok {
		return r.data.Items[i-1], true
	}
	return Item{}, false
}

// Ruleset looks up a ruleset.
func (r *Rules) Ruleset(id string) (Ruleset, bool) {
	if i := slices.IndexFunc(r.data.Rulesets, func(s Ruleset) bool { return s.ID == id }); i >= 0 {
		return r.data.Rulesets[i], true
	}
	return Ruleset{}, false
}

// Effectiveness returns the percentage of damage that a type does to a
// creature of the given types: 100 is neutral.
func (r *Rules) Effectiveness(attack string, defend []string) int {
	var types [2]typeID
	for i, id := range defend[:min(len(defend), len(types))] {
		types[i] = r.typeIndex[id]
	}
	return r.effectiveness(r.typeIndex[attack], types, false)
}

func (r *Rules) effectiveness(attack typeID, defend [2]typeID, identified bool) int {
	row, i := &r.chart[attack%maxTypes], bit(identified)
	return int(row[defend[0]%maxTypes].tenths[i]) * int(row[defend[1]%maxTypes].tenths[i])
}

// matchups returns the tenths that apply against each type, in chart order.
func (r *Rules) matchups(attack typeID, defend [2]typeID, identified bool) (first, second uint) {
	row, i := &r.chart[attack%maxTypes], bit(identified)
	a, b := &row[defend[0]%maxTypes], &row[defend[1]%maxTypes]
	first, second = uint(a.tenths[i]), uint(b.tenths[i])
	if b.row < a.row {
		first, second = second, first
	}
	return first, second
}

func (r *Rules) typeHas(t typeID, wanted trait) bool { return r.traits[t%maxTypes]&wanted != 0 }

func (r *Rules) typeName(t typeID) string { return r.data.Types[t-1].ID }

func (r *Rules) typeNames(types [2]typeID) (names []string) {
	for _, t := range types {
		if t != 0 {
			names = append(names, r.typeName(t))
		}
	}
	return names
}
