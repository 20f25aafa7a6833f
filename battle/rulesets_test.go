package battle

import (
	"encoding/hex"
	"testing"
)

func TestModernCleanSpendsNoDrawOnASureMove(t *testing.T) {
	r := testRules(t, 1)
	draws := map[string]uint32{}
	for _, ruleset := range []string{"gen1_faithful", "modern_clean"} {
		d := duelUnder(t, r, ruleset, "fizz nudge", "loaf rockfall")
		d.turn("nudge", "rockfall")
		draws[ruleset] = d.dice.draws
	}
	// Each attack draws for accuracy, a critical hit and damage.
	expect(t, "faithful draws", draws["gen1_faithful"], 6)
	expect(t, "clean draws", draws["modern_clean"], 5)
}

func TestModernCleanMendsEachQuirk(t *testing.T) {
	r := testRules(t, 1)
	for ruleset, clean := range map[string]bool{"gen1_faithful": false, "modern_clean": true} {
		d := duelUnder(t, r, ruleset, "brook nudge", "cinder nothing")
		d.luck[forHit] = 255
		d.turn("nudge", "nothing")
		expect(t, ruleset+" a sure move hits", lost(d.away) > 0, clean)

		d = duelUnder(t, r, ruleset, "brook nudge sharpen_up", "cinder nothing").level()
		d.luck[forCrit] = 0
		d.turn("sharpen_up", "nothing")
		d.turn("nudge", "nothing")
		d.expectHits(d.away, map[bool]int{false: 42*40/50 + 2, true: 42*40*2/50 + 2}[clean])

		d = duelUnder(t, r, ruleset, "brook nudge focus", "cinder nothing")
		d.turn("focus", "nothing")
		odds := d.criticalOddsOnEngine1(d.host, &r.moves[r.moveIndex["nudge"]])
		expect(t, ruleset+" focused odds, from 35", odds, map[bool]int{false: 8, true: 140}[clean])

		d = duelUnder(t, r, ruleset, "fizz recharge", "cinder nothing, loaf nothing")
		d.away.hp = 1
		d.turn("recharge", "nothing")
		d.turn("pass", "switch 1")
		expect(t, ruleset+" recharges after a knock-out", d.Legal(0, Auto), clean)
	}
}

func TestCupClauses(t *testing.T) {
	for engine, rulesets := range map[int][]string{1: {"gen1_faithful", "gen1_cup"}, 2: {"gen2", "gen2_cup"}} {
		r := testRules(t, engine)
		for cup, ruleset := range rulesets {
			for move, a := range map[string]ailment{"lull": sleep, "chill": freeze} {
				d := duelUnder(t, r, ruleset, "fizz "+move, "loaf nothing, loaf nothing")
				d.luck[forSecondary], d.luck[forDuration] = 0, 5
				d.turn(move, "nothing")
				expect(t, ruleset+" first "+move, d.away.status, a)
				d.turn(move, "switch 1")
				expect(t, ruleset+" second "+move+" is stopped", d.away.status == healthy, cup == 1)
			}
			d := duelUnder(t, r, ruleset, "loaf lull nothing", "fizz rest, brook nothing")
			d.away.hp--
			d.turn("nothing", "rest")
			d.turn("lull", "switch 1")
			expect(t, ruleset+" resting does not count", d.away.status, sleep)
		}
	}
}

func TestParkMiller(t *testing.T) {
	dice := seededChance(1)
	for _, want := range []uint32{16807, 282475249, 1622650073} {
		dice.below(2)
		expect(t, "state", dice.state, want)
	}
	dice = seededChance(4242)
	for _, want := range []int{62, 159, 71, 141} {
		expect(t, "byte", dice.below(256), want)
	}
	expect(t, "draws", dice.draws, 4)
	expect(t, "seed 0", seededChance(0).state, modulus-1)
}

func TestReseed(t *testing.T) {
	host, _ := hex.DecodeString("000102030405060708090a0b0c0d0e0f")
	b := Battle{state: state{dice: seededChance(4242)}}
	b.Reseed(host, []byte("guest"))
	expect(t, "state", b.dice.state, 737361035)
}
