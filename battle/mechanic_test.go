package battle

import (
	"cmp"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"
	"testing"

	"github.com/BurntSushi/toml"
)

// withRecords is a test dataset with more records, written as TOML. A move is basic unless it says otherwise.
func withRecords(t testing.TB, engine int, text string) Dataset {
	t.Helper()
	var more struct {
		Moves      map[string]Move
		Items      map[string]Item
		Conditions map[string]LastingCondition
	}
	if _, err := toml.Decode(text, &more); err != nil {
		t.Fatal(err)
	}
	d := testDataset(t, engine)
	for _, id := range slices.Sorted(maps.Keys(more.Moves)) {
		m := more.Moves[id]
		m.ID, m.Type, m.PP = id, cmp.Or(m.Type, "basic"), 30
		d.Moves = append(d.Moves, m)
	}
	for id, held := range more.Items {
		held.ID = id
		d.Items = append(d.Items, held)
	}
	for id, condition := range more.Conditions {
		condition.ID = id
		d.Conditions = append(d.Conditions, condition)
	}
	for i := range d.Species {
		d.Species[i].Learnset, d.Species[i].Teachable = nil, nil
	}
	return d
}

// duelsWith plays a test on both engines. Its duels are level, and the host is the faster.
func duelsWith(t *testing.T, records, host, away string, test func(t *testing.T, d *duel)) {
	t.Helper()
	for engine := 1; engine <= 2; engine++ {
		t.Run(fmt.Sprint("engine", engine), func(t *testing.T) { test(t, duelWith(t, engine, records, host, away)) })
	}
}

func duelWith(t *testing.T, engine int, records, host, away string) *duel {
	t.Helper()
	d := duelUnder(t, compiled(t, withRecords(t, engine, records)), "", host, away).level()
	d.host.current[spe]++
	return d
}

func (d *duel) firstMover() int {
	return d.last[slices.IndexFunc(d.last, func(e Event) bool { return e.Kind == EventMove })].Side
}

func (d *duel) under(s *side, condition string) bool {
	return d.isUnder(s, d.rules.lastingIndex[condition])
}

func TestEachDeed(t *testing.T) {
	for do, done := range map[string]func(d *duel) bool{
		"hurt 10%":        func(d *duel) bool { return lost(d.away) == 400+46+90 },
		"hurt 50% of hit": func(d *duel) bool { return lost(d.away) == 400+46+23 },
		"heal 20%":        func(d *duel) bool { return lost(d.away) == 400+46-180 },
		"inflict tox":     func(d *duel) bool { return d.away.status == poison && d.away.has(toxic) },
		"confuse":         func(d *duel) bool { return d.said("battle.confusion.starts") },
		"flinch":          func(d *duel) bool { return d.said("battle.stop.flinch") },
		"inflict par, cure": func(d *duel) bool {
			return d.said("battle.status.par") && d.away.status == healthy && d.away.current[spe] == 100
		},
		"stage def -2":         func(d *duel) bool { return d.away.stages[def] == -2 && d.away.current[def] == 50 },
		"stage spc +1":         func(d *duel) bool { return d.away.stages[spa] == 1 && (d.away.stages[spd] == 1) == d.engine2 },
		"start mark":           func(d *duel) bool { return d.under(d.away, "mark") && !d.under(d.host, "mark") },
		"start mark, end mark": func(d *duel) bool { return d.said("battle.lasting.creature_ends") && !d.under(d.away, "mark") },
	} {
		records := `conditions.mark.on = "creature"
			moves.trick = {type = "stone", power = 100, rules = [{when = "hit", whom = "foe", do = "` + do + `"}]}`
		duelsWith(t, records, "pup trick", "pup nothing", func(t *testing.T, d *duel) {
			d.away.types, d.away.hp = [2]typeID{d.rules.typeIndex["tide"]}, 500
			d.turn("trick", "nothing")
			expect(t, do, done(d), true)
		})
	}
}

