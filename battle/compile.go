package battle

import (
	"cmp"
	"crypto/sha256"
	"encoding/hex"
	"encoding/json"
	"fmt"
	"slices"

	"linklings/battle/boundedjson"
)

// Compile validates a dataset and prepares it for play. A fault in it is a *DatasetError.
//
// A record may be written for either engine. Engine 1 reads a base spc, or else
// the mean of spa and spd, and takes a stage of either as one of spc. Engine 2
// takes spc for both spa and spd where they are absent.
func Compile(d Dataset) (*Rules, error) {
	// The trip through JSON makes a deep copy, so the caller's is left alone.
	var own Dataset
	text, err := json.Marshal(d)
	err = cmp.Or(err, json.Unmarshal(text, &own))
	if err != nil {
		return nil, fmt.Errorf("copy the dataset: %w", err)
	}
	return CompileOwn(own)
}

// CompileJSON is Compile for a dataset as JSON. It refuses, without decoding it,
// one that would take more than memory bytes.
func CompileJSON(text []byte, memory int) (*Rules, error) {
	var own Dataset
	if err := boundedjson.Unmarshal(text, &own, memory); err != nil {
		return nil, err
	}
	return CompileOwn(own)
}

// CompileOwn compiles a dataset whose lists of records nothing else holds, and keeps it.
func CompileOwn(d Dataset) (*Rules, error) {
	r := &Rules{
		data: d, engine2: d.Engine == 2,
		typeIndex: map[string]typeID{}, speciesIndex: map[string]speciesID{},
		moveIndex: map[string]moveID{}, itemIndex: map[string]itemID{}, lastingIndex: map[string]lastingID{},
	}
	r.data.canonical()

	c := compiler{Rules: r, words: newVocabulary()}
	for _, pass := range []func(){
		c.checkSizes, c.indexRecords, c.compileTypes, c.compileMoves, c.compileSpecies, c.compileItems, c.compileLastings, c.compileReaches,
		c.compileEdition,
	} {
		pass()
		if c.fault != nil {
			return nil, c.fault
		}
	}
	r.hasMechanics = c.mechanicCount > 0
	text, err := json.Marshal(r.data)
	if err != nil {
		return nil, fmt.Errorf("fingerprint the dataset: %w", err)
	}
	sum := sha256.Sum256(text)
	r.fingerprint = hex.EncodeToString(sum[:])
	return r, nil
}

type compiler struct {
	*Rules
	validator
	words         vocabulary
	mechanicCount int
}

func (c *compiler) checkSizes() {
	c.at("edition", "")
	c.within("engine", c.data.Engine, 1, 2)
	c.count("types", len(c.data.Types), 1, maxTypes-1)
	c.count("species", len(c.data.Species), 1, maxRecords)
	c.count("moves", len(c.data.Moves), 1, maxRecords)
	c.count("items", len(c.data.Items), 0, maxRecords)
	c.count("rulesets", len(c.data.Rulesets), 1, maxRulesets)
	c.count("conditions", len(c.data.Conditions), 0, maxLastings)
}

func (c *compiler) indexRecords() {
	v := &c.validator
	for i, t := range c.data.Types {
		register(v, "types", t.ID, c.typeIndex, typeID(i+1))
	}
	for i, s := range c.data.Species {
		register(v, "species", s.ID, c.speciesIndex, speciesID(i))
	}
	for i, m := range c.data.Moves {
		register(v, "moves", m.ID, c.moveIndex, moveID(i+1))
	}
	for i, held := range c.data.Items {
		register(v, "items", held.ID, c.itemIndex, itemID(i+1))
	}
	for i, condition := range c.data.Conditions {
		register(v, "conditions", condition.ID, c.lastingIndex, lastingID(i+1))
	}
	rulesets := map[string]int{}
	for i, s := range c.data.Rulesets {
		register(v, "rulesets", s.ID, rulesets, i)
	}
}

func (c *compiler) typeNamed(field, id string) typeID {
	return refer(&c.validator, field, "type", id, c.typeIndex)
}

func (c *compiler) moveNamed(field, id string) moveID {
	return refer(&c.validator, field, "move", id, c.moveIndex)
}

func (c *compiler) speciesNamed(field, id string) speciesID {
	return refer(&c.validator, field, "species", id, c.speciesIndex)
}

func (c *compiler) compileTypes() {
	traits := map[string]trait{
		"poison_proof": poisonProof, "seed_proof": seedProof, "sand_proof": sandProof, "spikes_proof": spikesProof,
		"haunting": haunting, "rain_fed": rainFed, "sun_fed": sunFed, "earthed": earthed, "plain": plainType, "void": voidType,
	}
	for i, t := range c.data.Types {
		c.at("types", t.ID)
		c.traits[i+1] = oneOf(&c.validator, "category", t.Category, map[string]trait{"physical": 0, "special": specialType})
		for _, name := range t.Traits {
			c.traits[i+1] |= oneOf(&c.validator, "traits", name, traits)
		}
	}
	for attack := range c.chart {
		for defend := range c.chart[attack] {
			c.chart[attack][defend].tenths = [2]uint8{10, 10}
		}
	}
	for i, row := range c.data.TypeChart {
		c.at("types", row.Attack)
		cell := &c.chart[c.typeNamed("against.attack", row.Attack)][c.typeNamed("against.defend", row.Defend)]
		c.require(cell.row == 0, "against.defend", "%.60q is listed twice", row.Defend)
		c.require(slices.Contains([]int{0, 5, 10, 20}, row.Tenths), "against.tenths", "%d is not 0, 5, 10 or 20", row.Tenths)
		if cell.row, cell.tenths[0] = uint16(i+1), uint8(row.Tenths); !row.UnlessIdentified {
			cell.tenths[1] = cell.tenths[0]
		}
	}
}

