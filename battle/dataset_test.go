package battle

import (
	"encoding/json"
	"errors"
	"slices"
	"testing"
)

func moveNamed(d *Dataset, id string) *Move {
	return &d.Moves[slices.IndexFunc(d.Moves, func(m Move) bool { return m.ID == id })]
}

func TestCompileNamesTheRecordAndField(t *testing.T) {
	for want, spoil := range map[string]func(*Dataset){
		"edition..engine":                     func(d *Dataset) { d.Engine = 3 },
		"edition..types":                      func(d *Dataset) { d.Types = make([]Type, 300) },
		"edition..species":                    func(d *Dataset) { d.Species = nil },
		"edition..fallback_move":              func(d *Dataset) { d.FallbackMove = "" },
		"edition..default_ruleset":            func(d *Dataset) { d.DefaultRuleset = "house" },
		"types.basic.category":                func(d *Dataset) { d.Types[0].Category = "Physical" },
		"types.basic.traits":                  func(d *Dataset) { d.Types[0].Traits = []string{"fireproof"} },
		"types.basic.against.defend":          func(d *Dataset) { d.Types[0].Against = []ChartRow{{Defend: "stone", Tenths: 20}} },
		"types.basic.against.tenths":          func(d *Dataset) { d.TypeChart[0].Tenths = 15 },
		"types.iron.against.attack":           func(d *Dataset) { d.TypeChart[0].Attack = "iron" },
		"species.Big Pup.id":                  func(d *Dataset) { d.Species[0].ID = "Big Pup" },
		"species.hound.id":                    func(d *Dataset) { d.Species[0].ID = "hound" },
		"species.pup.types":                   func(d *Dataset) { d.Species[0].Types = []string{"basic", "gale", "tide"} },
		"species.pup.base.spd":                func(d *Dataset) { d.Species[0].Base.Spd = 0 },
		"species.pup.learnset.move":           func(d *Dataset) { d.Species[0].Learnset[1].Move = "bark" },
		"species.pup.learnset":                func(d *Dataset) { d.Species[0].Learnset = d.Species[0].Learnset[2:] },
		"species.pup.evolutions.into":         func(d *Dataset) { d.Species[0].Evolutions[0].Into = "wolf" },
		"species.pup.evolutions":              func(d *Dataset) { d.Species[0].Evolutions[0].Level = 0 },
		"species.pup.growth":                  func(d *Dataset) { d.Species[0].Growth = "erratic" },
		"species.pup.gender_ratio":            func(d *Dataset) { d.Species[0].GenderRatio = "50" },
		"moves.nudge.effect":                  func(d *Dataset) { moveNamed(d, "nudge").Effect = "win" },
		"moves.triple_hit.effect":             func(d *Dataset) { d.Engine = 1; moveNamed(d, "counter").Params.Types = []string{"basic"} },
		"moves.nudge.power":                   func(d *Dataset) { moveNamed(d, "nudge").Power = 0 },
		"moves.nudge.accuracy":                func(d *Dataset) { moveNamed(d, "nudge").Accuracy = new(0) },
		"moves.nudge.pp":                      func(d *Dataset) { moveNamed(d, "nudge").PP = 256 },
		"moves.nudge.flags":                   func(d *Dataset) { moveNamed(d, "nudge").Flags = []string{"loud"} },
		"moves.recoil.params.divisor":         func(d *Dataset) { moveNamed(d, "recoil").Params.Divisor = 0 },
		"moves.multi_hit.params.max":          func(d *Dataset) { moveNamed(d, "multi_hit").Params.Max = 1 },
		"moves.singe.params.statuses":         func(d *Dataset) { moveNamed(d, "singe").Params.Statuses[0] = "confusion" },
		"moves.gift.params.table":             func(d *Dataset) { moveNamed(d, "gift").Params.Table[0] = []int{1} },
		"moves.dv_power.params.types":         func(d *Dataset) { moveNamed(d, "dv_power").Params.Types = []string{"tide"} },
		"moves.hunker.params.stages.def":      func(d *Dataset) { moveNamed(d, "hunker").Params.Stages.Def = 7 },
		"items.type_boost.params.type":        func(d *Dataset) { d.Items[0].Params.Type = "iron" },
		"items.species_attack.params.species": func(d *Dataset) { d.Items[1].Params.Species = []string{"cat"} },
	} {
		d := testDataset(t, 2)
		spoil(&d)
		_, err := Compile(d)
		if fault, ok := errors.AsType[*DatasetError](err); !ok || fault.Kind+"."+fault.ID+"."+fault.Field != want {
			t.Errorf("want a fault at %s, got %v", want, err)
		}
	}
}

