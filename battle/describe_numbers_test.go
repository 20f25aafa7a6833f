package battle

import (
	"fmt"
	"math"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"
)

// These tests play what a description speaks of, and look for what happened in its English.

const roundHP = 960 // every share divides it

// A trial plays duels on one engine, and reads that engine's descriptions.
type trial struct {
	*testing.T
	rules *Rules
}

func tryBothEngines(t *testing.T, test func(trial)) {
	onBothEngines(t, func(t *testing.T, r *Rules) { test(trial{t, r}) })
}

func (tr trial) duel(host, away string) *duel {
	d := duelUnder(tr.T, tr.rules, "", host, away).level()
	for _, s := range []*side{d.host, d.away} {
		s.stats[maxHP], s.hp = roundHP, roundHP
	}
	return d
}

func (tr trial) move(id string) string {
	return inEnglish(tr.T, tr.rules.DescribeMove(id, tr.rules.DefaultRuleset()))
}

func (tr trial) item(id string) string { return inEnglish(tr.T, tr.rules.DescribeItem(id)) }

func (tr trial) condition(key string) string {
	return inEnglish(tr.T, tr.rules.DescribeCondition(key, tr.rules.DefaultRuleset()))
}

func (tr trial) says(text, format string, args ...any) {
	tr.Helper()
	if want := fmt.Sprintf(format, args...); !strings.Contains(text, want) {
		tr.Errorf("%q does not say %q, which is what happened", text, want)
	}
}

// count tries each of the 256 draws for a purpose.
func (tr trial) count(start *duel, why purpose, happens func(*duel) bool) (times int) {
	fresh := start.state
	for drawn := range 256 {
		start.state, start.luck[why] = fresh, drawn
		if happens(start) {
			times++
		}
	}
	return times
}

// span gives the least and the most that something comes to, over every draw of a length or an amount.
func (tr trial) span(start *duel, measure func(*duel) int) (least, most int) {
	fresh, least := start.state, math.MaxInt
	for drawn := range 8 {
		start.state = fresh
		start.luck[forDuration], start.luck[forHits], start.luck[forAmount] = drawn, drawn, drawn
		n := measure(start)
		least, most = min(least, n), max(most, n)
	}
	return least, most
}

// carryOn plays a turn in which each side takes its first option.
func (d *duel) carryOn() {
	d.offerChoices()
	d.turn(d.host.options.first().String(), d.away.options.first().String())
}

// turnsWhile counts the turns, from the one just played, of which something is true.
func (d *duel) turnsWhile(holds func() bool) (turns int) {
	for ; holds() && turns < 20; turns++ {
		d.carryOn()
	}
	return turns
}

func partOf(whole, part int) string {
	if 2*part == whole {
		return "half"
	}
	return "1/" + strconv.FormatFloat(float64(whole)/float64(part), 'f', -1, 64)
}

// expectOdds checks the odds that follow some words against times in 256.
func expectOdds(t *testing.T, text, after string, times int) {
	t.Helper()
	stated := regexp.MustCompile(regexp.QuoteMeta(after) + ` ?(\d+) times? in (\d+)`).FindStringSubmatch(text)
	if stated == nil {
		t.Fatalf("%q gives no odds after %q", text, after)
	}
	n, _ := strconv.Atoi(stated[1])
	in, _ := strconv.Atoi(stated[2])
	if math.Abs(256*float64(n)/float64(in)-float64(times)) > 1 {
		t.Errorf("%q, but it happened %d times in 256", text, times)
	}
}

