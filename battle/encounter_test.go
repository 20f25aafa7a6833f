package battle

import (
	"errors"
	"fmt"
	"slices"
	"strings"
	"testing"
)

func met(t *testing.T, r *Rules, wild bool, party []Creature, foes ...Creature) *Encounter {
	t.Helper()
	setup := EncounterSetup{Party: party, Wild: wild}
	for _, c := range foes {
		setup.Foes = append(setup.Foes, Foe{Creature: c, BaseExp: 140, CatchRate: 120})
	}
	e, _, err := r.NewEncounter(setup)
	if err != nil {
		t.Fatal(err)
	}
	e.battle.luck = &luck{forCrit: 255, forSecondary: 255, forCatch: 254, forEscape: 255}
	return e
}

func knowing(t *testing.T, r *Rules, species string, level int, move string) Creature {
	c := hatched(t, r, species, level)
	r.Teach(&c, move, 0)
	return c
}

func refusedAs(_ []Event, err error) string {
	if refused, ok := errors.AsType[*refusal](err); ok {
		key, _ := refused.Message()
		return key
	}
	return fmt.Sprint(err)
}

func TestWinningPaysExperienceBeforeTheEnd(t *testing.T) {
	r := testRules(t, 1)
	foe := knowing(t, r, "loaf", 30, "nothing")
	foe.HP = 1
	fallen := hatched(t, r, "pup", 5)
	fallen.HP = 0
	e := met(t, r, false, []Creature{fallen, hatched(t, r, "pup", 7), hatched(t, r, "pup", 20)}, foe)
	events, _ := e.Choose(UseMove(0))
	var kinds []EventKind
	for _, event := range events {
		kinds = append(kinds, event.Kind)
	}
	expect(t, "events", fmt.Sprint(kinds), "[turn move note move hit faint exp level learn level level level exp end]")
	party := e.Party()
	expect(t, "outcome", e.Outcome(), Won)
	expect(t, "experience", fmt.Sprint(party[0].Exp-100, party[1].Exp-274, party[2].Exp-6400), "0 900 450")
	expect(t, "training", party[1].StatExp.HP, 200)
	expect(t, "moves", fmt.Sprint(party[1].Moves), "[{nudge 34} {grumble 15} {dart 15} {hunker 15}]")
	expect(t, "left to decide", fmt.Sprint(e.Unlearnt(), e.Grown()), "[{1 startle}] [1]")
}

func TestCatching(t *testing.T) {
	r := testRules(t, 2)
	party, foe := []Creature{hatched(t, r, "pup", 9)}, knowing(t, r, "loaf", 30, "nothing")
	expect(t, "a trainer's", refusedAs(met(t, r, false, party, foe).Throw("ring", 100)), "battle.refused.owned")
	for _, c := range []struct {
		hp, bonus int
		status    Status
		odds      int
	}{{foe.HP, 100, Healthy, 40}, {foe.HP, 150, Asleep, 120}, {1, 100, Healthy, 120}, {1, 100, Burned, 180}, {foe.HP, 25500, Healthy, 255}} {
		foe := foe
		foe.HP, foe.Status = c.hp, c.status
		for _, drawn := range []int{c.odds - 1, c.odds} {
			e := met(t, r, true, party, foe)
			e.battle.luck[forCatch] = drawn
			expect(t, "refusal", refusedAs(e.Throw("ring", c.bonus)), "<nil>")
			caught := drawn < c.odds || c.odds == 255
			expect(t, fmt.Sprint(c, drawn), e.Outcome() == Caught, caught)
			expect(t, "the foe had its turn", e.View().Turn == 1, !caught)
			expect(t, "HP of the catch", !caught || e.Catch().HP == c.hp, true)
		}
	}
}

func TestRunningGetsEasierWithEachTry(t *testing.T) {
	r := testRules(t, 2)
	party, foe := []Creature{hatched(t, r, "pup", 2)}, knowing(t, r, "fizz", 90, "nothing")
	expect(t, "from a trainer", refusedAs(met(t, r, false, party, foe).Run()), "battle.refused.no_running")
	e, tries := met(t, r, true, party, foe), 0
	for ; e.Outcome() == Ongoing && tries < 9; tries++ {
		expect(t, "refusal", refusedAs(e.Run()), "<nil>")
	}
	expect(t, "tries under the worst luck", tries, 4)
	expect(t, "outcome", e.Outcome(), Fled)

	e = met(t, r, true, party, knowing(t, r, "fizz", 90, "trap"))
	expect(t, "first try", refusedAs(e.Run()), "<nil>")
	expect(t, "once trapped", refusedAs(e.Run()), "battle.refused.held")
}

func TestBagItems(t *testing.T) {
	r := testRules(t, 1)
	party := []Creature{hatched(t, r, "pup", 20), hatched(t, r, "pup", 20)}
	party[0].Status, party[0].Moves[1].PP, party[1].HP = Paralysed, 0, 0
	e := met(t, r, true, party, knowing(t, r, "loaf", 5, "nothing"))
	for slot, useless := range []Remedy{{HP: 20, Revive: 50, Cures: []Status{Burned}}, {FullHP: true}, {HP: 1}} {
		expect(t, "refusal", refusedAs(e.UseItem("tonic", useless, slot)), "battle.refused.useless")
	}
	expect(t, "turns spent on refusals", e.View().Turn, 0)
	expect(t, "cure", refusedAs(e.UseItem("tonic", Remedy{CureAll: true, PP: 10, Stages: Stages{Atk: 1}}, 0)), "<nil>")
	expect(t, "revive", refusedAs(e.UseItem("tonic", Remedy{Revive: 50}, 1)), "<nil>")
	half := e.View().Sides[0]
	expect(t, "speed is back", half.Party[0].Stats.Spe, r.Stats(party[0]).Spe)
	expect(t, "stage, PP and HP", fmt.Sprint(half.Stages.Atk, half.Party[0].Moves[1].PP, e.Party()[1].HP), "1 10 24")
	expect(t, "options", fmt.Sprintf("%v", e.Options()), "[move 0 move 1 move 2 move 3 switch 1]")
}

