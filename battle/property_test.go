package battle

import (
	"fmt"
	"maps"
	"os"
	"slices"
	"strconv"
	"testing"
)

// inventor makes valid datasets that favour the ends of every range.
type inventor struct {
	chance
	engine int
}

func (in *inventor) number(low, high int) int {
	return [...]int{low, high, low + in.below(high-low+1), low + in.below(high-low+1)}[in.below(4)]
}

func (in *inventor) one(words ...string) string { return words[in.below(len(words))] }

// some draws from low to high words, perhaps repeating them.
func (in *inventor) some(low, high int, words ...string) (drawn []string) {
	for range in.number(low, high) {
		drawn = append(drawn, in.one(words...))
	}
	return drawn
}

func numbered(prefix string, n int) (ids []string) {
	for i := range n {
		ids = append(ids, prefix+strconv.Itoa(i))
	}
	return ids
}

func (in *inventor) params(types, species []string) Params {
	statuses := []string{"slp", "psn", "tox", "brn", "frz", "par"}
	stage := func() int { return in.number(-maxStage, maxStage) * in.below(2) }
	p := Params{
		Amount: in.number(1, 999), Chance: in.number(1, 256), Divisor: in.number(1, 255), Percent: in.number(1, 255),
		Min: in.number(1, maxHits), Inverse: in.below(2) == 0, NeedsSleep: in.below(4) == 0,
		Category: in.one("physical", "special"), Hide: in.one("", "air", "ground"), Stat: in.one("atk", "spa"),
		Target: in.one("foe", "self"), Weather: in.one("rain", "sun", "sand"),
		Status: in.one(statuses...), Statuses: in.some(1, 3, statuses...), Cures: in.some(1, 5, append(statuses, "confusion")...),
		Type: in.one(types...), Types: in.some(16, 16, types...), Species: in.some(0, 2, species...),
		Stages: Stages{Atk: in.number(1, maxStage), Def: stage(), Spe: stage(), Spc: stage(), Spd: stage(), Acc: stage(), Eva: stage()},
		Table:  [][]int{{in.number(1, 256), in.number(1, 255)}, {in.number(1, 256), in.number(1, 255)}},
	}
	p.Max = in.number(p.Min, maxHits)
	return p
}

// dataset has mechanics half of the time.
func (in *inventor) dataset() Dataset {
	d := in.plainDataset()
	if in.below(2) == 0 {
		in.addMechanics(&d)
	}
	return d
}

func (in *inventor) plainDataset() Dataset {
	types, species, moves := numbered("t", in.number(1, 4)), numbered("s", in.number(1, 4)), numbered("m", in.number(1, 12))
	d := Dataset{Engine: in.engine, FallbackMove: in.one(moves...)}
	traits := []string{"poison_proof", "seed_proof", "sand_proof", "spikes_proof", "haunting", "rain_fed", "sun_fed", "earthed", "plain", "void"}
	for _, id := range types {
		t := Type{ID: id, Category: in.one("physical", "special"), Traits: in.some(0, 3, traits...)}
		for _, other := range types {
			t.Against = append(t.Against, ChartRow{Defend: other, Tenths: [...]int{0, 5, 5, 10, 20, 20}[in.below(6)], UnlessIdentified: in.below(3) == 0})
		}
		d.Types = append(d.Types, t)
	}
	for _, id := range species {
		base := func() int { return in.number(1, 255) }
		d.Species = append(d.Species, Species{
			ID: id, Types: slices.Compact(in.some(1, 2, types...)),
			Base: Stats{HP: base(), Atk: base(), Def: base(), Spe: base(), Spa: base(), Spd: base()},
		})
	}
	effects := moveEffects()
	maps.DeleteFunc(effects, func(_ string, e effect) bool { return in.engine == 1 && e.flags&engine2Only != 0 })
	for _, id := range moves {
		m := Move{
			ID: id, Type: in.one(types...), Power: in.number(1, 255), PP: in.number(1, 99), Priority: in.number(-7, 7) * in.below(2),
			HighCrit: in.below(2) == 0, Effect: in.one(slices.Sorted(maps.Keys(effects))...), EffectChance: in.number(0, 256),
			Params: in.params(types, species), Flags: in.some(0, 4, slices.Sorted(maps.Keys(moveFlagNames()))...),
		}
		if in.below(2) == 0 {
			m.Accuracy = new(in.number(1, 100))
		}
		d.Moves = append(d.Moves, m)
	}
	for _, id := range numbered("i", 4) {
		d.Items = append(d.Items, Item{ID: id, Effect: in.one(slices.Sorted(maps.Keys(itemEffects()))...), Params: in.params(types, species)})
	}
	return d
}

