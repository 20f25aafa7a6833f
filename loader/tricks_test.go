package loader

import (
	"errors"
	"slices"
	"strings"
	"testing"

	"linklings/battle"
	"linklings/mods"
)

// A bout is a battle under the example mod new-tricks, played by name.
type bout struct {
	battle.Battle
	t     *testing.T
	rules *battle.Rules
	last  []battle.Event
}

func onBothEditionsWithTricks(t *testing.T, test func(t *testing.T, c *Content)) {
	dir := t.TempDir()
	if err := (mods.Library{Dir: dir}).Install(must(mods.Open(mods.Split(examplesFolder + "/new-tricks")))); err != nil {
		t.Fatal(err)
	}
	for _, edition := range []string{"dawn", "dusk"} {
		t.Run(edition, func(t *testing.T) {
			c := must(Normal(dir, edition, Choices{}))
			if loadedIDs(c) != "new-tricks" {
				t.Fatal(failures(c))
			}
			test(t, c)
		})
	}
}

// newBout takes each party as "species move move @item, species move".
func newBout(t *testing.T, rules *battle.Rules, seed int, parties ...string) *bout {
	t.Helper()
	setup := battle.Setup{Seed: seed}
	for side, party := range parties {
		var rental battle.Rental
		for member := range strings.SplitSeq(party, ",") {
			member, item, _ := strings.Cut(member, " @")
			words := strings.Fields(member)
			rental.Members = append(rental.Members, battle.RentalMember{Species: words[0], Moves: words[1:], Item: item})
		}
		setup.Teams[side] = must(rules.Rent(rental))
	}
	b, _, err := rules.NewBattle(setup)
	if err != nil {
		t.Fatal(err)
	}
	return &bout{Battle: b, t: t, rules: rules}
}

func (b *bout) active(side int) battle.Sheet {
	half := b.View().Sides[side]
	return half.Party[half.Active]
}

// turn takes each choice as a move's id, or as battle.Choice spells it.
func (b *bout) turn(texts ...string) {
	var choices [2]battle.Choice
	for side, text := range texts {
		choices[side] = battle.UseMove(slices.IndexFunc(b.active(side).Moves, func(m battle.MoveSheet) bool { return m.ID == text }))
		_ = choices[side].UnmarshalText([]byte(text)) // which leaves a move's as it is
	}
	b.last = must(b.Step(choices))
}

func (b *bout) first(kind battle.EventKind) battle.Event {
	if i := slices.IndexFunc(b.last, func(e battle.Event) bool { return e.Kind == kind }); i >= 0 {
		return b.last[i]
	}
	return battle.Event{}
}

func (b *bout) expect(what string, ok bool) {
	b.t.Helper()
	if !ok {
		b.t.Errorf("%s: not so after %+v", what, b.last)
	}
}

func TestNewTricksDoesWhatItSays(t *testing.T) {
	onBothEditionsWithTricks(t, func(t *testing.T, c *Content) {
		poisonings := 0
		for seed := range 100 {
			b := newBout(t, c.Rules, 7919*seed, "ringmorel sour_sip", "skeinmunk salt_rub")
			b.turn("sour_sip", "salt_rub")
			b.expect("a sip drains", b.first(battle.EventHeal).Amount > 0 || b.first(battle.EventMiss).Kind != "")
			if b.active(1).Status == battle.Poisoned {
				poisonings++
			}
		}
		if poisonings < 20 || poisonings > 40 {
			t.Errorf("%d sips in 100 poisoned", poisonings)
		}

		b := newBout(t, c.Rules, 1, "croaquoit sow_nettles salt_rub", "thundrel tag_out clean_sweep, skeinmunk tag_out whet, maelodon deep_calm")
		b.turn("sow_nettles", "clean_sweep")
		b.expect("plain power", b.active(0).Moves[1].Power == 65)
		b.turn("sow_nettles", "tag_out")
		b.expect("the user must leave", slices.Equal(b.Options(0), []battle.Choice{battle.Pass}))
		b.turn("pass", "switch 1")
		b.expect("nettles poison", b.active(1).Status == battle.Poisoned)
		b.expect("doubled power", b.active(0).Moves[1].Power == 130)
		b.turn("sow_nettles", "switch 0")
		b.turn("salt_rub", "clean_sweep")
		b.turn("salt_rub", "switch 2")
		b.expect("the nettles are gone", b.active(1).Status == battle.Healthy && len(b.View().Sides[1].Conditions) == 0)

		b = newBout(t, c.Rules, 1, "carillug dawdle mend", "skeinmunk whet")
		b.turn("dawdle", "whet")
		for _, first := range []int{0, 0, 0, 0, 1} {
			b.turn("mend", "whet")
			b.expect("the slower goes first until the fifth turn ends", b.first(battle.EventMove).Side == first)
		}

		if c.Rules.Engine() == 1 {
			return
		}
		b = newBout(t, c.Rules, 1, "croaquoit sow_nettles @grudge_bead", "skeinmunk nudge bowl_over")
		b.turn("sow_nettles", "nudge")
		b.expect("a light hit is forgiven", b.active(0).Item == "grudge_bead")
		b.turn("sow_nettles", "bowl_over")
		b.expect("a hard one is not", b.active(0).Item == "" && b.View().Sides[0].Stages.Atk == 2)
	})
}