func TestEachTestAndItsNegation(t *testing.T) {
	trick := func(d *duel) *move { return &d.rules.moves[d.rules.moveIndex["trick"]] }
	retype := func(name string) func(*duel) {
		return func(d *duel) { trick(d).typ = d.rules.typeIndex[name] }
	}
	for clause, bringAbout := range map[string]func(d *duel){
		"foe ailing":         func(d *duel) { d.away.status = burn },
		"self status par":    func(d *duel) { d.host.status = paralysis },
		"foe type frost":     func(d *duel) { d.away.types[1] = d.rules.typeIndex["frost"] },
		"foe has mark":       func(d *duel) { d.startLasting(d.away, 1) },
		"self below 50%":     func(d *duel) { d.host.hp = 441 },
		"move type tide":     retype("tide"),
		"move special":       retype("tide"),
		"not move physical":  retype("tide"),
		"hit strong":         func(d *duel) { d.away.types[0] = d.rules.typeIndex["gale"] },
		"hit critical":       func(d *duel) { d.luck[forCrit] = 0 },
		"hit takes 10%":      func(d *duel) { trick(d).power = 200 },
		"field weather rain": func(d *duel) { d.weather = rain },
	} {
		records := `conditions.mark.on = "side"
			moves.trick = {type = "stone", power = 100, rules = [{when = "hit", if = "` + clause + `", do = "stage acc +1"}]}`
		duelsWith(t, records, "pup trick", "pup nothing", func(t *testing.T, d *duel) {
			d.host.hp = 450
			d.turn("trick", "nothing")
			expect(t, "without "+clause, d.host.stages[acc], 0)
			bringAbout(d)
			d.turn("trick", "nothing")
			expect(t, "with "+clause, d.host.stages[acc], 1)
		})
	}
}

func TestEachMomentComesOnceAndInOrder(t *testing.T) {
	var rules []string
	for _, when := range []string{"use", "hit", "miss", "struck", "enter", "turn_end", "expire"} {
		rules = append(rules, fmt.Sprintf(`{when = %q, do = "hurt %d%%"}`, when, len(rules)+1))
	}
	records := `moves.learn.effect = "learn_move"
		conditions.watch = {on = "side", turns = 5, rules = [` + strings.Join(rules, ",") + `]}`
	duelsWith(t, records, "pup multi_hit learn soar, pup nudge", "pup multi_hit nothing", func(t *testing.T, d *duel) {
		met := func(want ...string) {
			t.Helper()
			var got []string
			for _, e := range d.last {
				if e.Line == "battle.hurt.rule" {
					got = append(got, d.rules.data.Conditions[0].Rules[(100*e.Amount+d.host.maxHP()-1)/d.host.maxHP()-1].When)
				}
			}
			expect(t, "moments", strings.Join(got, " "), strings.Join(want, " "))
		}
		d.startLasting(d.host, 1)
		d.turn("multi_hit", "multi_hit")
		met("enter", "hit", "use", "struck", "turn_end")
		d.turn("learn", "nothing")
		met("miss", "turn_end")
		d.turn("soar", "nothing")
		met("turn_end")
		d.turn("auto", "nothing")
		met("hit", "use", "turn_end")
		d.turn("switch 1", "nothing")
		met("enter", "turn_end", "expire")
		expect(t, "in force", d.under(d.host, "watch"), false)
	})
}

func TestChanceIsAPercentage(t *testing.T) {
	records := `moves.trick = {power = 10, rules = [{when = "hit", chance = 25, do = "stage acc +1"}]}`
	duelsWith(t, records, "pup trick", "pup nothing", func(t *testing.T, d *duel) {
		for _, d.luck[forSecondary] = range []int{63, 64} {
			d.turn("trick", "nothing")
			expect(t, "stages", d.host.stages[acc], 1)
		}
	})
}

func TestPowerIsScaledByBothSidesAndShownInHints(t *testing.T) {
	records := `moves.trick = {type = "stone", power = 50, rules = [{when = "attack", if = "foe ailing", do = "power 400%"}]}
		conditions.fog = {on = "field", rules = [{when = "defend", if = "move physical", do = "power 50%"}]}`
	duelsWith(t, records, "pup trick", "pup nothing", func(t *testing.T, d *duel) {
		expectPower := func(power int) {
			t.Helper()
			expect(t, "hint", d.View().Sides[0].Party[0].Moves[0].Power, power)
			d.turn("trick", "nothing")
			d.expectHits(d.away, 22*power/50+2)
		}
		expectPower(50)
		d.away.status = paralysis
		expectPower(200)
		d.startLasting(d.host, 1)
		expectPower(100)
	})
}

func TestMechanicsOfOrder(t *testing.T) {
	for do, first := range map[string][2]int{ // against an ordinary move, and one with priority
		"slower_first": {1, 1}, "speed 50%": {1, 1}, "speed 200%": {0, 1}, "priority -1": {1, 1}, "priority +1": {0, 0},
	} {
		records := `conditions.pace = {on = "creature", rules = [{when = "order", do = "` + do + `"}]}`
		duelsWith(t, records, "pup nudge", "pup nudge dart", func(t *testing.T, d *duel) {
			d.startLasting(d.host, 1)
			for i, move := range []string{"nudge", "dart"} {
				d.turn("nudge", move)
				expect(t, do+" against "+move, d.firstMover(), first[i])
			}
		})
	}
}

