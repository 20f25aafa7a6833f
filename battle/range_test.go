package battle

import (
	"os"
	"slices"
	"strconv"
	"testing"
)

func viewOf(t testing.TB, b *Battle, to Audience, sheets Sheets) View {
	t.Helper()
	view, err := b.rules.Read(to, View{}, b.Report(to, sheets, nil, nil))
	if err != nil {
		t.Fatal(err)
	}
	return view
}

// raisedAnyhow gives a setup's creatures DVs and training from one end of their range to the other.
func raisedAnyhow(setup Setup, in *inventor) Setup {
	level := in.number(2, MaxLevel)
	for _, team := range setup.Teams {
		for i := range team {
			dv, exp := func() int { return in.number(0, MaxDV) }, func() int { return in.number(0, MaxStatExp) }
			team[i].Level, team[i].DVs = max(level, team[i].Level), DVs{Atk: dv(), Def: dv(), Spe: dv(), Spc: dv()}
			team[i].StatExp = StatExp{HP: exp(), Atk: exp(), Def: exp(), Spe: exp(), Spc: exp()}
		}
	}
	return setup
}

// strike has side 0 make a move with the real dice, and returns the HP that its hits took.
// It reports false if a range does not cover what happened.
func strike(b Battle, slot, seed int) (dealt int, covered bool) {
	b.dice, b.events = scrambledChance(seed, slot), nil
	u, t := &b.sides[0], &b.sides[1]
	m := &b.rules.moves[u.moves[slot].move]
	u.slot, t.plan = uint8(slot), planMove
	b.goBerserk(u)
	b.perform(u, t, m)
	if u.lock == charging {
		b.perform(u, t, m)
	}
	unusual := slices.ContainsFunc(b.events, func(e Event) bool { return e.Critical || e.Decoy || e.Line == "battle.survive.item" })
	for _, e := range b.events {
		if e.Kind == EventHit {
			dealt += e.Amount
		}
	}
	return dealt, !unusual && dealt > 0
}

// TestRealDamageFallsInItsRange plays more battles when RANGES gives a number.
func TestRealDamageFallsInItsRange(t *testing.T) {
	battles, _ := strconv.Atoi(os.Getenv("RANGES"))
	onBothEngines(t, func(t *testing.T, r *Rules) {
		compared := 0
		for seed := range max(battles, 48) {
			in := inventor{chance: scrambledChance(seed, 7)}
			from := pairingFor(t, r, seed/2)
			if seed%4 > 1 { // these may have mechanics
				in.engine = r.Engine()
				from.rules = compiled(t, in.dataset())
				from.setup = randomSetup(from.rules, seed)
			}
			b, _ := started(t, from.rules, raisedAnyhow(from.setup, &in))
			for ; b.Steps() < 30 && b.Result() == Undecided; stepped(t, b, eagerChoices(b, &in.chance)) {
				compared += expectHitsInRange(t, b, allSheets[seed%2], seed)
			}
		}
		if compared < 1500 {
			t.Errorf("only %d hits were compared", compared)
		}
	})
}

func expectHitsInRange(t *testing.T, b *Battle, sheets Sheets, seed int) (compared int) {
	t.Helper()
	view, u, foe := viewOf(t, b, 0, sheets), &b.sides[0], &b.sides[1]
	guards := slices.ContainsFunc(b.rules.items[foe.item].mechanics, func(m mechanic) bool { return m.when == onDefend })
	unshownGuard := view.Sides[1].Party[view.Sides[1].Active].ItemUnknown && (guards || b.held(foe, speciesDefenceItem) != nil)
	// A view tells neither whom a creature has copied, nor a copy's stats while sheets are hidden.
	copied := u.has(transformed) && sheets != SheetsOpen
	// Nor does it tell that a foe made itself small by a move that it only called.
	shrinks := func(m MoveSheet) bool { return b.rules.moves[b.rules.moveIndex[m.ID]].flags&makesSmall != 0 }
	shrunkUnseen := foe.has(small) && !slices.ContainsFunc(view.Sides[1].Party[view.Sides[1].Active].Moves, shrinks)
	if b.Replacing() || unshownGuard || copied || shrunkUnseen {
		return 0
	}
	for slot, want := range b.rules.DamageRanges(&view, 0, int(u.active)) {
		m := &b.rules.moves[u.moves[slot].move]
		if !b.Legal(0, UseMove(slot)) || m.flags&attacks == 0 || m.flags&(counters|bides) != 0 || foe.has(transformed) && m.flags&skipsChart != 0 {
			continue
		}
		for try := range 4 {
			dealt, covered := strike(*b, slot, 4*b.Steps()+try)
			if !covered {
				continue
			}
			compared++
			full, out := foe.maxHP(), dealt == int(foe.hp)
			if !want.Known || 100*dealt < want.Low*full || 100*dealt > want.High*full || out && !want.MayKnockOut || !out && want.KnocksOut {
				t.Fatalf("seed %d, step %d, %s sheets: %s took %d of %d/%d, outside %+v",
					seed, b.Steps(), sheets, b.rules.data.Moves[m.index-1].Effect, dealt, foe.hp, full, want)
			}
		}
	}
	return compared
}

