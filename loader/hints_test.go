package loader

import (
	"slices"
	"testing"

	"linklings/battle"
)

// sparringRules adds to an edition a species of each type that may know any
// move, and a move that does nothing.
func sparringRules(t *testing.T, edition string) *battle.Rules {
	content, err := Edition(edition)
	if err != nil {
		t.Fatal(err)
	}
	data := content.Rules.Dataset()
	data.Moves = append(slices.Clip(data.Moves), battle.Move{ID: "idle", Type: "plain", PP: 30, Effect: "nothing"})
	data.Species = slices.Clip(data.Species)
	for _, kind := range data.Types {
		dummy := data.Species[0]
		data.Species = append(data.Species, battle.Species{ID: "of_" + kind.ID, Types: []string{kind.ID}, Base: dummy.Base, GenderRatio: "even"})
	}
	rules, err := battle.Compile(data)
	if err != nil {
		t.Fatal(err)
	}
	return rules
}

// outcome plays a move against an idle foe until it hits or fails by more than
// bad luck, and gives the effectiveness of the hit: 0 for a failure, and 100 for
// a support move that works.
func outcome(t *testing.T, rules *battle.Rules, setup battle.Setup) (hint battle.MoveSheet, effectiveness int) {
	const unlucky = -1
	play := func() int {
		b, _, err := rules.NewBattle(setup)
		if err != nil {
			t.Fatal(err)
		}
		hint = b.View().Sides[0].Party[0].Moves[0]
		for turn := range 4 { // some moves take turns to land
			events, err := b.Step([2]battle.Choice{b.Options(0)[0], b.Options(1)[0]})
			if err != nil {
				t.Fatal(err)
			}
			for _, e := range events {
				switch {
				case e.Kind == battle.EventHit && e.Side == 1:
					return e.Effectiveness
				case e.Kind == battle.EventMiss && e.Line == "battle.miss.wide":
					return unlucky
				case turn > 0 && e.Line == "battle.fail": // made again while the first is on its way
				case e.Kind == battle.EventMiss && e.Side == 0:
					return 0
				}
			}
			if !hint.Attack {
				return 100
			}
		}
		return unlucky
	}
	for setup.Seed = 1; setup.Seed < 1<<20; setup.Seed += 9973 {
		if effectiveness = play(); effectiveness > 0 {
			return hint, effectiveness
		} else if record, _ := rules.Move(hint.ID); effectiveness == 0 && record.Effect != "gift" { // which may try to heal
			break
		}
	}
	return hint, 0
}

func TestTheHintForEveryMoveAgainstEveryTypeIsWhatThenHappens(t *testing.T) {
	// An idle foe gives these nothing to work on, and a real one may.
	answers := []string{
		"counter", "bide", "heal", "rest", "weather_heal", "protect", "endure", "force_switch", "disable", "copy_move",
		"repeat_move", "random_move", "sleep_move", "encore", "drain_pp", "resist_type", "copy_stages",
	}
	for _, edition := range []string{"dawn", "dusk"} {
		rules, hints := sparringRules(t, edition), map[int]int{}
		data := rules.Dataset()
		for _, ruleset := range data.Rulesets {
			for _, move := range data.Moves {
				if move.ID == data.FallbackMove { // no creature can know it
					continue
				}
				for n, kind := range data.Types {
					user, _ := rules.NewCreature("of_plain", 50, battle.DVs{Atk: n % 16, Def: n / 4, Spe: 9})
					foe, _ := rules.NewCreature("of_"+kind.ID, 50, battle.DVs{Atk: 15, Spe: 9})
					user.Moves, foe.Moves = []battle.KnownMove{{ID: move.ID}}, []battle.KnownMove{{ID: "idle"}}
					hint, got := outcome(t, rules, battle.Setup{Ruleset: ruleset.ID, Teams: [2][]battle.Creature{{user}, {foe}}})
					isAnswer := slices.Contains(answers, move.Effect) || move.ID == "tea_break"
					if hint.Effectiveness != got && (hint.Effectiveness == 0 || !isAnswer) {
						t.Errorf("%s: %s against %s is hinted at %d%%, and does %d%%", ruleset.ID, move.ID, kind.ID, hint.Effectiveness, got)
					}
					scaled := slices.ContainsFunc(move.Rules, func(rule battle.Mechanic) bool { return rule.When == "attack" }) // as only a battle can tell
					if made, _ := rules.MoveFor(user, move.ID); made.Type != hint.Type || made.Power != hint.Power && !scaled {
						t.Errorf("%s is %s %d in menus, and %s %d in battle", move.ID, made.Type, made.Power, hint.Type, hint.Power)
					}
					if strong := rules.StrongAgainst(user, move.ID, kind.ID); strong != (hint.Effectiveness > 100) && hint.Effectiveness != 0 {
						t.Errorf("the builder has %s against %s as strong: %v", move.ID, kind.ID, strong)
					}
					hints[got]++
				}
			}
		}
		t.Log(edition, hints)
		if len(hints) < 4 {
			t.Errorf("%s: only saw %v", edition, hints)
		}
	}
}
