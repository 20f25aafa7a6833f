package battle

import (
	"os"
	"strconv"
	"testing"
)

type player func(b *Battle, side, seed int) Choice

func atRandom(b *Battle, side, seed int) Choice {
	dice := scrambledChance(seed, 2*b.Steps()+side)
	return b.sides[side].options.random(&dice)
}

func forDamageAlone(b *Battle, side, _ int) Choice { return b.mostDamaging(&b.sides[side]) }

func playing(strength Strength) player {
	return func(b *Battle, side, seed int) Choice { return NewAI(strength, seed).Choose(b, side) }
}

// guessing plays from its own view alone, with the foe's team hidden.
func guessing(t testing.TB, strength Strength) player {
	return func(b *Battle, side, seed int) Choice {
		report := b.Report(Audience(side), SheetsPreview, nil, nil)
		view, err := b.rules.Read(Audience(side), View{}, report)
		if err != nil {
			t.Fatal(err)
		}
		return NewAI(strength, seed).ChooseFrom(b.rules, view, report.Options)
	}
}

// winRate plays mirror matches of random teams, changing sides each time. A draw is not a win.
func winRate(t *testing.T, r *Rules, battles int, ours, theirs player) (percent int) {
	wins := 0
	for seed := range battles {
		team, side := r.RandomTeam(seed, MaxParty, 50), seed%2
		b, _ := started(t, r, Setup{Teams: [2][]Creature{team, team}, Seed: 7919 * (seed + 1)})
		for b.Result() == Undecided && b.Steps() < 1000 {
			var choices [2]Choice
			choices[side], choices[1-side] = ours(b, side, seed), theirs(b, 1-side, seed)
			stepped(t, b, choices)
		}
		if b.Result() == WinFor(side) {
			wins++
		}
	}
	return 100 * wins / battles
}

func TestStrongerPlayWins(t *testing.T) {
	briefSearch := func(b *Battle, side, seed int) Choice {
		if options := b.sides[side].options; options.count() == 1 {
			return options.first()
		}
		return bestBySearch([]*Battle{b.imagined(scrambledChance(seed, b.Steps()))}, side, 1500)
	}
	onBothEngines(t, func(t *testing.T, r *Rules) {
		if rate := winRate(t, r, 100, playing(Skilled), playing(Novice)); rate < 80 {
			t.Errorf("skilled beats novice in only %d%%", rate)
		}
		if rate := winRate(t, r, 20, guessing(t, Skilled), guessing(t, Novice)); rate < 80 {
			t.Errorf("from their views, skilled beats novice in only %d%%", rate)
		}
		if rate := winRate(t, r, 20, briefSearch, forDamageAlone); rate < 55 {
			t.Errorf("a brief search beats best-damage play in only %d%%", rate)
		}
	})
}

func TestAISeesNoRollsAndChangesNothing(t *testing.T) {
	onBothEngines(t, func(t *testing.T, r *Rules) {
		for _, strength := range []Strength{Novice, Skilled, Master} {
			b, _ := started(t, r, randomSetup(r, 3))
			before, ai := b.Hash(), NewAI(strength, 9)
			choice := ai.Choose(b, 1)
			expect(t, "hash", b.Hash(), before)
			expect(t, "legal", b.Legal(1, choice), true)
			b.Reseed([]byte("other"), []byte("luck"))
			expect(t, "choice under other luck", ai.Choose(b, 1), choice)
		}
	})
}

// TestWinRates takes minutes, so it runs only when AI_BATTLES gives the battles per pairing.
func TestWinRates(t *testing.T) {
	battles, _ := strconv.Atoi(os.Getenv("AI_BATTLES"))
	if battles <= 0 {
		t.Skip("set AI_BATTLES to measure")
	}
	for engine := 1; engine <= 2; engine++ {
		r := benchRules(t, engine)
		for _, pairing := range []struct {
			name         string
			ours, theirs player
			atLeast      int
		}{
			{"novice-random", playing(Novice), atRandom, 50},
			{"skilled-random", playing(Skilled), atRandom, 90},
			{"skilled-damage", playing(Skilled), forDamageAlone, 50},
			{"master-random", playing(Master), atRandom, 95},
			{"master-damage", playing(Master), forDamageAlone, 65},
			{"hidden-skilled-novice", guessing(t, Skilled), guessing(t, Novice), 80},
			{"hidden-master-skilled", guessing(t, Master), guessing(t, Skilled), 50},
		} {
			t.Run("engine"+strconv.Itoa(engine)+"/"+pairing.name, func(t *testing.T) {
				rate := winRate(t, r, battles, pairing.ours, pairing.theirs)
				if t.Logf("wins %d%% of %d battles", rate, battles); rate < pairing.atLeast {
					t.Errorf("want at least %d%%", pairing.atLeast)
				}
			})
		}
	}
}
