package battle

import (
	"maps"
	"reflect"
	"regexp"
	"slices"
	"strings"
	"sync"
	"testing"

	"github.com/BurntSushi/toml"
)

// descriptionLines holds the English of descriptions and of what they look up, by key.
var descriptionLines = sync.OnceValues(func() (map[string]string, error) {
	lines := map[string]string{}
	for _, file := range []string{"does", "battle", "handbook"} {
		var tree map[string]any
		if _, err := toml.DecodeFile("../assets/editions/common/text/en/"+file+".toml", &tree); err != nil {
			return nil, err
		}
		flattenLines(lines, "", tree)
	}
	return lines, nil
})

func flattenLines(lines map[string]string, prefix string, tree map[string]any) {
	for name, value := range tree {
		if branch, ok := value.(map[string]any); ok {
			flattenLines(lines, prefix+name+".", branch)
		} else {
			lines[prefix+name], _ = value.(string)
		}
	}
}

var pluralInLine = regexp.MustCompile(`\{(\w+), plural, one \{([^}]*)\} other \{([^}]*)\}\}`)

// chooseForms leaves, of each plural, the English form with a gap for its number.
func chooseForms(line string, args []string) string {
	return pluralInLine.ReplaceAllStringFunc(line, func(plural string) string {
		parts := pluralInLine.FindStringSubmatch(plural)
		name, form := parts[1], parts[3]
		for arg := range slices.Chunk(args, 2) {
			if arg[0] == name && arg[1] == "1" {
				form = parts[2]
			}
		}
		return strings.ReplaceAll(form, "#", "{"+name+"}")
	})
}

var gapInLine = regexp.MustCompile(`\{(?:([^:}]*):)?([^}]*)\}`)

// inEnglish words a description, and fails on a missing line or argument. Records go by their ids.
func inEnglish(t *testing.T, description Description) string {
	t.Helper()
	lines, err := descriptionLines()
	if err != nil {
		t.Fatal(err)
	}
	word := func(key string, args ...string) string {
		line, known := lines[key]
		if !known {
			t.Errorf("there is no line %s", key)
		}
		return gapInLine.ReplaceAllStringFunc(chooseForms(line, args), func(gap string) string {
			parts := gapInLine.FindStringSubmatch(gap)
			for arg := range slices.Chunk(args, 2) {
				if entry, ok := lines[parts[1]+"."+arg[1]]; ok && arg[0] == parts[2] {
					return entry
				} else if arg[0] == parts[2] {
					return arg[1]
				}
			}
			t.Errorf("%s is not given %s", key, gap)
			return gap
		})
	}
	var sentences []string
	for _, p := range description {
		sentences = append(sentences, p.Text(word))
	}
	return strings.Join(sentences, " ")
}

// everyParameter suits any effect, of a move or an item.
func everyParameter() Params {
	return Params{
		Amount: 7, Category: "physical", Chance: 64, Cures: []string{"slp"}, Divisor: 5, Min: 2, Max: 3, Percent: 15,
		Stages: Stages{Atk: 1}, Stat: "atk", Status: "psn", Statuses: []string{"brn"}, Table: [][]int{{20, 90}, {200, 30}},
		Target: "foe", Type: "ember", Types: slices.Repeat([]string{"stone"}, 16), Weather: "rain",
	}
}

func probeMove(effect string) Move {
	return Move{ID: "probe", Type: "basic", Power: 50, Accuracy: new(90), PP: 5, Effect: effect, EffectChance: 64, Params: everyParameter()}
}

func describedMove(t *testing.T, data Dataset, m Move) string {
	t.Helper()
	data.Moves = append(slices.Clip(data.Moves), m)
	return inEnglish(t, compiled(t, data).DescribeMove(m.ID, data.DefaultRuleset))
}

func describedItem(t *testing.T, data Dataset, held Item) string {
	t.Helper()
	data.Items = []Item{held}
	return inEnglish(t, compiled(t, data).DescribeItem(held.ID))
}

