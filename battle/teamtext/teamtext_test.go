package teamtext

import (
	"errors"
	"reflect"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"linklings/battle"
)

type words map[string]string

func (w words) Text(key string, _ ...string) string {
	if text, ok := w[key]; ok {
		return text
	}
	return key
}

func english() words {
	return words{
		"species.pup": "Émber Pup", "species.newt": "Newt", "species.newt_ice": "Newt (Ice)",
		"move.nip": "Nip", "move.hot_hoop": "Hot Hoop", "move.dive": "Dive", "item.pouch": "Snack Pouch",
	}
}

func compile(t testing.TB, engine int) *battle.Rules {
	base := battle.Stats{HP: 50, Atk: 50, Def: 50, Spe: 50, Spc: 50}
	data := battle.Dataset{
		Engine: engine, FallbackMove: "nip", Types: []battle.Type{{ID: "plain", Category: "physical"}},
		Items: []battle.Item{{ID: "pouch", Effect: "regenerate", Params: battle.Params{Divisor: 16}}},
		Species: []battle.Species{
			{ID: "pup", Types: []string{"plain"}, Base: base, GenderRatio: "even", Learnset: []battle.LevelMove{{Level: 1, Move: "nip"}, {Level: 30, Move: "hot_hoop"}}},
			{ID: "newt", Types: []string{"plain"}, Base: base, GenderRatio: "even"},
			{ID: "newt_ice", Types: []string{"plain"}, Base: base, GenderRatio: "male"},
		},
	}
	for _, id := range []string{"nip", "hot_hoop", "dive", "roll", "spin"} {
		data.Moves = append(data.Moves, battle.Move{ID: id, Type: "plain", Power: 40, PP: 20})
	}
	if engine == 2 {
		data.Types = append(data.Types, battle.Type{ID: "fire", Category: "special"}, battle.Type{ID: "frost", Category: "special"})
		types := slices.Repeat([]string{"plain"}, 16)
		types[8], types[6] = "fire", "frost" // only the second can be shiny
		data.Moves = append(data.Moves, battle.Move{ID: "prism", Type: "plain", PP: 20, Effect: "dv_power", Params: battle.Params{Types: types}})
	}
	rules, err := battle.Compile(data)
	if err != nil {
		t.Fatal(err)
	}
	return rules
}

const canonical = `=== Hot and cold ===

Biscuit (Émber Pup) @ Snack Pouch
Level: 50
IVs: 28 Atk / 2 SpA / 2 SpD
- Nip
- Hot Hoop

Newt (Ice)
Level: 100
Happiness: 0
EVs: 252 HP / 16 Spe
- Dive
`

func TestParseGivesTheCreaturesThatTheTextDescribes(t *testing.T) {
	teams, err := Parse(canonical, compile(t, 2), english())
	if err != nil {
		t.Fatal(err)
	}
	pup, newt := teams[0].Creatures[0], teams[0].Creatures[1]
	if pup.Species != "pup" || pup.Nickname != "Biscuit" || pup.Item != "pouch" || pup.Level != 50 || !pup.Built ||
		pup.DVs != (battle.DVs{Atk: 14, Def: 15, Spe: 15, Spc: 1}) || pup.StatExp.Spc != battle.MaxStatExp ||
		!slices.Equal(pup.Moves, []battle.KnownMove{{ID: "nip", PP: 20}, {ID: "hot_hoop", PP: 20}}) {
		t.Errorf("the first is %+v", pup)
	}
	if newt.Species != "newt_ice" || newt.Nickname != "" || newt.Friendship != 0 || newt.StatExp != (battle.StatExp{HP: 65535, Spe: 256}) {
		t.Errorf("the second is %+v", newt)
	}
}