func TestStatedOddsAreTheEngines(t *testing.T) {
	tryBothEngines(t, func(tr trial) {
		for _, c := range []struct {
			move, after string
			why         purpose
			line        string
			engine      int
		}{
			{"singe", "Burns", forSecondary, "battle.status.brn", 1}, {"chill", "Freezes", forSecondary, "battle.status.frz", 1},
			{"jolt", "Paralyses", forSecondary, "battle.status.par", 1}, {"twin_barb", "Poisons", forSecondary, "battle.status.psn", 1},
			{"startle", "flinch", forSecondary, "battle.stop.flinch", 1}, {"dazzle", "dizzy", forSecondary, "battle.confusion.starts", 1},
			{"corrode", "stage,", forSecondary, "battle.stage.drops", 1}, {"temper", "stage,", forSecondary, "battle.stage.rises", 1},
			{"keen_edge", "critical hit", forCrit, "battle.hit.critical", 2}, {"steal", "item", forSecondary, "battle.item.stolen", 2},
		} {
			if tr.rules.Engine() >= c.engine {
				expectOdds(tr.T, tr.move(c.move), c.after, tr.count(tr.duel("pup "+c.move, "brook nothing @crit_up"), c.why, func(d *duel) bool {
					d.carryOn()
					return d.said(c.line)
				}))
			}
		}
		for _, c := range []struct {
			move, after string
			why         purpose
			line        string
		}{{"numb", "turn", forParalysis, "battle.stop.paralysed"}, {"confuse", ")", forConfusion, "battle.hurt.confusion"}} {
			expectOdds(tr.T, tr.move(c.move), c.after, tr.count(tr.duel("pup "+c.move, "pup nothing"), c.why, func(d *duel) bool {
				d.carryOn()
				return d.said(c.line)
			}))
		}
	})
}

func TestStatedOddsHoldWithRealDice(t *testing.T) {
	tryBothEngines(t, func(tr trial) {
		const hits = 6000
		d := tr.duel("pup prism", "brook nothing")
		d.luck = nil
		fresh, got := d.state, map[ailment]int{}
		for seed := range hits {
			d.state = fresh
			d.dice = scrambledChance(seed, 0)
			d.carryOn()
			got[d.away.status]++
		}
		for a, verb := range map[ailment]string{burn: "Burns", freeze: "Freezes", paralysis: "Paralyses"} {
			tr.says(tr.move("prism"), "%s 1 time in 15.", verb)
			if got[a] < hits/18 || got[a] > hits/13 {
				tr.Errorf("%s %d times in %d", verb, got[a], hits)
			}
		}
	})
}

func TestStatedCriticalRatesAreTheEngines(t *testing.T) {
	crits := func(tr trial, d *duel, focus bool) int {
		if focus {
			d.host.flags |= focused
		}
		return tr.count(d, forCrit, func(d *duel) bool { d.carryOn(); return d.said("battle.hit.critical") })
	}
	one, two := trial{t, testRules(t, 1)}, trial{t, testRules(t, 2)}
	usual := crits(one, one.duel("cobble nudge", "pup nothing"), false) // its base Speed is 40
	one.says(one.move("keen_edge"), "%d times as often", crits(one, one.duel("cobble keen_edge", "pup nothing"), false)/usual)
	expect(t, "keen crits at a base Speed over 64", crits(one, one.duel("brook keen_edge", "pup nothing"), false), 255)
	one.says(one.move("focus"), "only %s as many", partOf(usual, crits(one, one.duel("cobble nudge", "pup nothing"), true)))
	clean := duelUnder(t, one.rules, "modern_clean", "cobble nudge", "pup nothing")
	one.says(inEnglish(t, one.rules.DescribeMove("focus", "modern_clean")), "%d times as often", crits(one, clean, true)/usual)
	expect(t, "crits at a base Speed of 40", usual, 40/2)
	one.says(inEnglish(t, one.rules.DescribeCriticalHits("")), "1 time in 8 at a base Speed of 64")

	usual = crits(two, two.duel("pup nudge", "pup nothing"), false)
	expectOdds(t, inEnglish(t, two.rules.DescribeCriticalHits("")), "hit,", usual)
	expectOdds(t, two.move("focus"), "from", usual)
	expectOdds(t, two.move("focus"), "hit", crits(two, two.duel("pup nudge", "pup nothing"), true))
	expectOdds(t, two.item("crit_up"), "hit", crits(two, two.duel("pup nudge @crit_up", "pup nothing"), false))
	expectOdds(t, two.item("species_crit"), "hit", crits(two, two.duel("kite nudge @species_crit", "pup nothing"), false))
}