// sparseDataset compiles quickly, and has the moves and the item that flags refer to.
func sparseDataset(t *testing.T, engine int) Dataset {
	data := testDataset(t, engine)
	data.Moves = slices.DeleteFunc(data.Moves, func(m Move) bool { return !slices.Contains([]string{data.FallbackMove, "roll", "random_move"}, m.ID) })
	data.Species = []Species{{ID: "pup", Types: []string{"basic"}, Base: data.Species[0].Base}}
	data.Items = []Item{{ID: "rattle", Effect: "flinch", Params: Params{Chance: 26}}}
	return data
}

func TestEveryEffectHasWordsOfItsOwn(t *testing.T) {
	for engine := 1; engine <= 2; engine++ {
		data, said := sparseDataset(t, engine), map[string]string{}
		for name, effect := range moveEffects() {
			if engine == 1 && effect.flags&engine2Only != 0 {
				continue
			}
			text := describedMove(t, data, probeMove(name))
			if other, taken := said[text]; taken || text == "" {
				t.Errorf("engine %d says %q of both %s and %s", engine, text, name, other)
			}
			said[text] = name
		}
	}
	data, said := sparseDataset(t, 2), map[string]string{}
	for name := range itemEffects() {
		text := describedItem(t, data, Item{ID: "probe", Effect: name, Params: everyParameter()})
		if other, taken := said[text]; taken {
			t.Errorf("%q is said of both the items %q and %q", text, name, other)
		}
		said[text] = name
	}
}

func TestEveryFlagAndFieldOfAMoveIsWorded(t *testing.T) {
	changes := map[string]func(*Move){
		"priority": func(m *Move) { m.Priority = 1 }, "late": func(m *Move) { m.Priority = -1 },
		"high_crit": func(m *Move) { m.HighCrit = true }, "accuracy": func(m *Move) { m.Accuracy = nil },
		"effect_chance": func(m *Move) { m.EffectChance = 128 },
	}
	flags := moveFlagNames()
	for name := range flags {
		changes[name] = func(m *Move) { m.Flags = []string{name} }
	}
	for engine := 1; engine <= 2; engine++ {
		data := sparseDataset(t, engine)
		plain := describedMove(t, data, probeMove("damage_flinch"))
		for name, change := range changes {
			m := probeMove("damage_flinch")
			change(&m)
			ignored := engine == 1 && flags[name]&^engine1Flags != 0
			if same := describedMove(t, data, m) == plain; same != ignored {
				t.Errorf("engine %d: %s changes the words: %v", engine, name, !same)
			}
		}
	}
}

func TestEveryParameterIsWorded(t *testing.T) {
	// For each parameter: another value, and the effects of moves and of items that read it.
	readers := map[string]struct {
		value        any
		moves, items string
	}{
		"Amount": {90, "fixed_damage", "evade restore_hp restore_pp"}, "Category": {"special", "screen counter", ""},
		"Chance": {128, "", "go_first survive flinch"}, "Cures": {[]string{"confusion"}, "", "cure"},
		"Divisor": {3, "recoil", "regenerate"}, "Hide": {"air", "charge", ""}, "Inverse": {true, "friendship_power", ""},
		"Max": {4, "multi_hit", ""}, "Min": {1, "multi_hit", ""}, "NeedsSleep": {true, "drain", ""},
		"Percent": {40, "", "type_boost"}, "Species": {[]string{"pup"}, "", "species_crit regenerate"},
		"Stages": {Stages{Atk: 1, Eva: -2}, "stages damage_stages charge enrage", "berserk"}, "Stat": {"spa", "", "species_attack"},
		"Status": {"par", "status multi_hit", ""}, "Statuses": {[]string{"frz", "tox"}, "damage_status", ""},
		"Table": {[][]int{{10, 90}, {200, 30}}, "low_hp_power table_power gift", ""}, "Target": {"self", "stages damage_stages", ""},
		"Type": {"tide", "", "type_boost"}, "Types": {slices.Repeat([]string{"gale"}, 16), "dv_power", ""}, "Weather": {"sand", "weather", ""},
	}
	data := sparseDataset(t, 2)
	for _, field := range reflect.VisibleFields(reflect.TypeFor[Params]()) {
		reader, listed := readers[field.Name]
		if !listed {
			t.Fatalf("say which effects read %s", field.Name)
		}
		changed := everyParameter()
		reflect.ValueOf(&changed).Elem().FieldByName(field.Name).Set(reflect.ValueOf(reader.value))
		for effect := range strings.FieldsSeq(reader.moves) {
			other := probeMove(effect)
			other.Params = changed
			if describedMove(t, data, other) == describedMove(t, data, probeMove(effect)) {
				t.Errorf("the effect %s does not word %s", effect, field.Name)
			}
		}
		for effect := range strings.FieldsSeq(reader.items) {
			if describedItem(t, data, Item{ID: "probe", Effect: effect, Params: changed}) == describedItem(t, data, Item{ID: "probe", Effect: effect, Params: everyParameter()}) {
				t.Errorf("the item effect %s does not word %s", effect, field.Name)
			}
		}
	}
}