func (c *compiler) compileSpecies() {
	c.species = make([]species, len(c.data.Species))
	for i := range c.species {
		s, record := &c.species[i], &c.data.Species[i]
		c.at("species", record.ID)
		s.Species = record
		c.count("types", len(record.Types), 1, len(s.types))
		for k, id := range record.Types[:min(len(record.Types), len(s.types))] {
			s.types[k] = c.typeNamed("types", id)
		}
		c.require(s.types[0] != s.types[1], "types", "names one type twice")
		base := record.Base
		for k, value := range []int{base.HP, base.Atk, base.Def, base.Spe, base.Spc + base.Spa, base.Spd} {
			if stat(k) != spd || c.engine2 {
				s.base[k] = uint16(c.within("base."+c.statName(stat(k)), value, 1, 255))
			}
		}
		for _, learnt := range record.Learnset {
			c.within("learnset.level", learnt.Level, 1, MaxLevel)
			c.moveNamed("learnset.move", learnt.Move)
		}
		c.require(len(record.Learnset) == 0 || record.Learnset[0].Level == 1, "learnset", "has no move at level 1")
		for _, id := range record.Teachable {
			c.moveNamed("teachable", id)
		}
		for _, e := range record.Evolutions {
			c.compileEvolution(speciesID(i), e)
		}
		c.require(growthFifths(record.Growth) != 0, "growth", "%.60q is not one of: fast, medium, slow", record.Growth)
		_, known := femaleSixteenths(record.GenderRatio)
		c.require(known || record.GenderRatio == "none", "gender_ratio",
			"%.60q is not one of: even, female, male, mostly_female, mostly_male, none", record.GenderRatio)
	}
}

func (c *compiler) compileEvolution(from speciesID, e Evolution) {
	into := c.speciesNamed("evolutions.into", e.Into)
	c.require(into != from, "evolutions.into", "is the species itself")
	c.within("evolutions.level", e.Level, 0, MaxLevel)
	c.within("evolutions.friendship", e.Friendship, 0, MaxFriendship)
	if e.Item != "" {
		c.name("evolutions.item", e.Item)
	}
	c.require(e != Evolution{Into: e.Into}, "evolutions", "needs a level, item, trade or friendship")
	c.species[into].parents = append(c.species[into].parents, from)
}

func (c *compiler) compileMoves() {
	effects, flags := moveEffects(), moveFlagNames()
	c.moves = make([]move, 1, len(c.data.Moves)+1)
	for _, record := range c.data.Moves {
		c.at("moves", record.ID)
		effect := oneOf(&c.validator, "effect", record.Effect, effects)
		c.require(c.engine2 || effect.flags&engine2Only == 0, "effect", "%q needs engine 2", record.Effect)
		m := move{
			id: record.ID, index: moveID(len(c.moves)), run: effect.run, flags: effect.flags,
			typ:      c.typeNamed("type", record.Type),
			power:    c.within("power", record.Power, 0, 255),
			pp:       uint8(c.within("pp", record.PP, 1, 99)),
			priority: int8(c.within("priority", record.Priority, -maxPriority, maxPriority)),
			chance:   c.within("effect_chance", record.EffectChance, 0, 256),
			params:   c.compileParams(record.Params, effect.needs),
		}
		c.require(m.power > 0 || m.flags&powered == 0, "power", "%q needs some", record.Effect)
		if record.Accuracy != nil {
			m.accuracy = c.within("accuracy", *record.Accuracy, 1, 100) * 255 / 100
		}
		if record.HighCrit {
			m.flags |= highCrit
		}
		for _, name := range record.Flags {
			if f := oneOf(&c.validator, "flags", name, flags); c.engine2 || f&engine1Flags != 0 {
				m.flags |= f
			}
		}
		c.checkEffect(record, &m)
		c.addMechanics(record, &m)
		if m.flags&notRandom == 0 {
			c.randomPool = append(c.randomPool, m.index)
		}
		c.moves = append(c.moves, m)
	}
}

// checkEffect covers the effects whose needs a list of names cannot state.
func (c *compiler) checkEffect(record Move, m *move) {
	switch record.Effect {
	case "counter":
		c.require(c.engine2 || len(m.types) > 0, "params.types", "is needed on engine 1")
		c.require(!c.engine2 || record.Params.Category != "", "params.category", "is needed on engine 2")
	case "dv_power":
		c.count("params.types", len(m.types), 16, 16)
	case "multi_hit":
		c.within("params.max", m.maxHits, m.minHits, maxHits)
	}
}

func (c *compiler) compileItems() {
	effects := itemEffects()
	c.items = make([]item, 1, len(c.data.Items)+1)
	for _, record := range c.data.Items {
		c.at("items", record.ID)
		kind := oneOf(&c.validator, "effect", record.Effect, effects)
		c.items = append(c.items, item{
			id: record.ID, effect: kind.effect, params: c.compileParams(record.Params, kind.needs),
			mechanics: c.compileMechanics(record.Rules, itemMoments),
		})
	}
}

func (c *compiler) compileEdition() {
	c.at("edition", "")
	c.fallback = c.moveNamed("fallback_move", c.data.FallbackMove)
	_, ok := c.Ruleset(c.data.DefaultRuleset)
	c.require(ok, "default_ruleset", "there is no ruleset %.60q", c.data.DefaultRuleset)
}
