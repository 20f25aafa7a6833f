package battle

import (
	"encoding/json"
	"errors"
	"fmt"
	"math"

	"linklings/battle/boundedjson"
)

// The limits of one case.
const (
	maxCaseMemory = 16 << 20 // bytes, once decoded
	maxCaseTurns  = 20_000
)

// simCase is one question for Simulate. docs/engine.md gives the format.
type simCase struct {
	ID   json.RawMessage `json:"id"`
	Kind string          `json:"kind"`

	Creature simCreature `json:"creature"`

	Move     string      `json:"move"`
	Crit     bool        `json:"crit"`
	Screens  []string    `json:"screens"`
	Weather  string      `json:"weather"`
	Attacker simCreature `json:"attacker"`
	Defender simCreature `json:"defender"`

	Ruleset string           `json:"ruleset"`
	Luck    simLuck          `json:"luck"`
	Parties [2][]simCreature `json:"parties"`
	Turns   []simTurn        `json:"turns"`
}

type simCreature struct {
	Species    string   `json:"species"`
	Level      int      `json:"level"`
	DVs        DVs      `json:"dvs"`
	StatExp    StatExp  `json:"stat_exp"`
	Stages     Stages   `json:"stages"`
	Status     Status   `json:"status"`
	Moves      []string `json:"moves"`
	PP         []int    `json:"pp"`
	Item       string   `json:"item"`
	Gender     Gender   `json:"gender"`
	Friendship int      `json:"friendship"`
}

type simResult struct {
	ID     json.RawMessage `json:"id"`
	Error  string          `json:"error,omitempty"`
	Stats  Stats           `json:"stats,omitzero"`
	Rolls  []int           `json:"rolls,omitempty"`
	Turns  [][2]simSide    `json:"turns,omitzero"`
	Winner Result          `json:"winner,omitempty"`
}

// Simulate answers one JSON case, about stats, damage or a scripted battle
// under forced luck, with one JSON result. A bad case gets a result with an error.
func (r *Rules) Simulate(question []byte) ([]byte, error) {
	var c simCase
	var result simResult
	err := boundedjson.Unmarshal(question, &c, maxCaseMemory)
	if err == nil {
		result, err = r.simulate(&c)
	}
	if err != nil {
		result = simResult{Error: err.Error()}
	}
	result.ID = c.ID
	return json.Marshal(result)
}

func (r *Rules) simulate(c *simCase) (simResult, error) {
	switch c.Kind {
	case "stats":
		f, err := r.simFighter(c.Creature)
		return simResult{Stats: r.namedStats(f.stats)}, err
	case "damage":
		rolls, err := r.simDamage(c)
		return simResult{Rolls: rolls}, err
	case "battle":
		return r.simBattle(c)
	}
	return simResult{}, fmt.Errorf("kind %.40q is not stats, damage or battle", c.Kind)
}

func (r *Rules) simFighter(given simCreature) (fighter, error) {
	c := Creature{
		Species: given.Species, Level: given.Level, DVs: given.DVs, StatExp: given.StatExp,
		Item: given.Item, Friendship: given.Friendship,
	}
	if len(given.Moves) == 0 {
		given.Moves = []string{r.data.FallbackMove}
	}
	for _, id := range given.Moves {
		c.Moves = append(c.Moves, KnownMove{ID: id})
	}
	ids, fault := r.resolve(&c)
	if fault != nil {
		return fighter{}, fault
	}
	if len(given.PP) > len(given.Moves) {
		return fighter{}, errors.New("there are more pp than moves")
	}
	f := r.freshFighter(&c, ids, c.Level)
	for i, pp := range given.PP {
		if !within(pp, 0, math.MaxUint8) {
			return f, fmt.Errorf("pp %d is not from 0 to %d", pp, math.MaxUint8)
		}
		f.known[i].pp, f.known[i].max = uint8(pp), max(uint8(pp), f.known[i].max)
	}
	var known bool
	f.gender, known = map[Gender]gender{"": noGender, "none": noGender, Male: male, Female: female}[given.Gender]
	if !known {
		return f, fmt.Errorf("gender %.20q is not m, f or none", given.Gender)
	}
	return f, nil
}

// simStart opens a battle between parties that need not be legal.
func (r *Rules) simStart(ruleset string, parties [2][]simCreature, forced *luck) (*Battle, error) {
	b, err := r.emptyBattle(ruleset, 1)
	if err != nil {
		return nil, err
	}
	for side, party := range parties {
		if !within(len(party), 1, MaxParty) {
			return nil, fmt.Errorf("side %d needs 1 to %d creatures", side, MaxParty)
		}
		for _, given := range party {
			f, err := r.simFighter(given)
			if err != nil {
				return nil, err
			}
			b.enlist(side, f, look{})
		}
	}
	b.luck = forced
	b.open()
	return &b, nil
}

func (r *Rules) simDamage(c *simCase) ([]int, error) {
	var forced luck
	b, err := r.simStart(c.Ruleset, [2][]simCreature{{c.Attacker}, {c.Defender}}, &forced)
	if err != nil {
		return nil, err
	}
	var v validator
	v.at("case", "")
	u, t, m := &b.sides[0], &b.sides[1], &r.moves[refer(&v, "move", "move", c.Move, r.moveIndex)]
	b.weather = oneOf(&v, "weather", c.Weather, weatherNames())
	for _, category := range c.Screens {
		t.flags |= oneOf(&v, "screens", category, map[string]flag{"physical": physicalScreen, "special": specialScreen})
	}
	for i, given := range [2]simCreature{c.Attacker, c.Defender} {
		s := &b.sides[i]
		for which, stage := range given.Stages.list() {
			s.stages[which] = int8(clamp(v.within("stages", stage, -maxStage, maxStage), -maxStage, maxStage))
		}
		s.status = oneOf(&v, "status", string(given.Status), map[string]ailment{
			"": healthy, "ok": healthy, "slp": sleep, "psn": poison, "tox": poison, "brn": burn, "frz": freeze, "par": paralysis,
		})
		s.refreshStats()
	}
	if v.fault != nil {
		return nil, v.fault
	}
	rolls := make([]int, highestRoll-lowestRoll+1)
	for i := range rolls {
		forced[forDamage] = i
		rolls[i] = b.rolledDamage(t, m, b.fullDamage(u, t, m, m.blow(), c.Crit))
	}
	return rolls, nil
}