const switchers = `moves.away = {power = 50, rules = [{when = "hit", do = "switch"}]}
	moves.shove = {power = 50, rules = [{when = "hit", whom = "foe", do = "switch"}]}
	conditions.mark.on = "creature"`

func TestASwitchPausesTheTurnAndHandsNothingOn(t *testing.T) {
	duelsWith(t, switchers, "pup away, hound away", "pup nudge", func(t *testing.T, d *duel) {
		d.host.stages[def] = 2
		d.startLasting(d.host, 1)
		d.turn("away", "nudge")
		d.expectHits(d.host)
		expect(t, "a switch and a pass", slices.Equal(slices.Concat(d.Options(0), d.Options(1)), []Choice{SwitchTo(1), Pass}), true)
		d.turn("switch 1", "pass")
		expect(t, "hits on the newcomer", len(d.hits(d.host)), 1)
		expect(t, "handed on", d.host.stages[def] != 0 || d.under(d.host, "mark"), false)
	})
}

func TestAFoeThatIsSentAwayLosesItsTurn(t *testing.T) {
	duelsWith(t, switchers, "pup shove away", "pup nudge, hound nudge", func(t *testing.T, d *duel) {
		d.turn("shove", "nudge")
		d.turn("pass", "switch 1")
		expect(t, "HP lost", lost(d.host), 0)
		d.turn("away", "nudge")
		expect(t, "a pause with nobody to send in", d.Replacing(), false)
	})
}

func TestASwitchAfterAKnockOutGoesWithTheReplacement(t *testing.T) {
	duelsWith(t, switchers, "pup away, hound away", "pup nudge, loaf nudge", func(t *testing.T, d *duel) {
		d.away.hp = 1
		d.turn("away", "nudge")
		d.expectSaid("battle.faint")
		d.turn("switch 1", "switch 1")
		d.away.hp = 1
		d.turn("away", "nudge")
		expect(t, "result", d.Result(), Side0Wins)
	})
}

func TestAKnockOutAtTheEndOfATurnEndsItOnce(t *testing.T) {
	records := `conditions.smog = {on = "field", turns = 3, rules = [{when = "turn_end", do = "hurt 10%"}]}`
	duelsWith(t, records, "pup nothing", "pup nothing, hound nothing", func(t *testing.T, d *duel) {
		d.startLasting(d.host, 1)
		d.away.hp = 1
		d.turn("nothing", "nothing")
		d.turn("pass", "switch 1")
		expect(t, "HP lost", [2]int{lost(d.host), lost(d.away)}, [2]int{90, 0})
		expect(t, "the field", d.View().Field[0], Condition{Key: "condition.smog", Count: 2})
	})
}

func TestAMoveOfRulesAloneFailsIfNoneWorks(t *testing.T) {
	records := `moves.sow.rules = [{when = "use", whom = "foe", do = "start thorns"}]
		moves.hex.rules = [{when = "use", whom = "foe", do = "inflict par"}]
		conditions.thorns.on = "side"`
	duelsWith(t, records, "pup sow hex", "pup nothing", func(t *testing.T, d *duel) {
		d.away.decoy = 50
		d.turn("sow", "nothing")
		expect(t, "a decoy shields its side", d.said("battle.fail"), false)
		for slot, move := range []string{"sow", "hex"} {
			expect(t, "the hint for "+move, d.View().Sides[0].Party[0].Moves[slot].Effectiveness, 0)
			d.turn(move, "nothing")
			d.expectSaid("battle.fail")
		}
	})
}

func TestAnItemIsNeitherShownNorUsedUpUntilItWorks(t *testing.T) {
	d := duelWith(t, 2, `items.bead.rules = [{when = "struck", do = "stage atk +2, use_up"}]`, "pup nudge", "pup nothing @bead")
	d.away.stages[atk] = maxStage
	d.turn("nudge", "nothing")
	expect(t, "kept and hidden", d.away.item != 0 && d.shown[1].items == 0 && !d.said("battle.item.used"), true)
	d.away.stages[atk] = 0
	d.turn("nudge", "nothing")
	d.expectSaid("battle.item.used")
	d.turn("nudge", "nothing")
	expect(t, "used once", d.away.item == 0 && d.shown[1].items == 1 && d.away.stages[atk] == 2, true)
}