func (in *inventor) team(r *Rules) []Creature {
	team := r.RandomTeam(in.below(modulus), in.number(1, MaxParty), 1)
	for i := range team {
		c, dv := &team[i], func() int { return in.number(0, MaxDV) }
		c.Level, c.Friendship = in.number(1, MaxLevel), in.number(0, MaxFriendship)
		c.DVs, c.StatExp.HP = DVs{Atk: dv(), Def: dv(), Spe: dv(), Spc: dv()}, in.number(0, MaxStatExp)
		c.Moves = c.Moves[:in.number(1, len(c.Moves))]
		if in.below(4) == 0 && !c.knows(r.data.FallbackMove) {
			c.Moves[0].ID = r.data.FallbackMove
		}
	}
	return team
}

// outOfRange names something that has left its range, or returns "".
func (b *Battle) outOfRange() string {
	for i := range b.sides {
		s := &b.sides[i]
		for slot := range int(s.size) {
			f := s.member(slot)
			switch {
			case f.hp > f.stats[maxHP]:
				return "HP"
			case slices.ContainsFunc(append(f.known[:], s.moves[:]...), func(m moveSlot) bool { return m.pp > m.max }):
				return "PP"
			case (f.status == sleep) != (f.sleep > 0):
				return "sleep"
			case (f.hp > 0 && slot != int(s.active)) != (s.reserves&(1<<slot) != 0):
				return "reserves"
			}
		}
		switch {
		case slices.Min(s.stages[:]) < -maxStage || slices.Max(s.stages[:]) > maxStage:
			return "stage"
		case slices.Min(s.current[atk:spd]) < 1 || slices.Max(s.current[atk:]) > maxStat:
			return "stat"
		case (s.options == 0) != (b.Result() != Undecided):
			return "options"
		case b.leaving&^b.waiting != 0:
			return "switch"
		case s.hp == 0 && b.Result() == Undecided && b.waiting&(1<<i) == 0:
			return "replacement"
		}
	}
	return ""
}

// TestAnyValidDatasetPlaysSafely tries more datasets when DATASETS gives a number.
func TestAnyValidDatasetPlaysSafely(t *testing.T) {
	datasets, _ := strconv.Atoi(os.Getenv("DATASETS"))
	for seed := range max(datasets, 300) {
		if complaint := playInvented(t, seed); complaint != "" {
			t.Fatalf("seed %d: %s", seed, complaint)
		}
	}
}

func playInvented(t *testing.T, seed int) (complaint string) {
	defer func() {
		if problem := recover(); problem != nil {
			t.Errorf("seed %d panics", seed)
			panic(problem)
		}
	}()
	in := inventor{chance: scrambledChance(seed, 0), engine: 1 + min(1, seed%3)}
	r := compiled(t, in.dataset())
	sent := compiled(t, r.Dataset()) // as a relay has it
	if sent.Fingerprint() != r.Fingerprint() {
		return "the fingerprint changes on the way"
	}
	for range 3 {
		ruleset := r.data.Rulesets[in.below(len(r.data.Rulesets))].ID
		setup := Setup{Ruleset: ruleset, Seed: seed, Teams: [2][]Creature{in.team(r), in.team(r)}}
		b, events := started(t, r, setup)
		setup.Silent = true
		peer, _ := started(t, sent, setup)
		var picture Tableau
		for b.Steps() < 60 {
			for _, e := range events {
				picture.Apply(e)
			}
			if wrong := b.outOfRange() + picture.disagreement(b.View()); wrong != "" {
				return fmt.Sprintf("step %d: %s: %+v", b.Steps(), wrong, events)
			}
			if b.state != peer.state {
				return fmt.Sprintf("step %d: the peer's battle has split off: %+v", b.Steps(), events)
			}
			if b.Result() != Undecided {
				break
			}
			if b.Steps()%16 == 0 && !b.Legal(1, NewAI(Skilled, seed).Choose(b, 1)) {
				return "the AI chose illegally"
			}
			choices := eagerChoices(b, &in.chance)
			events = stepped(t, b, choices)
			stepped(t, peer, choices)
		}
	}
	return ""
}