func TestTextAsPeoplePasteItGivesTheSameTeam(t *testing.T) {
	rules, spanish := compile(t, 2), words{"move.nip": "Mordisquito"}
	swap := func(pairs ...string) string { return strings.NewReplacer(pairs...).Replace(canonical) }
	for name, text := range map[string]string{
		"as written":           canonical,
		"CRLF":                 swap("\n", "\r\n"),
		"CR":                   swap("\n", "\r"),
		"mark":                 "\ufeff" + canonical,
		"trailing spaces":      swap("\n", "  \n"),
		"double spaced":        swap("\n", "\n\n"),
		"no blank lines":       strings.TrimSpace(swap("\n\n", "\n")),
		"indented":             swap("\n", "\n\t "),
		"quoted":               "> " + swap("\n", "\n> "),
		"fenced":               "```text\n" + canonical + "```",
		"web spaces":           swap(" ", "\u00a0", "Nip", "N\u200bip"),
		"bullets":              swap("- Nip", "• Nip", "- Hot", "–Hot", "- Dive", "Dive"),
		"letter case":          swap("Émber Pup", "EMBER PUP", "Hot Hoop", "hot hoop", "Level", "LEVEL", "IVs", "ivs", "Atk", "ATK"),
		"ids":                  swap("Émber Pup", "pup", "Hot Hoop", "hot_hoop", "Snack Pouch", "pouch"),
		"split accent":         swap("É", "E\u0301"),
		"another language":     swap("Nip", "Mordisquito"),
		"tagged title":         swap("=== Hot", "=== [cup] Hot"),
		"gender":               swap(") @", ") (M) @", "(Ice)", "(Ice) ♂"),
		"larger special":       swap("2 SpA / 2 SpD", "2 SpA / 0 SpD"),
		"stamped once":         "[10:31, 30/12/2026] Ann: " + swap("Biscuit", "[10:32, 30/12/2026] Ann Lee: Biscuit", "Newt", "[10:33] Ann: Newt"),
		"chat export":          "30/12/26, 10:31\u202fPM - Ann: " + swap("\n", "\n30/12/26, 10:31 - Ann: "),
		"stamps alone":         "[10:31] " + swap("\n", "\n[10:31:07] "),
		"senders":              "Eve: " + swap("\n\n", "\nEve: ", "\n- Dive\n", "\nEve: - Dive", "\n", "\nEve: "),
		"sender, then a label": swap("Newt (Ice)", "Ann: Newt (Ice)\nMood: calm"),
		"one sender":           swap("Newt", "Ann: Newt"),
		"relay chat":           "<Ann> " + strings.TrimSuffix(swap("\n\n", "\n<Ann> ", "\n", "\n<Ann> "), "<Ann> "),
		"message headers":      "On Monday, Ann wrote:\n" + swap("Newt", "Ann — Today at 10:31 AM\nAnn, [30.12.2026 10:31]\nNewt"),
		"quoted twice":         ">>" + swap("\n", "\n> >", "- ", "• "),
		"tight fences":         swap("Biscuit", "```Biscuit", "Hoop", "Hoop```", "Newt", "```Newt", "Dive", "Dive``` (edited)"),
		"markdown":             swap("Biscuit", "**Biscuit**", "Level:", "**Level:**", "Newt (Ice)", "## Newt (Ice)", "- Nip", "\\- Nip\\", "Dive", "*Dive*"),
		"BBCode":               "[quote=Ann][code]" + swap("Biscuit", "[B]Biscuit[/B]", "- Nip", "[*]Nip") + "[/code][/quote]",
		"HTML":                 "<p>" + swap("\n", "<br />", " @", "&nbsp;@", "É", "&Eacute;") + "</p>",
		"links":                swap("Newt (Ice)", "[Newt (Ice)](https://example.org/newt)", "Biscuit", "[url=https://example.org]Biscuit[/url]", "Dive", `<a href="dive">Dive</a>`),
		"pictures":             swap("Biscuit", ":pup: Biscuit", "Newt (Ice)", ":newt:\n[IMG]https://example.org/newt.png[/IMG]Newt (Ice)"),
		"emphasised starts":    swap("Biscuit (Émber Pup)", "*Biscuit (Émber Pup)*", "Level:", "*Level:*", "IVs:", "__IVs:__"),
		"wrapped heading":      swap(" @", "\n@"),
		"logged":               "2026-12-30T10:31:02Z ann: " + swap("\n", "\n2026-12-30T10:31:02Z ann: "),
		"nature explained":     swap("- Nip", "Timid Nature (+Spe, -Atk)\n- Nip"),
		"numbered":             swap("Biscuit", "1. Biscuit", "Newt", "2) Newt", "- Nip", "1. Nip", "- Hot", "2. Hot"),
		"all bulleted":         swap("Newt", "• Newt", "Level", "◦ Level", "- Dive", "+ Dive"),
		"wide marks":           swap(":", "：", "@", "＠", "(", "（", ")", "）"),
		"paragraph marks":      swap("\n", "\u2028"),
		"labels":               swap("Level: 50", "Lv. 50", "- Nip\n- Hot", "Moves: Nip, Hot", " @ Snack", "\nHeld item: Snack"),
		"older stat names":     swap("252 HP / 16 Spe", "252 HP / 0 SDef / 16 Spd"),
		"coloured":             swap("Level", "\x1b[1;32mLevel", "50", "50\x1b[0m"),
		"struck out":           swap("- Dive", "- ~~Nip~~\n- Dive"),
		"commented out":        swap("Newt (Ice)", "# Newt\n# - Nip\nNewt (Ice)"),
		"no item":              swap("(Ice)", "(Ice) @ No Item"),
		"usual level":          swap("Level: 100\n", ""),
		"odd IVs":              swap("28 Atk / 2 SpA / 2 SpD", "7 HP / 29 Atk / 31 Def / 3 SpA"),
		"DVs":                  swap("IVs: 28 Atk / 2 SpA / 2 SpD", "DVs: 14 Atk, 1 Spc"),
		"typed move":           swap("Dive", "Dive [Ice]"),
		"comments":             swap("- Nip", "# lead\n// fast\n-----\n- Nip"),
		"other mechanics":      swap("- Nip", "Ability: None\nShiny: No\nTera Type: Fire\nDynamax Level: 3\nJolly Nature\n- Nip"),
	} {
		teams, err := Parse(text, rules, english(), spanish)
		if err != nil || len(teams) != 1 {
			t.Errorf("%s: %d teams, %v", name, len(teams), err)
		} else if got := Format(teams[0], rules, english()); got != canonical {
			t.Errorf("%s:\n%s", name, got)
		}
	}
}

