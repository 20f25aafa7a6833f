package battle

import (
	"fmt"
	"slices"
	"testing"
)

func withMoves(t *testing.T, r *Rules, species string, level int, moves ...string) Creature {
	c := hatched(t, r, species, level)
	c.Moves = nil
	for _, move := range moves {
		r.Teach(&c, move, MaxMoves)
	}
	return c
}

func against(t *testing.T, r *Rules, setup EncounterSetup, foes ...Creature) *Encounter {
	t.Helper()
	for _, c := range foes {
		setup.Foes = append(setup.Foes, Foe{Creature: c, BaseExp: 140})
	}
	e, _, err := r.NewEncounter(setup)
	if err != nil {
		t.Fatal(err)
	}
	return e
}

// foeDeeds has the player take its first option, and lists what the foe does.
func foeDeeds(t *testing.T, e *Encounter, steps int) (deeds []string) {
	t.Helper()
	for ; steps > 0 && e.Outcome() == Ongoing; steps-- {
		events, err := e.Choose(e.Options()[0])
		if err != nil {
			t.Fatal(err)
		}
		for _, event := range events {
			switch {
			case event.Side != foeSide:
			case event.Kind == EventMove:
				deeds = append(deeds, event.Move)
			case event.Kind == EventItem:
				deeds = append(deeds, event.Item)
			case event.Kind == EventEnter:
				deeds = append(deeds, event.Who.Species)
			}
		}
	}
	return deeds
}

func TestATrainerGoesOnlyByWhatHasBeenShown(t *testing.T) {
	onBothEngines(t, func(t *testing.T, r *Rules) {
		gifted := withMoves(t, r, "loaf", 30, "nothing", "torrent", "thorn", "chill")
		gifted.DVs.Spe, gifted.StatExp.Spc = MaxDV-1, MaxStatExp
		parties := [2][]Creature{
			{withMoves(t, r, "loaf", 30, "nothing"), withMoves(t, r, "wisp", 5, "nothing")},
			{gifted, withMoves(t, r, "brook", 90, "torrent")},
		}
		foes := []Creature{withMoves(t, r, "cinder", 30, "singe", "sharpen_up", "nudge", "lull"), withMoves(t, r, "nettle", 30, "thorn")}
		mattered := false
		for seed, strength := range []Strength{Novice, Novice, Skilled, Skilled, Skilled, Skilled, Skilled, Skilled, Master} {
			var fair, peeking [2]Choice
			var imagined [2]state
			for i, party := range parties {
				e := against(t, r, EncounterSetup{Party: party, Strength: strength, Seed: seed + 1}, foes...)
				fair[i], peeking[i], imagined[i] = e.foeChoice().choice, e.ai.Choose(&e.battle, foeSide), e.imaginer()().state
			}
			expect(t, fmt.Sprint("the choice with seed ", seed), fair[0], fair[1])
			expect(t, "the same battle is imagined", imagined[0] == imagined[1], true)
			mattered = mattered || peeking[0] != peeking[1]
		}
		expect(t, "what is hidden would have changed a choice", mattered, true)

		e := against(t, r, EncounterSetup{Party: []Creature{gifted}}, withMoves(t, r, "loaf", 90, "nothing"))
		_, _ = e.Choose(UseMove(1))
		expect(t, "a move that was shown is known", e.imaginer()().sides[playerSide].slotOf(r.moveIndex["torrent"]) != noSlot, true)
	})
}

func TestATrainerNeverStalls(t *testing.T) {
	onBothEngines(t, func(t *testing.T, r *Rules) {
		for _, strength := range []Strength{Novice, Skilled, Master} {
			// Its one attack barely hurts, so healing and hardening always look better.
			setup := EncounterSetup{Party: []Creature{withMoves(t, r, "cobble", 30, "nudge")}, Strength: strength, Seed: 3}
			deeds := foeDeeds(t, against(t, r, setup, withMoves(t, r, "loaf", 30, "heal", "hunker", "shrink", "dart")), 10)
			idle, used := 0, map[string]int{}
			for _, deed := range deeds {
				used[deed]++
				idle++
				if deed == "dart" {
					idle = 0
				} else if idle > maxIdle || used[deed] > maxSupport {
					t.Fatalf("strength %d stalls: %v", strength, deeds)
				}
			}
			expect(t, "it attacks", used["dart"] >= 3, true)
		}
	})
}

func TestAnOrdinaryTrainerMakesNoUselessMove(t *testing.T) {
	onBothEngines(t, func(t *testing.T, r *Rules) {
		setup := EncounterSetup{Party: []Creature{withMoves(t, r, "wisp", 90, "nothing")}, Seed: 1}
		deeds := foeDeeds(t, against(t, r, setup, withMoves(t, r, "brook", 5, "nudge", "heal", "torrent")), 5)
		expect(t, "moves", fmt.Sprint(slices.Compact(deeds)), "[torrent]")
	})
}

func TestATrainerOpensAsToldAndUsesUpItsSupplies(t *testing.T) {
	onBothEngines(t, func(t *testing.T, r *Rules) {
		setup := EncounterSetup{
			Party: []Creature{withMoves(t, r, "loaf", 5, "nothing")}, Seed: 1,
			Foes:     []Foe{{Creature: withMoves(t, r, "loaf", 50, "hunker", "nudge"), Opener: "hunker"}},
			Supplies: []Supply{{Item: "tonic", Remedy: Remedy{HP: 20}, Count: 2}},
		}
		e, opening, _ := r.NewEncounter(setup)
		expect(t, "the stock is stated", opening[len(opening)-1].Amount, 2)
		expect(t, "the opener", fmt.Sprint(foeDeeds(t, e, 1)), "[hunker]")

		e, _, _ = r.NewEncounter(setup)
		e.battle.sides[foeSide].hp = 1
		events, _ := e.Choose(UseMove(0))
		expect(t, "the turn begins", fmt.Sprint(events[0].Kind, " ", events[1].Kind, " ", events[2].Kind, " ", events[2].HP), "turn item heal 21")
		expect(t, "then", fmt.Sprint(foeDeeds(t, e, 2)), "[tonic nudge]")
		expect(t, "the caller's stock", setup.Supplies[0].Count, 2)
	})
}

func TestATrainerLeavesAHopelessMatchButSavesTheLast(t *testing.T) {
	onBothEngines(t, func(t *testing.T, r *Rules) {
		setup := EncounterSetup{Party: []Creature{withMoves(t, r, "wisp", 60, "nothing")}, Strength: Skilled, SavesLast: true, Seed: 1}
		harmless, useful := withMoves(t, r, "pup", 20, "nudge"), withMoves(t, r, "brook", 20, "torrent")
		expect(t, "with a reserve", fmt.Sprint(foeDeeds(t, against(t, r, setup, harmless, useful, harmless), 3)), "[nudge brook torrent]")
		expect(t, "with only the last", fmt.Sprint(foeDeeds(t, against(t, r, setup, harmless, useful), 3)), "[nudge nudge nudge]")
	})
}

func TestExperienceStopsAtTheLevelCap(t *testing.T) {
	r := testRules(t, 1)
	foe := withMoves(t, r, "loaf", 90, "nothing")
	foe.HP = 1
	party := []Creature{withMoves(t, r, "pup", 7, "homing"), hatched(t, r, "pup", 8)}
	e := against(t, r, EncounterSetup{Party: party, LevelCap: 8}, foe)
	foeDeeds(t, e, 1)
	for _, c := range e.Party() {
		expect(t, "experience", c.Exp, r.ExpAt("pup", 8))
	}
}
