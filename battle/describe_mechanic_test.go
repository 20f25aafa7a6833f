package battle

import (
	"fmt"
	"testing"
)

func TestMechanicsDescribeThemselves(t *testing.T) {
	r := compiled(t, withRecords(t, 2, `
		moves.sip = {power = 9, accuracy = 100, effect = "drain", rules = [{when = "hit", chance = 30, whom = "foe", do = "inflict psn"}]}
		moves.sow.rules = [{when = "use", whom = "foe", do = "start nettles"}]
		conditions.nettles = {on = "side", rules = [{when = "enter", if = "not self type gale", do = "hurt 10%"}]}
		conditions.slow = {on = "field", turns = 5, rules = [{when = "order", do = "slower_first"}]}
		items.bead.rules = [{when = "struck", if = "hit takes 25%", do = "stage atk +2, use_up"}]`))
	expect(t, "an attack", inEnglish(t, r.DescribeMove("sip", "")),
		"Heals the user by half of the damage dealt. After a hit, 3 times in 10: the foe is left poisoned.")
	expect(t, "a hazard", inEnglish(t, r.DescribeMove("sow", "")), "When used: the foe's side comes under nettles. "+
		"The nettles condition lasts until it is cleared. On coming in, if the creature is not of the gale type: the creature loses 10% of its max HP.")
	expect(t, "a field", inEnglish(t, r.DescribeCondition("condition.slow", "")),
		"The slow condition lasts 5 turns, counting the first. Each turn: the slower creature goes first.")
	expect(t, "an item", inEnglish(t, r.DescribeItem("bead")),
		"When the holder is hit, if the hit takes at least 25% of max HP: the holder gains 2 stages of Attack and the item is used up.")
}

// inEnglish fails on a missing line or argument.
func TestAnyMechanicIsWorded(t *testing.T) {
	for seed := range 40 {
		r := inventedWithMechanics(t, 1+seed%2, seed)
		var descriptions []Description
		for _, m := range r.data.Moves {
			descriptions = append(descriptions, r.DescribeMove(m.ID, r.DefaultRuleset()))
		}
		for _, held := range r.data.Items {
			descriptions = append(descriptions, r.DescribeItem(held.ID))
		}
		for _, c := range r.data.Conditions {
			said := r.DescribeCondition(lastingKey+c.ID, r.DefaultRuleset())
			expect(t, fmt.Sprint("sentences for ", c), len(said), 1+len(c.Rules))
			descriptions = append(descriptions, said)
		}
		for _, description := range descriptions {
			inEnglish(t, description)
		}
	}
}
