package loader

import (
	"fmt"
	"maps"
	"reflect"
	"slices"
	"strings"
	"testing"

	"linklings/assets"
	"linklings/battle"
)

func eachDealtTeam(t *testing.T, check func(t *testing.T, rules *battle.Rules, team []battle.Creature)) {
	for _, edition := range assets.Editions() {
		t.Run(edition, func(t *testing.T) {
			content := must(Edition(edition))
			dealer := content.Dealer()
			for seed := range 500 {
				if check(t, content.Rules, dealer.Team(seed)); t.Failed() {
					t.Fatalf("with seed %d", seed)
				}
			}
		})
	}
}

func TestRandomTeamsAreLegalAndShareNoWeaknessAmongMost(t *testing.T) {
	eachDealtTeam(t, func(t *testing.T, rules *battle.Rules, team []battle.Creature) {
		if err := rules.CheckTeam(team, battle.Rule{PartySize: 6, UniqueSpecies: true, NoBuilt: true}); err != nil {
			t.Error(err)
		}
		for _, kind := range rules.Dataset().Types {
			weak, alike := 0, 0
			for _, c := range team {
				species, _ := rules.Species(c.Species)
				if rules.Effectiveness(kind.ID, species.Types) > 100 {
					weak++
				}
				if slices.Contains(species.Types, kind.ID) {
					alike++
				}
			}
			if weak > 3 || alike > 2 {
				t.Errorf("%d are weak to %s, and %d have that type", weak, kind.ID, alike)
			}
		}
	})
}

func TestRandomTeamsHaveSensibleMoves(t *testing.T) {
	gimmicks := []string{"one_hit_ko", "self_destruct", "nothing", "bide", "counter", "random_move", "transform", "rage"}
	eachDealtTeam(t, func(t *testing.T, rules *battle.Rules, team []battle.Creature) {
		for _, c := range team {
			species, _ := rules.Species(c.Species)
			attackTypes, ownAttack := map[string]bool{}, false
			for _, known := range c.Moves {
				move, _ := rules.Move(known.ID)
				if move.Power > 0 {
					attackTypes[move.Type] = true
				}
				ownAttack = ownAttack || move.Power*max(1, move.Params.Min) >= 60 && slices.Contains(species.Types, move.Type)
				if slices.Contains(gimmicks, move.Effect) && move.Rules == nil || move.Params.NeedsSleep || move.Params.Stages.Eva > 0 {
					t.Errorf("%s knows %s", c.Species, move.ID)
				}
			}
			if len(c.Moves) != battle.MaxMoves || !ownAttack || len(attackTypes) < 2 {
				t.Errorf("%s knows %v", c.Species, c.Moves)
			}
		}
	})
}

func TestRandomTeamsHoldDifferentItemsThatWork(t *testing.T) {
	eachDealtTeam(t, func(t *testing.T, rules *battle.Rules, team []battle.Creature) {
		held := map[string]bool{}
		for _, c := range team {
			item, _ := rules.Item(c.Item)
			first, _ := rules.Move(c.Moves[0].ID)
			switch {
			case rules.Engine() == 1 && c.Item == "":
			case item.Effect == "", held[c.Item], item.Effect == "type_boost" && item.Params.Type != first.Type,
				item.Params.Species != nil && !slices.Contains(item.Params.Species, c.Species):
				t.Errorf("%s, with %v, holds %q", c.Species, c.Moves, c.Item)
			}
			held[c.Item] = true
		}
	})
}

func TestRandomTeamsVary(t *testing.T) {
	const deals = 1000
	for _, edition := range assets.Editions() {
		dealer := must(Edition(edition)).Dealer()
		teams, dealt := map[string]bool{}, map[string]int{}
		for seed := range deals {
			team := dealer.Team(seed)
			teams[fmt.Sprint(team)] = true
			for _, c := range team {
				dealt[c.Species]++
			}
		}
		if len(teams) != deals {
			t.Errorf("%s: %d seeds give %d teams", edition, deals, len(teams))
		}
		even := deals * battle.MaxParty / len(dealer.Levels())
		for species := range dealer.Levels() {
			if n := dealt[species]; n < even*2/5 || n > even*3/2 { // one with many weaknesses fits fewer teams
				t.Errorf("%s: %s is dealt %d times, where %d would be even", edition, species, n, even)
			}
		}
	}
}

func TestABakedEditionDealsTheSameTeams(t *testing.T) {
	for _, edition := range assets.Editions() {
		content := must(Edition(edition))
		baked := must(Unbake(must(content.Bake())))
		if got, want := baked.Dealer().Team(7), content.Dealer().Team(7); !reflect.DeepEqual(got, want) {
			t.Errorf("%s: got %v, want %v", edition, got, want)
		}
	}
}

func withData(t *testing.T, data string) *Content {
	dir := t.TempDir()
	install(t, dir, "m", "", "data/x.toml", data)
	return normal(dir)
}

func TestAModSetsRandomLevelsWithoutChangingTheFingerprint(t *testing.T) {
	plain, modded := must(Edition("dawn")), withData(t, "[patch.random.pyrondo]\nlevel = 33")
	want := plain.Dealer().Levels()
	want["pyrondo"] = 33
	if got := modded.Dealer().Levels(); !maps.Equal(got, want) || modded.Profile() != plain.Profile() {
		t.Errorf("got %v, under %v: %s", got, modded.Profile(), failures(modded))
	}
	for data, want := range map[string]string{
		"[patch.random.pyrondo]\nlevel = 101": "data/x.toml:2: random.pyrondo.level: must be from 1 to 100",
		"[random.nobody]\nlevel = 50":         "data/x.toml:1: random.nobody: there is no such species",
	} {
		if got := failures(withData(t, data)); !strings.Contains(got, want) {
			t.Errorf("got %q, want %q", got, want)
		}
	}
}

func TestASpeciesThatAModChangesOrAddsGetsAnEstimatedLevel(t *testing.T) {
	tuned := must(Edition("dawn")).Dealer().Levels()
	modded := withData(t, `
[patch.species.pyrondo]
base = {hp = 160, atk = 160, def = 160}
[patch.species.maelodon]
teachable.append = ["singe"]
[patch.species.kindlet]
evolutions.delete = true`)
	levels := modded.Dealer().Levels()
	if levels["pyrondo"] > tuned["pyrondo"]-10 || levels["maelodon"] != tuned["maelodon"] || levels["kindlet"] != battle.MaxLevel {
		t.Errorf("got %v: %s", levels, failures(modded))
	}
}

func BenchmarkDealATeam(b *testing.B) {
	dealer := must(Edition("dusk")).Dealer()
	for seed := 0; b.Loop(); seed++ {
		dealer.Team(seed)
	}
}
