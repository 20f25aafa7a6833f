package battle

import (
	"cmp"
	"fmt"
	"math"
)

type simLuck struct {
	Hit        uint8  `json:"hit"`
	Crit       uint8  `json:"crit"`
	Secondary  uint8  `json:"secondary"`
	Paralysis  uint8  `json:"paralysis"`
	Confusion  uint8  `json:"confusion"`
	Thaw       uint8  `json:"thaw"`
	Attract    uint8  `json:"attract"`
	Protect    uint8  `json:"protect"`
	Item       uint8  `json:"item"`
	Table      uint8  `json:"table"`
	DamageRoll uint8  `json:"damage_roll"`
	SpeedTie   uint8  `json:"speed_tie"`
	Duration   string `json:"duration"`
	Hits       string `json:"hits"`
	Amount     string `json:"amount"`
	Pick       int    `json:"pick"`
}

func (given simLuck) forced() (*luck, error) {
	var v validator
	v.at("luck", "")
	ends := map[string]int{"": 0, "min": 0, "max": math.MaxInt32}
	forced := &luck{
		forHit: int(given.Hit), forCrit: int(given.Crit), forSecondary: int(given.Secondary),
		forParalysis: int(given.Paralysis), forConfusion: int(given.Confusion), forThaw: int(given.Thaw),
		forAttract: int(given.Attract), forProtect: int(given.Protect), forItem: int(given.Item), forTable: int(given.Table),
		forDamage:   v.within("damage_roll", int(given.DamageRoll), lowestRoll, highestRoll) - lowestRoll,
		forSpeedTie: v.within("speed_tie", int(given.SpeedTie), 0, 1),
		forDuration: oneOf(&v, "duration", given.Duration, ends),
		forHits:     oneOf(&v, "hits", given.Hits, ends),
		forAmount:   oneOf(&v, "amount", given.Amount, ends),
		forPick:     v.within("pick", given.Pick, 0, math.MaxInt32),
	}
	if v.fault != nil {
		return nil, v.fault
	}
	return forced, nil
}

type simTurn struct {
	Choices      [2]Choice `json:"choices"`
	Replacements [2][]int  `json:"replacements"`
}

type simSide struct {
	Active  int      `json:"active"`
	HP      []int    `json:"hp"`
	Status  []Status `json:"status"`
	Stages  Stages   `json:"stages"`
	PP      []int    `json:"pp"`
	Options []Choice `json:"options"`
}

func (r *Rules) simBattle(c *simCase) (simResult, error) {
	if len(c.Turns) > maxCaseTurns {
		return simResult{}, fmt.Errorf("a case has at most %d turns", maxCaseTurns)
	}
	forced, err := c.Luck.forced()
	if err != nil {
		return simResult{}, err
	}
	b, err := r.simStart(c.Ruleset, c.Parties, forced)
	if err != nil {
		return simResult{}, err
	}
	result := simResult{Turns: [][2]simSide{}}
	for i, turn := range c.Turns {
		if err := b.playScripted(turn); err != nil {
			return simResult{}, fmt.Errorf("turn %d: %w", i, err)
		}
		result.Turns = append(result.Turns, [2]simSide{b.simSide(0), b.simSide(1)})
	}
	result.Winner = cmp.Or(b.Result(), "none")
	return result, nil
}

func (b *Battle) playScripted(turn simTurn) error {
	for choices := turn.Choices; ; {
		if _, err := b.Step(choices); err != nil || !b.Replacing() {
			return err
		}
		for side, queue := range turn.Replacements {
			switch {
			case b.Legal(side, Pass):
				choices[side] = Pass
			case len(queue) == 0:
				return fmt.Errorf("side %d must send in a replacement, and the script has none", side)
			default:
				choices[side], turn.Replacements[side] = SwitchTo(queue[0]), queue[1:]
			}
		}
	}
}

func (b *Battle) simSide(side int) simSide {
	s := &b.sides[side]
	out := simSide{Active: int(s.active), PP: []int{}, Options: append([]Choice{}, b.Options(side)...)}
	for slot := range int(s.size) {
		f := s.member(slot)
		status := cmp.Or(f.status.named(), "ok")
		if f.hp == 0 {
			status = "fnt"
		}
		out.HP, out.Status = append(out.HP, int(f.hp)), append(out.Status, status)
	}
	if s.hp > 0 {
		out.Stages = b.rules.namedStages(s.stages)
		for _, slot := range s.moves {
			if slot.move != 0 {
				out.PP = append(out.PP, int(slot.pp))
			}
		}
	}
	return out
}
