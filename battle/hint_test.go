package battle

import (
	"fmt"
	"testing"
)

// Hints are held to the editions' own moves and charts in loader.

func TestAHintGivesTheTypeAndPowerThatTheHitThenHas(t *testing.T) {
	onBothEngines(t, func(t *testing.T, r *Rules) {
		species, idle, compared := r.data.Species[1].ID, moveWithEffect(t, r, "nothing"), 0
		for _, record := range r.data.Moves {
			for n := range 16 {
				d := duelUnder(t, r, "", species+" "+record.ID, species+" "+idle).level()
				d.host.dvs = [4]uint8{uint8(n), uint8(n / 4 * 5), uint8(15 - n), uint8(n * 7 % 16)}
				d.host.friendship, d.host.hp = uint8(17*n), uint16(900-59*n)
				d.away.types = [2]typeID{typeID(1 + n%len(r.data.Types))}
				hint, m := d.View().Sides[0].Party[0].Moves[0], &r.moves[r.moveIndex[record.ID]]
				if hint.Power == 0 || hint.Effectiveness == 0 || m.flags&(charges|skipsChart) != 0 {
					continue
				}
				w := blow{power: hint.Power, typ: r.typeIndex[hint.Type], early: 1, late: 1}
				want := d.fullDamage(d.host, d.away, m, w, false)
				d.turn(record.ID, idle)
				if hits := d.hits(d.away); len(hits) == 0 || hits[0] != want {
					t.Errorf("%s, user %d: dealt %v, but %+v deals %d", record.ID, n, hits, hint, want)
				}
				compared++
			}
		}
		if compared < 200 {
			t.Errorf("only %d hits were compared", compared)
		}
	})
}

func moveWithEffect(t *testing.T, r *Rules, effect string) string {
	t.Helper()
	for _, m := range r.data.Moves {
		if m.Effect == effect {
			return m.ID
		}
	}
	t.Fatalf("no move has the effect %s", effect)
	return ""
}

func TestAHintFollowsTheBattle(t *testing.T) {
	r := testRules(t, 2)
	species, idle := r.data.Species[1].ID, moveWithEffect(t, r, "nothing")
	hints := func(effect string, change func(d *duel)) (before, after MoveSheet) {
		d := duelUnder(t, r, "", fmt.Sprint(species, " ", moveWithEffect(t, r, effect)), species+" "+idle).level()
		before = d.View().Sides[0].Party[0].Moves[0]
		change(d)
		return before, d.View().Sides[0].Party[0].Moves[0]
	}
	before, after := hints("escalate", func(d *duel) { d.turn(moveWithEffect(t, r, "escalate"), idle) })
	expect(t, "power after a hit", after.Power, 2*before.Power)
	before, after = hints("roll", func(d *duel) { d.host.flags |= curled })
	expect(t, "power when curled", after.Power, 2*before.Power)
	for effect, change := range map[string]func(d *duel){
		"one_hit_ko": func(d *duel) { d.away.level++ },
		"status":     func(d *duel) { d.away.status = burn },
		"confuse":    func(d *duel) { d.away.decoy = 10 },
	} {
		if before, after = hints(effect, change); before.Effectiveness == 0 || after.Effectiveness != 0 {
			t.Errorf("%s: %+v, and then %+v", effect, before, after)
		}
	}
	_, after = hints("heal", func(*duel) {})
	expect(t, "healing, which the foe may yet make room for", after.Effectiveness, neutral)
}