func TestClausesBanWhatMechanicsLeadTo(t *testing.T) {
	r := compiled(t, withRecords(t, 2, `moves.blur.rules = [{when = "use", do = "start haze"}]
		moves.doom.rules = [{when = "use", whom = "foe", do = "hurt 100%"}]
		items.veil.rules = [{when = "enter", do = "start haze"}]
		conditions.haze = {on = "creature", turns = 1, rules = [{when = "expire", do = "start haze, stage eva +1"}]}`))
	rule := Rule{EvasionClause: true, OneHitClause: true}
	expect(t, "by a condition", r.moveBan("blur", rule), "battle.team.evasion_move")
	expect(t, "an item", r.itemBan("veil", rule), "battle.team.evasion_item")
	expect(t, "all HP", r.moveBan("doom", rule), "battle.team.one_hit_move")
}

func TestAFaultyMechanicIsNamed(t *testing.T) {
	for rule, want := range map[string]string{
		`do = "cure"`:                                       `when: is needed: one of attack, hit, miss, order, use`,
		`when = "hits", do = "cure"`:                        `when: "hits" is not one of: attack, defend,`,
		`when = "enter", do = "cure"`:                       `when: "enter" never comes for this record`,
		`when = "hit"`:                                      `do: is needed`,
		`when = "hit", do = "cure,"`:                        `do: "" is not one of`,
		`when = "hit", do = "cure psn"`:                     `do: "cure psn" should read like "cure"`,
		`when = "hit", do = "hurt 5"`:                       `do: "hurt 5" should read like "hurt 25%" or "hurt 50% of hit"`,
		`when = "hit", do = "hurt 101%"`:                    `do: 101 is not from 1 to 100`,
		`when = "use", do = "heal 5% of hit"`:               `do: "of hit" is not for "use"`,
		`when = "hit", do = "stage atk"`:                    `do: "stage atk" should read like "stage atk +1"`,
		`when = "hit", do = "stage hp +1"`:                  `do: "hp" is not one of`,
		`when = "hit", do = "start fog"`:                    `do: there is no condition "fog"`,
		`when = "hit", do = "power 200%"`:                   `do: "power" is not for "hit", but for: attack, defend`,
		`when = "hit", do = "use_up"`:                       `do: only an item can`,
		`when = "hit", do = "cure, cure, cure, cure, cure"`: `do: has 5 entries`,
		`when = "hit", if = "not", do = "cure"`:             `if: "" is not one of`,
		`when = "hit", if = "foe ill", do = "cure"`:         `if: "foe ill" is not one of`,
		`when = "hit", if = "foe type iron", do = "cure"`:   `if: there is no type "iron"`,
		`when = "use", if = "hit strong", do = "cure"`:      `if: "hit strong" is not for "use"`,
		`when = "hit", chance = 0, do = "cure"`:             `chance: 0 is not from 1 to 100`,
		`when = "attack", chance = 50, do = "power 200%"`:   `chance: nothing is left to chance`,
		`when = "attack", whom = "foe", do = "power 200%"`:  `whom: must be left out`,
		`when = "hit", whom = "target", do = "inflict psn"`: `whom: "target" is not one of: both, foe, self`,
	} {
		_, err := Compile(withRecords(t, 1, `moves.trick = {power = 9, rules = [{when = "hit", do = "cure"}, {`+rule+`}]}`))
		fault, ok := errors.AsType[*DatasetError](err)
		if !ok || !strings.HasPrefix(fault.Error(), "moves.trick: rules.2."+want) {
			t.Errorf("%s: got %v, want %s", rule, err, want)
		}
	}
}

func TestTheFingerprintCoversMechanicsButNotTheirSpelling(t *testing.T) {
	const records = `moves.trick = {power = 9, rules = [{when = "hit", if = "foe ailing", do = "heal 5%, start fog"}]}
		items.bead.rules = [{when = "struck", do = "confuse"}]
		conditions.fog = {on = "field", turns = 2, rules = [{when = "order", do = "speed 50%"}]}`
	fingerprint := func(old, with string) string {
		return compiled(t, withRecords(t, 2, strings.Replace(records, old, with, 1))).Fingerprint()
	}
	original := fingerprint("", "")
	for old, with := range map[string]string{
		`"hit"`: `"use"`, "foe": "self", "5%": "6%", `"confuse"`: `"confuse", chance = 9`, `"struck"`: `"struck", whom = "foe"`,
		"field": "side", "turns = 2": "turns = 3", "50%": "51%",
	} {
		expect(t, with, fingerprint(old, with) == original, false)
	}
	for old, with := range map[string]string{"5%, start": " 5%  ,start", `"struck"`: `"struck", whom = "self", chance = 100`} {
		expect(t, with, fingerprint(old, with), original)
	}
}
