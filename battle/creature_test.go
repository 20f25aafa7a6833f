package battle

import (
	"errors"
	"fmt"
	"slices"
	"strings"
	"testing"
)

func hatched(t *testing.T, r *Rules, species string, level int) Creature {
	t.Helper()
	c, err := r.NewCreature(species, level, DVs{})
	if err != nil {
		t.Fatal(err)
	}
	return c
}

func TestCheckTeam(t *testing.T) {
	r := testRules(t, 2)
	type attempt struct {
		Rule
		pup, hound *Creature
	}
	for want, change := range map[string]func(*attempt){
		"": func(a *attempt) {
			a.MinLevel, a.ForceLevel, a.hound.Moves[0].ID, a.pup.Nickname = 90, 50, "rest", "Zoë 犬"
		},
		"bad_rule":         func(a *attempt) { a.MinLevel, a.MaxLevel = 60, 50 },
		"wrong_size":       func(a *attempt) { a.PartySize = 3 },
		"unknown_species":  func(a *attempt) { a.pup.Species = "cat\n" },
		"unknown_move":     func(a *attempt) { a.pup.Moves[0].ID = "" },
		"unknown_item":     func(a *attempt) { a.pup.Item = "hat" },
		"bad_level":        func(a *attempt) { a.pup.Level = 101 },
		"bad_dvs":          func(a *attempt) { a.pup.DVs.Spc = 16 },
		"bad_training":     func(a *attempt) { a.pup.StatExp.HP = -1 },
		"bad_friendship":   func(a *attempt) { a.pup.Friendship = 256 },
		"bad_name":         func(a *attempt) { a.pup.Nickname = "a\u202eb" },
		"move_count":       func(a *attempt) { a.pup.Moves = make([]KnownMove, 5) },
		"repeated_move":    func(a *attempt) { a.pup.Moves[1] = a.pup.Moves[0] },
		"cannot_learn":     func(a *attempt) { a.pup.Moves[0].ID = "recoil" },
		"under_level":      func(a *attempt) { a.MinLevel = 11 },
		"over_level":       func(a *attempt) { a.MaxLevel = 29 },
		"built":            func(a *attempt) { a.NoBuilt, a.hound.Built = true, true },
		"picked_twice":     func(a *attempt) { a.pup.ID, a.hound.ID = "x", "x" },
		"repeated_species": func(a *attempt) { a.UniqueSpecies, *a.hound = true, *a.pup },
	} {
		team := []Creature{hatched(t, r, "pup", 10), hatched(t, r, "hound", 30)}
		a := attempt{pup: &team[0], hound: &team[1]}
		change(&a)
		key := ""
		if fault, ok := errors.AsType[*TeamError](r.CheckTeam(team, a.Rule)); ok {
			key, _ = fault.Message()
			expect(t, "a control code in the error", strings.Contains(fault.Error(), "\n"), false)
		}
		expect(t, "refusal", strings.TrimPrefix(key, "battle.team."), want)
	}
	expect(t, "an empty team passes", r.CheckTeam(nil, Rule{}) == nil, false)
}

func TestLegalMovesIncludeEarlierFormsEvenInACircle(t *testing.T) {
	d := testDataset(t, 1)
	d.Species[1].Evolutions = []Evolution{{Into: "pup", Item: "youth"}}
	got := compiled(t, d).LegalMoves("hound", 7)
	slices.Sort(got)
	expect(t, "moves", fmt.Sprint(got), "[burrow dart grumble nudge rest]")
}

func TestRebuildBelievesOnlyWhatIsInRange(t *testing.T) {
	r := testRules(t, 1)
	sent := hatched(t, r, "pup", 10)
	sent.HP, sent.Exp, sent.Status, sent.Moves[0].PP, sent.Item = 999, 1<<30, "doomed", -4, "from_dusk"
	c, err := r.Rebuild(sent)
	expect(t, "error", err, nil)
	expect(t, "rebuilt", fmt.Sprint(c.HP, c.Exp, c.Status == Healthy, c.Moves[0].PP, " ", c.Item), "29 1063 true 0 from_dusk")
	expect(t, "the sender's copy", sent.Moves[0].PP, -4)
}

func TestGenderAndShineAreDerivedOnEngine2(t *testing.T) {
	first, second := testRules(t, 1), testRules(t, 2)
	c := Creature{Species: "pup", DVs: DVs{Atk: 7, Def: 10, Spe: 10, Spc: 8}}
	expect(t, "engine 1", first.Gender(c) == Genderless && !first.Shiny(c), true)
	expect(t, "engine 2", second.Gender(c) == Female && second.Shiny(c), true)
	c.DVs.Atk, c.DVs.Spc = 8, 7
	expect(t, "other DVs", second.Gender(c) == Male && !second.Shiny(c), true)
	c.Species = "cobble"
	expect(t, "no gender", second.Gender(c), Genderless)
}

func TestGrowingAndEvolving(t *testing.T) {
	r := testRules(t, 1)
	c := hatched(t, r, "pup", 5)
	c.HP -= 3
	unlearnt := r.GainExp(&c, r.ExpAt("pup", 12)-c.Exp)
	expect(t, "growth", fmt.Sprint(c.Level, c.Moves, unlearnt), "12 [{nudge 35} {grumble 15} {dart 15} {hunker 15}] [startle]")
	into, ok := r.EvolvesByGrowth(c)
	expect(t, "evolves", ok, true)
	r.Evolve(&c, into)
	expect(t, "species and wounds", fmt.Sprint(c.Species, r.Stats(c).HP-c.HP), "hound3")
	r.GainExp(&c, 1<<30)
	expect(t, "at the top", fmt.Sprint(c.Level, c.Exp), "100 800000")

	_, byGrowth := r.EvolvesByGrowth(hatched(t, r, "cobble", 100))
	_, byWrongItem := r.EvolvesByItem(hatched(t, r, "brook", 5), "hat")
	byTrade, _ := r.EvolvesByTrade(hatched(t, r, "cobble", 5))
	byItem, _ := r.EvolvesByItem(hatched(t, r, "brook", 5), "ice_shard")
	expect(t, "triggers", fmt.Sprintln(byGrowth, byWrongItem, byTrade, byItem), "false false geode floe\n")
}
