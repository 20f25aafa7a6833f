package battle

import (
	"strconv"
	"strings"
	"testing"
)

// The handbook sets Dawn's engine beside Dusk's. Each of its rows is played here.
func TestTheHandbooksDifferencesAreTheEngines(t *testing.T) {
	lines, err := descriptionLines()
	if err != nil {
		t.Fatal(err)
	}
	rows := map[string]func(tr trial, row string){
		"world":  func(trial, string) {}, // which is content, and is held to it in scenes/internal/handbook
		"extras": tryExtras, "special": trySpecial, "accuracy": tryAccuracy, "critical": tryCritical, "poison": tryPoison,
		"sleep": trySleep, "freeze": tryFreeze, "screens": tryScreens, "holds": tryHolds, "penalty": tryPenalty,
	}
	tryBothEngines(t, func(tr trial) {
		edition, tried := map[int]string{1: ".dawn", 2: ".dusk"}[tr.rules.Engine()], 0
		for key, row := range lines {
			topic, inTable := strings.CutPrefix(key, "handbook.differs.")
			topic, ours := strings.CutSuffix(topic, edition)
			if !inTable || !ours {
				continue
			}
			if rows[topic] == nil {
				tr.Fatalf("nothing plays %s", key)
			}
			rows[topic](tr, row)
			tried++
		}
		expect(tr.T, "rows", tried, len(rows))
	})
}

// saysIf checks that a row has some words if something happened, and not otherwise.
func (tr trial) saysIf(happened bool, row, words string) {
	tr.Helper()
	if strings.Contains(row, words) != happened {
		tr.Errorf("%q, but it is %t that %q", row, happened, words)
	}
}

func (d *duel) moved(s *side) bool {
	for _, e := range d.last {
		if e.Kind == EventMove && e.Side == int(s.index) {
			return true
		}
	}
	return false
}

func tryExtras(tr trial, row string) {
	c := hatched(tr.T, tr.rules, "pup", 5)
	c.Item = "crit_up"
	tr.saysIf(tr.rules.fighterOf(&c).item != 0, row, "Held items")
	tr.saysIf(tr.rules.fighterOf(&c).gender != 0, row, "genders")
	tr.saysIf(tr.rules.shiny(10, 10, 10), row, "shinies")
	for effect, words := range map[string]string{"weather": "weather", "friendship_power": "friendship"} {
		has := false
		for _, move := range tr.rules.data.Moves { // the test datasets have every effect of their engines
			has = has || move.Effect == effect
		}
		tr.saysIf(has, row, words)
	}
}

func trySpecial(tr trial, row string) {
	stats := tr.rules.Stats(hatched(tr.T, tr.rules, "pup", 50))
	tr.saysIf(stats.Spc > 0, row, "One, for both")
	tr.saysIf(stats.Spa > 0 && stats.Spd > 0, row, "Sp. Attack and Sp. Defence")
}

func tryAccuracy(tr trial, row string) {
	misses := tr.count(tr.duel("pup nudge", "pup nothing"), forHit, func(d *duel) bool { d.carryOn(); return lost(d.away) == 0 })
	tr.saysIf(misses == 0, row, "Always hits")
	if misses > 0 {
		tr.says(row, "misses %d time in 256", misses)
	}
}

func tryCritical(tr trial, row string) {
	crits := func(species string) int {
		return tr.count(tr.duel(species+" nudge", "pup nothing"), forCrit, func(d *duel) bool { d.carryOn(); return d.said("battle.hit.critical") })
	}
	slow, quick := crits("cobble"), crits("fizz")
	tr.saysIf(quick > slow, row, "More often for quick")
	if quick <= slow {
		expectOdds(tr.T, row, "", slow)
		expectOdds(tr.T, row, "", quick)
	}
}

func tryPoison(tr trial, row string) {
	for _, a := range []ailment{poison, burn} {
		d := tr.duel("pup nothing", "pup nothing")
		d.afflict(d.away, a)
		d.carryOn()
		tr.says(row, "%s of max HP a turn", partOf(roundHP, lost(d.away)))
	}
}

func trySleep(tr trial, row string) {
	var movesOnWaking bool
	least, most := tr.span(tr.duel("pup nothing", "pup nudge"), func(d *duel) int {
		d.afflict(d.away, sleep)
		d.carryOn()
		turns := d.turnsWhile(func() bool { return d.away.status == sleep })
		movesOnWaking = d.moved(d.away)
		if !movesOnWaking {
			turns++
		}
		return turns
	})
	tr.says(row, "%d to %d turns", least, most)
	tr.saysIf(movesOnWaking, row, "wakes and moves")
	tr.saysIf(!movesOnWaking, row, "waking takes the last")
}

func tryFreeze(tr trial, row string) {
	start := tr.duel("pup nothing", "pup nothing")
	start.afflict(start.away, freeze)
	start.carryOn()
	thaws := tr.count(start, forThaw, func(d *duel) bool { d.carryOn(); return d.away.status == healthy })
	tr.saysIf(thaws == 0, row, "Never thaws")
	if thaws > 0 {
		expectOdds(tr.T, row, "Thaws", thaws)
	}
}

func tryScreens(tr trial, row string) {
	screened := func(d *duel) bool { return len(d.conditionsOf(d.host, false, false)) > 0 }
	for _, move := range tr.rules.data.Moves {
		if move.Effect != "screen" {
			continue
		}
		raised := func() *duel {
			d := tr.duel("pup nothing "+move.ID+", pup nothing", "pup nothing")
			d.turn(move.ID, "nothing")
			return d
		}
		d := raised()
		turns := 1 + d.turnsWhile(func() bool { return screened(d) })
		tr.saysIf(!screened(d), row, "for "+strconv.Itoa(turns)+" turns")
		d = raised()
		d.turn("switch 1", "nothing")
		tr.saysIf(screened(d), row, "the team")
		tr.saysIf(!screened(d), row, "until it leaves")
	}
}

func tryHolds(tr trial, row string) {
	d := tr.duel("pup bind", "pup nudge, pup nudge")
	d.turn("bind", "nudge")
	maySwitch := d.Legal(1, SwitchTo(1))
	d.carryOn()
	tr.saysIf(maySwitch, row, "can switch out")
	tr.saysIf(!maySwitch, row, "No switching")
	tr.saysIf(d.moved(d.away), row, "can use moves")
	tr.saysIf(!d.moved(d.away), row, "No moves")
}

func tryPenalty(tr trial, row string) {
	for a, stat := range map[ailment]stat{burn: atk, paralysis: spe} {
		d := tr.duel("pup sharpen_up", "pup nothing")
		d.afflict(d.away, a)
		once := d.away.current[stat]
		d.carryOn()
		tr.saysIf(d.away.current[stat] < once, row, "again")
		tr.saysIf(d.away.current[stat] == once, row, "once")
	}
}