func TestEveryConditionThatABattleShowsIsListedAndWorded(t *testing.T) {
	lines, err := descriptionLines()
	if err != nil {
		t.Fatal(err)
	}
	listed := map[string]bool{}
	onBothEngines(t, func(t *testing.T, r *Rules) {
		clear(listed)
		for _, c := range r.Conditions() {
			listed[c.Key] = true
			if inEnglish(t, r.DescribeCondition(c.Key, "")) == "" {
				t.Errorf("%s has no words", c.Key)
			}
		}
		for seed := range 30 {
			b, _ := started(t, r, randomSetup(r, seed))
			for dice := seededChance(seed); b.Result() == Undecided && b.turn < 60; {
				stepped(t, b, randomChoices(b, &dice))
				for _, c := range keyed(nil, conditionKey, b.conditionsOf(&b.sides[0], false, false)) {
					if !listed[c.Key] {
						t.Fatalf("%s is not listed", c.Key)
					}
				}
			}
		}
	})
	for key := range maps.Keys(lines) { // engine 2 has them all
		isLabel := strings.HasPrefix(key, conditionKey) || strings.HasPrefix(key, "battle.tag.") || strings.HasPrefix(key, "battle.sky.")
		if isLabel && !listed[key] {
			t.Errorf("%s is not listed", key)
		}
	}
}

func TestOddsAreSimpleAndWithinA256th(t *testing.T) {
	for n, want := range map[int]string{26: "1 time in 10", 77: "3 times in 10", 20: "1 time in 13", 1: "1 time in 256", 255: "255 times in 256", 256: "every time"} {
		expect(t, "odds", inEnglish(t, Description{oddsOf(n, 256)}), want)
	}
	for n := 1; n < 256; n++ {
		expectOdds(t, inEnglish(t, Description{oddsOf(n, 256)}), "", n)
	}
}

func TestARulesetChangesTheWords(t *testing.T) {
	r := testRules(t, 1)
	says := func(ruleset string) string { return inEnglish(t, r.DescribeMove("recharge", ruleset)) }
	const usual, clean = "After a hit, the user must rest for a turn, unless the foe faints.", "After a hit, the user must rest for a turn."
	expect(t, "faithful", says("gen1_faithful"), usual)
	expect(t, "clean", says("modern_clean"), clean)
	expect(t, "not chosen", says(""), usual+" Under modern_clean rules: "+clean)
}

func TestALongListIsCutShort(t *testing.T) {
	text := inEnglish(t, Description{AllOf(Named("does.name.move", slices.Repeat([]string{"a"}, maxRecords)...))})
	expect(t, "list", text, strings.Repeat("a, ", 13)+"a and 4082 others")
}
