package battle

import (
	"reflect"
	"slices"
	"testing"
)

func TestASeedDealsOneLegalTeam(t *testing.T) {
	onBothEngines(t, func(t *testing.T, r *Rules) {
		dealer, another := r.Dealer(nil), r.Dealer(nil)
		for seed := -50; seed < 50; seed++ {
			team := dealer.Team(seed)
			if err := r.CheckTeam(team, Rule{PartySize: MaxParty, UniqueSpecies: true}); err != nil {
				t.Fatalf("seed %d: %v", seed, err)
			}
			if !reflect.DeepEqual(team, another.Team(seed)) {
				t.Fatalf("seed %d deals two teams", seed)
			}
		}
	})
}

func TestTheSpeciesOfASecretTeamDoNotDecideItsMoves(t *testing.T) {
	onBothEngines(t, func(t *testing.T, r *Rules) {
		// The first seed, which draws the species, is 0 in both.
		everyNth := func(n int) []Creature {
			seed := -n
			return r.Dealer(nil).SecretTeam(func() int { seed += n; return seed })
		}
		one, another := everyNth(1), everyNth(100)
		if !slices.EqualFunc(one, another, func(a, b Creature) bool { return a.Species == b.Species }) || reflect.DeepEqual(one, another) {
			t.Errorf("dealt %v and %v", one, another)
		}
	})
}

// A mod may leave species that are too few, too alike or unable to attack.
func TestAnyDatasetDealsALegalTeam(t *testing.T) {
	alike := func(count int, change func(*Species)) *Rules {
		d := testDataset(t, 2)
		model := Species{Types: d.Species[0].Types, Base: d.Species[0].Base}
		d.Species, d.Items = nil, nil
		for i := range count {
			s := model
			s.ID = string(rune('a' + i))
			change(&s)
			d.Species = append(d.Species, s)
		}
		return compiled(t, d)
	}
	fallback := testDataset(t, 2).FallbackMove
	for name, r := range map[string]*Rules{
		"one":           alike(1, func(*Species) {}),
		"of one type":   alike(9, func(*Species) {}),
		"with no moves": alike(3, func(s *Species) { s.Teachable = []string{fallback} }),
		"in a circle": alike(2, func(s *Species) {
			s.Evolutions = []Evolution{{Into: map[string]string{"a": "b", "b": "a"}[s.ID], Level: 5}}
		}),
	} {
		rule := Rule{PartySize: min(len(r.species), MaxParty), UniqueSpecies: true}
		if err := r.CheckTeam(r.Dealer(nil).Team(1), rule); err != nil {
			t.Errorf("%s: %v", name, err)
		}
	}
}

func TestAnUntunedSpeciesIsLevelledByItsStats(t *testing.T) {
	d := testDataset(t, 2)
	even := func(id string, base int) Species {
		return Species{ID: id, Types: d.Species[0].Types, Base: Stats{HP: base, Atk: base, Def: base, Spe: base, Spc: base}}
	}
	d.Species, d.Items = []Species{even("tuned", 80), even("twin", 80), even("weak", 50), even("strong", 120)}, nil
	got := compiled(t, d).Dealer(map[string]int{"tuned": 60}).Levels()
	if want := map[string]int{"tuned": 60, "twin": 60, "weak": 77, "strong": 46}; !reflect.DeepEqual(got, want) {
		t.Errorf("got %v, want %v", got, want)
	}
}
