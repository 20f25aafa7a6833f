package battle

import (
	"cmp"
	"slices"
	"strings"
)

// canonical rewrites a dataset as its engine sees it, with defaults filled in
// and whatever has no order sorted, so that equal rules get equal fingerprints.
// It leaves the records' own lists alone, which other datasets may share.
func (d *Dataset) canonical() {
	for i := range d.Types {
		t := &d.Types[i]
		for _, row := range t.Against {
			row.Attack = t.ID
			d.TypeChart = append(d.TypeChart, row)
		}
		t.Against = nil
		if t.Traits == nil {
			t.Traits = defaultTraits(t.ID)
		}
		t.Traits = sortedSet(t.Traits)
	}
	if d.TypeChart == nil {
		d.TypeChart = []ChartRow{}
	}
	for i := range d.Species {
		s := &d.Species[i]
		s.Base = s.Base.forEngine(d.Engine)
		s.Teachable = sortedSet(s.Teachable)
		s.Learnset = slices.Clone(s.Learnset)
		slices.SortStableFunc(s.Learnset, func(a, b LevelMove) int { return cmp.Compare(a.Level, b.Level) })
		s.Growth = cmp.Or(s.Growth, "medium")
		s.GenderRatio = cmp.Or(s.GenderRatio, "even")
	}
	for i := range d.Moves {
		m := &d.Moves[i]
		m.Effect = m.effectName()
		m.Rules = canonicalMechanics(m.Rules)
		m.Flags = sortedSet(m.Flags)
		m.Params.Stages = m.Params.Stages.forEngine(d.Engine)
	}
	if d.Engine == 1 {
		d.Items = nil
	}
	for i := range d.Items {
		p := &d.Items[i].Params
		p.Stages = p.Stages.forEngine(d.Engine)
		d.Items[i].Rules = canonicalMechanics(d.Items[i].Rules)
	}
	for i := range d.Conditions {
		d.Conditions[i].Rules = canonicalMechanics(d.Conditions[i].Rules)
	}
	if len(d.Rulesets) == 0 {
		d.Rulesets = standardRulesets(d.Engine)
		d.DefaultRuleset = cmp.Or(d.DefaultRuleset, d.Rulesets[0].ID)
	}
	slices.SortFunc(d.Species, func(a, b Species) int { return cmp.Compare(a.ID, b.ID) })
	slices.SortFunc(d.Items, func(a, b Item) int { return cmp.Compare(a.ID, b.ID) })
	slices.SortFunc(d.Conditions, func(a, b LastingCondition) int { return cmp.Compare(a.ID, b.ID) })
	slices.SortFunc(d.Rulesets, func(a, b Ruleset) int { return cmp.Compare(a.ID, b.ID) })
	d.DefaultRuleset = cmp.Or(d.DefaultRuleset, d.Rulesets[0].ID)
}

func (m *Move) effectName() string {
	if m.Effect == "" && m.Power == 0 && len(m.Rules) > 0 {
		return "nothing"
	}
	return cmp.Or(m.Effect, "damage")
}

func canonicalMechanics(list []Mechanic) []Mechanic {
	list = slices.Clone(list)
	for i := range list {
		m := &list[i]
		m.If, m.Do = evenlySpaced(m.If), evenlySpaced(m.Do)
		if m.Whom == "self" {
			m.Whom = ""
		}
		if m.Chance != nil && *m.Chance == 100 {
			m.Chance = nil
		}
	}
	return list
}

// evenlySpaced leaves one space between words, and one after each comma.
func evenlySpaced(clauses string) string {
	var text strings.Builder
	for word := range strings.FieldsSeq(strings.ReplaceAll(clauses, ",", " , ")) {
		if text.Len() > 0 && word != "," {
			text.WriteByte(' ')
		}
		text.WriteString(word)
	}
	return text.String()
}

// sortedSet is never nil, so that an empty list has one spelling.
func sortedSet(names []string) []string {
	set := append([]string{}, names...)
	slices.Sort(set)
	return slices.Compact(set)
}

func (s Stats) forEngine(engine int) Stats {
	if engine == 1 {
		s.Spc, s.Spa, s.Spd = cmp.Or(s.Spc, (s.Spa+s.Spd)/2), 0, 0
	} else {
		s.Spc, s.Spa, s.Spd = 0, cmp.Or(s.Spa, s.Spc), cmp.Or(s.Spd, s.Spc)
	}
	return s
}

func (s Stages) forEngine(engine int) Stages {
	if engine == 1 {
		s.Spc, s.Spa, s.Spd = cmp.Or(s.Spc, s.Spa, s.Spd), 0, 0
	} else {
		s.Spc, s.Spa, s.Spd = 0, cmp.Or(s.Spa, s.Spc), cmp.Or(s.Spd, s.Spc)
	}
	return s
}

// standardRulesets lists the default first.
func standardRulesets(engine int) []Ruleset {
	if engine == 1 {
		return []Ruleset{
			{ID: "gen1_faithful"},
			{ID: "modern_clean", SureHits: true, CritsCountStages: true, FocusRaisesCrits: true, RechargeAfterKO: true},
			{ID: "gen1_cup", SleepClause: true, FreezeClause: true},
		}
	}
	return []Ruleset{{ID: "gen2"}, {ID: "gen2_cup", SleepClause: true, FreezeClause: true}}
}

func defaultTraits(id string) []string {
	return map[string][]string{
		"poison": {"poison_proof"}, "grass": {"seed_proof"}, "flying": {"spikes_proof"},
		"rock": {"sand_proof"}, "ground": {"sand_proof"}, "steel": {"sand_proof"},
		"ghost": {"haunting"}, "water": {"rain_fed"}, "fire": {"sun_fed"},
		"electric": {"earthed"}, "normal": {"plain"}, "none": {"void"},
	}[id]
}