func TestANicknameThatLooksLikeChatIsKept(t *testing.T) {
	for _, name := range []string{"10:30", ":D", ":o:", "*Star*", "_x_"} {
		teams, err := Parse(name+" (Newt)\n- Nip", compile(t, 2), english())
		if err != nil || teams[0].Creatures[0].Nickname != name {
			t.Errorf("%s: got %+v, %v", name, teams, err)
		}
	}
}

func TestAFaultNamesItsLineAndCause(t *testing.T) {
	for _, c := range []struct {
		text string
		line int
		says string
	}{
		{"Griffin\n- Nip", 1, "no_species name Griffin"},
		{"Bob (Nwet)\n- Nip", 1, "misspelt name Nwet guess Newt"},
		{"Newt\r\n\r\n- Hot Hop", 3, "guess Hot Hoop"},
		{"Newt\n- Nip / Dive", 2, "no_move"},
		{"Newt @ Sword\n- Nip", 1, "no_item"},
		{"Newt: lead\n- Nip", 1, "no_colon"},
		{"Newt\nLevle: 5\n- Nip", 2, "guess Level"},
		{"Newt\nLevel: 101\n- Nip", 2, "bad_number"},
		{"Newt\nLevel: 5\n- Nip\nLevel: 6", 4, "twice"},
		{"Newt\nIVs: 32 Atk", 2, "bad_number"},
		{"Newt\nEVs: 252 Luck", 2, "bad_stat"},
		{"Newt\nEVs: 252 Atk / 4 Atk", 2, "two_values"},
		{"Newt\nIVs: 20 Atk\nDVs: 3 Atk", 3, "two_values"},
		{"Newt\nShiny: Maybe", 2, "either"},
		{"Newt @ pouch\nItem: pouch", 2, "twice"},
		{"Newt (F)\nGender: M", 2, "twice"},
		{"Newt\n- Nip [Plain] / Dive", 2, "no_move"},
		{"Newt\nHot Hop", 2, "guess Hot Hoop"},
		{"[10:31] Ann: Nwet\n- Nip", 1, "guess Newt"},
		{"Ann: Griffin\n- Nip", 1, "no_species name Griffin"},
		{"Newt\n- Nip\n\nAnn: Nwet\n- Dive", 4, "guess Newt"},
		{"Newt\n- Nip\n- Dive\n- roll\n- spin\nAnn: Griffin\n- Nip", 6, "no_species name Griffin"},
		{"Newt Level: 5 - Nip", 1, "run_together"},
		{"Newt @ pouch Ability: None - Nip", 1, "run_together"},
		{"Newt\nAbility: None EVs: 4 HP\n- Nip", 2, "run_together"},
		{"Newt\nJolly Nature - Dive\n- Nip", 2, "run_together"},
		{"Newt\n- Nip - Hot Hoop", 2, "run_together"},
		{"- Nip", 1, "no_heading"},
		{"Newt\n- Nip\n- Dive\n- roll\n- spin\n- Hot Hoop", 6, "too_many_moves"},
		{strings.Repeat("Newt\n- Nip\n", 7), 13, "too_many"},
		{"Newt\n- Nip\n\npup\nLevel: 29\n- Hot Hoop\n- Nip", 6, "cannot learn hot_hoop"},
		{"Newt\n- Nip\n- nip", 3, "repeated move"},
		{"Newt\n- Nip\nNewt", 3, "move count"},
		{"Newt\n- Nip\n\xc9mber Pup", 3, "encoding"},
	} {
		_, err := Parse(c.text, compile(t, 2), english())
		if fault, ok := errors.AsType[*Error](err); !ok || fault.Line != c.line || !strings.Contains(err.Error(), c.says) {
			t.Errorf("%q: got %v, want line %d: %s", c.text, err, c.line, c.says)
		}
	}
}

