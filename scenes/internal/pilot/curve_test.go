package pilot

import (
	"flag"
	"fmt"
	"os"
	"slices"
	"strings"
	"testing"
	"text/tabwriter"

	"linklings/assets"
	"linklings/game/world"
	"linklings/loader"
)

var (
	curveRuns       = flag.Int("curve", 0, "scripted runs over which to measure the curve")
	curveDifficulty = flag.String("difficulty", "", "easy or hard, for the curve")
)

// bout is one battle with a trainer.
type bout struct {
	turns, level int
	cost         int // the HP lost, healed or not, as a percentage of the party's whole
	lost         bool
}

// tally is hands that note how each battle with a trainer went.
type tally struct {
	*Direct
	order  []string          // of first meeting
	first  map[string][]bout // one for each run
	met    map[string]bool   // in this run
	most   map[string]int    // turns, in any attempt
	bosses map[string]bool
	hurt   int
}

func (t *tally) Act(e *world.Encounter, a Action) {
	before := e.View().Sides[0].Party
	t.Direct.Act(e, a)
	view, whole, level := e.View(), 0, 0
	for slot, member := range view.Sides[0].Party {
		t.hurt += max(0, before[slot].HP-member.HP)
		whole, level = whole+member.MaxHP, max(level, member.Level)
	}
	if !e.Over() {
		return
	}
	name := strings.NewReplacer("_frondle", "", "_kindlet", "", "_sploop", "").Replace(e.Trainer)
	t.bosses[name] = e.Boss.Colour != "" || strings.HasPrefix(name, "heave")
	if name != "" && !t.met[name] {
		if t.first[name] == nil {
			t.order = append(t.order, name)
		}
		t.met[name] = true
		t.first[name] = append(t.first[name], bout{view.Turn, level, 100 * t.hurt / whole, !e.Won()})
	}
	t.most[name], t.hurt = max(t.most[name], view.Turn), 0
}

func (t *tally) mean(trainer string, of func(bout) int) int {
	sum := 0
	for _, b := range t.first[trainer] {
		sum += of(b)
	}
	return sum / max(1, len(t.first[trainer]))
}

func (t *tally) cost(trainer string) int { return t.mean(trainer, func(b bout) int { return b.cost }) }

func (t *tally) losses(trainer string) int {
	return t.mean(trainer, func(b bout) int {
		if b.lost {
			return 100
		}
		return 0
	})
}

// rematches fights each with the party that won the Round, raised to one level, so that they can be compared.
func (t *tally) rematches(test *testing.T, content *loader.Content, p *Pilot, state *world.State) {
	const level = 62
	state.Bag = map[string]int{"grand_tonic": 4}
	for i := range state.Party {
		c := &state.Party[i]
		content.Rules.GainExp(c, content.Rules.ExpAt(c.Species, level)-c.Exp)
		content.Rules.Heal(c)
	}
	for _, id := range []string{"maud_again", "tor_again", "isa_again", "marin_again", "reel_again", "canon_again", "pim6_" + p.Starter, "ansa_again"} {
		t.load(state)
		t.must(t.Adventure().Developer().FightTrainer(id))
		if err := p.Settle(); err != nil {
			test.Fatal(err)
		}
	}
}

// TestCurve is `make curve`. The runs go round the editions and the starters.
func TestCurve(t *testing.T) {
	if *curveRuns == 0 {
		t.Skip("make curve")
	}
	var difficulty world.Difficulty
	if err := difficulty.UnmarshalText([]byte(*curveDifficulty)); err != nil {
		t.Fatal(err)
	}
	editions := assets.Editions()
	hands := &tally{first: map[string][]bout{}, most: map[string]int{}, bosses: map[string]bool{}}
	var blackouts []int
	byBadges := map[int]int{}
	for e, name := range editions {
		content := edition(t, name)
		for run := e; run < *curveRuns; run += len(editions) {
			starter := []string{"frondle", "kindlet", "sploop"}[run%3]
			hands.Direct = NewDirect(t, content.World(), &world.State{Name: "Wren", Difficulty: difficulty}, *seed+uint64(run))
			hands.met = map[string]bool{}
			p := &Pilot{Hands: hands, Rules: content.Rules, Starter: starter, Patience: 20}
			worst := 0
			var champion *world.State
			for id, _ := hands.Adventure().Goal(); id != ""; id, _ = hands.Adventure().Goal() {
				before, badges := p.Blackouts, len(hands.Adventure().State().Badges)
				if err := p.Next(); err != nil {
					t.Errorf("run %d, %s with %s: %v", run, name, starter, err)
					break
				}
				byBadges[badges] += p.Blackouts - before
				worst = max(worst, p.Blackouts-before)
				if id == "round" {
					champion = hands.Adventure().State().Clone()
				}
			}
			t.Logf("%s, %s: %d battles, %d blackouts, at most %d for one goal: %s", name, starter, p.Battles, p.Blackouts, worst, p.Team())
			blackouts = append(blackouts, p.Blackouts)
			if champion != nil {
				hands.rematches(t, content, p, champion)
			}
		}
	}
	hands.print()
	fmt.Printf("blackouts in a run: %d to %d; in all, by crests held: %v\n", slices.Min(blackouts), slices.Max(blackouts), byBadges)
	if difficulty == world.Normal {
		hands.check(t)
	}
}

// print lists the bosses, and any other trainer who ever won.
func (t *tally) print() {
	table := tabwriter.NewWriter(os.Stdout, 0, 0, 2, ' ', 0)
	fmt.Fprintln(table, "trainer\truns\tbest level\tcost %\tlost %\tturns\tmost turns")
	for _, name := range t.order {
		if t.bosses[name] || t.losses(name) > 0 {
			level, turns := t.mean(name, func(b bout) int { return b.level }), t.mean(name, func(b bout) int { return b.turns })
			fmt.Fprintf(table, "%s\t%d\t%d\t%d\t%d\t%d\t%d\n", name, len(t.first[name]), level, t.cost(name), t.losses(name), turns, t.most[name])
		}
	}
	table.Flush()
}

func (t *tally) check(test *testing.T) {
	const mostTurns, gentle = 40, 20
	for _, name := range t.order {
		if t.bosses[name] && t.most[name] > mostTurns {
			test.Errorf("a battle with %s took %d turns", name, t.most[name])
		}
	}
	// The first bout with Pim is a friendly one.
	for _, name := range t.order[1 : slices.Index(t.order, "maud")+1] {
		if t.losses(name) > gentle {
			test.Errorf("the start is not gentle: %s won %d%% of first meetings", name, t.losses(name))
		}
	}
	harder := func(trainer, than string) {
		if t.cost(trainer) <= t.cost(than) {
			test.Errorf("%s costs no more than %s", trainer, than)
		}
	}
	wardens := []string{"maud", "tor", "isa", "marin"}
	for i, warden := range wardens {
		if i > 0 {
			harder(warden, wardens[i-1])
		}
		for _, name := range []string{"reel_again", "canon_again", "pim6", "ansa_again"} {
			harder(name, warden+"_again")
		}
	}
}