func TestStatedSharesOfHPAreTheEngines(t *testing.T) {
	tryBothEngines(t, func(tr trial) {
		afterATurn := func(move string, prepare func(*duel)) *duel {
			d := tr.duel("wisp "+move, "pup nothing")
			prepare(d)
			d.carryOn()
			return d
		}
		fresh, wounded := func(*duel) {}, func(d *duel) { d.host.hp = 1 }
		for key, a := range map[string]ailment{"battle.tag.psn": poison, "battle.tag.brn": burn} {
			d := afterATurn("nothing", func(d *duel) { d.afflict(d.away, a) })
			tr.says(tr.condition(key), "loses %s of", partOf(roundHP, lost(d.away)))
		}
		d := afterATurn("taint", fresh)
		first := lost(d.away)
		d.carryOn()
		tr.says(tr.move("taint"), "loses %s of its max HP, and %s more", partOf(roundHP, first), partOf(roundHP, lost(d.away)-2*first))
		tr.says(tr.move("seed"), "loses %s of", partOf(roundHP, lost(afterATurn("seed", fresh).away)))
		tr.says(tr.move("decoy"), "Spends %s of", partOf(roundHP, lost(afterATurn("decoy", fresh).host)))
		tr.says(tr.move("heal"), "Restores %s of", partOf(roundHP, int(afterATurn("heal", wounded).host.hp)-1))
		tr.says(tr.move("halve_hp"), "Takes %s of", partOf(roundHP, lost(afterATurn("halve_hp", fresh).away)))
		tr.says(tr.move("fixed_damage"), "deals %d damage", lost(afterATurn("fixed_damage", fresh).away))
		d = afterATurn("drain", wounded)
		tr.says(tr.move("drain"), "by %s of", partOf(lost(d.away), int(d.host.hp)-1))
		d = afterATurn("recoil", fresh)
		tr.says(tr.move("recoil"), "takes 1/%d of", lost(d.away)/lost(d.host))
		tr.says(tr.move("numb"), "falls to %s,", partOf(100, int(afterATurn("numb", fresh).away.current[spe])))
		crashed := lost(afterATurn("crash", func(d *duel) { d.luck[forHit] = 255 }).host)
		if tr.rules.Engine() == 1 {
			tr.says(tr.move("crash"), "user %d HP", crashed)
			return
		}
		tr.says(tr.move("crash"), "user 1/%d of", lost(afterATurn("crash", fresh).away)/crashed)
		tr.says(tr.move("sand"), "lose %s of", partOf(roundHP, lost(afterATurn("sand", fresh).away)))
		d = afterATurn("bind", fresh)
		tr.says(tr.move("bind"), "loses %s of", partOf(roundHP, lost(d.away)-d.hits(d.away)[0]))
		d = afterATurn("curse", fresh)
		tr.says(tr.move("curse"), "pays %s of its max HP instead, and the foe loses %s", partOf(roundHP, lost(d.host)), partOf(roundHP, lost(d.away)))
		d = afterATurn("nightmare", func(d *duel) { d.afflict(d.away, sleep) })
		tr.says(tr.move("nightmare"), "loses %s of", partOf(roundHP, lost(d.away)))
		d = afterATurn("max_attack", fresh)
		tr.says(tr.move("max_attack"), "Spends %s of the user's max HP to raise its Attack to +%d", partOf(roundHP, lost(d.host)), d.host.stages[atk])
		tr.says(tr.move("max_attack"), "gains %d stages", afterATurn("max_attack", wounded).host.stages[atk])
		tr.says(tr.move("weather_heal"), "Restores %s of", partOf(roundHP, int(afterATurn("weather_heal", wounded).host.hp)-1))
		d = afterATurn("weather_heal", func(d *duel) { d.host.hp, d.weather, d.weatherCount = 1, rain, 3 })
		tr.says(tr.move("weather_heal"), "%s in rain", partOf(roundHP, int(d.host.hp)-1))
		d = afterATurn("gift", func(d *duel) { d.away.hp, d.luck[forTable] = 1, 255 })
		tr.says(tr.move("gift"), "regains %s of", partOf(roundHP, int(d.away.hp)-1))
		d = afterATurn("spikes", fresh)
		d.arrive(d.away)
		tr.says(tr.move("spikes"), "loses %s of", partOf(roundHP, lost(d.away)))
	})
}

