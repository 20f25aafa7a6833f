package battle

import (
	"encoding/json"
	"errors"
	"reflect"
	"slices"
	"strings"
	"testing"
)

func TestARefusalNamesWhatIsBanned(t *testing.T) {
	d := testDataset(t, 2)
	d.Items = append(d.Items, Item{ID: "haze_dust", Effect: "evade", Params: Params{Amount: 20}})
	d.Species[0].Learnset, d.Species[0].Teachable = nil, nil // so that it may know any move
	r, species := compiled(t, d), d.Species[0].ID
	moveThat := func(is func(Move) bool) string { return d.Moves[slices.IndexFunc(d.Moves, is)].ID }
	dodge := moveThat(func(m Move) bool { return m.Params.Stages.Eva > 0 })
	fell := moveThat(func(m Move) bool { return m.Effect == "one_hit_ko" })
	for _, c := range []struct {
		rule             Rule
		move, key, value string
	}{
		{Rule{BannedSpecies: Ban(species)}, fell, "banned_species", ""},
		{Rule{BannedMoves: Ban("other", fell)}, fell, "banned_move", fell},
		{Rule{BannedItems: Ban("haze_dust")}, fell, "banned_item", "haze_dust"},
		{Rule{OneHitClause: true}, fell, "one_hit_move", fell},
		{Rule{EvasionClause: true}, dodge, "evasion_move", dodge},
		{Rule{EvasionClause: true}, fell, "evasion_item", "haze_dust"},
	} {
		team := []Creature{r.trained(RentalMember{Species: species, Moves: []string{c.move}, Item: "haze_dust"})}
		expect(t, "with no bans", r.CheckTeam(team, Rule{}), nil)
		refusal, refused := errors.AsType[*TeamError](r.CheckTeam(team, c.rule))
		if !refused {
			t.Fatalf("%+v admits the team", c.rule)
		}
		key, args := refusal.Message()
		expect(t, "the refusal", key+" "+strings.Join(args, " "), "battle.team."+c.key+" species "+species+" value "+c.value)
		expect(t, "once adapted", r.CheckTeam(r.Adapt(team, c.rule), c.rule), nil)
	}
}

func TestAnAdaptedTeamKeepsTheRuleAndALegalOneIsUnchanged(t *testing.T) {
	onBothEngines(t, func(t *testing.T, r *Rules) {
		for seed := range 40 {
			team := r.RandomTeam(seed, 3, 50)
			expect(t, "a legal team is unchanged", reflect.DeepEqual(r.Adapt(team, Rule{}), team), true)
			rule := Rule{
				PartySize: seed % 5, MaxLevel: 30 + seed, UniqueSpecies: true, EvasionClause: true, OneHitClause: true,
				BannedSpecies: Ban(team[0].Species), BannedMoves: Ban(team[1].Moves[0].ID), BannedItems: Ban(team[2].Item),
			}
			expect(t, "the refusal", r.CheckTeam(r.Adapt(team, rule), rule), nil)
			expect(t, "the original is unchanged", reflect.DeepEqual(team, r.RandomTeam(seed, 3, 50)), true)
		}
	})
}

func TestBansAreListsInJSONAndAbsentWhenEmpty(t *testing.T) {
	doc, _ := json.Marshal(Rule{ForceLevel: 50})
	expect(t, "a rule with no bans", string(doc), `{"forceLevel":50}`)
	var rule Rule
	expect(t, "reading", json.Unmarshal([]byte(`{"bannedMoves":["b","a","b"]}`), &rule), nil)
	doc, _ = json.Marshal(rule)
	expect(t, "a rule with bans", string(doc), `{"bannedMoves":["a","b"]}`)
	for _, bad := range []string{`"a"`, `[""]`, `["a b"]`, `[1]`, `[` + strings.Repeat(`"a",`, MaxBans) + `"a"]`} {
		if json.Unmarshal([]byte(bad), new(BanList)) == nil {
			t.Errorf("%s is read", bad)
		}
	}
}
