package battle

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strconv"
	"strings"
)

// A Remark is about something in a valid record that has no effect.
type Remark struct {
	Kind, ID string
	Field    string // empty for the whole record
	Reason   string
	// Instead are the fields that this engine reads in its place.
	Instead []string
}

// Remarks goes through a dataset that compiles, as it was written.
func Remarks(d Dataset) []Remark {
	r := &remarker{engine: d.Engine, effects: moveEffects(), flags: moveFlagNames()}
	for _, m := range d.Moves {
		r.kind, r.id = "moves", m.ID
		r.move(m)
	}
	for _, item := range d.Items {
		r.kind, r.id = "items", item.ID
		r.item(item)
	}
	for _, s := range d.Species {
		r.kind, r.id = "species", s.ID
		r.species(s)
	}
	for _, t := range d.Types {
		r.kind, r.id = "types", t.ID
		r.chart(t)
		used := slices.ContainsFunc(d.Moves, func(m Move) bool { return m.Type == t.ID }) ||
			slices.ContainsFunc(d.Species, func(s Species) bool { return slices.Contains(s.Types, t.ID) })
		r.unless(used, "", "no species or move has this type")
	}
	for _, c := range d.Conditions {
		r.kind, r.id = "conditions", c.ID
		r.rules(c.Rules, "")
		r.unless(len(c.Rules) > 0 || isTested(d, c.ID), "", "it has no rules, and no rule tests for it")
	}
	for _, s := range d.Rulesets {
		r.kind, r.id = "rulesets", s.ID
		r.onlyEngine(1, s.SureHits, "sure_hits")
		r.onlyEngine(1, s.CritsCountStages, "crits_count_stages")
		r.onlyEngine(1, s.FocusRaisesCrits, "focus_raises_crits")
		r.onlyEngine(1, s.RechargeAfterKO, "recharge_after_ko")
	}
	return r.remarks
}

type remarker struct {
	engine   int
	effects  map[string]effect
	flags    map[string]moveFlag
	kind, id string
	remarks  []Remark
}

func (r *remarker) unless(fine bool, field, reason string, args ...any) {
	if !fine {
		r.remarks = append(r.remarks, Remark{Kind: r.kind, ID: r.id, Field: field, Reason: fmt.Sprintf(reason, args...)})
	}
}

func (r *remarker) onlyEngine(engine int, given bool, field string) {
	r.unless(!given || r.engine == engine, field, "only engine %d reads this", engine)
}

func (r *remarker) move(m Move) {
	name := m.effectName()
	flags := r.effects[name].flags
	optional := map[string]string{
		"multi_hit": "status statuses", "damage_status": "status", "drain": "needs_sleep", "charge": "hide stages",
		"counter": "types category", "friendship_power": "inverse",
	}
	r.params(m.Params, name, r.effects[name].needs+" "+optional[name])
	if name == "counter" {
		r.onlyEngine(1, len(m.Params.Types) > 0, "params.types")
		r.onlyEngine(2, m.Params.Category != "", "params.category")
	}
	rolls := slices.Contains([]string{"damage_status", "damage_flinch", "damage_confuse", "damage_stages", "steal"}, name) ||
		name == "multi_hit" && (m.Params.Status != "" || len(m.Params.Statuses) > 0)
	r.unless(m.EffectChance == 0 || rolls || name == "sleep_attack", "effect_chance", "the effect %q leaves nothing to this chance", name)
	for _, field := range []string{"effect", "effect_chance"} {
		r.unless(m.EffectChance > 0 || !rolls, field, "%q adds nothing to a hit without an effect_chance, out of 256", name)
	}
	r.unless(m.Power == 0 || flags&powered != 0, "power", "the effect %q never reads this", name)
	crits := flags&attacks != 0 && flags&(setsAmount|powerByHP) == 0 && name != "delayed"
	r.unless(!m.HighCrit || crits, "high_crit", "the effect %q makes no critical hits", name)
	for _, flag := range m.Flags {
		r.moveFlag(m, flag, flags)
	}
	r.rules(m.Rules, m.Type)
}

func (r *remarker) moveFlag(m Move, name string, effect moveFlag) {
	switch flag := r.flags[name]; {
	case flag == itemFlinches && effect&attacks == 0:
		r.unless(false, "flags", "%q is only for an attack", name)
	case flag&(doubleAir|doubleGround|doubleSmall|solar) != 0 && (effect&attacks == 0 || effect&setsAmount != 0):
		r.unless(false, "flags", "%q is only for an attack that has a power", name)
	case flag == storm && m.Accuracy == nil, flag&(hitsAir|hitsGround) != 0 && m.Accuracy == nil && effect&attacks == 0:
		r.unless(false, "flags", "%q is only for a move that has an accuracy", name)
	default:
		r.unless(r.engine == 2 || flag&engine1Flags != 0, "flags", "only engine 2 reads %q", name)
	}
}