// Whatever the player does, the events keep up and the party stays sound.
func TestRandomEncounters(t *testing.T) {
	onBothEngines(t, func(t *testing.T, r *Rules) {
		a := newAudience(t)
		for seed := range 200 {
			if seed >= 150 {
				r = inventedWithMechanics(t, r.Engine(), seed)
			}
			dice := scrambledChance(seed, 1)
			setup := EncounterSetup{Party: r.RandomTeam(seed, 3, 12), Wild: seed%2 == 0, Strength: Strength(dice.below(2)), Seed: seed}
			for _, c := range r.RandomTeam(-seed, 1+seed%2*2, 10) {
				setup.Foes = append(setup.Foes, Foe{Creature: c, BaseExp: 400, CatchRate: 30})
			}
			e, events, err := r.NewEncounter(setup)
			expect(t, "start", err, nil)
			a.Tableau = Tableau{}
			for range 200 {
				if a.watch(t, events, e.View()); e.Outcome() != Ongoing {
					break
				}
				expect(t, fmt.Sprint("out of range with seed ", seed), e.battle.outOfRange(), "")
				switch options := e.Options(); dice.below(12) {
				case 0:
					events, _ = e.Throw("ring", 100)
				case 1:
					events, _ = e.UseItem("tonic", Remedy{HP: 9, Revive: 50, PP: 1, CureAll: true, Stages: Stages{Spc: 1}}, dice.below(3))
				default:
					events, err = e.Choose(options[dice.below(len(options))])
					expect(t, "choice", err, nil)
				}
			}
			for _, c := range e.Party() {
				sound, err := r.Rebuild(c)
				expect(t, "rebuild", fmt.Sprint(c, nil), fmt.Sprint(sound, err))
			}
		}
	})
}

func TestThePlayerKnowsOnlyWhatTheFoeHasShown(t *testing.T) {
	r := testRules(t, 2)
	fallen, foe := hatched(t, r, "pup", 5), knowing(t, r, "loaf", 30, "nothing")
	fallen.HP, foe.Item = 0, r.items[len(r.items)-1].id
	foe.Moves = []KnownMove{{ID: "nothing", PP: 5}}
	e := met(t, r, false, []Creature{knowing(t, r, "pup", 9, "nothing")}, fallen, foe, hatched(t, r, "pup", 6))
	half := e.Known().Sides[foeSide]
	sheet := half.Party[half.Active]
	expect(t, "the slot in play", half.Active, 1)
	expect(t, "at first", fmt.Sprint(sheet.Species, len(sheet.Moves), sheet.Stats, sheet.Item, sheet.ItemUnknown), fmt.Sprint("loaf", 0, Stats{}, "", true))
	expect(t, "the reserve", half.Party[2].Species, "")
	e.play(UseMove(0), foeAction{choice: UseMove(0)})
	expect(t, "the move that it made", fmt.Sprint(e.Known().Sides[foeSide].Party[1].Moves), fmt.Sprint([]MoveSheet{r.shownMoveSheet(r.moveIndex["nothing"])}))
}

func TestAFoeThatNoLinkBattleAllowsIsHiddenLikeAnyOther(t *testing.T) {
	for seed := range 20 {
		r := inventedWithMechanics(t, 1+seed%2, seed)
		foe, dice := r.RandomTeam(seed, 1, MaxLevel)[0], seededChance(seed)
		foe.Moves = []KnownMove{{ID: r.data.Moves[seed%len(r.data.Moves)].ID, PP: 5}} // whether or not it can learn it
		foes := slices.Repeat([]Creature{foe}, MaxParty)
		if r.CheckTeam(foes, Rule{UniqueSpecies: true}) == nil {
			t.Fatal("the team is legal")
		}
		e := met(t, r, false, r.RandomTeam(seed+1, MaxParty, MaxLevel), foes...)
		// No reader of reports would take this name.
		e.battle.looks[foeSide][0].nickname = strings.Repeat("long", MaxNickname)
		for step := 0; step < 20 && e.Outcome() == Ongoing; step++ {
			half := e.Known().Sides[foeSide]
			expect(t, "partial", half.Partial, true)
			for slot, sheet := range half.Party {
				expect(t, "what is secret", fmt.Sprint(sheet.MaxHP, sheet.Stats, sheet.OwnStats, sheet.DVs), fmt.Sprint(100, Stats{}, Stats{}, DVs{}))
				expect(t, "its species is known", sheet.Species != "", e.battle.shown[foeSide].hasEntered(slot))
				if step == 0 {
					expect(t, "moves known at first", len(sheet.Moves), 0)
				}
			}
			e.play(e.battle.sides[playerSide].options.random(&dice), e.foeChoice())
		}
	}
}