// expectChoice asks Master once, and Skilled often, since it tries each move only a few times.
func (b *bout) expectChoice(why, move string, wanted bool) {
	b.t.Helper()
	named := battle.UseMove(slices.IndexFunc(b.active(0).Moves, func(m battle.MoveSheet) bool { return m.ID == move }))
	if got := battle.NewAI(battle.Master, 1).Choose(&b.Battle, 0); (got == named) != wanted {
		b.t.Errorf("%s, yet Master chooses %v", why, got)
	}
	report := b.Report(0, battle.SheetsPreview, nil, nil)
	view := must(b.rules.Read(0, battle.View{}, report))
	const seeds = 40
	var right [2]int
	for seed := range seeds {
		ai := battle.NewAI(battle.Skilled, seed)
		for i, got := range []battle.Choice{ai.Choose(&b.Battle, 0), ai.ChooseFrom(b.rules, view, report.Options)} {
			if (got == named) == wanted {
				right[i]++
			}
		}
	}
	if min(right[0], right[1]) < seeds*2/3 {
		b.t.Errorf("%s, yet Skilled is right %d times in %d, and %d from a view", why, right[0], seeds, right[1])
	}
}

func TestTheAIUsesNewTricksSensibly(t *testing.T) {
	const crowd = ", skeinmunk snip, maelodon breaker, pyrondo roundhouse, torcbrock roundhouse, glacimuff breaker"
	const proof = ", carillug anvil_blow, ringmorel hemlock, thundrel live_wire, croaquoit hemlock, vaultclaw anvil_blow"
	onBothEditionsWithTricks(t, func(t *testing.T, c *Content) {
		b := newBout(t, c.Rules, 1, "croaquoit roundhouse sow_nettles"+proof, "skeinmunk whet snip"+crowd)
		b.expectChoice("a whole team is yet to come in", "sow_nettles", true)
		b.turn("sow_nettles", "snip")
		b.expectChoice("the nettles are there", "sow_nettles", false)
		b = newBout(t, c.Rules, 1, "croaquoit sow_nettles roundhouse"+crowd, "skeinmunk whet snip"+proof)
		b.expectChoice("nobody can be poisoned", "sow_nettles", false)

		b = newBout(t, c.Rules, 1, "thundrel live_wire gale_loop clean_sweep"+crowd, "maelodon bowl_over, croaquoit sow_nettles, ringmorel hemlock, skeinmunk snip, vaultclaw breaker, grovaram burr")
		b.expectChoice("there is nothing to sweep", "clean_sweep", false)
		b.turn("clean_sweep", "switch 1")
		b.turn("clean_sweep", "sow_nettles")
		b.turn("live_wire", "switch 3")
		b.expect("nettles", len(b.View().Sides[0].Conditions) == 1)
		b.expectChoice("its team would be poisoned", "clean_sweep", true)

		b = newBout(t, c.Rules, 1, "croaquoit roundhouse salt_rub fester", "maelodon bowl_over deep_calm")
		b.expectChoice("the foe is well", "salt_rub", false)
		b.turn("fester", "deep_calm")
		b.expectChoice("the foe is ailing", "salt_rub", true)

		b = newBout(t, c.Rules, 1, "carillug anvil_blow dawdle, quernback millstone, ringmorel hemlock", "thundrel gale_loop, skeinmunk snip, censerene seance")
		b.turn("dawdle", "gale_loop")
		b.expectChoice("the slow hour has begun", "dawdle", false)
		b = newBout(t, c.Rules, 1, "quernback millstone dawdle", "censerene seance"+strings.Repeat(", censerene seance", 3))
		b.expectChoice("each faster foe would strike before it fell", "dawdle", true)
		b = newBout(t, c.Rules, 1, "thundrel live_wire tag_out, maelodon breaker", "quernback millstone, skeinmunk snip")
		b.expectChoice("a teammate would win", "tag_out", true)
	})
}

func TestAMistypedRuleIsLocatedAndTheNearestWordSuggested(t *testing.T) {
	for rule, want := range map[string]string{
		"when = \"hti\"\ndo = \"cure\"":                         `data/a.toml:2: moves.singe.rules.1.when: "hti" is not one of|"hit"`,
		"when = \"hit\"\ndo = \"inflct psn\"":                   `data/a.toml:3: moves.singe.rules.1.do: "inflct" is not one of|"inflict"`,
		"when = \"hit\"\nif = \"foe ailng\"\ndo = \"cure\"":     `data/a.toml:3: moves.singe.rules.1.if: "foe ailng" is not one of|"foe ailing"`,
		"when = \"hit\"\nif = \"foe type fyre\"\ndo = \"cure\"": `data/a.toml:3: moves.singe.rules.1.if: there is no type "fyre"|"fire"`,
		"when = \"hit\"\nwho = \"foe\"\ndo = \"cure\"":          `data/a.toml:3: moves.singe.rules.1.who: unknown key|"whom"`,
	} {
		dir := t.TempDir()
		install(t, dir, "m", "", "data/a.toml", "[[patch.moves.singe.rules]]\n"+rule)
		start, nearest, _ := strings.Cut(want, "|")
		if got := failures(normal(dir)); !strings.Contains(got, start) || !strings.Contains(got, "the nearest is "+nearest) {
			t.Errorf("got %s, want %s", got, want)
		}
	}
}

func TestAConditionThatNothingStartsOrNamesIsAProblem(t *testing.T) {
	dir := t.TempDir()
	install(t, dir, "m", "", "data/a.toml", `conditions.fog.on = "field"`)
	const want = `conditions.fog: there is no text "condition.fog"
conditions.fog: no rule starts it`
	if got := errors.Join(normal(dir).Problems()...); got == nil || got.Error() != want {
		t.Error(got)
	}
}
