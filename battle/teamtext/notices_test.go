package teamtext

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"linklings/battle"
)

// noticesOf lists a text's notices as "line key", without the keys' common start.
func noticesOf(teams []Team) string {
	var all []string
	for _, team := range teams {
		for _, n := range team.Notices {
			all = append(all, fmt.Sprint(n.Line, " ", strings.TrimPrefix(n.Key, "teamtext.")))
		}
	}
	slices.Sort(all)
	return strings.Join(all, ", ")
}

func TestDVsAreChosenToGiveWhatIsAsked(t *testing.T) {
	rules := compile(t, 2)
	for _, c := range []struct {
		text    string
		want    [4]int // attack, defence, speed, special
		notices string
	}{
		{"Newt (M)\nShiny: No\n- Nip [Plain]", [4]int{15, 15, 15, 15}, ""},
		{"Newt (F)\n- Nip", [4]int{7, 15, 15, 15}, "1 chose_dvs"},
		{"Newt\nGender: female\n- Nip", [4]int{7, 15, 15, 15}, "1 chose_dvs"},
		{"Newt\nShiny: Yes\n- Nip", [4]int{15, 10, 10, 15}, "1 chose_dvs"},
		{"Newt\n- Prism [Fire]", [4]int{14, 12, 15, 15}, "1 chose_dvs"},
		{"Newt\n- prism fire\nIVs: 0 Spe", [4]int{14, 12, 0, 15}, "1 chose_dvs"},
		{"Newt ♀★\n- Prism (Frost)", [4]int{5, 10, 10, 15}, "1 chose_dvs"},
		{"Newt (F)\nIVs: 0 Atk\n- Nip", [4]int{0, 15, 15, 15}, ""},
		{"Newt\nIVs: 0 HP\n- Nip", [4]int{14, 14, 14, 14}, "1 chose_dvs"},
		{"Newt\nIVs: 4 Atk\nDVs: 3 Spe\n- Nip", [4]int{2, 15, 3, 15}, ""},
		{"Newt (F)\nShiny: Yes\n- Prism [Fire]", [4]int{6, 12, 15, 15}, "1 chose_dvs, 2 not_shiny"},
		{"Newt (M)\nIVs: 0 Atk\n- Prism [Fire]", [4]int{0, 15, 15, 15}, "1 not_gender, 3 not_type"},
		{"Newt\nShiny: No\nDVs: 10 Def / 10 Spe / 9 Spc\n- Nip", [4]int{15, 10, 10, 9}, "2 is_shiny"},
		{"Newt\nIVs: 31 HP / 0 Atk\n- Nip", [4]int{0, 15, 15, 15}, "2 not_hp"},
		{"Newt (Ice) (F)\n- Nip [Fire]\n- Prism [Jam]", [4]int{15, 15, 15, 15}, "1 never_gender, 2 never_type, 3 never_type"},
	} {
		teams, err := Parse(c.text, rules, english())
		if err != nil {
			t.Fatalf("%q: %v", c.text, err)
		}
		if d := teams[0].Creatures[0].DVs; [4]int{d.Atk, d.Def, d.Spe, d.Spc} != c.want || noticesOf(teams) != c.notices {
			t.Errorf("%q: got %+v and %q, want %v and %q", c.text, d, noticesOf(teams), c.want, c.notices)
		}
	}
}

func TestWhatSomeDVsWouldGiveIsAlwaysGiven(t *testing.T) {
	rules := compile(t, 2)
	traits := func(c battle.Creature) string {
		prism, _ := rules.MoveFor(c, "prism")
		return fmt.Sprintf("Newt (%s)\nShiny: %v\n- Prism [%s]\nDVs: %d HP", rules.Gender(c), rules.Shiny(c), prism.Type, c.DVs.HP())
	}
	rapid.Check(t, func(t *rapid.T) {
		dv := rapid.OneOf(rapid.Just(10), rapid.IntRange(0, battle.MaxDV))
		model := battle.Creature{Species: "newt", DVs: battle.DVs{Atk: dv.Draw(t, "dv"), Def: dv.Draw(t, "dv"), Spe: dv.Draw(t, "dv"), Spc: dv.Draw(t, "dv")}}
		text := traits(model)
		if rapid.Bool().Draw(t, "fixed") {
			text += fmt.Sprintf(" / %d Def", model.DVs.Def)
		}
		teams, err := Parse(text, rules, english())
		if err != nil || traits(teams[0].Creatures[0]) != traits(model) || strings.Contains(noticesOf(teams), "not_") {
			t.Fatalf("%s\ngave %+v, %v", text, teams, err)
		}
	})
}

func TestWhateverIsLeftOutOrChangedIsTold(t *testing.T) {
	for _, c := range []struct {
		engine        int
		text, notices string
	}{
		{2, canonical, "12 untrained"},
		{2, "Newt\nEVs: 252 SpA / 4 SpD / 252 Spe\n- Nip", "2 larger, 2 untrained"},
		{2, "Newt\nEVs: 252 HP / 252 Atk / 7 Def\n- Nip", ""},
		{2, "Newt\nEVs: 252 HP / 252 Atk / 252 Spd\n- Nip", "2 spd"},
		{2, "Newt\nIVs: 30 SpA / 31 SpD\n- Nip", ""},
		{2, "Newt\nIVs: 0 SpA\n- Nip", "2 both_specials"},
		{2, "Ann: Bo (Newt)\n- Nip", "1 odd_nickname"},
		{2, "Newt\nPartner: pup\n- Nip\nNote: fast", "2 left_out, 4 left_out"},
		{2, "=== A ===\n=== [cup] " + strings.Repeat("B", 41) + " ===\nNewt\n- Nip\n=== C ===", "1 empty_team, 2 left_out, 2 title_cut, 5 empty_team"},
		{1, "Newt (F) @ pouch\nShiny: Yes\n- Nip", "1 lacks_genders, 1 lacks_items, 2 lacks_shinies"},
	} {
		if teams, err := Parse(c.text, compile(t, c.engine), english()); err != nil || noticesOf(teams) != c.notices {
			t.Errorf("%q: got %q, %v, want %q", c.text, noticesOf(teams), err, c.notices)
		}
	}
}
