package battle

import (
	"cmp"
	"strings"
)

const (
	maxHits      = 10
	maxParamList = 64
)

// compileParams resolves whatever parameters are given, and requires those
// that needs lists, separated by spaces.
func (c *compiler) compileParams(p Params, needs string) params {
	v := &c.validator
	given := p.given()
	for name := range strings.FieldsSeq(needs) {
		c.require(given[name], "params."+name, "is needed by this effect")
	}
	out := params{
		amount:     c.within("params.amount", p.Amount, 0, 999),
		divisor:    c.within("params.divisor", p.Divisor, 0, 255),
		percent:    c.within("params.percent", p.Percent, 0, 255),
		odds:       c.within("params.chance", p.Chance, 0, 256),
		minHits:    c.within("params.min", p.Min, 0, maxHits),
		maxHits:    c.within("params.max", p.Max, 0, maxHits),
		needsSleep: p.NeedsSleep, inverse: p.Inverse, table: p.Table,

		onSelf:  oneOf(v, "params.target", p.Target, map[string]bool{"": false, "foe": false, "self": true}),
		special: oneOf(v, "params.category", p.Category, map[string]bool{"": false, "physical": false, "special": true}),
		hide:    oneOf(v, "params.hide", p.Hide, map[string]flag{"": 0, "air": inAir, "ground": underground}),
		weather: oneOf(v, "params.weather", p.Weather, weatherNames()),
		stat:    oneOf(v, "params.stat", p.Stat, map[string]stat{"": atk, "atk": atk, "spa": spa}),
	}
	for s, change := range p.Stages.list() {
		if c.within("params.stages."+c.statName(stat(s)), change, -maxStage, maxStage) != 0 {
			out.stages = append(out.stages, stageChange{stat(s), int8(change)})
		}
	}
	if p.Type != "" {
		out.boosted = c.typeNamed("params.type", p.Type)
	}
	c.count("params.types", len(p.Types), 0, maxParamList)
	for _, id := range p.Types {
		out.types = append(out.types, c.typeNamed("params.types", id))
	}
	c.count("params.species", len(p.Species), 0, maxParamList)
	for _, id := range p.Species {
		out.species = append(out.species, c.speciesNamed("params.species", id))
	}
	c.count("params.table", len(p.Table), 0, maxParamList)
	for _, row := range p.Table {
		c.require(len(row) == 2, "params.table", "each row is [limit, power]")
		if len(row) == 2 {
			c.within("params.table", row[0], 1, 256)
			c.within("params.table", row[1], 1, 255)
		}
	}
	c.compileAilments(p, &out)
	return out
}

// given tells of each parameter, by name, whether it is set.
func (p *Params) given() map[string]bool {
	return map[string]bool{
		"amount": p.Amount != 0, "category": p.Category != "", "chance": p.Chance != 0, "cures": len(p.Cures) > 0,
		"divisor": p.Divisor != 0, "max": p.Max != 0, "min": p.Min != 0, "percent": p.Percent != 0,
		"species": len(p.Species) > 0, "stages": p.Stages != Stages{}, "stat": p.Stat != "", "status": p.Status != "",
		"statuses": len(p.Statuses) > 0, "table": len(p.Table) > 0, "target": p.Target != "", "type": p.Type != "",
		"types": len(p.Types) > 0, "weather": p.Weather != "", "hide": p.Hide != "", "inverse": p.Inverse, "needs_sleep": p.NeedsSleep,
	}
}

func (c *compiler) compileAilments(p Params, out *params) {
	names := ailmentNames()
	if p.Status != "" {
		out.ailments = append(out.ailments, oneOf(&c.validator, "params.status", p.Status, names))
	}
	c.count("params.statuses", len(p.Statuses), 0, maxParamList)
	for _, name := range p.Statuses {
		out.ailments = append(out.ailments, oneOf(&c.validator, "params.statuses", name, names))
	}
	names["tox"], names["confusion"] = poison, confusion
	for _, name := range p.Cures {
		out.cures |= 1 << oneOf(&c.validator, "params.cures", name, names)
	}
}

// list orders the stages by stat. Engine 1's spc takes the place of spa.
func (s Stages) list() [stageCount]int {
	return [stageCount]int{atk: s.Atk, def: s.Def, spe: s.Spe, spa: cmp.Or(s.Spc, s.Spa), spd: s.Spd, acc: s.Acc, eva: s.Eva}
}

func ailmentNames() map[string]ailment {
	return map[string]ailment{"slp": sleep, "psn": poison, "tox": badPoison, "brn": burn, "frz": freeze, "par": paralysis}
}

func weatherNames() map[string]weather {
	return map[string]weather{"": clearSky, "rain": rain, "sun": sun, "sand": sand}
}