func TestFingerprintCoversWhatTheEngineSees(t *testing.T) {
	original := testRules(t, 1).Fingerprint()
	for name, c := range map[string]struct {
		same   bool
		change func(*Dataset)
	}{
		"species order":    {true, func(d *Dataset) { slices.Reverse(d.Species) }},
		"spelt defaults":   {true, func(d *Dataset) { d.Species[2].Growth, d.Species[2].Teachable = "medium", []string{} }},
		"items on 1":       {true, func(d *Dataset) { d.Items = []Item{{ID: "hat"}} }},
		"special as a two": {true, func(d *Dataset) { d.Species[0].Base.Spc, d.Species[0].Base.Spa, d.Species[0].Base.Spd = 0, 30, 50 }},
		"move order":       {false, func(d *Dataset) { slices.Reverse(d.Moves) }},
		"chart order":      {false, func(d *Dataset) { slices.Reverse(d.TypeChart) }},
		"a learnset":       {false, func(d *Dataset) { d.Species[0].Learnset[2].Level++ }},
		"an evolution":     {false, func(d *Dataset) { d.Species[0].Evolutions[0].Level++ }},
		"a trait":          {false, func(d *Dataset) { d.Types[0].Traits = []string{} }},
		"a switch": {false, func(d *Dataset) {
			d.Rulesets = standardRulesets(1)
			d.DefaultRuleset, d.Rulesets[0].SureHits = "gen1_faithful", true
		}},
	} {
		d := testDataset(t, 1)
		c.change(&d)
		expect(t, name, compiled(t, d).Fingerprint() == original, c.same)
	}
}

func TestTheCanonicalDatasetSurvivesJSON(t *testing.T) {
	d := testDataset(t, 2)
	d.Types = append(d.Types,
		Type{ID: "poison", Category: "physical", Against: []ChartRow{{Defend: "tide", Tenths: 20}}},
		Type{ID: "grass", Category: "special", Traits: []string{}})
	r := compiled(t, d)
	expect(t, "a familiar id has its trait", r.typeHas(r.typeIndex["poison"], poisonProof), true)
	expect(t, "unless it declines", r.typeHas(r.typeIndex["grass"], seedProof), false)
	expect(t, "a type's own rows", r.Effectiveness("poison", []string{"frost", "tide"}), 200)
	text, err := json.Marshal(r.Dataset())
	var again Dataset
	expect(t, "JSON", errors.Join(err, json.Unmarshal(text, &again)), nil)
	expect(t, "fingerprint", compiled(t, again).Fingerprint(), r.Fingerprint())
}

func TestProfileDiff(t *testing.T) {
	ours := testRules(t, 1).Profile("dawn")
	for want, change := range map[string]func(*Profile){
		"":              func(p *Profile) { p.Edition, p.Rule.PartySize = "other", 3 },
		"engine":        func(p *Profile) { p.Engine, p.Fingerprint = 2, "" },
		"engineVersion": func(p *Profile) { p.EngineVersion = "9" },
		"fingerprint":   func(p *Profile) { p.Fingerprint, p.Kind = "", KindCart },
		"rulesetId":     func(p *Profile) { p.Ruleset = "gen1_cup" },
		"kind":          func(p *Profile) { p.Kind = KindCart },
		"cart.hash":     func(p *Profile) { p.Cart.Hash = "1" },
	} {
		theirs := ours
		change(&theirs)
		expect(t, "first difference", ours.Diff(theirs), want)
	}
}