func TestStatedCountsAndTurnsAreTheEngines(t *testing.T) {
	tryBothEngines(t, func(tr trial) {
		// The host makes its move once, and then does nothing if it has the choice.
		span := func(move string, measure func(*duel) int) (least, most int) {
			start := tr.duel("pup nothing "+move, "pup nudge dart")
			start.turn("nothing", "nudge")
			return tr.span(start, func(d *duel) int { d.turn(move, "nudge"); return measure(d) })
		}
		saying := func(line string) func(*duel) int {
			return func(d *duel) int { return d.turnsWhile(func() bool { return d.said(line) }) }
		}
		hitting := func(d *duel) int { return d.turnsWhile(func() bool { return len(d.hits(d.away)) > 0 }) }
		between := func(move, format string, measure func(*duel) int) {
			tr.Helper()
			least, most := span(move, measure)
			tr.says(tr.move(move), format, least, most)
		}
		atMost := func(move, format string, measure func(*duel) int) {
			tr.Helper()
			_, most := span(move, measure)
			tr.says(tr.move(move), format, most)
		}
		unmoving := func(s func(*duel) *side) func(*duel) int {
			return func(d *duel) int {
				return d.turnsWhile(func() bool {
					return !slices.ContainsFunc(d.last, func(e Event) bool { return e.Kind == EventMove && e.Side == int(s(d).index) })
				})
			}
		}
		hits := func(d *duel) int { return len(d.hits(d.away)) }
		between("multi_hit", "Hits %d to %d times", hits)
		between("lull", "%d to %d turns", unmoving(func(d *duel) *side { return d.away }))
		between("confuse", "%d to %d turns", saying("battle.confusion.lasts"))
		between("rampage", "%d to %d turns", hitting)
		between("bide", "Waits %d to %d turns", saying("battle.bide.waits"))
		atMost("disable", "up to %d turns", func(d *duel) int { return d.turnsWhile(func() bool { return d.away.disabled != 0 }) })
		atMost("rest", "for %d turns", func(d *duel) int { d.carryOn(); return unmoving(func(d *duel) *side { return d.host })(d) })
		atMost("transform", "%d PP each", func(d *duel) int { return int(d.host.moves[0].pp) })
		if tr.rules.Engine() == 1 {
			between("bind", "%d to %d turns", hitting)
			return
		}
		until := func(line string) func(*duel) int {
			return func(d *duel) int { return d.turnsWhile(func() bool { return !d.said(line) }) }
		}
		through := func(line string) func(*duel) int { return func(d *duel) int { return until(line)(d) + 1 } }
		between("bind", "%d to %d turns", saying("battle.hurt.bind"))
		between("triple_hit", "Hits %d to %d times", hits)
		between("encore", "%d to %d turns", through("battle.encore.ends"))
		between("drain_pp", "%d to %d PP", func(d *duel) int { return int(d.away.moves[0].max-d.away.moves[0].pp) - 2 })
		atMost("roll", "for %d turns", hitting)
		atMost("delayed", "%d turns later", until("battle.delayed.lands"))
		atMost("perish", "%d turns after", until("battle.hurt.perish"))
		atMost("rain", "for %d turns", through("battle.weather.clear"))
		atMost("bulwark", "For %d turns", through("battle.screen.physical_ends"))
		atMost("status_guard", "For %d turns", through("battle.status_guard.ends"))
	})
}