func TestARangeIsNoWiderThanTheRollOnOpenSheets(t *testing.T) {
	onBothEngines(t, func(t *testing.T, r *Rules) {
		species, idle := r.data.Species[1].ID, moveWithEffect(t, r, "nothing")
		rangeOf := func(effect string, change func(*duel)) (DamageRange, *duel) {
			d := duelUnder(t, r, "", species+" "+moveWithEffect(t, r, effect), species+" "+idle).level()
			change(d)
			view := d.View()
			return r.DamageRanges(&view, 0, 0)[0], d
		}
		for _, effect := range []string{"damage", "multi_hit", "level_damage", "random_damage", "halve_hp"} {
			got, d := rangeOf(effect, func(*duel) {})
			var dealt [2]int
			for i, draw := range []int{0, 1000} {
				d.away.hp = 900
				d.luck[forDamage], d.luck[forHits], d.luck[forAmount] = draw, draw, draw
				d.turn(moveWithEffect(t, r, effect), idle)
				dealt[i] = lost(d.away)
			}
			expect(t, effect, got, DamageRange{Known: true, Low: dealt[0] / 9, High: (dealt[1] + 8) / 9})
		}
		got, _ := rangeOf("level_damage", func(d *duel) { d.away.hp = 45 })
		expect(t, "against the last HP", got, DamageRange{Known: true, Low: 5, High: 5, MayKnockOut: true, KnocksOut: true})
		got, _ = rangeOf("level_damage", func(d *duel) { d.away.hp, d.away.decoy = 45, 10 })
		expect(t, "against a decoy", got, DamageRange{Known: true, Low: 5, High: 5})
		for _, effect := range []string{"counter", "bide", "heal"} {
			got, _ = rangeOf(effect, func(*duel) {})
			expect(t, effect, got, DamageRange{})
		}
	})
}

func TestADealtTeamIsKnownToBeFullyTrained(t *testing.T) {
	onBothEngines(t, func(t *testing.T, r *Rules) {
		dealer, attacks := r.Dealer(nil), 0
		for seed := range 8 {
			teams := [2][]Creature{dealer.Team(2 * seed), dealer.Team(2*seed + 1)}
			teams[1][0].Item = ""
			b, _ := started(t, r, Setup{Teams: teams})
			open, hidden := b.View(), viewOf(t, b, 0, SheetsClosed)
			hidden.Sides[1].Dealt = true
			least, most := r.StatRange(&hidden.Sides[1], 0)
			expect(t, "stats", [2]Stats{least, most}, [2]Stats{r.Stats(teams[1][0]), r.Stats(teams[1][0])})
			for i, got := range r.DamageRanges(&hidden, 0, 0) {
				if m := &r.moves[b.sides[0].moves[i].move]; got.Known && m.flags&(knocksOut|doubleSmall) == 0 {
					attacks++
					expect(t, m.id, got, r.DamageRanges(&open, 0, 0)[i])
				}
			}
		}
		if attacks < 8 {
			t.Errorf("only %d attacks were compared", attacks)
		}
	})
}

func TestStatsFallInTheirRange(t *testing.T) {
	onBothEngines(t, func(t *testing.T, r *Rules) {
		for seed := range 20 {
			in := inventor{chance: scrambledChance(seed, 8)}
			b, _ := started(t, r, raisedAnyhow(randomSetup(r, seed), &in))
			for ; b.Steps() < 30 && b.Result() == Undecided; stepped(t, b, eagerChoices(b, &in.chance)) {
				view, foe := viewOf(t, b, 0, SheetsClosed), &b.sides[1]
				least, most := r.StatRange(&view.Sides[1], view.Sides[1].Active)
				low, high := r.packedStats(least), r.packedStats(most)
				for which := atk; which <= spa && !foe.has(transformed) && foe.hp > 0; which++ {
					// Engine 1 applies a status's penalty again and again, or forgets it.
					quirky := !r.engine2 && (which == atk && foe.status != healthy || which == spe && foe.status != healthy)
					if !quirky && (foe.current[which] < low[which] || foe.current[which] > high[which]) {
						t.Fatalf("seed %d, step %d: %v is outside %v to %v", seed, b.Steps(), foe.current, low, high)
					}
				}
			}
		}
	})
}

func BenchmarkDamageRanges(b *testing.B) {
	r := testRules(b, 2)
	fight, _ := started(b, r, Setup{Teams: [2][]Creature{r.RandomTeam(4, 1, MaxLevel), r.RandomTeam(5, 1, MaxLevel)}})
	for i := range fight.sides[0].moves {
		fight.sides[0].moves[i] = r.freshSlot(r.fallback)
	}
	view := viewOf(b, fight, 0, SheetsPreview)
	for b.Loop() {
		r.DamageRanges(&view, 0, 0)
	}
}
