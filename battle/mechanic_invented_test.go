package battle

import (
	"fmt"
	"maps"
	"os"
	"slices"
	"strconv"
	"strings"
	"testing"
)

// A mechanicInventor draws from the whole vocabulary, so that a new word is tried without being listed here.
type mechanicInventor struct {
	*inventor
	vocabulary
	types, conditions []string
}

// addMechanics gives a dataset conditions, and most of its moves and items rules.
func (in *inventor) addMechanics(d *Dataset) {
	m := mechanicInventor{inventor: in, vocabulary: newVocabulary(), conditions: numbered("c", in.number(1, 14))}
	for _, t := range d.Types {
		m.types = append(m.types, t.ID)
	}
	for _, id := range m.conditions {
		c := LastingCondition{ID: id, On: in.one("creature", "side", "field"), Turns: in.number(0, 4)}
		c.Rules = m.mechanics(c.moments(), false)
		d.Conditions = append(d.Conditions, c)
	}
	effects := moveEffects()
	for i := range d.Moves {
		record := &d.Moves[i]
		if in.below(6) == 0 {
			record.Effect = "nothing"
		}
		record.Rules = m.mechanics(record.moments(effects[record.Effect].flags), false)
	}
	for i := range d.Items {
		d.Items[i].Rules = m.mechanics(itemMoments, true)
	}
}

func (m mechanicInventor) mechanics(moments moment, ofItem bool) (list []Mechanic) {
	for range m.number(0, 4) {
		record := Mechanic{When: m.one(strings.Split(m.named(moments), ", ")...)}
		when := m.moments[record.When]
		if when&reckonings == 0 {
			record.Whom, record.Chance = m.one("self", "foe", "both"), new(m.number(1, 100))
		}
		var tests, deeds []string
		for range m.below(3) * m.below(2) {
			tests = append(tests, m.one("", "not ")+inventedClause(m, m.tests, when))
		}
		for wanted := m.number(1, maxClauses); len(deeds) < wanted; {
			if clause := inventedClause(m, m.deeds, when); ofItem || clause != "use_up" {
				deeds = append(deeds, clause)
			}
		}
		record.If, record.Do = strings.Join(tests, ","), strings.Join(deeds, ",")
		list = append(list, record)
	}
	return list
}

func inventedClause[Kind testKind | deedKind](m mechanicInventor, words map[string]word[Kind], when moment) string {
	name := m.one(slices.DeleteFunc(slices.Sorted(maps.Keys(words)), func(name string) bool { return words[name].moments&when == 0 })...)
	step := func(most int) string { return fmt.Sprint(m.one("+", "-"), m.number(1, most)) }
	switch words[name].takes {
	case aShare:
		return fmt.Sprintf("%s %d%%", name, m.number(1, 100))
	case anAmount:
		name = fmt.Sprintf("%s %d%%", name, max(1, m.number(1, 100)/m.number(1, 8)))
		if when&(onHit|onStruck) != 0 {
			name += m.one("", " of hit")
		}
	case aScale:
		return fmt.Sprintf("%s %d%%", name, m.number(1, maxScale))
	case aStep:
		return name + " " + step(maxPriority)
	case aStage:
		return name + " " + m.one("atk", "def", "spe", "spc", "spa", "spd", "acc", "eva") + " " + step(maxStage)
	case aType:
		return name + " " + m.one(m.types...)
	case aStatus:
		return name + " " + m.one("slp", "psn", "brn", "frz", "par")
	case anInfliction:
		return name + " " + m.one("slp", "psn", "tox", "brn", "frz", "par")
	case aWeather:
		return name + " " + m.one("rain", "sun", "sand")
	case aLasting:
		return name + " " + m.one(m.conditions...)
	}
	return name
}

func inventedWithMechanics(t testing.TB, engine, seed int) *Rules {
	in := inventor{chance: scrambledChance(seed, 11), engine: engine}
	d := in.plainDataset()
	in.addMechanics(&d)
	return compiled(t, d)
}

// TestMechanicsLeakNothing is the test of hidden facts, on datasets that all have mechanics.
func TestMechanicsLeakNothing(t *testing.T) {
	datasets, _ := strconv.Atoi(os.Getenv("TWINS"))
	compared := 0
	for seed := range max(datasets, 24) {
		r := inventedWithMechanics(t, 1+min(1, seed%3), seed)
		for n, fact := range hiddenFacts() {
			if r.engine2 || !fact.engine2 {
				compared += newTwins(t, pairing{r, randomSetup(r, seed)}, fact, seed+n).play(Skilled)
			}
		}
	}
	if compared < 1000 {
		t.Errorf("only %d steps were compared", compared)
	}
}

func TestMechanicsAllocateNothing(t *testing.T) {
	var rules []*Rules
	for seed := range 20 {
		rules = append(rules, inventedWithMechanics(t, 1+seed%2, seed))
	}
	expect(t, "allocations", allocationsInPlay(t, rules, 60, func(b *Battle) { b.prospects(0) }), 0)
}

func TestABattleWithMechanicsIsReplayedAndReviewed(t *testing.T) {
	for seed := range 6 {
		r := inventedWithMechanics(t, 1+seed%2, seed)
		reviewer := reviewerOf(t, r, recorded(t, r, randomSetup(r, seed), 6, playing(Novice)))
		expect(t, "turns", len(finished(reviewer).Turns), int(reviewer.positions[len(reviewer.positions)-1].turn))
	}
}