func TestStatedPowersAndMultiplesAreTheEngines(t *testing.T) {
	tr := trial{t, testRules(t, 2)}
	// With these stats and no shared type, a hit deals 22*power/50 + 2.
	dealt := func(host string, prepare func(*duel)) int {
		d := tr.duel(host, "pup nothing")
		prepare(d)
		d.carryOn()
		return lost(d.away)
	}
	byPower := func(power int) int { return 22*power/50 + 2 }
	tr.says(tr.move("low_hp_power"), "180 below 8%%, 110 below 25%%, 70 below 50%% and otherwise 30")
	for percent, power := range map[int]int{8: 180, 9: 110, 24: 110, 25: 70, 49: 70, 50: 30} {
		expect(t, fmt.Sprint("damage at ", percent, "%"), dealt("brook low_hp_power", func(d *duel) { d.host.hp = uint16(roundHP * percent / 100) }), byPower(power))
	}
	for _, power := range []int{30, 70, 120} {
		times := tr.count(tr.duel("brook table_power", "pup nothing"), forTable, func(d *duel) bool { d.carryOn(); return lost(d.away) == byPower(power) })
		tr.says(tr.move("table_power"), "%d (%d%%)", power, 100*times/256)
	}
	tr.says(tr.move("friendship_power"), "up to 102")
	expect(t, "damage at full friendship", dealt("brook friendship_power", func(d *duel) { d.host.friendship = MaxFriendship }), byPower(102))

	d, most := tr.duel("brook escalate", "pup nothing"), 0
	for range 7 {
		d.carryOn()
		most = max(most, d.hits(d.away)[0])
	}
	tr.says(tr.move("escalate"), "up to %d times", most/byPower(10))

	plain := dealt("pup torrent", func(*duel) {})
	in := func(w weather) int { return dealt("pup torrent", func(d *duel) { d.weather, d.weatherCount = w, 3 }) }
	tr.says(tr.condition("battle.sky.rain"), "tide moves deal %.0f%% more", math.Round(10*float64(in(rain)-plain)/float64(plain))*10)
	expect(t, "tide in sun", in(sun), plain/2)
	tr.says(tr.condition("battle.sky.sun"), "tide moves deal half")

	least := dealt("pup updraught", func(d *duel) { d.luck[forDamage] = 0 })
	tr.says(inEnglish(t, tr.rules.DescribeDamage()), "power 80 deals %d to %d damage", least, dealt("pup updraught", func(*duel) {}))
}

func TestStatedItemsAreTheEngines(t *testing.T) {
	tr := trial{t, testRules(t, 2)}
	saying := func(line string) func(*duel) bool { return func(d *duel) bool { d.carryOn(); return d.said(line) } }
	expectOdds(t, tr.item("go_first"), "foe", tr.count(tr.duel("pup nudge @go_first", "pup nothing"), forItem, saying("battle.item.haste")))
	expectOdds(t, tr.item("flinch"), "flinch", tr.count(tr.duel("pup nudge @flinch", "pup nothing"), forItem, saying("battle.stop.flinch")))
	expectOdds(t, tr.item("survive"), "HP,", tr.count(tr.duel("pup one_hit_ko", "pup nothing @survive"), forItem, saying("battle.survive.item")))
	misses := tr.count(tr.duel("pup nudge", "pup nothing @evade"), forHit, saying("battle.miss.wide"))
	tr.says(tr.item("evade"), "Takes %.0f points", 100*float64(misses)/256)
	for item, format := range map[string]string{"regenerate": "regains 1/%[2]d of", "restore_hp": "restore %[1]d HP"} {
		d := tr.duel("pup nothing @"+item, "pup nothing")
		d.host.hp = 1
		d.carryOn()
		tr.says(tr.item(item), format, d.host.hp-1, roundHP/(d.host.hp-1))
	}

	frozen := tr.duel("pup nothing", "pup nothing")
	frozen.away.status = freeze
	expectOdds(t, tr.condition("battle.tag.frz"), "thaws", tr.count(frozen, forThaw, saying("battle.cured.frz")))
	smitten := tr.duel("pup nothing", "pup nothing")
	smitten.away.flags |= attracted
	expectOdds(t, tr.move("attract"), "turn", tr.count(smitten, forAttract, saying("battle.stop.smitten")))
}