func TestTextWithoutATeamOrWithoutEndIsRefused(t *testing.T) {
	for text, want := range map[string]string{"\n=== None ===\n": "empty", strings.Repeat("\n", maxSize+1): "too_long"} {
		if _, err := Parse(text, compile(t, 1), english()); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %s", err, want)
		}
	}
}

func TestTitlesPartTeamsAndEngineOneSkipsItems(t *testing.T) {
	teams, err := Parse("Newt @ Sword\nAbility: None\n- Nip\n=== B ===\npup\n- Nip", compile(t, 1), english())
	if err != nil || len(teams) != 2 || teams[1].Name != "B" || !slices.Equal(teams[0].Skipped, []int{2}) || teams[0].Notices[0].Key != "teamtext.lacks_items" {
		t.Errorf("got %+v, %v", teams, err)
	}
}

func TestFormatThenParseKeepsNamesMovesAndStats(t *testing.T) {
	rules := compile(t, 2)
	rapid.Check(t, func(t *rapid.T) {
		dv, exp := rapid.IntRange(0, battle.MaxDV), rapid.IntRange(0, battle.MaxStatExp)
		c := battle.Creature{
			Species:  rapid.SampledFrom([]string{"pup", "newt", "newt_ice"}).Draw(t, "species"),
			Nickname: rapid.SampledFrom([]string{"", "- x", "# 1", "a @ b", "(M)", "x (Newt)", "Level: 3", "=== é", "Newt", "> x", ":)"}).Draw(t, "nickname"),
			Item:     rapid.SampledFrom([]string{"", "pouch"}).Draw(t, "item"),
			Level:    rapid.IntRange(1, 100).Draw(t, "level"), Friendship: rapid.IntRange(0, 255).Draw(t, "friendship"),
			DVs:     battle.DVs{Atk: dv.Draw(t, "dv"), Def: dv.Draw(t, "dv"), Spe: dv.Draw(t, "dv"), Spc: dv.Draw(t, "dv")},
			StatExp: battle.StatExp{HP: exp.Draw(t, "exp"), Atk: exp.Draw(t, "exp"), Spc: exp.Draw(t, "exp")},
			Moves:   []battle.KnownMove{{ID: "nip", PP: 20}}, Built: true,
		}
		name := rapid.SampledFrom([]string{"", "Rain", "[1] Rain", "Rain (Newt)"}).Draw(t, "name")
		text := Format(Team{Name: name, Creatures: []battle.Creature{c}}, rules, english())
		teams, err := Parse(text, rules, english())
		if err != nil {
			t.Fatalf("%s\n%v", text, err)
		}
		got := teams[0].Creatures[0]
		sameStats := rules.Stats(got) == rules.Stats(c)
		got.StatExp, got.HP, got.Exp = c.StatExp, 0, 0
		if !sameStats || !reflect.DeepEqual(got, c) || teams[0].Name != name {
			t.Fatalf("%s\ngave %+v", text, teams[0])
		}
	})
}

func FuzzParse(f *testing.F) {
	rules := compile(f, 2)
	f.Add(canonical)
	f.Fuzz(func(t *testing.T, text string) {
		teams, _ := Parse(text, rules, english())
		for _, team := range teams {
			if _, err := Parse(Format(team, rules, english()), rules, english()); err != nil {
				t.Fatalf("its canonical form is refused: %v", err)
			}
		}
	})
}