// params is given those that the effect reads, with spaces between.
func (r *remarker) params(p Params, effect, reads string) {
	read, given := strings.Fields(reads), p.given()
	for _, name := range slices.Sorted(maps.Keys(given)) {
		r.unless(!given[name] || slices.Contains(read, name), "params."+name,
			"the effect %q never reads this; it reads %s", effect, cmp.Or(strings.Join(read, ", "), "no parameters"))
	}
	for i := 1; i < len(p.Table); i++ {
		r.unless(p.Table[i][0] > p.Table[i-1][0], "params.table", "row %d is never reached, since the limits must rise", i+1)
	}
}

func (r *remarker) item(item Item) {
	if item.Effect != "" {
		r.params(item.Params, item.Effect, itemEffects()[item.Effect].needs+" species")
	} else {
		r.unless(!slices.Contains(slices.Collect(maps.Values(item.Params.given())), true), "params", "there is no effect to read these")
	}
	r.unless(r.engine == 2 || item.Effect == "", "effect", "engine 1 has no held items")
	r.unless(r.engine == 2 || len(item.Rules) == 0, "rules", "engine 1 has no held items")
	r.rules(item.Rules, "")
}

// rules is given the type of the move that lists them, if one does.
func (r *remarker) rules(rules []Mechanic, moveType string) {
	for i, rule := range rules {
		number, tests := strconv.Itoa(i+1), strings.Split(evenlySpaced(rule.If), ", ")
		for _, test := range tests {
			typ, ofType := strings.CutPrefix(test, "move type ")
			never := slices.Contains(tests, "not "+test) || test == "move physical" && slices.Contains(tests, "move special") ||
				moveType != "" && (ofType && typ != moveType || test == "not move type "+moveType)
			r.unless(!never, "rules", "in rule %s, %q can never hold", number, test)
			r.unless(r.engine == 2 || !strings.HasPrefix(test, "field weather"), "rules", "rule %s waits for weather, and engine 1 has none", number)
		}
		for deed := range strings.SplitSeq(evenlySpaced(rule.Do), ", ") {
			r.unless(deed != "power 100%" && deed != "speed 100%", "rules", "in rule %s, %q changes nothing", number, deed)
		}
	}
}

func isTested(d Dataset, condition string) bool {
	tests := func(rules []Mechanic) bool {
		return slices.ContainsFunc(rules, func(m Mechanic) bool { return strings.Contains(evenlySpaced(m.If)+",", " has "+condition+",") })
	}
	return slices.ContainsFunc(d.Moves, func(m Move) bool { return tests(m.Rules) }) ||
		slices.ContainsFunc(d.Items, func(i Item) bool { return tests(i.Rules) }) ||
		slices.ContainsFunc(d.Conditions, func(c LastingCondition) bool { return tests(c.Rules) })
}

func (r *remarker) species(s Species) {
	ignored := func(given bool, field string, instead ...string) {
		if given {
			reason := fmt.Sprintf("engine %d reads %s instead", r.engine, strings.Join(instead, " and "))
			r.remarks = append(r.remarks, Remark{r.kind, r.id, field, reason, instead})
		}
	}
	ignored(r.engine == 1 && s.Base.Spc != 0 && s.Base.Spa != 0, "base.spa", "base.spc")
	ignored(r.engine == 1 && s.Base.Spc != 0 && s.Base.Spd != 0, "base.spd", "base.spc")
	ignored(r.engine == 2 && s.Base.Spc != 0 && s.Base.Spa != 0 && s.Base.Spd != 0, "base.spc", "base.spa", "base.spd")
	r.onlyEngine(2, s.GenderRatio != "", "gender_ratio")
	learnt, taught := map[LevelMove]bool{}, map[string]bool{}
	for _, entry := range s.Learnset {
		r.unless(!learnt[entry], "learnset", "%s is listed twice at level %d", entry.Move, entry.Level)
		learnt[entry] = true
	}
	for _, move := range s.Teachable {
		r.unless(!taught[move], "teachable", "%s is listed twice", move)
		taught[move] = true
	}
	for i, e := range s.Evolutions {
		first := slices.IndexFunc(s.Evolutions, func(other Evolution) bool {
			return other.Trade == e.Trade && (other.Item == e.Item || e.Trade && other.Item == "") && other.Level <= e.Level && other.Friendship <= e.Friendship
		})
		r.unless(first == i, "evolutions", "it never becomes %s, since it becomes %s first", e.Into, s.Evolutions[first].Into)
		r.unless(r.engine == 2 || !e.Trade || e.Item == "", "evolutions", "it never becomes %s, since engine 1 has no held items", e.Into)
	}
}

func (r *remarker) chart(t Type) {
	for _, row := range t.Against {
		r.unless(row.Tenths != 10, "against", "the row for %s changes nothing, since 10 tenths is the usual", row.Defend)
		r.unless(row.Attack == "" || row.Attack == t.ID, "against", "attack = %q is never read, since the rows are those of %s", row.Attack, t.ID)
		r.unless(r.engine == 2 || !row.UnlessIdentified, "against", "only engine 2 reads unless_identified")
	}
	engines := map[string]int{"earthed": 1, "sand_proof": 2, "spikes_proof": 2, "rain_fed": 2, "sun_fed": 2, "haunting": 2, "plain": 2, "void": 2}
	for _, trait := range t.Traits {
		r.unless(cmp.Or(engines[trait], r.engine) == r.engine, "traits", "only engine %d reads %q", engines[trait], trait)
	}
}