func TestStatedBoostsAreTheEngines(t *testing.T) {
	tr := trial{t, testRules(t, 2)}
	// Damage is a multiple of the stats, plus 2. A large Attack makes rounding count for little.
	ratio := func(plainHost, host, away string, prepare func(*duel)) float64 {
		dealt := func(d *duel) float64 {
			d.host.plain[atk], d.host.plain[spa] = 120, 120
			d.away.plain[def], d.away.plain[spd] = 20, 20
			d.host.refreshStats()
			d.away.refreshStats()
			d.carryOn()
			return float64(d.hits(d.away)[0] - 2)
		}
		changed := tr.duel(host, away)
		prepare(changed)
		return dealt(changed) / dealt(tr.duel(plainHost, "loaf nothing"))
	}
	asIs := func(*duel) {}
	tr.says(tr.item("type_boost"), "deal %.0f%% more", 100*(ratio("pup singe", "pup singe @type_boost", "loaf nothing", asIs)-1))
	for _, c := range []struct {
		text, says, plainHost, host, away string
		prepare                           func(*duel)
		want                              float64
	}{
		{tr.item("species_attack"), "Doubles", "pup rockfall", "pup rockfall @species_attack", "loaf nothing", asIs, 2},
		{tr.item("species_defense"), "Adds 50%", "pup rockfall", "pup rockfall", "loaf nothing @species_defense", asIs, 1 / 1.5},
		{tr.move("bulwark"), "counts double", "pup rockfall", "pup rockfall", "loaf nothing", func(d *duel) { d.away.screens[0] = 3 }, 0.5},
		{tr.condition("battle.tag.brn"), "Attack is halved", "pup rockfall", "pup rockfall", "loaf nothing", func(d *duel) { d.host.status = burn }, 0.5},
		{tr.move("rage"), "adds 100%", "brook rage", "brook rage", "loaf nothing", func(d *duel) { d.host.rageCount = 2 }, 3},
		{tr.move("hunker"), "Doubles the user's later roll", "pup roll", "pup roll", "loaf nothing", func(d *duel) { d.host.flags |= curled }, 2},
	} {
		tr.says(c.text, "%s", c.says)
		if got := ratio(c.plainHost, c.host, c.away, c.prepare); math.Abs(got/c.want-1) > 0.04 {
			t.Errorf("%q, but damage was times %.2f", c.text, got)
		}
	}

	knockOuts := func(level uint8) int {
		d := tr.duel("pup one_hit_ko", "loaf nothing")
		d.host.level = level
		return tr.count(d, forHit, func(d *duel) bool { d.carryOn(); return d.away.hp == 0 })
	}
	tr.says(tr.move("one_hit_ko"), "adds %.1f to", 100*float64(knockOuts(51)-knockOuts(50))/256)
	d := tr.duel("pup curse", "loaf nothing")
	d.carryOn()
	expect(t, "stages after a curse", tr.rules.namedStages(d.host.stages), Stages{Atk: 1, Def: 1, Spe: -1})
	tr.says(tr.move("curse"), "Raises the user's Attack and Defence by 1 stage. Lowers the user's Speed by 1 stage.")
}
